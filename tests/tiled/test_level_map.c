/* The map as a whole: its file, its size and its properties. */

#include "levels/builtin.h"
#include "maps.h"

#include <string.h>

static void assert_text_refused(const char *text, ErrorCode code, const char *words) {
    Error *error = NULL;
    assert_null(level_map_parse(text, strlen(text), &error));
    assert_error(&error, code, words);
}

static void the_defaults_are_climber_and_respawn(void **state) {
    (void)state;
    AUTO(LevelMap) map = map_accepted(ENDS, "");
    assert_int_equal(map->plan.movement, MOVEMENT_CLIMBER);
    assert_int_equal(map->plan.pit, PIT_RESPAWN);
    assert_int_equal(map->plan.width_px, 320);
}

static void properties_choose_the_movement_and_the_pit(void **state) {
    (void)state;
    AUTO(LevelMap) grounded = map_accepted(ENDS, PROPERTY("Movement", "'Grounded '"));
    AUTO(LevelMap) deadly = map_accepted(ENDS, PROPERTY("pit", "'lose'"));
    AUTO(LevelMap) other = map_accepted(ENDS, PROPERTY("music", "'loud'"));
    assert_int_equal(grounded->plan.movement, MOVEMENT_GROUNDED);
    assert_int_equal(deadly->plan.pit, PIT_LOSE);
    assert_contains(other->notes.items[0], "no such map property: \"music\"");
}

static void a_wrong_property_is_refused(void **state) {
    (void)state;
    assert_map_refused(ENDS, PROPERTY("movement", "'fast'"), ERROR_MALFORMED,
                       "climber, smooth, grounded or acrobat");
    assert_map_refused(ENDS, PROPERTY("pit", "1"), ERROR_MALFORMED, "respawn or lose");
    assert_map_refused(ENDS, PROPERTY("movment", "'smooth'"), ERROR_MALFORMED, "did you mean");
}

static void only_orthogonal_maps_within_the_size_limit_are_taken(void **state) {
    (void)state;
    level_map_free(map_accepted(ENDS, ",'width':2048"));
    assert_map_refused(ENDS, ",'width':2049", ERROR_TOO_LARGE, "65568 x 320 px");
    assert_map_refused(ENDS, ",'tilewidth':0", ERROR_MALFORMED, "\"tilewidth\" must be");
    assert_map_refused(ENDS, ",'orientation':'isometric'", ERROR_MALFORMED, "Orthogonal");
    assert_map_refused(ENDS "," OBJECTS("{'type':'coin','x':-70000,'width':1,'height':1}"),
                       ",'infinite':true", ERROR_TOO_LARGE, "70320 x 320 px");
}

static void groups_nest_only_so_deep(void **state) {
    (void)state;
    g_autoptr(GString) layers = g_string_new(ENDS);
    for (int depth = 0; depth <= LEVEL_MAP_MAX_GROUP_DEPTH; depth++) {
        level_map_free(map_accepted(layers->str, ""));
        g_string_append(g_string_prepend(layers, "{'type':'group','layers':["), "]}");
    }
    assert_map_refused(layers->str, "", ERROR_TOO_LARGE, "within 32 other groups");
}

static void what_is_no_map_is_told_apart(void **state) {
    (void)state;
    assert_text_refused(" \r\n", ERROR_EMPTY, "empty");
    assert_text_refused("<?xml version=\"1.0\"?><tileset/>", ERROR_MALFORMED, "no Tiled map");
    assert_text_refused("<map><layer>", ERROR_TRUNCATED, "not valid XML");
    assert_text_refused("<map>\n</layer>", ERROR_MALFORMED, "line 2");
    assert_text_refused("\xFF\xFE{", ERROR_MALFORMED, "UTF-16");
    assert_text_refused("{\"layers\":[", ERROR_TRUNCATED, "not valid JSON");
    assert_text_refused("{\n\"layers\" []}", ERROR_MALFORMED, "line 2");
    assert_text_refused("{\"type\":\"tileset\"}", ERROR_MALFORMED, "no Tiled map");
}

static void built_in_levels_load_cleanly_and_fill_the_view(void **state) {
    (void)state;
    size_t count = 0;
    for (; level_builtin_at(count); count++) {
        const BuiltinLevel *level = level_builtin_at(count);
        AUTO_FREE char *path = text_format(TESTS_DIR "/../common/levels/maps/%s.tmj", level->name);
        AUTO(LevelMap) map = level_map_load(path, NULL);
        assert_int_equal(level->plan->box_count, map->plan.box_count);
        assert_memory_equal(level->plan, &map->plan, offsetof(LevelPlan, boxes));
        assert_memory_equal(level->plan->boxes, map->plan.boxes,
                            map->plan.box_count * sizeof(LevelBox));
        assert_int_equal(map->notes.count, 0);
        assert_true(map->plan.width_px >= 800 && map->plan.height_px >= 600);
    }
    assert_true(count >= 6);
}

static void what_is_skipped_unparsed_hides_nothing_and_moves_no_mistake(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(ENDS "," OBJECTS("{'name':'\\'polygon\\':[\\\\','polygon':[{'a':']'},[[]]]},"
                                      "{'name':'data','type':'coin','x':64,'width':8,'height':8}"),
                     "");
    ASSERT_BOXES(map, {.kind = BOX_COIN, 64, 312, 8, 8});
    assert_text_refused("{\"data\":[1,\n2,\n3],\"é\" 1}", ERROR_MALFORMED, "line 3, column 8");
    assert_text_refused("{\"polygon\":[{\"x\":1},\n", ERROR_TRUNCATED, "line 2");
    assert_text_refused("{\"data\":[1,2", ERROR_TRUNCATED, "not valid JSON");
}

static void names_cannot_steer_a_terminal_and_no_note_hides_a_graver_one(void **state) {
    (void)state;
    g_autoptr(GString) layers = g_string_new(ENDS);
    for (int i = 0; i < 2 * LEVEL_MAP_MAX_LISTED; i++) {
        g_string_append_printf(layers, ",{'type':'imagelayer','name':'\\u001b[%dJ'}", i);
    }
    g_string_append(layers, "," OBJECTS("{'type':'door','x':99,'width':9,'height':9}"));
    AUTO(LevelMap) map = map_accepted(layers->str, "");
    assert_int_equal(map->notes.count, 2);
    assert_contains(map->notes.items[0], "never opens");
    assert_true(text_ends_with(map->notes.items[1], ", and more"));
    assert_null(strchr(map->notes.items[1], '\x1b'));
}

static void scale_fits_small_tiles_to_the_runner_and_a_note_suggests_it(void **state) {
    (void)state;
#define SMALL ",'tilewidth':16,'tileheight':16,'width':20,'height':20"
    AUTO(LevelMap) plain = map_accepted(ENDS, SMALL);
    assert_contains(plain->notes.items[0], "\"scale\" of 2");
    assert_map_refused("", SMALL, ERROR_MALFORMED, "\"scale\" of 2");
    AUTO(LevelMap) map =
        map_accepted(ENDS "," BLOCK("solid", "1,1,0,0"), SMALL PROPERTY("scale", "2"));
    ASSERT_BOXES(map, {.kind = BOX_SOLID, 128, 480, 64, 32});
    assert_int_equal(map->plan.width_px, 640);
    assert_int_equal(map->plan.start_x_px, 32);
    assert_int_equal(map->notes.count, 0);
    assert_map_refused(ENDS, PROPERTY("scale", "'1,5'"), ERROR_MALFORMED, "such as 2 or 0.25");
    assert_map_refused(ENDS, PROPERTY("scale", "0"), ERROR_MALFORMED, "such as 2 or 0.25");
}

static void an_old_map_has_its_properties_in_an_object(void **state) {
    (void)state;
    AUTO(LevelMap) map =
        map_accepted(ENDS, ",'properties':{'pit':'lose','title':1984,'author':' Moth\\u001b'}");
    assert_int_equal(map->plan.pit, PIT_LOSE);
    assert_string_equal(map->title, "1984");
    assert_string_equal(map->author, "Moth\uFFFD");
}

static void shapes_that_would_take_too_long_are_refused(void **state) {
    (void)state;
    g_autoptr(GString) layers =
        g_string_new(ENDS ",{'type':'objectgroup','name':'solid','objects':[{'polygon':[");
    for (int i = 0; i < 100000; i++) {
        g_string_append_printf(layers, "%s{'x':%d,'y':0}", i ? "," : "", i);
    }
    assert_map_refused(g_string_append(layers, "]}]}")->str, "", ERROR_TOO_LARGE, "too intricate");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_are_climber_and_respawn),
        cmocka_unit_test(properties_choose_the_movement_and_the_pit),
        cmocka_unit_test(a_wrong_property_is_refused),
        cmocka_unit_test(only_orthogonal_maps_within_the_size_limit_are_taken),
        cmocka_unit_test(groups_nest_only_so_deep),
        cmocka_unit_test(what_is_no_map_is_told_apart),
        cmocka_unit_test(built_in_levels_load_cleanly_and_fill_the_view),
        cmocka_unit_test(what_is_skipped_unparsed_hides_nothing_and_moves_no_mistake),
        cmocka_unit_test(names_cannot_steer_a_terminal_and_no_note_hides_a_graver_one),
        cmocka_unit_test(scale_fits_small_tiles_to_the_runner_and_a_note_suggests_it),
        cmocka_unit_test(an_old_map_has_its_properties_in_an_object),
        cmocka_unit_test(shapes_that_would_take_too_long_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
