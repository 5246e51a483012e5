#include "base/macros.h"
#include "rig.h"

#include "support/check.h"
#include "view/sprites.h"

#include <glib.h>

static float middle_of(DrawCommand command) {
    return command.rect.x + command.rect.w / 2;
}

static void drawn_positions_advance_evenly_at_any_refresh_rate(G_GNUC_UNUSED void **state) {
    static const unsigned rates[] = {50, 60, 75, 144, 240};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        AUTO(Rig) rig = rig_new(rig_level(800, NULL, 0));
        float last = 0;
        for (unsigned frame = 0; frame < rates[i]; frame++) {
            unsigned elapsed = frame * SIM_TICKS_PER_SECOND;
            rig_play(rig, KEYS_RIGHT, elapsed / rates[i] + 1 - rig->state.tick);
            rig->scene.blend = (float)(elapsed % rates[i]) / (float)rates[i];
            float x = middle_of(rig_runner(rig));
            if (frame > 0) {
                assert_float_equal(x - last, 200.0F / (float)rates[i], 0.01F);
            }
            last = x;
        }
    }
}

static void
the_top_of_a_six_hour_climb_is_drawn_as_exactly_as_its_foot(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_CLASSIC, 1));
    rig->state.body.y += SIM_PX(1) / 4;
    scene_animation_reset(&rig->animation, &rig->state, &rig->course->sim);
    float low = rig_runner(rig).rect.y;
    rig->state.body.y += SIM_PX((int64_t)40000000);
    rig->state.climb.camera_y += SIM_PX((int64_t)40000000);
    scene_animation_reset(&rig->animation, &rig->state, &rig->course->sim);
    assert_float_equal(rig_runner(rig).rect.y, low, 0.001F);
}

static void a_run_cycle_loops_by_time(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(800, NULL, 0));
    unsigned last = 0;
    unsigned changes = 0;
    for (int tick = 0; tick < 60; tick++) {
        rig_play(rig, KEYS_RIGHT, 1);
        unsigned frame = rig_runner(rig).sprite - (unsigned)SPRITE_RUNNER_RUN;
        assert_true(frame == last || frame == (last + 1) % SPRITE_RUNNER_RUN_FRAMES);
        changes += frame != last;
        last = frame;
    }
    assert_true(changes > SPRITE_RUNNER_RUN_FRAMES);
}

static void a_jump_starts_at_its_first_frame_and_holds_its_last(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(800, NULL, 0));
    rig_play(rig, KEYS_RIGHT, 10);
    rig_play(rig, KEYS_JUMP, 1);
    assert_int_equal(rig_runner(rig).sprite, SPRITE_RUNNER_JUMP);
    rig_play(rig, KEYS_JUMP, 27); /* it rises for 30 */
    assert_int_equal(rig_runner(rig).sprite, SPRITE_RUNNER_JUMP + SPRITE_RUNNER_JUMP_FRAMES - 1);
}

static void each_pose_has_its_own_sheet(G_GNUC_UNUSED void **state) {
    static const struct {
        SimKeys keys;
        unsigned ticks, first, frames;
    } moves[] = {
        {KEYS_NONE, 1, SPRITE_RUNNER_IDLE, SPRITE_RUNNER_IDLE_FRAMES},
        {KEYS_LEFT, 1, SPRITE_RUNNER_RUN, SPRITE_RUNNER_RUN_FRAMES},
        {KEYS_JUMP, 1, SPRITE_RUNNER_JUMP, SPRITE_RUNNER_JUMP_FRAMES},
        {KEYS_NONE, 40, SPRITE_RUNNER_FALL, SPRITE_RUNNER_FALL_FRAMES},
        {KEYS_JUMP, 1, SPRITE_RUNNER_DOUBLE_JUMP, SPRITE_RUNNER_DOUBLE_JUMP_FRAMES},
        {KEYS_LEFT, 20, SPRITE_RUNNER_WALL_JUMP, SPRITE_RUNNER_WALL_JUMP_FRAMES},
    };
    AUTO(Rig) rig = rig_new(rig_level(800, &(LevelBox){.kind = BOX_SOLID, 0, 32, 64, 400}, 1));
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        rig_play(rig, moves[i].keys, moves[i].ticks);
        assert_in_range(rig_runner(rig).sprite, moves[i].first,
                        moves[i].first + moves[i].frames - 1);
    }
}

static void the_sprite_faces_the_last_direction_held(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(800, NULL, 0));
    rig_play(rig, KEYS_LEFT, 2);
    rig_play(rig, KEYS_NONE, 2);
    assert_true(rig_runner(rig).flipped);
    rig_play(rig, KEYS_RIGHT, 1);
    assert_false(rig_runner(rig).flipped);
}

static void a_launch_stretches_and_a_landing_squashes_onto_the_floor(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(800, NULL, 0));
    Rect rest = rig_runner(rig).rect;
    rig_play(rig, KEYS_JUMP, 1);
    assert_true(rig_runner(rig).rect.h > rest.h);
    while (!rig->state.body.on_ground) {
        rig_play(rig, KEYS_NONE, 1);
    }
    Rect landed = rig_runner(rig).rect;
    assert_true(landed.h < rest.h && landed.w > rest.w);
    assert_float_equal(landed.y + landed.h, 600 - 32, 0.01F);
}

static void reduced_motion_leaves_out_dust_and_stretch(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(800, NULL, 0));
    Rect rest = rig_runner(rig).rect;
    rig_play(rig, KEYS_JUMP, 1);
    rig_draw(rig);
    assert_non_null(list_find_sprite(&rig->list, SPRITE_PUFF, SPRITE_PUFF_FRAMES));
    rig->scene.reduced_motion = true;
    assert_float_equal(rig_runner(rig).rect.h, rest.h, 0);
    assert_null(list_find_sprite(&rig->list, SPRITE_PUFF, SPRITE_PUFF_FRAMES));
}

static float far_picture_x(Rig *rig) {
    rig_draw(rig);
    return list_find_sprite(&rig->list, SPRITE_FAR, SPRITE_FAR_FRAMES)->rect.x;
}

static void the_backdrop_scrolls_slower_than_the_world_or_not_at_all(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(3000, NULL, 0));
    float start = far_picture_x(rig);
    rig_play(rig, KEYS_RIGHT, 180); /* 600 px, of which the camera follows the last 300 */
    assert_in_range((int)(start - far_picture_x(rig)), 10, 100);
    rig->scene.reduced_motion = true;
    assert_float_equal(far_picture_x(rig), start, 0);
}

static void the_view_keeps_the_runner_above_a_bar_along_the_bottom(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(800, NULL, 0));
    rig->scene.covered = 112;
    Rect runner = rig_runner(rig).rect;
    assert_in_range((int)(runner.y + runner.h), 400, 600 - 112);
}

static void a_respawn_is_not_drawn_as_a_flight(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(800, NULL, 0));
    rig->state.body.x += SIM_PX(300);
    rig_play(rig, KEYS_NONE, 1);
    rig->scene.blend = 0.5F;
    assert_float_equal(middle_of(rig_runner(rig)), 400, 0.01F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawn_positions_advance_evenly_at_any_refresh_rate),
        cmocka_unit_test(the_top_of_a_six_hour_climb_is_drawn_as_exactly_as_its_foot),
        cmocka_unit_test(a_run_cycle_loops_by_time),
        cmocka_unit_test(a_jump_starts_at_its_first_frame_and_holds_its_last),
        cmocka_unit_test(each_pose_has_its_own_sheet),
        cmocka_unit_test(the_sprite_faces_the_last_direction_held),
        cmocka_unit_test(a_launch_stretches_and_a_landing_squashes_onto_the_floor),
        cmocka_unit_test(reduced_motion_leaves_out_dust_and_stretch),
        cmocka_unit_test(the_backdrop_scrolls_slower_than_the_world_or_not_at_all),
        cmocka_unit_test(the_view_keeps_the_runner_above_a_bar_along_the_bottom),
        cmocka_unit_test(a_respawn_is_not_drawn_as_a_flight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
