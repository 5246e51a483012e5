#include "rig.h"

#include "support/check.h"
#include "view/standings.h"

#include <glib.h>

/* The standings as "place name, ...". */
static void assert_order(const Rig *rig, const char *expected) {
    Standings standings = standings_of(&rig->scene);
    g_autoptr(GString) text = g_string_new("");
    for (size_t row = 0; row < standings.count; row++) {
        const SceneGhost *ghost = standings.rows[row].ghost;
        g_string_append_printf(text, "%s%zu %s", row ? ", " : "", standings.rows[row].place,
                               ghost ? ghost->name : "me");
    }
    assert_string_equal(text->str, expected);
}

static void assert_nearest(const Rig *rig, const char *name, int64_t behind, int64_t slack) {
    Standings standings = standings_of(&rig->scene);
    const StandingsRow *nearest = standings_nearest(&standings);
    assert_string_equal(nearest->ghost->name, name);
    assert_in_range(nearest->behind - behind + slack, 0, 2 * slack);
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
    AUTO(Rig) rig = seven_rivals();
    rig->state.height_px = 450;
    assert_order(rig, "1 a, 2 b, 3 c, 4 me, 5 d, 6 e, 7 f, 8 g");
    draw_begin(&rig->list, rig->canvas, (TextRuler){0});
    scene_draw_hud(&rig->list, &rig->scene);
    for (char name[] = "a"; name[0] <= 'g'; name[0]++) {
        assert_int_equal(list_find_text(&rig->list, name) != NULL,
                         name[0] >= 'b' && name[0] <= 'e');
    }
}

static void the_crowd_counts_for_places_but_takes_no_row(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_RUSH, 1));
    rig_add_ghost(rig, "a", GHOST_LEADER, 900);
    for (int i = 0; i < 10; i++) {
        rig_add_ghost(rig, "crowd", GHOST_CROWD, 500);
    }
    assert_order(rig, "1 a, 12 me");
    assert_int_equal(scene_place(&rig->scene), 12);
}

static void ghosts_that_tie_each_keep_a_row(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_RUSH, 1));
    rig_add_ghost(rig, "a", GHOST_RIVAL, 0);
    rig_add_ghost(rig, "b", GHOST_RIVAL, 0);
    assert_order(rig, "1 me, 2 a, 3 b");
}

static void the_gap_is_to_the_nearest_rival_either_way(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = seven_rivals();
    rig_play(rig, KEYS_NONE, 1);
    rig->state.height_px = 430;
    assert_nearest(rig, "d", 30, 0);
    rig->state.height_px = 480;
    assert_nearest(rig, "c", -20, 0);
    rig_draw(rig);
    assert_non_null(list_find_text(&rig->list, "4.80 m"));
    assert_int_equal(list_find_text(&rig->list, "0.2 m")->color, COLOR_BAD);
}

/* The runner and the rig's first ghost each hold their own keys. */
static void race(Rig *rig, SimState *rival, SimKeys own, SimKeys theirs, unsigned ticks) {
    for (unsigned i = 0; i < ticks; i++) {
        rig_play(rig, own, 1);
        sim_advance(rival, &rig->course->sim, theirs, 1, NULL);
        avatar_step(&rig->avatars[0], rival, &rig->course->sim);
    }
}

static void on_a_level_the_gap_is_the_time_between_passing_one_place(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(12000, NULL, 0));
    SimState rival = rig->state;
    rig_add_ghost(rig, "a", GHOST_RIVAL, 32);
    race(rig, &rival, KEYS_NONE, KEYS_RIGHT, 100);
    race(rig, &rival, KEYS_RIGHT, KEYS_RIGHT, 2500); /* for longer than a path is remembered */
    assert_nearest(rig, "a", -100, 2);
    assert_int_equal(scene_place(&rig->scene), 2);
    race(rig, &rival, KEYS_RIGHT, KEYS_NONE, 170);
    assert_nearest(rig, "a", 70, 2);
    assert_int_equal(scene_place(&rig->scene), 1);
}

static void one_who_never_moved_is_behind_one_who_waits_by_the_flag(G_GNUC_UNUSED void **state) {
    for (int own_moves = 0; own_moves < 2; own_moves++) {
        AUTO(Rig) rig = rig_new(rig_level(1300, NULL, 0));
        SimState rival = rig->state;
        rig_add_ghost(rig, "a", GHOST_RIVAL, 32);
        race(rig, &rival, own_moves ? KEYS_RIGHT : KEYS_NONE, own_moves ? KEYS_NONE : KEYS_RIGHT,
             330);
        race(rig, &rival, KEYS_NONE, KEYS_NONE, 2500); /* for longer than a path is remembered */
        assert_order(rig, own_moves ? "1 me, 2 a" : "1 a, 2 me");
        assert_int_equal(scene_place(&rig->scene), own_moves ? 1 : 2);
    }
}

static void one_who_has_not_started_is_behind_a_live_rival(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(1300, NULL, 0));
    SimState rival = rig->state;
    rig_add_ghost(rig, "a", GHOST_LIVE, 32);
    for (int tick = 0; tick < 330; tick++) {
        sim_advance(&rival, &rig->course->sim, KEYS_RIGHT, 1, NULL);
        avatar_step(&rig->avatars[0], &rival, &rig->course->sim);
    }
    assert_order(rig, "1 a, 2 me");
}

static void one_who_has_not_started_is_behind_all_who_have(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(1300, NULL, 0));
    SimState rival = rig->state;
    rig_add_ghost(rig, "slow", GHOST_LIVE, 32);
    rig_add_ghost(rig, "waiting", GHOST_LIVE, 32);
    avatar_reset(&rig->avatars[1], &rival, &rig->course->sim);
    race(rig, &rival, KEYS_RIGHT, KEYS_NONE, 60);
    race(rig, &rival, KEYS_RIGHT, KEYS_RIGHT, 120);
    assert_order(rig, "1 me, 2 slow, 3 waiting");
}

static void a_rival_with_no_lead_in_time_is_not_placed_ahead(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(1300, NULL, 0));
    SimState rival = rig->state;
    rig_add_ghost(rig, "a", GHOST_RIVAL, 32);
    race(rig, &rival, KEYS_RIGHT, KEYS_RIGHT, 100);
    rig->avatars[0].progress++;
    assert_nearest(rig, "a", 0, 0);
    assert_order(rig, "1 me, 2 a");
}

static void at_the_goal_the_finishing_times_decide(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(800, NULL, 0));
    rig_add_ghost(rig, "slow", GHOST_BRONZE, 32)->finish_ticks = 900;
    rig_add_ghost(rig, "fast", GHOST_GOLD, 32)->finish_ticks = 100;
    rig_play(rig, KEYS_RIGHT, 300);
    assert_order(rig, "1 fast, 2 me, 3 slow");
    assert_nearest(rig, "fast", 100 - (int64_t)rig->state.tick, 0);
}

static void
those_who_have_won_go_by_their_times_wherever_the_runner_is(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(1300, NULL, 0));
    SimState rivals[] = {rig->state, rig->state};
    rig_add_ghost(rig, "slow", GHOST_BRONZE, 32);
    rig_add_ghost(rig, "fast", GHOST_GOLD, 32);
    for (unsigned tick = 0; tick < 900; tick++) {
        /* The slow one is the first to pass where the runner is stuck, and dawdles later. */
        bool runs[] = {tick < 150 || tick > 400, tick > 60};
        rig_play(rig, tick < 200 && tick > 120 ? KEYS_RIGHT : KEYS_NONE, 1);
        for (size_t i = 0; i < COUNT_OF(rivals); i++) {
            sim_advance(&rivals[i], &rig->course->sim, runs[i] ? KEYS_RIGHT : KEYS_NONE, 1, NULL);
            avatar_step(&rig->avatars[i], &rivals[i], &rig->course->sim);
        }
        if (rivals[1].end == END_GOAL && rivals[1].tick < rig->state.tick) {
            assert_order(rig, "1 fast, 2 slow, 3 me");
        }
    }
    assert_int_equal(rivals[0].end, END_GOAL);
    rig_draw(rig);
    AUTO_FREE char *time = text_format("%u.%u", rivals[1].tick / 60, rivals[1].tick % 60 / 6);
    assert_non_null(list_find_text(&rig->list, time));
}

static void one_who_gave_up_in_the_lead_is_behind_a_finisher(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(800, NULL, 0));
    SimState rival = rig->state;
    rig_add_ghost(rig, "a", GHOST_RIVAL, 32);
    race(rig, &rival, KEYS_NONE, KEYS_RIGHT, 100);
    rig_play(rig, KEYS_RIGHT, 300);
    assert_int_equal(rig->state.end, END_GOAL);
    assert_order(rig, "1 me, 2 a");
}

static void one_who_gave_up_close_behind_is_behind_a_slower_finisher(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(800, NULL, 0));
    SimState rival = rig->state;
    rig_add_ghost(rig, "quit", GHOST_RIVAL, 32);
    rig_add_ghost(rig, "slow", GHOST_BRONZE, 32)->finish_ticks = 900;
    race(rig, &rival, KEYS_RIGHT, KEYS_JUMP, 1);
    race(rig, &rival, KEYS_RIGHT, KEYS_NONE, 10);
    race(rig, &rival, KEYS_RIGHT, KEYS_RIGHT, 100);
    rig_play(rig, KEYS_RIGHT, 300);
    assert_int_equal(rig->state.end, END_GOAL);
    assert_order(rig, "1 me, 2 slow, 3 quit");
    rig->ghosts[0].undecided = true;
    assert_order(rig, "1 me, 2 quit, 3 slow");
}

static void a_long_name_is_set_smaller_or_given_room_before_it_is_cut(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_CLASSIC, 1));
    SceneGhost *ghost = rig_add_ghost(rig, "Climber 12345678", GHOST_RIVAL, 0);
    for (int wide = 0; wide < 2; wide++) {
        draw_begin(&rig->list, canvas_fit_whole(wide ? 1066 : VIEW_WIDTH, VIEW_HEIGHT),
                   (TextRuler){0});
        scene_draw_hud(&rig->list, &rig->scene);
        assert_non_null(list_find_text(&rig->list, ghost->name));
        ghost->name = "Maximiliana Hohenbergova";
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ladder_keeps_the_runner_among_their_neighbours),
        cmocka_unit_test(the_crowd_counts_for_places_but_takes_no_row),
        cmocka_unit_test(ghosts_that_tie_each_keep_a_row),
        cmocka_unit_test(the_gap_is_to_the_nearest_rival_either_way),
        cmocka_unit_test(on_a_level_the_gap_is_the_time_between_passing_one_place),
        cmocka_unit_test(one_who_never_moved_is_behind_one_who_waits_by_the_flag),
        cmocka_unit_test(one_who_has_not_started_is_behind_a_live_rival),
        cmocka_unit_test(one_who_has_not_started_is_behind_all_who_have),
        cmocka_unit_test(a_rival_with_no_lead_in_time_is_not_placed_ahead),
        cmocka_unit_test(at_the_goal_the_finishing_times_decide),
        cmocka_unit_test(those_who_have_won_go_by_their_times_wherever_the_runner_is),
        cmocka_unit_test(one_who_gave_up_in_the_lead_is_behind_a_finisher),
        cmocka_unit_test(one_who_gave_up_close_behind_is_behind_a_slower_finisher),
        cmocka_unit_test(a_long_name_is_set_smaller_or_given_room_before_it_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
