/* The map as a whole: its file, its size and its properties. */

#include "levels/builtin.h"
#include "maps.h"

#include "support/scratch.h"

#include <string.h>

#define PROPERTY(name, value) ",'properties':[{'name':'" name "','value':" value "}]"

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
    AUTO(LevelMap) signed_map = map_accepted(ENDS, PROPERTY("author", "'me'"));
    assert_int_equal(grounded->plan.movement, MOVEMENT_GROUNDED);
    assert_int_equal(deadly->plan.pit, PIT_LOSE);
    assert_contains(signed_map->notes->pdata[0], "\"author\" is left out");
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

static void what_is_no_json_map_is_told_apart(void **state) {
    (void)state;
    assert_text_refused(" \r\n", ERROR_EMPTY, "empty");
    assert_text_refused("<?xml version=\"1.0\"?><map/>", ERROR_MALFORMED, "File > Save As");
    assert_text_refused("\xFF\xFE{", ERROR_MALFORMED, "UTF-16");
    assert_text_refused("{\"layers\":[", ERROR_TRUNCATED, "not valid JSON");
    assert_text_refused("{\n\"layers\" []}", ERROR_MALFORMED, "line 2");
    assert_text_refused("{\"type\":\"tileset\"}", ERROR_MALFORMED, "no Tiled map");
}

static void names_cannot_steer_a_terminal_and_notes_are_few(void **state) {
    (void)state;
    g_autoptr(GString) layers = g_string_new(ENDS);
    for (int i = 0; i < 2 * LEVEL_MAP_MAX_NOTES; i++) {
        g_string_append(layers, ",{'type':'imagelayer','name':'\\u001b[2J'}");
    }
    AUTO(LevelMap) map = map_accepted(layers->str, "");
    assert_int_equal(map->notes->len, LEVEL_MAP_MAX_NOTES + 1);
    assert_null(strchr(map->notes->pdata[0], '\x1b'));
}

static LevelMap *load_beside(const char *tileset_text, Error **error) {
    char *folder = scratch_new();
    AUTO_FREE char *map_path = g_build_filename(folder, "map.tmj", NULL);
    AUTO_FREE char *tileset_path = g_build_filename(folder, "set", NULL);
    AUTO_FREE char *text =
        map_text(ENDS "," OBJECTS("{'gid':4,'x':64,'y':100,'width':40,'height':20}"),
                 ",'tilesets':[{'firstgid':1,'source':'set'}]");
    AUTO_FREE char *with_bom = g_strconcat("\xEF\xBB\xBF", text, "\r\n", NULL);
    assert_true(g_file_set_contents(map_path, with_bom, -1, NULL));
    assert_true(g_file_set_contents(tileset_path, tileset_text, -1, NULL));
    LevelMap *map = level_map_load(map_path, error);
    scratch_free(folder);
    return map;
}

static void tilesets_beside_the_map_are_read_in_both_forms(void **state) {
    (void)state;
    const char *const forms[] = {
        "<?xml version='1.0'?><tileset tilewidth='32' objectalignment='topleft'>"
        "<image source='a.png'/><tile id='3' type='coin'/></tileset>",
        "{\"tilewidth\":32,\"objectalignment\":\"topleft\",\"tiles\":[{\"id\":3,\"class\":\"coin\"}"
        "]}",
    };
    Error *error = NULL;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        AUTO(LevelMap) map = load_beside(forms[i], &error);
        assert_no_error(error);
        ASSERT_BOXES(map, {BOX_COIN, 64, 200, 40, 20});
    }
    assert_null(load_beside("<tileset tilewidth='8' tileheight='8'><tile id='3' type='coin'>"
                            "<objectgroup><object width='8' height='8'><ellipse/></object>"
                            "</objectgroup></tile></tileset>",
                            &error));
    assert_contains(error->message, "map.tmj: ");
    assert_error(&error, ERROR_MALFORMED, "its own collision shapes");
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
        assert_int_equal(map->notes->len, 0);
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
    ASSERT_BOXES(map, {BOX_COIN, 64, 312, 8, 8});
    assert_text_refused("{\"data\":[1,\n2,\n3],\"é\" 1}", ERROR_MALFORMED, "line 3, column 8");
    assert_text_refused("{\"polygon\":[{\"x\":1},\n", ERROR_TRUNCATED, "line 2");
    assert_text_refused("{\"data\":[1,2", ERROR_TRUNCATED, "not valid JSON");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_are_climber_and_respawn),
        cmocka_unit_test(properties_choose_the_movement_and_the_pit),
        cmocka_unit_test(a_wrong_property_is_refused),
        cmocka_unit_test(only_orthogonal_maps_within_the_size_limit_are_taken),
        cmocka_unit_test(groups_nest_only_so_deep),
        cmocka_unit_test(what_is_no_json_map_is_told_apart),
        cmocka_unit_test(names_cannot_steer_a_terminal_and_notes_are_few),
        cmocka_unit_test(tilesets_beside_the_map_are_read_in_both_forms),
        cmocka_unit_test(built_in_levels_load_cleanly_and_fill_the_view),
        cmocka_unit_test(what_is_skipped_unparsed_hides_nothing_and_moves_no_mistake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
