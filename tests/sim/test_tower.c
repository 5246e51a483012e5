/* How towers are laid out. */

#include "trial.h"

#include "sim/integer.h"

#include <glib.h>
#include <math.h>

typedef struct {
    int64_t least, most;
} Range;

static const Range NO_RANGE = {INT64_MAX, INT64_MIN};

static void widen(Range *range, int64_t value) {
    *range = (Range){int_min(range->least, value), int_max(range->most, value)};
}

static int64_t step_between(const Platform *a, const Platform *b) {
    return int_max(b->x - a->x - platform_cover(a), a->x - b->x - platform_cover(b));
}

static unsigned grow(Tower *tower, SimMode mode, Platform *row) {
    return tower_grow(tower, rules_find(1), mode, row);
}

static void
a_climb_starts_in_the_middle_of_a_centred_platform_300_wide(void **unused G_GNUC_UNUSED) {
    for (SimMode mode = MODE_CLASSIC; mode <= MODE_RUSH; mode++) {
        AUTO_CLEAR(Trial) trial = trial_climb(mode, 5);
        const Platform *start = climb_platform(&trial.state.climb, 0);
        assert_px(start->x, 250);
        assert_px(start->width, 300);
        assert_px(start->top, 0);
        assert_int_equal(start->kind, PLATFORM_SOLID);
        assert_px(trial.state.body.x, 384);
        assert_true(trial.state.body.on_ground && trial.state.body.y == 0);
    }
}

static void
classic_platforms_use_the_whole_of_their_stated_ranges_and_no_more(void **unused G_GNUC_UNUSED) {
    Range widths = NO_RANGE;
    Range steps[91];
    for (int gap = 0; gap <= 90; gap++) {
        steps[gap] = NO_RANGE;
    }
    Tower tower = tower_start(1);
    Platform last[TOWER_ROW_MAX];
    Platform row[TOWER_ROW_MAX];
    grow(&tower, MODE_CLASSIC, last);
    int rightwards = 0;
    for (int i = 0; i < 100000; i++, last[0] = row[0]) {
        assert_int_equal(grow(&tower, MODE_CLASSIC, row), 1);
        assert_int_equal(row->kind, PLATFORM_SOLID);
        assert_true(row->x >= 0 && row->x + row->width <= to_units(800));
        assert_in_range(row->top - last->top, to_units(60), to_units(90));
        widen(&widths, row->width);
        widen(&steps[(row->top - last->top) / 900], step_between(last, row));
        rightwards += row->x > last->x;
    }
    assert_px(widths.least, 90);
    assert_px(widths.most, 180);
    assert_in_range(rightwards, 49000, 51000);
    for (int gap = 60; gap <= 90; gap++) {
        assert_px(steps[gap].least, 15);
        assert_px(steps[gap].most, floor(75 * (1 - sqrt(1 - gap / 100.0)) + 1e-9));
    }
}

static void
rush_keeps_its_safe_line_apart_and_its_shortcuts_out_of_the_way(void **unused G_GNUC_UNUSED) {
    unsigned seen[2][PLATFORM_KIND_COUNT] = {{0}};
    for (uint64_t seed = 0; seed < 100; seed++) {
        Tower tower = tower_start(seed);
        Platform last[TOWER_ROW_MAX];
        Platform row[TOWER_ROW_MAX];
        grow(&tower, MODE_RUSH, last);
        for (int i = 0; i < 500; i++, last[0] = row[0]) {
            unsigned count = grow(&tower, MODE_RUSH, row);
            assert_in_range(step_between(last, row), to_units(15), to_units(51.3));
            assert_false(row->kind == PLATFORM_MOVING && last->kind > PLATFORM_ONEWAY);
            assert_true(count == 1 || step_between(&row[0], &row[1]) > to_units(32));
            for (const Platform *platform = row; platform < row + count; platform++) {
                assert_true(platform->x >= 0 &&
                            platform->x + platform_cover(platform) <= to_units(800));
                seen[platform->shortcut][platform->kind]++;
            }
        }
    }
    const bool expected[2][PLATFORM_KIND_COUNT] = {{1, 1, 1, 1, 0}, {0, 1, 0, 1, 1}};
    for (int kind = 0; kind < PLATFORM_KIND_COUNT; kind++) {
        assert_int_equal(seen[0][kind] > 0, expected[0][kind]);
        assert_int_equal(seen[1][kind] > 0, expected[1][kind]);
    }
}

static void rush_has_at_least_four_zones_that_narrow(void **unused G_GNUC_UNUSED) {
    const TowerRules *rush = &rules_find(1)->towers[MODE_RUSH];
    assert_true(rush->zone_count >= 4);
    for (unsigned i = 1; i < rush->zone_count; i++) {
        assert_true(rush->zones[i].max_width_px < rush->zones[i - 1].max_width_px);
        assert_int_equal(rules_zone_at(rush, to_units(rush->zones[i].from_px)), i);
        assert_int_equal(rules_zone_at(rush, to_units(rush->zones[i].from_px) - 1), i - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_climb_starts_in_the_middle_of_a_centred_platform_300_wide),
        cmocka_unit_test(classic_platforms_use_the_whole_of_their_stated_ranges_and_no_more),
        cmocka_unit_test(rush_keeps_its_safe_line_apart_and_its_shortcuts_out_of_the_way),
        cmocka_unit_test(rush_has_at_least_four_zones_that_narrow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
