#include "desktop/startup/map_reload.h"
#include "player.h"
#include "support/check.h"

#include <glib.h>

static void save(const char *path, const char *text) {
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void save_map_with(const char *path, const char *goal, const char *properties) {
    AUTO_FREE char *text = text_format(
        "<map width='30' height='20' tilewidth='32' tileheight='32'><objectgroup>"
        "<object type='start' x='32' y='600'/><object template='floor.tx' x='0' y='600'/>"
        "<object %s y='500' width='32' height='100'/></objectgroup>"
        "<properties>%s</properties></map>",
        goal, properties);
    save(path, text);
}

static void save_map(const char *path, const char *goal) {
    save_map_with(path, goal, "");
}

static void save_floor(const char *path, int width) {
    AUTO_FREE char *text =
        text_format("<template><object type='solid' width='%d' height='40'/></template>", width);
    save(path, text);
}

/* Returns how often the map was read in a second. */
static int count_reloads(Player *player, MapReload *reload) {
    int count = 0;
    for (int i = 0; i < SIM_TICKS_PER_SECOND; i++) {
        count += map_reload_update(reload, player->app);
        player_idle(player, 1);
    }
    return count;
}

static const LevelBox *boxes(const Player *player) {
    return player_race(player)->plan.choice.course->sim.level->plan.boxes;
}

static void saving_a_map_or_its_template_starts_the_race_on_it(void **state) {
    Player *player = *state;
    AUTO_FREE char *map = g_build_filename(player->folder, "лес.tmx", NULL);
    AUTO_FREE char *floor = g_build_filename(player->folder, "floor.tx", NULL);
    AUTO_FREE char *course = text_format("level:%s", map);
    save_floor(floor, 900);
    save_map(map, "type='goal' x='800'");
    player_start(player, course);
    AppOptions options = {.course = player_race(player)->plan.choice.course, .course_text = course};
    AUTO(MapReload) reload = map_reload_new(&options);
    assert_int_equal(count_reloads(player, reload), 0);

    save_map(map, "type='goal' x='90'");
    assert_int_equal(count_reloads(player, reload), 1);
    assert_int_equal(boxes(player)[1].x_px, 90);

    save_map(map, "type='gaol' x='700'");
    assert_int_equal(count_reloads(player, reload), 1);
    assert_sees(player, "gaol");
    assert_int_equal(boxes(player)[1].x_px, 90);

    save_map(map, "type='goal' x='700.0'");
    assert_int_equal(count_reloads(player, reload), 1);
    save_floor(floor, 64);
    assert_int_equal(count_reloads(player, reload), 1);
    assert_int_equal(boxes(player)[0].width_px, 64);
    assert_int_equal(boxes(player)[1].x_px, 700);
    assert_sees(player, "лес");

    save_map_with(
        map, "type='goal' x='700'",
        "<property name='title' value='The Wood'/><property name='author' value='Moth'/>");
    assert_int_equal(count_reloads(player, reload), 1);
    assert_sees(player, "The Wood, by Moth");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(saving_a_map_or_its_template_starts_the_race_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
