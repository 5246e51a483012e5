#include "rig.h"

#include "support/check.h"
#include "view/standings.h"

/* The ladder as "place name, ...". */
static void assert_ladder(const Rig *rig, const char *expected) {
    Standing rows[LADDER_ROWS];
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0, count = standings_ladder(&rig->scene, rows); i < count; i++) {
        g_string_append_printf(text, "%s%zu %s", i ? ", " : "", rows[i].place,
                               rows[i].ghost ? rows[i].ghost->name : "me");
    }
    assert_string_equal(text->str, expected);
}

static Rig *seven_rivals(void) {
    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "g"};
    Rig *rig = rig_new(course_new_climb(MODE_RUSH, 1));
    for (int i = 0; i < 7; i++) {
        rig_add_ghost(rig, names[i * 3 % 7], GHOST_RIVAL, 700 - 100 * (i * 3 % 7));
    }
    return rig;
}

static void the_ladder_keeps_the_runner_among_their_neighbours(G_GNUC_UNUSED void **state) {
    g_autoptr(Rig) rig = seven_rivals();
    assert_ladder(rig, "4 d, 5 e, 6 f, 7 g, 8 me");
    rig->state.height_px = 450;
    assert_ladder(rig, "2 b, 3 c, 4 me, 5 d, 6 e");
    rig->state.height_px = 700;
    assert_ladder(rig, "1 me, 2 a, 3 b, 4 c, 5 d");
}

static void the_crowd_counts_for_places_but_takes_no_row(G_GNUC_UNUSED void **state) {
    g_autoptr(Rig) rig = rig_new(course_new_climb(MODE_RUSH, 1));
    rig_add_ghost(rig, "a", GHOST_LEADER, 900);
    for (int i = 0; i < 10; i++) {
        rig_add_ghost(rig, "crowd", GHOST_CROWD, 500);
    }
    assert_ladder(rig, "1 a, 12 me");
    assert_int_equal(scene_place(&rig->scene), 12);
}

static void ghosts_that_tie_each_keep_a_row(G_GNUC_UNUSED void **state) {
    g_autoptr(Rig) rig = rig_new(course_new_climb(MODE_RUSH, 1));
    rig_add_ghost(rig, "a", GHOST_RIVAL, 0);
    rig_add_ghost(rig, "b", GHOST_RIVAL, 0);
    assert_ladder(rig, "1 me, 2 a, 3 b");
}

static void the_gap_is_to_the_nearest_rival_either_way(G_GNUC_UNUSED void **state) {
    g_autoptr(Rig) rig = seven_rivals();
    int64_t gap = 0;
    rig->state.height_px = 430;
    assert_string_equal(standings_nearest(&rig->scene, &gap)->name, "d");
    assert_int_equal(gap, 30);
    rig->state.height_px = 480;
    assert_string_equal(standings_nearest(&rig->scene, &gap)->name, "c");
    assert_int_equal(gap, -20);
    rig_draw(rig);
    assert_non_null(list_find_text(&rig->list, "4.80 m"));
    assert_int_equal(list_find_text(&rig->list, "0.2 m")->color, COLOR_BAD);
}

static void on_a_level_the_clock_slides_down_among_the_times(G_GNUC_UNUSED void **state) {
    g_autoptr(Rig) rig = rig_new(rig_level(800, NULL, 0));
    rig_add_ghost(rig, "live", GHOST_LIVE, 32);
    rig_add_ghost(rig, "slow", GHOST_BRONZE, 32)->finish_ticks = 300;
    rig_add_ghost(rig, "fast", GHOST_GOLD, 32)->finish_ticks = 100;
    int64_t gap = 0;
    rig_play(rig, KEYS_NONE, 110);
    assert_ladder(rig, "1 fast, 2 me, 3 slow, 4 live");
    assert_string_equal(standings_nearest(&rig->scene, &gap)->name, "slow");
    assert_int_equal(gap, 190);
    rig_play(rig, KEYS_NONE, 200);
    assert_string_equal(standings_nearest(&rig->scene, &gap)->name, "slow");
    assert_int_equal(gap, -10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ladder_keeps_the_runner_among_their_neighbours),
        cmocka_unit_test(the_crowd_counts_for_places_but_takes_no_row),
        cmocka_unit_test(ghosts_that_tie_each_keep_a_row),
        cmocka_unit_test(the_gap_is_to_the_nearest_rival_either_way),
        cmocka_unit_test(on_a_level_the_clock_slides_down_among_the_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
