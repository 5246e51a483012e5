/* Maps in XML, and the tilesets and templates that maps name. */

#include "maps.h"

#define TMX(inside)                                                                                \
    "<map width='10' height='10' tilewidth='32' tileheight='32'>" inside                           \
    "<objectgroup><object type='start' x='16' y='32'/><object type='goal' x='288' width='32' "     \
    "height='32'/></objectgroup></map>"
#define LOAD(error, ...) map_load_files((const char *[]){__VA_ARGS__, NULL}, error)

static void tilesets_and_templates_are_followed_in_either_format(void **state) {
    (void)state;
    const char *const tilesets[] = {
        "<tileset tilewidth='32' objectalignment='topleft'><tile id='3' type='coin'/></tileset>",
        "{'tilewidth':32,'objectalignment':'topleft','tiles':[{'id':3,'class':'coin'}]}"};
    const char *const templates[] = {
        "<template><tileset firstgid='5' source='../sets/set'/><object gid='8' width='40' "
        "height='9'/></template>",
        "{'tileset':{'firstgid':5,'source':'../sets/"
        "set'},'object':{'gid':8,'width':40,'height':9}}"};
    AUTO_FREE char *json =
        map_text(ENDS "," OBJECTS("{'template':'parts/coin','x':64,'y':100,'height':20}"), "");
    const char *const maps[] = {
        json, "\xEF\xBB\xBF\r\n" TMX("<objectgroup><object template='parts/coin' x='64' y='100' "
                                     "height='20'/></objectgroup>")};
    for (int i = 0; i < 8; i++) {
        Error *error = NULL;
        AUTO(LevelMap) map = LOAD(&error, "map", maps[i / 4], "parts/coin", templates[i / 2 % 2],
                                  "sets/set", tilesets[i % 2]);
        assert_no_error(error);
        ASSERT_BOXES(map, {.kind = BOX_COIN, 64, 200, 40, 20});
    }
}

static void a_tileset_that_was_moved_beside_its_map_is_found(void **state) {
    (void)state;
    const char *text = TMX("<tileset firstgid='1' source='../art/set.tsx'/>"
                           "<layer name='solid' offsety='64' width='1' height='1'><data "
                           "encoding='csv'>1</data></layer>");
    AUTO(LevelMap) found = LOAD(NULL, "map.tmx", text, "set.tsx",
                                "<tileset tilewidth='32'><tile id='0' type='key'/></tileset>");
    AUTO(LevelMap) missed = LOAD(NULL, "map.tmx", text);
    ASSERT_BOXES(found, {.kind = BOX_KEY, 0, 224, 32, 32});
    ASSERT_BOXES(missed, {.kind = BOX_SOLID, 0, 224, 32, 32});
    assert_contains(missed->notes.items[0], "unseen: tileset \"../art/set.tsx\"");
}

static void an_old_map_with_a_dtd_and_an_element_for_each_tile_is_read(void **state) {
    (void)state;
    Error *error = NULL;
    AUTO(LevelMap) map =
        LOAD(&error, "map.tmx",
             "<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE map SYSTEM 'map.dtd'>" TMX(
                 "<properties><property name='title'>H\xF6hle &amp; co</property></properties>"
                 "<tileset firstgid='1' name='7' tilewidth='32' tileheight='32'><tile id='0' "
                 "type='12'/></tileset>"
                 "<layer name='solid' y='2' width='3' height='1'><data>\n <tile/>\n <tile "
                 "gid='1'/><tile gid='1'/>\n</data></layer>"
                 "<objectgroup name='1'><object name='2' type='oneway' x='64' y='200'><polyline "
                 "points='0,0 40,0'/></object></objectgroup>"));
    assert_no_error(error);
    ASSERT_BOXES(map, {.kind = BOX_SOLID, 32, 224, 64, 32}, {.kind = BOX_ONEWAY, 64, 112, 40, 8});
    assert_string_equal(map->title, "Höhle & co");
}

static void entities_that_expand_or_point_elsewhere_are_refused(void **state) {
    (void)state;
    const char *const texts[] = {"<!DOCTYPE map [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]>" TMX("&b;"),
                                 "<!DOCTYPE map [<!ENTITY a SYSTEM 'other'>]>" TMX("&a;"),
                                 "<!DOCTYPE map SYSTEM 'other'>" TMX("&a;")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Error *error = NULL;
        assert_null(LOAD(&error, "map.tmx", texts[i], "other", "<!ENTITY a 'b'>"));
        assert_contains(error->message, "map.tmx: ");
        assert_error(&error, ERROR_MALFORMED, "XML entit");
    }
}

static void nesting_and_the_count_of_named_files_are_bounded(void **state) {
    (void)state;
    g_autoptr(GString) deep = g_string_new("<map>");
    g_autoptr(GString) many = g_string_new("<map><objectgroup name='decor'>");
    for (int i = 0; i <= LEVEL_MAP_MAX_LINKED_FILES; i++) {
        g_string_append(deep, "<a>");
        g_string_append_printf(many, "<object template='%d'/>", i);
    }
    Error *error = NULL;
    assert_null(LOAD(&error, "map.tmx", deep->str));
    assert_error(&error, ERROR_TOO_LARGE, "too deeply");
    assert_null(LOAD(&error, "map.tmx", g_string_append(many, "</objectgroup></map>")->str));
    assert_error(&error, ERROR_MALFORMED, "more than 1024 files");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tilesets_and_templates_are_followed_in_either_format),
        cmocka_unit_test(a_tileset_that_was_moved_beside_its_map_is_found),
        cmocka_unit_test(an_old_map_with_a_dtd_and_an_element_for_each_tile_is_read),
        cmocka_unit_test(entities_that_expand_or_point_elsewhere_are_refused),
        cmocka_unit_test(nesting_and_the_count_of_named_files_are_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
