/* Object layers. The map is 320 px high, so a box's bottom is at 320 - y - height. */

#include "maps.h"

#define BOX "'x':64,'y':100,'width':40,'height':20"
#define GOAL OBJECTS("{'type':'goal'," BOX "}")
#define WITH(fields) ENDS "," OBJECTS("{'id':7," fields "}")

static void every_kind_is_read_from_type_or_class(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(ENDS "," OBJECTS("{'type':'door'," BOX "},{'class':'Solid'," BOX "},"
                                      "{'class':'','type':'oneway '," BOX "},"
                                      "{'class':'key'," BOX "},{'type':'COIN'," BOX "}"),
                     "");
    ASSERT_BOXES(map, {BOX_COIN, 64, 200, 40, 20}, {BOX_KEY, 64, 200, 40, 20},
                 {BOX_SOLID, 64, 200, 40, 20}, {BOX_ONEWAY, 64, 200, 40, 20},
                 {BOX_DOOR, 64, 200, 40, 20});
}

static void fractional_boxes_that_touch_still_do(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(
        ENDS "," OBJECTS("{'type':'solid','x':10.4,'y':99.5,'width':20.4,'height':10.2},"
                         "{'type':'solid','x':30.8,'y':99.5,'width':20.4,'height':10.2}"),
        "");
    ASSERT_BOXES(map, {BOX_SOLID, 10, 210, 21, 10}, {BOX_SOLID, 31, 210, 20, 10});
}

static void the_feet_start_at_the_bottom_centre(void **state) {
    (void)state;
    AUTO(LevelMap) rectangle = map_accepted(GOAL "," OBJECTS("{'type':'start'," BOX "}"), "");
    AUTO(LevelMap) point = map_accepted(
        GOAL "," OBJECTS("{'type':'start','point':true,'rotation':45,'x':84,'y':120}"), "");
    assert_int_equal(rectangle->plan.start_x_px, 84);
    assert_int_equal(rectangle->plan.start_y_px, 200);
    assert_same_level(rectangle, point);
}

static void a_tile_object_stands_on_its_y(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(WITH("'type':'coin','gid':2147483649," BOX), ",'tilesets':[{'firstgid':1}]");
    ASSERT_BOXES(map, {BOX_COIN, 64, 220, 40, 20});
}

static void a_tile_object_takes_class_and_alignment_from_its_tileset(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(WITH("'type':'','gid':12," BOX),
                     ",'tilesets':[{'firstgid':1},"
                     "{'firstgid':10,'objectalignment':'center','tiles':[{'id':2,'type':'key'}]}]");
    ASSERT_BOXES(map, {BOX_KEY, 44, 210, 40, 20});
}

static void a_tile_object_is_refused_if_its_place_is_in_doubt(void **state) {
    (void)state;
    assert_map_refused(WITH("'gid':1," BOX), ",'tilesets':[{'firstgid':1,'source':'gone.tsx'}]",
                       ERROR_MALFORMED, "tileset \"gone.tsx\", which cannot be read");
    assert_map_refused(WITH("'type':'coin','gid':1," BOX),
                       ",'tilesets':[{'firstgid':1,'tileoffset':{'x':0,'y':4}}]", ERROR_MALFORMED,
                       "Drawing Offset");
}

static void what_is_no_upright_box_is_refused_by_name(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {WITH("'name':'ramp','type':'solid','rotation':30," BOX),
         "object 7 \"ramp\" in layer \"things\" is rotated"},
        {WITH("'type':'solid','polygon':[]," BOX), "shape \"polygon\""},
        {WITH("'type':'oneway','polyline':[]," BOX), "shape \"polyline\""},
        {WITH("'type':'coin','ellipse':true," BOX), "shape \"ellipse\""},
        {WITH("'type':'coin','point':true," BOX), "shape \"point\""},
        {WITH("'type':'goal','text':{}," BOX), "shape \"text\""},
        {WITH("'template':'coin.tx','x':1,'y':1"), "choose Detach"},
        {WITH("'type':'coin','x':64,'y':100,'width':0.2,'height':9"), "has no size"},
        {WITH("'type':'coin','x':'64'"), "\"x\" must be a number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_map_refused(cases[i][0], "", ERROR_MALFORMED, cases[i][1]);
    }
}

static void a_full_turn_is_no_rotation(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(WITH("'type':'solid','rotation':-360," BOX), "");
    ASSERT_BOXES(map, {BOX_SOLID, 64, 200, 40, 20});
}

static void an_unknown_class_gets_a_suggestion_or_the_list(void **state) {
    (void)state;
    assert_map_refused(WITH("'type':'cion'," BOX), "", ERROR_MALFORMED, "did you mean \"coin\"?");
    assert_map_refused(WITH("'type':'spike'," BOX), "", ERROR_MALFORMED,
                       "use coin, key, solid, oneway, door, goal, hazard");
}

static void a_kind_typed_as_a_name_is_pointed_out(void **state) {
    (void)state;
    assert_map_refused(WITH("'name':'Door'," BOX), "", ERROR_MALFORMED, "to \"door\"");
    assert_map_refused(ENDS ",{'type':'objectgroup','name':'solid','objects':[{" BOX "}]}", "",
                       ERROR_MALFORMED, "to \"solid\"");
}

static void objects_with_no_class_are_left_out_with_a_note(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(WITH("'ellipse':true,'rotation':5," BOX), "");
    assert_boxes(map, NULL, 0);
    assert_contains(map->notes->pdata[0], "object 7 in layer \"things\" is left out");
}

static void a_repeated_box_counts_once(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(
        ENDS "," OBJECTS("{'id':7,'type':'coin'," BOX "},{'id':8,'type':'coin'," BOX "}"), "");
    ASSERT_BOXES(map, {BOX_COIN, 64, 200, 40, 20});
    assert_contains(map->notes->pdata[0], "object 8 in layer \"things\" is left out: it repeats");
}

static void a_box_is_cut_at_the_edge_but_may_not_lie_outside(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(WITH("'type':'solid','x':-10,'y':300,'width':50,'height':50"), "");
    ASSERT_BOXES(map, {BOX_SOLID, 0, 0, 40, 20});
    assert_contains(map->notes->pdata[0], "cut off");
    assert_map_refused(WITH("'type':'coin','x':320,'y':0,'width':9,'height':9"), "",
                       ERROR_MALFORMED, "object 7 in layer \"things\" lies outside the map");
    assert_map_refused(WITH("'type':'coin','x':4e9,'y':0,'width':9,'height':9"), "",
                       ERROR_TOO_LARGE, "too far");
}

static void a_door_without_a_key_gets_a_note(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(WITH("'type':'door'," BOX), "");
    assert_contains(map->notes->pdata[0], "never opens");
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_is_read_from_type_or_class),
        cmocka_unit_test(fractional_boxes_that_touch_still_do),
        cmocka_unit_test(the_feet_start_at_the_bottom_centre),
        cmocka_unit_test(a_tile_object_stands_on_its_y),
        cmocka_unit_test(a_tile_object_takes_class_and_alignment_from_its_tileset),
        cmocka_unit_test(a_tile_object_is_refused_if_its_place_is_in_doubt),
        cmocka_unit_test(what_is_no_upright_box_is_refused_by_name),
        cmocka_unit_test(a_full_turn_is_no_rotation),
        cmocka_unit_test(an_unknown_class_gets_a_suggestion_or_the_list),
        cmocka_unit_test(a_kind_typed_as_a_name_is_pointed_out),
        cmocka_unit_test(objects_with_no_class_are_left_out_with_a_note),
        cmocka_unit_test(a_repeated_box_counts_once),
        cmocka_unit_test(a_box_is_cut_at_the_edge_but_may_not_lie_outside),
        cmocka_unit_test(a_door_without_a_key_gets_a_note),
        cmocka_unit_test(there_must_be_one_start_and_a_goal),
        cmocka_unit_test(a_start_with_no_room_names_what_is_in_the_way),
        cmocka_unit_test(too_many_or_too_crowded_coins_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
