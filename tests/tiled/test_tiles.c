/* Tile layers. The map is 320 px high, so the cell in row r has its bottom at 288 - 32 r. */

#include "maps.h"

#define TILES(name, more) "{'type':'tilelayer','name':'" name "'," more "}"
/* Two cells by two, from column 2 and row 2. */
#define BLOCK(name, data)                                                                          \
    TILES(name, "'offsetx':64,'offsety':64,'width':2,'height':2,'data':[" data "]")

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
    ASSERT_BOXES(map, {BOX_SOLID, 64, 192, 64, 64});
    assert_int_equal(map->notes->len, 0);
}

static void each_row_of_oneway_tiles_keeps_its_own_top(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(ENDS "," BLOCK("oneway", "1,1,1,1"), "");
    ASSERT_BOXES(map, {BOX_ONEWAY, 64, 192, 64, 32}, {BOX_ONEWAY, 64, 224, 64, 32});
}

static void boxes_do_not_depend_on_how_layers_share_the_tiles(void **state) {
    (void)state;
    AUTO(LevelMap) whole = map_accepted(ENDS "," BLOCK("solid", "1,0,1,1"), "");
    AUTO(LevelMap) shared =
        map_accepted(BLOCK("solid", "0,0,1,1") "," ENDS "," BLOCK("solid", "1,0,1,0"), "");
    ASSERT_BOXES(whole, {BOX_SOLID, 64, 192, 64, 32}, {BOX_SOLID, 64, 224, 32, 32});
    assert_same_level(whole, shared);
}

static void flip_flags_neither_fill_nor_empty_a_cell(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(ENDS "," BLOCK("solid", "3758096385,2147483648,268435456,0"), "");
    ASSERT_BOXES(map, {BOX_SOLID, 64, 224, 32, 32});
}

static void every_encoding_gives_the_same_cells(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(COMPRESSIONS); i++) {
        AUTO_FREE char *data =
            encode_cells((uint32_t[]){0, 0x80000001, 256, 0}, 4, COMPRESSIONS[i]);
        AUTO_FREE char *layers = packed_layers(COMPRESSIONS[i], data, 4, 1);
        AUTO(LevelMap) map = map_accepted(layers, "");
        ASSERT_BOXES(map, {BOX_SOLID, 32, 224, 64, 32});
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
    ASSERT_BOXES(map, {BOX_SOLID, 0, 0, 64, 32});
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
    ASSERT_BOXES(map, {BOX_SOLID, 160, 320, 32, 32});
    assert_int_equal(map->plan.height_px, 352 + 256);
}

static void groups_add_up_their_offsets(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(
        ENDS ",{'type':'group','offsetx':10.3,'layers':[{'type':'group','offsetx':0.3,"
             "'offsety':-4,'visible':false,'layers':[" BLOCK("solid", "1,0,0,0") "]}]}",
        "");
    ASSERT_BOXES(map, {BOX_SOLID, 75, 228, 32, 32});
}

static void a_class_makes_a_layer_collide_whatever_its_name(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(
        ENDS "," TILES("solid", "'class':' OneWay','offsety':64,'width':1,'height':1,'data':[1]"),
        "");
    ASSERT_BOXES(map, {BOX_ONEWAY, 0, 224, 32, 32});
}

static void other_layers_are_left_out_with_a_note(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(ENDS "," BLOCK("soil", "1,1,1,1") ",{'type':'imagelayer','name':'sky'}", "");
    assert_boxes(map, NULL, 0);
    assert_int_equal(map->notes->len, 2);
    assert_contains(map->notes->pdata[0], "tile layer \"soil\" is left out");
    assert_contains(map->notes->pdata[1], "image layer \"sky\" is left out");
}

static void a_misspelt_layer_is_not_taken_for_scenery(void **state) {
    (void)state;
    assert_map_refused(BLOCK("soild", "1,1,1,1"), "", ERROR_MALFORMED, "misspelt \"solid\"");
    assert_map_refused(BLOCK("Solids", "1,1,1,1"), "", ERROR_MALFORMED, "misspelt \"solid\"");
    assert_map_refused(BLOCK("one-way", "1,1,1,1"), "", ERROR_MALFORMED, "misspelt \"oneway\"");
}

static void a_tile_with_its_own_shape_is_refused_only_where_it_collides(void **state) {
    (void)state;
    const char *tilesets =
        ",'tilesets':[{'firstgid':5,'name':'rock','tilewidth':32,'tileheight':32,'tiles':["
        "{'id':0,'objectgroup':{'objects':[{'x':0,'y':0,'width':32,'height':32}]}},"
        "{'id':1,'objectgroup':{'objects':[{'x':0,'y':16,'width':32,'height':16}]}}]}]";
    level_map_free(
        map_accepted(ENDS "," BLOCK("solid", "5,7,0,0") "," BLOCK("sky", "6,0,0,0"), tilesets));
    assert_map_refused(BLOCK("solid", "5,2147483654,0,0"), tilesets, ERROR_MALFORMED,
                       "tile layer \"solid\" uses tile 1 of tileset \"rock\"");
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
        cmocka_unit_test(a_tile_with_its_own_shape_is_refused_only_where_it_collides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
