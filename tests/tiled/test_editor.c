/* Has the real editor, `tiled`, write maps. */

#include "levels/builtin.h"
#include "maps.h"

#include "support/scratch.h"

#include <string.h>

enum {
    COLUMNS = 20, /* more than one of the editor's chunks */
    ROWS = 2
};

static const uint32_t CELLS[ROWS * COLUMNS] = {
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0xC0000001, 0, 0, 0,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,          1, 1, 1,
};

static const char TILESET[] =
    "<tileset name='tiles' tilewidth='32' tileheight='32' tilecount='2' columns='2'>"
    "<image source='" MAPS_FOLDER "/tiles.png' width='64' height='32'/>"
    "<tile id='1' type='coin'/></tileset>";

#define MAP                                                                                        \
    "<map orientation='orthogonal' width='20' height='2' tilewidth='32' tileheight='32' "          \
    "infinite='%d'><properties><property name='movement' value='smooth'/></properties>"            \
    "<tileset firstgid='1' source='tiles.tsx'/>"                                                   \
    "<layer name='solid' width='20' height='2'><data %s>%s%s%s</data></layer>"                     \
    "<group offsetx='8' offsety='-2'><objectgroup offsetx='2.25'>"                                 \
    "<object id='1' type='start' x='590' y='34'><point/></object>"                                 \
    "<object id='2' gid='2147483650' x='100.5' y='30' width='16' height='16'/>"                    \
    "<object id='3' type='goal' x='0' y='2' width='20' height='32'/>"                              \
    "</objectgroup></group></map>"

/* Returns the text of the exported file too. */
static LevelMap *export_map(const char *folder, const char *source, const char *format,
                            char **text) {
    AUTO_FREE char *target = text_format("%s/out.%s", folder, format);
    const char *argv[] = {"tiled", "--export-map", format, source, target, NULL};
    AUTO_FREE char *path = g_strconcat("PATH=", g_getenv("PATH"), NULL);
    AUTO_FREE char *home = g_strconcat("HOME=", folder, NULL);
    const char *environment[] = {path, home, "QT_QPA_PLATFORM=offscreen", "LC_ALL=C.UTF-8", NULL};
    Error *error = NULL;
    int status = 0;
    bool started = g_spawn_sync(folder, (char **)argv, (char **)environment,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL,
                                NULL, &status, NULL);
    assert_true(started);
    assert_int_equal(status, 0);
    assert_true(g_file_get_contents(target, text, NULL, NULL));
    LevelMap *map = level_map_load(target, &error);
    assert_no_error(error);
    return map;
}

static void write_file(const char *folder, const char *name, const char *text) {
    AUTO_FREE char *path = g_build_filename(folder, name, NULL);
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

static char *csv_of_cells(void) {
    GString *csv = g_string_new(NULL);
    for (size_t i = 0; i < COUNT_OF(CELLS); i++) {
        g_string_append_printf(csv, "%s%u", i ? "," : "", CELLS[i]);
    }
    return g_string_free(csv, false);
}

/* `compression` is NULL for CSV. */
static void check_encoding(const char *compression, bool infinite) {
    AUTO_FREE char *data =
        compression ? encode_cells(CELLS, COUNT_OF(CELLS), compression) : csv_of_cells();
    AUTO_FREE char *format =
        compression ? g_strdup_printf("encoding='base64' compression='%s'", compression)
                    : g_strdup("encoding='csv'");
    AUTO_FREE char *tmx =
        g_strdup_printf(MAP, infinite, format, infinite ? "<chunk width='20' height='2'>" : "",
                        data, infinite ? "</chunk>" : "");
    char *folder = scratch_new();
    write_file(folder, "tiles.tsx", TILESET);
    write_file(folder, "in.tmx", tmx);
    AUTO_FREE char *text = NULL;
    AUTO(LevelMap) map = export_map(folder, "in.tmx", "json", &text);
    AUTO_FREE char *xml = NULL;
    AUTO(LevelMap) from_xml = export_map(folder, "in.tmx", "tmx", &xml);
    assert_same_level(map, from_xml);
    scratch_free(folder);

    AUTO_FREE char *named =
        g_strdup_printf("\"compression\":\"%s\"", compression ? compression : "");
    assert_int_equal(strstr(text, named) != NULL, compression != NULL);
    assert_int_equal(strstr(text, "\"chunks\"") != NULL, infinite);
    ASSERT_BOXES(map, {.kind = BOX_COIN, 111, 36, 16, 16}, {.kind = BOX_SOLID, 0, 0, 640, 32},
                 {.kind = BOX_SOLID, 480, 32, 64, 32});
    assert_memory_equal(&map->plan.boxes[3], (&(LevelBox){.kind = BOX_GOAL, 10, 32, 20, 32}),
                        sizeof(LevelBox));
    assert_int_equal(map->plan.movement, MOVEMENT_SMOOTH);
    assert_int_equal(map->plan.width_px, 640);
    assert_int_equal(map->plan.height_px, 64);
    assert_int_equal(map->plan.start_x_px, 600);
    assert_int_equal(map->plan.start_y_px, 32);
    assert_int_equal(map->notes.count, 0);
}

static void each_encoding_that_the_editor_writes_gives_the_same_level(void **state) {
    (void)state;
    const char *const compressions[] = {NULL, "", "zlib", "gzip", "zstd"};
    for (size_t i = 0; i < COUNT_OF(compressions); i++) {
        check_encoding(compressions[i], false);
        check_encoding(compressions[i], true);
    }
}

static void the_editor_opens_and_saves_each_built_in_level_unchanged(void **state) {
    (void)state;
    char *folder = scratch_new();
    for (size_t i = 0; level_builtin_at(i); i++) {
        AUTO_FREE char *source = g_strdup_printf(MAPS_FOLDER "/%s.tmj", level_builtin_at(i)->name);
        AUTO_FREE char *text = NULL;
        AUTO(LevelMap) saved = export_map(folder, source, i % 2 ? "json" : "tmx", &text);
        AUTO(LevelMap) built_in = level_map_load(source, NULL);
        assert_same_level(saved, built_in);
    }
    scratch_free(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_encoding_that_the_editor_writes_gives_the_same_level),
        cmocka_unit_test(the_editor_opens_and_saves_each_built_in_level_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
