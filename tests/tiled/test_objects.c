/* Object layers. The map is 320 px high, so a box's bottom is at 320 - y - height. */

#include "maps.h"
#include "sim/names.h"

#define BOX "'x':64,'y':100,'width':40,'height':20"
#define GOAL OBJECTS("{'type':'goal'," BOX "}")
#define FAR_GOAL OBJECTS("{'type':'goal','width':9,'height':9}")
#define WITH(fields) ENDS "," OBJECTS("{'id':7," fields "}")

static void every_kind_is_read_from_type_or_class(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(ENDS "," OBJECTS("{'type':'door'," BOX "},{'class':'Solid'," BOX "},"
                                      "{'class':'','type':'oneway '," BOX "},"
                                      "{'class':'key'," BOX "},{'type':'COIN'," BOX "}"),
                     "");
    ASSERT_BOXES(map, {.kind = BOX_COIN, 64, 200, 40, 20}, {.kind = BOX_KEY, 64, 200, 40, 20},
                 {.kind = BOX_SOLID, 64, 200, 40, 20}, {.kind = BOX_ONEWAY, 64, 200, 40, 20},
                 {.kind = BOX_DOOR, 64, 200, 40, 20});
}

static void fractional_boxes_that_touch_still_do(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(
        ENDS "," OBJECTS("{'type':'solid','x':10.4,'y':99.5,'width':20.4,'height':10.2},"
                         "{'type':'solid','x':30.8,'y':99.5,'width':20.4,'height':10.2}"),
        "");
    ASSERT_BOXES(map, {.kind = BOX_SOLID, 10, 210, 21, 10}, {.kind = BOX_SOLID, 31, 210, 20, 10});
}

static void the_feet_start_at_the_bottom_centre(void **state) {
    (void)state;
    AUTO(LevelMap) rectangle = map_accepted(FAR_GOAL "," OBJECTS("{'type':'start'," BOX "}"), "");
    AUTO(LevelMap) point = map_accepted(
        FAR_GOAL "," OBJECTS("{'type':'start','point':true,'rotation':45,'x':84,'y':120}"), "");
    assert_int_equal(rectangle->plan.start_x_px, 84);
    assert_int_equal(rectangle->plan.start_y_px, 200);
    assert_same_level(rectangle, point);
}

static void a_tile_object_stands_on_its_y(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(WITH("'type':'coin','gid':2147483649," BOX), ",'tilesets':[{'firstgid':1}]");
    ASSERT_BOXES(map, {.kind = BOX_COIN, 64, 220, 40, 20});
}

static void a_tile_object_takes_class_and_alignment_from_its_tileset(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(WITH("'type':'','gid':12," BOX),
                     ",'tilesets':[{'firstgid':1},"
                     "{'firstgid':10,'objectalignment':'center','tiles':[{'id':2,'type':'key'}]}]");
    ASSERT_BOXES(map, {.kind = BOX_KEY, 44, 210, 40, 20});
}

static void a_full_turn_is_no_rotation(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(WITH("'type':'solid','rotation':-360," BOX), "");
    ASSERT_BOXES(map, {.kind = BOX_SOLID, 64, 200, 40, 20});
}

static void objects_with_no_class_are_left_out_with_a_note(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(WITH("'ellipse':true,'rotation':5," BOX), "");
    assert_boxes(map, NULL, 0);
    assert_contains(map->notes.items[0],
                    "scenery, where nothing gives it a kind: layer \"things\"");
}

static void a_repeated_box_counts_once(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(
        ENDS "," OBJECTS("{'id':7,'type':'coin'," BOX "},{'id':8,'type':'coin'," BOX "}"), "");
    ASSERT_BOXES(map, {.kind = BOX_COIN, 64, 200, 40, 20});
    assert_contains(map->notes.items[0], "repeats another box: object 8 in layer \"things\"");
}

static void a_door_without_a_key_gets_a_note(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(WITH("'type':'door'," BOX), "");
    assert_contains(map->notes.items[0], "never opens");
}

static void there_must_be_one_start_and_a_goal(void **state) {
    (void)state;
    assert_map_refused(GOAL, "", ERROR_MALFORMED, "has no start");
    assert_map_refused(OBJECTS("{'type':'start'," BOX "}"), "", ERROR_MALFORMED, "has no goal");
    assert_map_refused(WITH("'type':'start'," BOX), "", ERROR_MALFORMED,
                       "second start, after object 1 in layer \"ends\"");
}

static void a_start_with_no_room_names_what_is_in_the_way(void **state) {
    (void)state;
    assert_map_refused(WITH("'type':'solid','x':0,'y':30,'width':99,'height':9"), "",
                       ERROR_MALFORMED, "32 x 2 px into object 7 in layer \"things\"");
    assert_map_refused(GOAL "," OBJECTS("{'id':3,'type':'start','point':true,'x':15,'y':99}"), "",
                       ERROR_MALFORMED, "object 3 in layer \"things\", puts the runner outside");
}

static char *coins(int count, int spacing_px) {
    GString *text = g_string_new(ENDS ",{'type':'objectgroup','name':'heap','objects':[");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(text, "%s{'type':'coin','x':%d,'y':%d,'width':1,'height':1}",
                               i ? "," : "", 130 + i % 64 * spacing_px, 130 + i / 64 * spacing_px);
    }
    return g_string_free(g_string_append(text, "]}"), false);
}

static void too_many_or_too_crowded_coins_are_refused(void **state) {
    (void)state;
    const char *roomy = ",'width':100,'height':100";
    AUTO_FREE char *most = coins(LEVEL_MAX_PICKUPS, 32);
    AUTO_FREE char *too_many = coins(LEVEL_MAX_PICKUPS + 1, 32);
    AUTO_FREE char *crowded = coins(4 * LEVEL_MAX_NEAR, 1);
    level_map_free(map_accepted(most, roomy));
    assert_map_refused(too_many, roomy, ERROR_TOO_LARGE, "more than 4096 coins");
    assert_map_refused(crowded, roomy, ERROR_TOO_LARGE, "around object 0 in layer \"heap\"");
}

static void a_tile_object_is_where_it_is_drawn(void **state) {
    (void)state;
    AUTO(LevelMap) shifted = map_accepted(
        WITH("'type':'coin','gid':1,'x':64,'y':100"),
        ",'tilesets':[{'firstgid':1,'tilewidth':16,'tileheight':8,'tileoffset':{'x':0,'y':4}}]");
    AUTO(LevelMap) turned = map_accepted(WITH("'type':'solid','gid':1,'rotation':90," BOX), "");
    ASSERT_BOXES(shifted, {.kind = BOX_COIN, 64, 216, 16, 8});
    ASSERT_BOXES(turned, {.kind = BOX_SOLID, 64, 180, 20, 40});
}

static void an_object_that_needs_a_missing_file_is_refused(void **state) {
    (void)state;
    assert_map_refused(WITH("'gid':1," BOX), ",'tilesets':[{'firstgid':1,'source':'gone.tsx'}]",
                       ERROR_MALFORMED, "tileset \"gone.tsx\", which cannot be read");
    assert_map_refused(WITH("'template':'coin.tx'"), "", ERROR_MALFORMED,
                       "template \"coin.tx\", which cannot be read");
}

static void ordinary_shapes_become_boxes(void **state) {
    (void)state;
    const struct {
        const char *layers;
        LevelBox box;
    } cases[] = {
        {WITH("'type':'coin','ellipse':true," BOX), {.kind = BOX_COIN, 64, 200, 40, 20}},
        {WITH("'type':'key','point':true,'x':64,'y':100"), {.kind = BOX_KEY, 54, 210, 20, 20}},
        {WITH("'type':'solid','x':64,'y':100,'polyline':[{'x':0,'y':0},{'y':0,'x':-40}]"),
         {.kind = BOX_ONEWAY, 24, 212, 40, 8}},
        {WITH("'type':'solid','x':64,'y':100,'polyline':[{'x':0,'y':0},{'x':0,'y':50}]"),
         {.kind = BOX_SOLID, 63, 170, 2, 50}},
        {WITH("'type':'solid','x':64,'y':100,'polygon':[{'x':0,'y':0},{'x':40,'y':0},{'x':40,'y':"
              "20},{'x':0,'y':20}]"),
         {.kind = BOX_SOLID, 64, 200, 40, 20}},
        {WITH("'type':'solid','rotation':-270," BOX), {.kind = BOX_SOLID, 44, 180, 20, 40}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO(LevelMap) map = map_accepted(cases[i].layers, "");
        assert_boxes(map, &cases[i].box, 1);
        assert_int_equal(map->notes.count, 0);
    }
}

static void a_slope_becomes_low_steps_and_a_start_on_it_stands_on_them(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(GOAL "," OBJECTS("{'id':7,'type':'solid','x':128,'y':320,'polygon':[{'x':0,'y'"
                                      ":0},{'x':96,'y':-48},{'x':96,'y':0}]},"
                                      "{'type':'start','point':true,'x':180,'y':294}"),
                     "");
    ASSERT_BOXES(map, {.kind = BOX_SOLID, 128, 0, 32, 8}, {.kind = BOX_SOLID, 160, 0, 32, 24},
                 {.kind = BOX_SOLID, 192, 0, 32, 40});
    assert_int_equal(map->plan.start_y_px, 40);
    assert_contains(map->notes.items[0], "became steps: object 7");
}

static void a_name_or_a_layer_gives_a_kind_to_an_object_with_no_class(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(ENDS ",{'type':'objectgroup','name':'Solids','objects':[{" BOX "},"
                          "{'name':'Key'," BOX "},{'type':'enemy'," BOX "},{'text':{}," BOX "}]}",
                     "");
    ASSERT_BOXES(map, {.kind = BOX_KEY, 64, 200, 40, 20}, {.kind = BOX_SOLID, 64, 200, 40, 20});
}

static void what_is_not_ours_is_no_ground_however_it_says_so(void **state) {
    (void)state;
    const char *const foreign[] = {"'type':'enemy'" PROPERTY("moving", "true"),
                                   "'type':'ladder'" PROPERTY("solid", "true"), "'name':'Ladder 2'",
                                   "'name':''" PROPERTY("isLadder", "true")};
    for (size_t i = 0; i < COUNT_OF(foreign); i++) {
        AUTO_FREE char *layers =
            text_format(ENDS ",{'type':'objectgroup','name':'solid','objects':[{%s," BOX "},"
                             "{'name':'wall by the ladder','x':0,'y':300,'width':9,'height':20}]}",
                        foreign[i]);
        AUTO(LevelMap) map = map_accepted(layers, "");
        ASSERT_BOXES(map, {.kind = BOX_SOLID, 0, 0, 9, 20});
        assert_contains(map->notes.items[0], "left out, as the game has no such class");
    }
}

static void one_note_names_the_classes_that_are_left_out(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(
        ENDS "," OBJECTS("{'type':'goat'},{'type':'orc'},{'type':'goat'},{'type':'star'}"), "");
    assert_int_equal(map->notes.count, 1);
    assert_contains(map->notes.items[0], "no such class: \"goat\", \"orc\", \"star\"");
}

static void all_problems_come_in_one_message(void **state) {
    (void)state;
    const char *layers =
        OBJECTS("{'type':'cion'," BOX "},{'type':'soild'," BOX "},{'type':'key','x':'64'}");
    const char *const words[] = {
        "(1) the property \"pit\"", "did you mean \"coin\"?", "did you mean \"solid\"?",
        "\"x\" must be a number",   "has no start",           "(6) the map has no goal"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        assert_map_refused(layers, PROPERTY("pit", "'deep'"), ERROR_MALFORMED, words[i]);
    }
}

static void a_box_is_cut_at_the_edge_and_strays_are_left_out(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(
        ENDS "," OBJECTS("{'id':7,'type':'solid','x':-10,'y':300,'width':50,'height':50},"
                         "{'id':8,'type':'coin','x':4e9,'y':0,'width':9,'height':9},{'id':9,'type':"
                         "'solid','x':320,'width':9,'height':9},"
                         "{'id':10,'type':'coin','x':64,'y':100,'width':0.2,'height':9}"),
        "");
    ASSERT_BOXES(map, {.kind = BOX_SOLID, 0, 0, 40, 20});
    assert_contains(map->notes.items[0], "outside the map: object 9");
    assert_contains(map->notes.items[1], "no size: object 8 in layer \"things\", object 10");
    assert_contains(map->notes.items[2], "cut off at the edge of the map: object 7");
}

static void a_start_in_the_goal_is_refused_unless_a_coin_must_be_fetched(void **state) {
    (void)state;
#define BOTH GOAL "," OBJECTS("{'type':'start'," BOX "}")
    assert_map_refused(BOTH, "", ERROR_MALFORMED, "is inside the goal");
    assert_map_refused(BOTH "," OBJECTS("{'type':'coin'," BOX "}"), "", ERROR_MALFORMED,
                       "is inside the goal");
    level_map_free(map_accepted(BOTH "," OBJECTS("{'type':'coin','width':9,'height':9}"), ""));
}

static void every_kind_of_box_can_be_placed(void **state) {
    (void)state;
    for (BoxKind kind = 0; kind < BOX_KIND_COUNT; kind++) {
        AUTO_FREE char *layers = text_format(WITH("'type':'%s'," BOX), sim_box_names[kind]);
        AUTO(LevelMap) map = map_accepted(layers, PROPERTY("movement", "'acrobat'"));
        assert_int_equal(map->plan.movement, MOVEMENT_ACROBAT);
        assert_int_equal(map->plan.boxes[kind > BOX_GOAL].kind, kind);
    }
}

static void properties_give_a_heading_and_a_travel(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(
        ENDS ",{'type':'objectgroup'" PROPERTY(
            "heading", "'Left'") ",'objects':["
                                 "{'type':'moving'," BOX PROPERTY("travel",
                                                                  "'60'") "},{'type':'wind'," BOX
                                     PROPERTY("heading", "'up'") "},"
                                                                 "{'type':'ice'," BOX "}]}",
        "");
    ASSERT_BOXES(map, {BOX_MOVING, 64, 200, 40, 20, HEADING_LEFT, 60},
                 {.kind = BOX_ICE, 64, 200, 40, 20},
                 {.kind = BOX_WIND, 64, 200, 40, 20, HEADING_UP});
    assert_map_refused(WITH("'type':'booster'," BOX PROPERTY("heading", "'up'")), "",
                       ERROR_MALFORMED, "right or left");
    assert_map_refused(WITH("'type':'moving'," BOX PROPERTY("travel", "0")), "", ERROR_MALFORMED,
                       "1 to 540");
    assert_map_refused(WITH("'type':'moving'," BOX PROPERTY("travel", "300")), "", ERROR_MALFORMED,
                       "would move out of the map");
}

static void a_checkpoint_stands_on_the_ground_and_needs_room(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(ENDS "," OBJECTS("{'type':'checkpoint'," BOX
                                      "},{'type':'solid','y':115,'width':200,'height':9}"),
                     "");
    ASSERT_BOXES(map, {.kind = BOX_SOLID, 0, 196, 200, 9},
                 {.kind = BOX_CHECKPOINT, 64, 205, 40, 15});
    assert_map_refused(ENDS "," OBJECTS("{'type':'checkpoint'," BOX "},{'type':'lava'," BOX "}"),
                       "", ERROR_MALFORMED, "the checkpoint, object 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_is_read_from_type_or_class),
        cmocka_unit_test(fractional_boxes_that_touch_still_do),
        cmocka_unit_test(the_feet_start_at_the_bottom_centre),
        cmocka_unit_test(a_tile_object_stands_on_its_y),
        cmocka_unit_test(a_tile_object_takes_class_and_alignment_from_its_tileset),
        cmocka_unit_test(a_full_turn_is_no_rotation),
        cmocka_unit_test(objects_with_no_class_are_left_out_with_a_note),
        cmocka_unit_test(a_repeated_box_counts_once),
        cmocka_unit_test(a_door_without_a_key_gets_a_note),
        cmocka_unit_test(there_must_be_one_start_and_a_goal),
        cmocka_unit_test(a_start_with_no_room_names_what_is_in_the_way),
        cmocka_unit_test(too_many_or_too_crowded_coins_are_refused),
        cmocka_unit_test(a_tile_object_is_where_it_is_drawn),
        cmocka_unit_test(an_object_that_needs_a_missing_file_is_refused),
        cmocka_unit_test(ordinary_shapes_become_boxes),
        cmocka_unit_test(a_slope_becomes_low_steps_and_a_start_on_it_stands_on_them),
        cmocka_unit_test(a_name_or_a_layer_gives_a_kind_to_an_object_with_no_class),
        cmocka_unit_test(what_is_not_ours_is_no_ground_however_it_says_so),
        cmocka_unit_test(one_note_names_the_classes_that_are_left_out),
        cmocka_unit_test(all_problems_come_in_one_message),
        cmocka_unit_test(a_box_is_cut_at_the_edge_and_strays_are_left_out),
        cmocka_unit_test(a_start_in_the_goal_is_refused_unless_a_coin_must_be_fetched),
        cmocka_unit_test(every_kind_of_box_can_be_placed),
        cmocka_unit_test(properties_give_a_heading_and_a_travel),
        cmocka_unit_test(a_checkpoint_stands_on_the_ground_and_needs_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
