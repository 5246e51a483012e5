#include "rig.h"

#include "support/check.h"
#include "view/maths.h"
#include "view/sprites.h"

#include <glib.h>

/* Where the world's origin is drawn, which is what a player sees move. */
typedef struct {
    double x, y;
} Shift;

static Shift shift_of(Rig *rig) {
    Rect runner = rig_runner(rig).rect;
    const Body *body = &rig->state.body;
    return (Shift){runner.x + runner.w / 2 - (double)body->x / SIM_UNITS_PER_PX,
                   runner.y + runner.h + (double)body->y / SIM_UNITS_PER_PX};
}

static void assert_runner_in_view(Rig *rig) {
    Rect runner = rig_runner(rig).rect;
    Rect bounds = rig->canvas.bounds;
    assert_true(runner.y >= 0 && runner.y + runner.h <= VIEW_HEIGHT);
    assert_true(rect_contains(bounds, runner.x + runner.w / 2, runner.y));
}

/* A runner's own speed changes by up to 20 px a tick at once, at a wall or a floor. */
static void assert_smooth_under_wild_keys(Rig *rig, uint32_t seed) {
    Shift last[2] = {shift_of(rig), shift_of(rig)};
    for (uint32_t stretch = 0; stretch < 60 && !sim_is_over(&rig->state); stretch++) {
        SimKeys keys =
            (noise(seed, stretch / 5) % 3 ? KEYS_RIGHT : KEYS_LEFT) | (stretch % 2 ? KEYS_JUMP : 0);
        for (uint32_t ticks = 3 + noise(stretch, seed) % 28; ticks > 0; ticks--) {
            rig_play(rig, keys, 1);
            if (sim_is_over(&rig->state)) {
                return;
            }
            Shift now = shift_of(rig);
            assert_true(fabs(now.x - 2 * last[1].x + last[0].x) < 2);
            assert_true(fabs(now.y - 2 * last[1].y + last[0].y) < 2.5);
            assert_runner_in_view(rig);
            last[0] = last[1];
            last[1] = now;
        }
    }
}

static void the_ascents_view_never_jerks_or_loses_the_runner(G_GNUC_UNUSED void **state) {
    for (uint32_t seed = 1; seed <= 12; seed++) {
        AUTO(Rig) rig = rig_new(course_new_climb(MODE_ASCENT, seed));
        assert_smooth_under_wild_keys(rig, seed);
    }
}

static void nor_does_a_levels_at_walls_springs_and_edges(G_GNUC_UNUSED void **state) {
    static const LevelBox boxes[] = {{.kind = BOX_SOLID, 1200, 32, 64, 200},
                                     {.kind = BOX_SPRING, 500, 32, 96, 16},
                                     {.kind = BOX_ONEWAY, 600, 400, 300, 16}};
    for (uint32_t seed = 1; seed <= 12; seed++) {
        AUTO(Rig) rig = rig_new(rig_acrobat_level(2400, 1200, boxes, COUNT_OF(boxes)));
        rig->canvas = canvas_fit_whole(seed % 2 ? VIEW_WIDTH : 1280, VIEW_HEIGHT);
        assert_smooth_under_wild_keys(rig, seed);
    }
}

static void the_view_leads_a_run_and_rises_ahead_of_a_jump(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_acrobat_level(6000, 2000, NULL, 0));
    rig_play(rig, KEYS_RIGHT, 150);
    assert_true(rig_runner(rig).rect.x < VIEW_WIDTH / 2.0F - 100);
    rig->state.body.vy = SIM_PX_PER_S(1080);
    rig_move_runner(rig, 1000, 800);
    assert_true(rig_runner(rig).rect.y > 450); /* with all of its 290 px above it */
}

static void hops_on_one_floor_leave_the_view_nearly_still(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig =
        rig_new(rig_acrobat_level(800, 2000, &(LevelBox){.kind = BOX_ONEWAY, 0, 700, 400, 16}, 1));
    rig_move_runner(rig, 100, 716);
    double rest = shift_of(rig).y;
    for (int tick = 0; tick < 180; tick++) {
        rig_play(rig, tick % 45 < 30 ? KEYS_JUMP : KEYS_NONE, 1);
        assert_true(fabs(shift_of(rig).y - rest) < 50);
    }
}

static void a_long_fall_shows_the_floor_before_it_is_met(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig =
        rig_new(rig_acrobat_level(800, 4000, &(LevelBox){.kind = BOX_ONEWAY, 0, 700, 400, 16}, 1));
    rig_move_runner(rig, 100, 3500);
    unsigned warning_ticks = 0;
    while (!rig->state.body.on_ground) {
        rig_play(rig, KEYS_NONE, 1);
        assert_runner_in_view(rig);
        warning_ticks += shift_of(rig).y - 716 < VIEW_HEIGHT;
    }
    assert_true(warning_ticks >= 12);
}

static Course *open_level(int32_t height_px, int32_t floor_px) {
    const LevelBox boxes[] = {{.kind = BOX_SOLID, 0, 0, 1000, floor_px},
                              {.kind = BOX_GOAL, 900, floor_px, 32, 32}};
    LevelPlan plan = {MOVEMENT_CLIMBER, PIT_RESPAWN, 1000, height_px, 100, floor_px, boxes, 2};
    return course_new_level("open", &plan, RULES_FIRST_FIT, NULL);
}

static void a_maps_open_top_is_sky_and_the_view_follows_into_it(G_GNUC_UNUSED void **state) {
    static const int32_t maps[][2] = {{160, 16}, {800, 768}, {590, 540}};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        AUTO(Rig) rig = rig_new(open_level(maps[i][0], maps[i][1]));
        for (int tick = 0; tick < 90; tick++) {
            rig_play(rig, tick == 25 ? KEYS_NONE : KEYS_JUMP, 1);
            assert_runner_in_view(rig);
            assert_null(list_find_sprite(&rig->list, SPRITE_WALL, SPRITE_WALL_FRAMES));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ascents_view_never_jerks_or_loses_the_runner),
        cmocka_unit_test(nor_does_a_levels_at_walls_springs_and_edges),
        cmocka_unit_test(the_view_leads_a_run_and_rises_ahead_of_a_jump),
        cmocka_unit_test(hops_on_one_floor_leave_the_view_nearly_still),
        cmocka_unit_test(a_long_fall_shows_the_floor_before_it_is_met),
        cmocka_unit_test(a_maps_open_top_is_sky_and_the_view_follows_into_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
