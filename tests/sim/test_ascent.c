/* The tower of `ascent`: its pieces, how a seed stacks them, its hazards and its tide. */

#include "trial.h"

#include <glib.h>

static const TowerRules *tower(void) {
    return &rules_of_mode(MODE_ASCENT)->towers[MODE_ASCENT];
}

static void check_piece(const TowerPiece *piece) {
    const LevelBox *entry = &piece->boxes[0];
    assert_int_equal(entry->y_px + entry->height_px, PIECE_ENTRY_PX);
    assert_true(entry->x_px <= 280 && entry->x_px + entry->width_px >= 520);
    for (uint32_t i = 0; i < piece->box_count; i++) {
        LevelBox box = box_cover(piece->boxes[i]);
        assert_true(box.x_px >= 0 && box.x_px + box.width_px <= PIECE_WIDTH_PX);
        assert_true(box.y_px >= 0 && box.y_px + box.height_px <= PIECE_HEIGHT_PX);
        assert_true(i >= piece->safe_count || box_is_floor(box.kind));
        assert_true(box.kind == BOX_SOLID || box.kind == BOX_ONEWAY || box.kind == BOX_HAZARD ||
                    box.kind > BOX_CHECKPOINT);
    }
    assert_int_not_equal(piece->variants[0], piece->variants[1]);
    assert_in_range(__builtin_popcount(piece->variants[0]), 1, PIECE_MAX_VARIANT_BOXES);
    assert_in_range(__builtin_popcount(piece->variants[1]), 1, PIECE_MAX_VARIANT_BOXES);
}

static void every_piece_fits_its_frame_and_has_two_variants(void **unused G_GNUC_UNUSED) {
    unsigned pieces = 0;
    for (unsigned zone = 0; zone < tower()->zone_count; zone++) {
        const PieceGroup *group = &tower()->pieces[zone];
        assert_true(group->opener_count >= 1);
        assert_in_range(group->count, group->opener_count + 4U, PIECE_GROUP_MAX);
        for (unsigned i = 0; i < group->count; i++, pieces++) {
            check_piece(&group->pieces[i]);
            bool starts = zone == 0 && i < group->opener_count;
            assert_int_equal(group->pieces[i].boxes[0].kind, starts ? BOX_SOLID : BOX_ONEWAY);
        }
    }
    assert_true(pieces >= 48 && tower()->zone_count >= 8);
}

static unsigned zone_of(const TowerPiece *piece, bool *opens) {
    for (unsigned zone = 0;; zone++) {
        const PieceGroup *group = &tower()->pieces[zone];
        for (unsigned i = 0; i < group->count; i++) {
            if (piece == &group->pieces[i]) {
                *opens = i < group->opener_count;
                return zone;
            }
        }
    }
}

static void
no_idea_comes_before_its_opener_and_no_piece_twice_running(void **unused G_GNUC_UNUSED) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        const TowerPiece *below = NULL;
        for (uint32_t number = 0; number < 120; number++) {
            const TowerPiece *piece = ascent_choose(tower(), seed, number).piece;
            int32_t px = (int32_t)number * PIECE_HEIGHT_PX;
            unsigned zone = rules_zone_at(tower(), SIM_PX((int64_t)px));
            bool opens = false;
            unsigned home = zone_of(piece, &opens);
            assert_true(home == zone || (home < zone && !opens));
            assert_true(px != tower()->zones[zone].from_px || opens);
            assert_ptr_not_equal(piece, below);
            below = piece;
        }
    }
}

static void holding_a_direction_at_the_start_is_safe_until_the_tide(void **unused G_GNUC_UNUSED) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        AUTO_CLEAR(Trial) trial = trial_climb(MODE_ASCENT, seed);
        hold_until(&trial, seed % 2 ? KEYS_LEFT : KEYS_RIGHT, EVENT_END);
        assert_int_equal(trial.state.end, END_TIDE);
        assert_in_range(trial.state.tick, 10 * 60, 12 * 60);
    }
}

static void a_fall_is_not_free_as_the_tide_follows_the_peak(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_climb(MODE_ASCENT, 1);
    trial_place(&trial, 384, 6401, 0);
    hold(&trial, KEYS_NONE, 1);
    assert_int_equal(trial.state.climb.tide_y, trial.state.body.y - SIM_PX(800));
}

static void
a_hazard_in_the_tower_takes_speed_and_combo_but_not_the_run(void **unused G_GNUC_UNUSED) {
    const LevelBox boxes[] = {{.kind = BOX_SOLID, 0, 0, 800, 20},
                              {.kind = BOX_HAZARD, 700, 20, 100, 20}};
    const TowerPiece piece = {"thorns", boxes, 2, 1, 0, {3, 3}};
    SimCourse course = {rules_of_mode(MODE_ASCENT), MODE_ASCENT,
                        .stack = &(Placement){.piece = &piece}, .stack_count = 1};
    SimState state;
    SimEvents events = {0};
    sim_start(&state, &course);
    state.body.combo = 5;
    while (!sim_happened(&events, EVENT_HURT)) {
        sim_advance(&state, &course, KEYS_RIGHT, 1, &events);
    }
    sim_advance(&state, &course, KEYS_RIGHT, 15, NULL);
    assert_speed(state.body.vx, -200);
    assert_int_equal(state.body.combo, 0);
    assert_int_equal(sim_pose(&state, &course), POSE_HURT);
    assert_false(sim_is_over(&state));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_piece_fits_its_frame_and_has_two_variants),
        cmocka_unit_test(no_idea_comes_before_its_opener_and_no_piece_twice_running),
        cmocka_unit_test(holding_a_direction_at_the_start_is_safe_until_the_tide),
        cmocka_unit_test(a_fall_is_not_free_as_the_tide_follows_the_peak),
        cmocka_unit_test(a_hazard_in_the_tower_takes_speed_and_combo_but_not_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
