#include "courses.h"
#include "levels/builtin.h"

#include "route/reachability.h"
#include "route/route.h"
#include "sim/random.h"
#include "tiled/level_map.h"

#include <stdlib.h>

/* Each of these takes over the course. */
static void assert_found(Course *owned) {
    AUTO(Course) course = owned;
    AUTO_CLEAR(RouteSolution) proof = route_solution_find(course, DARING_ALL, ROUTE_DEFAULT_BUDGET);
    assert_int_equal(proof.verdict, ROUTE_FOUND);
    assert_finishes(proof.run);
}

static void assert_impossible(Course *owned, const char *words) {
    AUTO(Course) course = owned;
    AUTO_CLEAR(RouteSolution) proof = route_solution_find(course, DARING_ALL, ROUTE_DEFAULT_BUDGET);
    assert_int_equal(proof.verdict, ROUTE_IMPOSSIBLE);
    assert_null(proof.run);
    assert_contains(proof.reason, words);
}

/* The acrobat's take seconds each, so one stands for them. Their kept medals finish them all. */
static void it_finishes_the_built_in_levels(void **state) {
    (void)state;
    assert_found(course_new_builtin("kickoff"));
    for (size_t i = 0; level_builtin_at(i); i++) {
        if (level_builtin_at(i)->plan->movement != MOVEMENT_ACROBAT) {
            assert_found(course_new_builtin(level_builtin_at(i)->name));
        }
    }
}

static Course *goal_on_a_cliff(MovementKind movement, int32_t rise_px) {
    return COURSE(movement, PIT_LOSE, FLOOR, {.kind = BOX_SOLID, 300, 40, 500, rise_px},
                  {.kind = BOX_GOAL, 700, 40 + rise_px, 20, 20});
}

/* One jump rises 107.3 px, and a climber's two 193.3. */
static void a_cliff_is_climbed_up_to_the_height_of_the_jumps_and_no_further(void **state) {
    (void)state;
    assert_found(goal_on_a_cliff(MOVEMENT_GROUNDED, 107));
    assert_found(goal_on_a_cliff(MOVEMENT_SMOOTH, 107));
    assert_found(goal_on_a_cliff(MOVEMENT_CLIMBER, 193));
    assert_impossible(goal_on_a_cliff(MOVEMENT_GROUNDED, 108),
                      "the goal at (700, 432) cannot be reached");
    assert_impossible(goal_on_a_cliff(MOVEMENT_SMOOTH, 108), "the goal");
    assert_impossible(goal_on_a_cliff(MOVEMENT_CLIMBER, 194), "the goal");
}

static Course *goal_over_a_gap(int32_t gap_px) {
    return COURSE(MOVEMENT_GROUNDED, PIT_RESPAWN, LEDGE,
                  {.kind = BOX_SOLID, 200 + gap_px, 0, 600 - gap_px, 40},
                  {.kind = BOX_GOAL, 780, 40, 20, 20});
}

/* A jump comes down on its 48th tick, after at most 160 px, and the body is 32 wide. */
static void a_gap_is_crossed_up_to_the_length_of_a_jump(void **state) {
    (void)state;
    assert_found(goal_over_a_gap(184));
    assert_impossible(goal_over_a_gap(193), "the goal");
}

static Course *goal_through_a_slot(int32_t height_px) {
    return COURSE(MOVEMENT_GROUNDED, PIT_LOSE, FLOOR,
                  {.kind = BOX_SOLID, 300, 40 + height_px, 20, 560 - height_px},
                  {.kind = BOX_GOAL, 700, 40, 20, 20});
}

static void a_body_fits_a_slot_of_exactly_its_height(void **state) {
    (void)state;
    assert_found(goal_through_a_slot(48));
    assert_impossible(goal_through_a_slot(47), "the goal");
}

static void the_coin_that_is_out_of_reach_is_named(void **state) {
    (void)state;
    assert_impossible(COURSE(MOVEMENT_CLIMBER, PIT_LOSE, FLOOR, {.kind = BOX_COIN, 200, 50, 10, 10},
                             {.kind = BOX_SOLID, 380, 40, 50, 50},
                             {.kind = BOX_COIN, 400, 60, 10, 10},
                             {.kind = BOX_GOAL, 700, 40, 20, 20}),
                      "the coin at (400, 530) cannot be reached");
}

static Course *door_with_key_at(int32_t x_px) {
    return COURSE(MOVEMENT_SMOOTH, PIT_LOSE, FLOOR, {.kind = BOX_DOOR, 300, 40, 20, 560},
                  {.kind = BOX_KEY, x_px, 150, 10, 10}, {.kind = BOX_GOAL, 700, 40, 20, 20});
}

static void a_key_is_fetched_unless_it_is_behind_its_door(void **state) {
    (void)state;
    assert_found(door_with_key_at(0));
    assert_impossible(door_with_key_at(400), "and neither can the key at (400, 440)");
}

/* Beyond a wall that cannot be climbed from the far side, where the floor ends in a pit. */
static Course *coin_past_a_wall(PitRule pit) {
    return COURSE(MOVEMENT_GROUNDED, pit, LEDGE, {.kind = BOX_ONEWAY, 120, 130, 80, 10},
                  {.kind = BOX_SOLID, 200, 0, 20, 230}, {.kind = BOX_SOLID, 300, 0, 500, 10},
                  {.kind = BOX_COIN, 780, 10, 10, 10}, {.kind = BOX_GOAL, 0, 40, 20, 20});
}

static void a_pit_is_a_way_back_only_if_it_respawns(void **state) {
    (void)state;
    assert_found(coin_past_a_wall(PIT_RESPAWN));
    assert_impossible(coin_past_a_wall(PIT_LOSE),
                      "no way leads from the coin at (780, 580) to the goal");
}

/* The start is on a tower. A runner who drops to either side cannot get back. */
static Course *tower_with_coins(LevelBox first, LevelBox second) {
    LevelBox boxes[] = {{.kind = BOX_SOLID, 0, 0, 3000, 40},
                        {.kind = BOX_SOLID, 700, 40, 1600, 300},
                        first,
                        second,
                        {.kind = BOX_GOAL, 0, 40, 3000, 20}};
    LevelPlan plan = {MOVEMENT_GROUNDED, PIT_LOSE, 3000, 600, 720, 340, boxes, COUNT_OF(boxes)};
    return course_new_level("tower", &plan, RULES_FIRST_FIT, NULL);
}

static void a_far_coin_comes_before_a_near_one_past_the_point_of_no_return(void **state) {
    (void)state;
    assert_found(tower_with_coins((LevelBox){.kind = BOX_COIN, 600, 40, 10, 10},
                                  (LevelBox){.kind = BOX_COIN, 2000, 340, 10, 10}));
}

static void two_coins_in_two_traps_are_named_together(void **state) {
    (void)state;
    assert_impossible(tower_with_coins((LevelBox){.kind = BOX_COIN, 0, 40, 10, 10},
                                       (LevelBox){.kind = BOX_COIN, 2990, 40, 10, 10}),
                      "no way leads from the coin at (0, 550) to the coin at (2990, 550), or back");
}

static void out_of_budget_it_is_undecided(void **state) {
    (void)state;
    AUTO(Course) possible = course_new_builtin("steps");
    AUTO(Course) impossible = goal_over_a_gap(300);
    const struct {
        Course *course;
        uint64_t budget;
    } cases[] = {{possible, 0}, {possible, 5000}, {impossible, 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO_CLEAR(RouteSolution) proof =
            route_solution_find(cases[i].course, DARING_ALL, cases[i].budget);
        assert_int_equal(proof.verdict, ROUTE_UNDECIDED);
        assert_contains(proof.reason, "budget");
        assert_true(proof.moves <= cases[i].budget);
    }
}

static LevelBox random_box(uint64_t *random, BoxKind kind, int32_t side_px) {
    int32_t width = random_between(random, 1, side_px);
    int32_t height = random_between(random, 1, side_px);
    int32_t x = random_between(random, 120, 800 - width);
    return (LevelBox){.kind = kind, x, random_between(random, 0, 300), width, height};
}

static Course *random_course(uint64_t *random) {
    const BoxKind kinds[] = {BOX_SOLID,  BOX_SOLID, BOX_SOLID, BOX_SOLID, BOX_SOLID, BOX_ONEWAY,
                             BOX_ONEWAY, BOX_DOOR,  BOX_KEY,   BOX_COIN,  BOX_GOAL};
    LevelBox boxes[COUNT_OF(kinds) + 1] = {LEDGE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        boxes[i + 1] = random_box(random, kinds[i], kinds[i] == BOX_COIN ? 30 : 140);
    }
    MovementKind movement = (MovementKind)random_between(random, 0, MOVEMENT_GROUNDED);
    return course_of(movement, (PitRule)random_between(random, 0, PIT_COUNT - 1), boxes,
                     COUNT_OF(boxes));
}

static bool random_keys_finish(const SimCourse *course, uint64_t *random) {
    SimState state;
    sim_start(&state, course);
    for (int hold = 0; hold < 20000 && state.end != END_GOAL; hold++) {
        if (sim_is_over(&state)) {
            sim_start(&state, course);
        }
        SimKeys keys = (SimKeys)random_between(random, 0, KEYS_ALL);
        keys &= random_chance(random, 50) ? KEYS_RIGHT | KEYS_JUMP : KEYS_ALL;
        sim_advance(&state, course, keys, (uint32_t)random_between(random, 1, 20), NULL);
    }
    return state.end == END_GOAL;
}

/* GHOSTCLIMB_ROUTE_LEVELS sets how many. */
static void no_level_that_is_called_impossible_is_finished_by_chance(void **state) {
    (void)state;
    const char *wanted = g_getenv("GHOSTCLIMB_ROUTE_LEVELS");
    long count = wanted ? strtol(wanted, NULL, 10) : 100;
    uint64_t random = 1;
    long ruled_out = 0;
    long finished = 0;
    for (long i = 0; i < count; i++) {
        AUTO(Course) course = random_course(&random);
        AUTO_FREE char *barrier =
            reachability_find_barrier(&course->sim, &(MoveBudget){.limit = UINT64_MAX});
        bool finishes = random_keys_finish(&course->sim, &random);
        assert_false(barrier && finishes);
        ruled_out += barrier != NULL;
        finished += finishes;
    }
    assert_true(ruled_out > count / 10 && finished > count / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finishes_the_built_in_levels),
        cmocka_unit_test(a_cliff_is_climbed_up_to_the_height_of_the_jumps_and_no_further),
        cmocka_unit_test(a_gap_is_crossed_up_to_the_length_of_a_jump),
        cmocka_unit_test(a_body_fits_a_slot_of_exactly_its_height),
        cmocka_unit_test(the_coin_that_is_out_of_reach_is_named),
        cmocka_unit_test(a_key_is_fetched_unless_it_is_behind_its_door),
        cmocka_unit_test(a_pit_is_a_way_back_only_if_it_respawns),
        cmocka_unit_test(a_far_coin_comes_before_a_near_one_past_the_point_of_no_return),
        cmocka_unit_test(two_coins_in_two_traps_are_named_together),
        cmocka_unit_test(out_of_budget_it_is_undecided),
        cmocka_unit_test(no_level_that_is_called_impossible_is_finished_by_chance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
