/* Tile layers. The map is 320 px high, so the cell in row r has its bottom at 288 - 32 r. */

#include "maps.h"

static const char *const COMPRESSIONS[] = {"", "zlib", "gzip", "zstd"};

static char *packed_layers(const char *compression, const char *data, int columns, int rows) {
    return g_strdup_printf(ENDS "," TILES("solid", "'offsety':64,'width':%d,'height':%d,"
                                                   "'encoding':'base64','compression':'%s',"
                                                   "'data':'%s'"),
                           columns, rows, compression, data);
}

static void solid_tiles_merge_into_one_box(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(ENDS "," BLOCK("solid", "1,2,3,4"), "");
    ASSERT_BOXES(map, {.kind = BOX_SOLID, 64, 192, 64, 64});
    assert_int_equal(map->notes.count, 0);
}

static void each_row_of_oneway_tiles_keeps_its_own_top(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(ENDS "," BLOCK("oneway", "1,1,1,1"), "");
    ASSERT_BOXES(map, {.kind = BOX_ONEWAY, 64, 192, 64, 32}, {.kind = BOX_ONEWAY, 64, 224, 64, 32});
}

static void boxes_do_not_depend_on_how_layers_share_the_tiles(void **state) {
    (void)state;
    AUTO(LevelMap) whole = map_accepted(ENDS "," BLOCK("solid", "1,0,1,1"), "");
    AUTO(LevelMap) shared =
        map_accepted(BLOCK("solid", "0,0,1,1") "," ENDS "," BLOCK("solid", "1,0,1,0"), "");
    ASSERT_BOXES(whole, {.kind = BOX_SOLID, 64, 192, 64, 32}, {.kind = BOX_SOLID, 64, 224, 32, 32});
    assert_same_level(whole, shared);
}

static void flip_flags_neither_fill_nor_empty_a_cell(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(ENDS "," BLOCK("solid", "3758096385,2147483648,268435456,0"), "");
    ASSERT_BOXES(map, {.kind = BOX_SOLID, 64, 224, 32, 32});
}

static void every_encoding_gives_the_same_cells(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(COMPRESSIONS); i++) {
        AUTO_FREE char *data =
            encode_cells((uint32_t[]){0, 0x80000001, 256, 0}, 4, COMPRESSIONS[i]);
        AUTO_FREE char *layers = packed_layers(COMPRESSIONS[i], data, 4, 1);
        AUTO(LevelMap) map = map_accepted(layers, "");
        ASSERT_BOXES(map, {.kind = BOX_SOLID, 32, 224, 64, 32});
    }
}

static void data_of_the_wrong_length_is_refused_in_every_encoding(void **state) {
    (void)state;
    const size_t counts[] = {3, 5, 1000000};
    AUTO_FREE uint32_t *ids = g_new0(uint32_t, counts[2]);
    for (size_t i = 0; i < COUNT_OF(COMPRESSIONS) * COUNT_OF(counts); i++) {
        const char *compression = COMPRESSIONS[i / COUNT_OF(counts)];
        AUTO_FREE char *data = encode_cells(ids, counts[i % COUNT_OF(counts)], compression);
        AUTO_FREE char *layers = packed_layers(compression, data, 4, 1);
        assert_map_refused(layers, "", ERROR_DAMAGED, "tile layer \"solid\" is damaged");
    }
    assert_map_refused(BLOCK("solid", "1,1,1"), "", ERROR_DAMAGED, "not the 4 tile ids");
    assert_map_refused(BLOCK("solid", "1,1,1,-1"), "", ERROR_DAMAGED, "not the 4 tile ids");
    assert_map_refused(BLOCK("solid", "1,1,1,'1'"), "", ERROR_DAMAGED, "not the 4 tile ids");
}

static void an_unknown_compression_is_named(void **state) {
    (void)state;
    AUTO_FREE char *layers = packed_layers("lzma", "AAAA", 1, 1);
    assert_map_refused(layers, "", ERROR_MALFORMED, "unknown compression \"lzma\"");
}

static void too_many_cells_are_refused_before_they_are_unpacked(void **state) {
    (void)state;
    AUTO_FREE char *layers = packed_layers("zlib", "", 100000, 100000);
    assert_map_refused(layers, "", ERROR_TOO_LARGE, "more than 8388608 cells");
}

static void too_intricate_a_pattern_is_refused(void **state) {
    (void)state;
    enum {
        SIDE = 1501 /* odd, so that alternate cells make a chequerboard */
    };
    AUTO_FREE uint32_t *ids = g_new(uint32_t, SIDE * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        ids[i] = (uint32_t)i % 2;
    }
    AUTO_FREE char *data = encode_cells(ids, (size_t)SIDE * SIDE, "zstd");
    AUTO_FREE char *huge = packed_layers("zstd", data, SIDE, SIDE);
    assert_map_refused(huge, ",'width':2000,'height':2000", ERROR_TOO_LARGE, "separate rows");

    AUTO_FREE char *fewer = encode_cells(ids, 401 * 400, "zstd");
    AUTO_FREE char *large = packed_layers("zstd", fewer, 401, 400);
    assert_map_refused(large, ",'width':2000,'height':2000", ERROR_TOO_LARGE, "makes 80201 boxes");
}

static void an_infinite_map_grows_around_its_chunks(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(
        ENDS "," TILES("solid", "'chunks':[{'x':-2,'y':11,'width':2,'height':1,'data':[0,1]},"
                                "{'x':0,'y':11,'width':2,'height':1,'data':[1,0]}]"),
        ",'infinite':true");
    ASSERT_BOXES(map, {.kind = BOX_SOLID, 0, 0, 64, 32});
    assert_int_equal(map->plan.width_px, 352);
    assert_int_equal(map->plan.height_px, 384);
    assert_int_equal(map->plan.start_x_px, 48);
    assert_int_equal(map->plan.start_y_px, 352);
}

static void an_infinite_map_that_grows_upwards_gains_some_sky(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(
        ENDS "," TILES("solid", "'chunks':[{'x':5,'y':-1,'width':1,'height':1,'data':[1]}]"),
        ",'infinite':true");
    ASSERT_BOXES(map, {.kind = BOX_SOLID, 160, 320, 32, 32});
    assert_int_equal(map->plan.height_px, 352 + 256);
}

static void groups_add_up_their_offsets(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(
        ENDS ",{'type':'group','offsetx':10.3,'layers':[{'type':'group','offsetx':0.3,"
             "'offsety':-4,'visible':false,'layers':[" BLOCK("solid", "1,0,0,0") "]}]}",
        "");
    ASSERT_BOXES(map, {.kind = BOX_SOLID, 75, 228, 32, 32});
}

static void a_class_makes_a_layer_collide_whatever_its_name(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(
        ENDS "," TILES("solid", "'class':' OneWay','offsety':64,'width':1,'height':1,'data':[1]"),
        "");
    ASSERT_BOXES(map, {.kind = BOX_ONEWAY, 0, 224, 32, 32});
}

static void other_layers_are_left_out_with_a_note(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(ENDS "," BLOCK("soil", "1,1,1,1") ",{'type':'imagelayer','name':'sky'}", "");
    assert_boxes(map, NULL, 0);
    assert_int_equal(map->notes.count, 1);
    assert_contains(map->notes.items[0], "image layer \"sky\", tile layer \"soil\"");
}

static void a_misspelt_layer_is_not_taken_for_scenery(void **state) {
    (void)state;
    assert_map_refused(BLOCK("soild", "1,1,1,1"), "", ERROR_MALFORMED, "misspelt \"solid\"");
    assert_map_refused(BLOCK("Solds", "1,1,1,1"), "", ERROR_MALFORMED, "misspelt \"solid\"");
    assert_map_refused(BLOCK("one-wya", "1,1,1,1"), "", ERROR_MALFORMED, "misspelt \"oneway\"");
}

#define TILESET(tiles)                                                                             \
    ",'tilesets':[{'firstgid':1,'name':'set','tilewidth':32,'tileheight':32,'tiles':[" tiles "]}]"
#define SHAPED(shape) TILESET("{'id':0,'objectgroup':{'objects':[{" shape "}]}}")

static void a_layer_that_is_named_for_any_kind_makes_its_tiles_that(void **state) {
    (void)state;
    AUTO(LevelMap) coins = map_accepted(ENDS "," BLOCK("Coins", "1,1,0,0"), "");
    AUTO(LevelMap) lava = map_accepted(ENDS "," BLOCK("Lava", "1,1,1,1"), "");
    AUTO(LevelMap) ledge = map_accepted(ENDS "," BLOCK("One-way", "1,1,0,0"), "");
    AUTO(LevelMap) stars = map_accepted(ENDS "," BLOCK("Stars", "1,1,0,0"), "");
    ASSERT_BOXES(coins, {.kind = BOX_COIN, 64, 224, 32, 32}, {.kind = BOX_COIN, 96, 224, 32, 32});
    ASSERT_BOXES(lava, {.kind = BOX_HAZARD, 64, 192, 64, 64});
    ASSERT_BOXES(ledge, {.kind = BOX_ONEWAY, 64, 224, 64, 32});
    assert_boxes(stars, NULL, 0);
}

static void a_numbered_layer_is_no_misspelling(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(ENDS "," BLOCK("Solid 2", "1,0,0,0") "," BLOCK(
                                          "coins10", "0,1,0,0") "," BLOCK("Ore", "0,0,1,0"),
                                      "");
    ASSERT_BOXES(map, {.kind = BOX_COIN, 96, 224, 32, 32}, {.kind = BOX_SOLID, 64, 224, 32, 32});
}

static void a_tile_has_the_class_of_its_only_shape(void **state) {
    (void)state;
    const char *layers = ENDS "," BLOCK("solid", "1,0,0,0");
    AUTO(LevelMap) spikes =
        map_accepted(layers, SHAPED("'type':'spikes','y':16,'width':32,'height':16"));
    AUTO(LevelMap) ladder = map_accepted(layers, SHAPED("'type':'ladder','width':32,'height':32"));
    ASSERT_BOXES(spikes, {.kind = BOX_HAZARD, 64, 224, 32, 16});
    assert_boxes(ladder, NULL, 0);
}

static void a_tiles_class_overrides_its_layer(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(
        ENDS "," BLOCK("solid", "1,2,3,4"),
        TILESET("{'id':0,'type':'oneway'},{'id':1,'class':'coin'},{'id':2,'type':'Spikes'},"
                "{'id':3,'type':'ladder_top'}"));
    ASSERT_BOXES(map, {.kind = BOX_COIN, 96, 224, 32, 32}, {.kind = BOX_ONEWAY, 64, 224, 32, 32},
                 {.kind = BOX_HAZARD, 64, 192, 32, 32});
    assert_contains(map->notes.items[0], "left out, as the game has no such class: \"ladder_top\"");
    assert_map_refused(ENDS "," BLOCK("solid", "1,0,0,0"), TILESET("{'id':0,'type':'onewya'}"),
                       ERROR_MALFORMED, "did you mean \"oneway\"");
}

static void a_class_that_only_describes_the_ground_leaves_it_solid(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(ENDS "," BLOCK("solid", "1,1,0,0"), TILESET("{'id':0,'type':'grass'}"));
    ASSERT_BOXES(map, {.kind = BOX_SOLID, 64, 224, 64, 32});
    assert_contains(map->notes.items[0], "\"grass\" in tile layer \"solid\"");
}

static void a_tiles_properties_say_whether_it_collides(void **state) {
    (void)state;
    const char *const forms[] = {
        TILESET("{'id':0" PROPERTY("collides", "true") "},{'id':1" PROPERTY(
            "Collides", "false") "},"
                                 "{'id':2" PROPERTY("isSpike", "true") "}"),
        /* Before Tiled 1.2. */
        ",'tilesets':[{'firstgid':1,'tiles':{'2':{'type':'spike'}},"
        "'tileproperties':{'0':{'collides':'true'},'1':{'collides':'false'}}}]"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        AUTO(LevelMap) marked =
            map_accepted(ENDS "," BLOCK("solid", "1,2,0,3") "," BLOCK("Demo", "0,0,1,0"), forms[i]);
        AUTO(LevelMap) unmarked = map_accepted(
            ENDS "," BLOCK("Ground", "1,2,0,3") "," BLOCK("Background", "3,0,1,0"), forms[i]);
        ASSERT_BOXES(marked, {.kind = BOX_SOLID, 64, 224, 32, 32},
                     {.kind = BOX_HAZARD, 96, 192, 32, 32});
        assert_same_level(marked, unmarked);
    }
}

static void a_tile_has_its_own_size_and_grows_up_and_to_the_right(void **state) {
    (void)state;
    const char *const forms[] = {
        ",'tilesets':[{'firstgid':1,'tilewidth':96,'tileheight':64}]",
        TILESET("{'id':0,'imagewidth':96,'imageheight':64}"),
        TILESET("{'id':0,'imagewidth':999,'imageheight':999,'width':96,'height':64}")};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        AUTO(LevelMap) map = map_accepted(ENDS "," BLOCK("solid", "0,0,1,0"), forms[i]);
        ASSERT_BOXES(map, {.kind = BOX_SOLID, 64, 192, 96, 64});
    }
    AUTO(LevelMap) fitted = map_accepted(
        ENDS "," BLOCK("solid", "0,0,1,0"),
        ",'tilesets':[{'firstgid':1,'tilewidth':96,'tileheight':64,'tilerendersize':'grid'}]");
    ASSERT_BOXES(fitted, {.kind = BOX_SOLID, 64, 192, 32, 32});
}

static void a_shape_that_nearly_fills_its_tile_leaves_no_seam(void **state) {
    (void)state;
    const char *const forms[] = {SHAPED("'x':0.5,'y':1.09,'width':31,'height':30.9"),
                                 SHAPED("'polygon':[{'x':4,'y':0},{'x':28,'y':0},{'x':32,'y':4},{'"
                                        "x':32,'y':32},{'x':0,'y':32},{'x':0,'y':4}]")};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        AUTO(LevelMap) map = map_accepted(ENDS "," BLOCK("solid", "1,1,1,2"), forms[i]);
        ASSERT_BOXES(map, {.kind = BOX_SOLID, 64, 192, 64, 64});
    }
}

static void a_tiles_shape_is_flipped_and_turned_with_it(void **state) {
    (void)state;
    const char *slab = SHAPED("'x':1,'y':16,'width':31,'height':16");
    AUTO(LevelMap) flipped = map_accepted(ENDS "," BLOCK("solid", "1073741825,0,1,1"), slab);
    AUTO(LevelMap) turned = map_accepted(ENDS "," BLOCK("solid", "2684354561,0,0,0"), slab);
    ASSERT_BOXES(flipped, {.kind = BOX_SOLID, 64, 192, 64, 16},
                 {.kind = BOX_SOLID, 64, 240, 32, 16});
    ASSERT_BOXES(turned, {.kind = BOX_SOLID, 64, 224, 16, 32});
}

static void a_sloping_tile_becomes_steps(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(ENDS "," BLOCK("solid", "1,0,0,0"),
                     SHAPED("'polygon':[{'x':0,'y':32},{'x':32,'y':0},{'x':32,'y':32}]"));
    ASSERT_BOXES(map, {.kind = BOX_SOLID, 64, 224, 16, 8}, {.kind = BOX_SOLID, 80, 224, 16, 24});
    assert_contains(map->notes.items[0], "became steps: tile layer \"solid\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solid_tiles_merge_into_one_box),
        cmocka_unit_test(each_row_of_oneway_tiles_keeps_its_own_top),
        cmocka_unit_test(boxes_do_not_depend_on_how_layers_share_the_tiles),
        cmocka_unit_test(flip_flags_neither_fill_nor_empty_a_cell),
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(data_of_the_wrong_length_is_refused_in_every_encoding),
        cmocka_unit_test(an_unknown_compression_is_named),
        cmocka_unit_test(too_many_cells_are_refused_before_they_are_unpacked),
        cmocka_unit_test(too_intricate_a_pattern_is_refused),
        cmocka_unit_test(an_infinite_map_grows_around_its_chunks),
        cmocka_unit_test(an_infinite_map_that_grows_upwards_gains_some_sky),
        cmocka_unit_test(groups_add_up_their_offsets),
        cmocka_unit_test(a_class_makes_a_layer_collide_whatever_its_name),
        cmocka_unit_test(other_layers_are_left_out_with_a_note),
        cmocka_unit_test(a_misspelt_layer_is_not_taken_for_scenery),
        cmocka_unit_test(a_layer_that_is_named_for_any_kind_makes_its_tiles_that),
        cmocka_unit_test(a_numbered_layer_is_no_misspelling),
        cmocka_unit_test(a_tile_has_the_class_of_its_only_shape),
        cmocka_unit_test(a_tiles_class_overrides_its_layer),
        cmocka_unit_test(a_class_that_only_describes_the_ground_leaves_it_solid),
        cmocka_unit_test(a_tiles_properties_say_whether_it_collides),
        cmocka_unit_test(a_tile_has_its_own_size_and_grows_up_and_to_the_right),
        cmocka_unit_test(a_shape_that_nearly_fills_its_tile_leaves_no_seam),
        cmocka_unit_test(a_tiles_shape_is_flipped_and_turned_with_it),
        cmocka_unit_test(a_sloping_tile_becomes_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
