/* The search on levels of rules 2. */

#include "courses.h"

#include "route/reachability.h"
#include "route/route.h"

#define FAR_LEDGE                                                                                  \
    { .kind = BOX_SOLID, 700, 0, 100, 40 }
#define FAR_GOAL                                                                                   \
    { .kind = BOX_GOAL, 780, 40, 20, 20 }

/* Takes over the course, and returns a bit for each SimEvent of the route through it. */
static uint32_t events_of_route(Course *owned) {
    AUTO(Course) course = owned;
    AUTO_CLEAR(RouteSolution) proof = route_solution_find(course, DARING_ALL, ROUTE_DEFAULT_BUDGET);
    assert_int_equal(proof.verdict, ROUTE_FOUND);
    assert_finishes(proof.run);
    SimState state;
    sim_start(&state, &course->sim);
    uint32_t happened = 0;
    for (const KeyHold *hold = proof.route; !sim_is_over(&state); hold++) {
        SimEvents events;
        sim_advance(&state, &course->sim, hold->keys, hold->ticks, &events);
        happened |= events.happened;
    }
    return happened;
}

static void it_kicks_up_a_chimney(void **state) {
    (void)state;
    assert_true(events_of_route(COURSE(MOVEMENT_ACROBAT, PIT_LOSE, LEDGE,
                                       {.kind = BOX_SOLID, 160, 40, 40, 560},
                                       {.kind = BOX_GOAL, 70, 580, 20, 20})) &
                1U << EVENT_KICK);
}

static void it_rides_a_moving_ledge_that_it_has_to_wait_for(void **state) {
    (void)state;
    events_of_route(COURSE(MOVEMENT_GROUNDED, PIT_LOSE, LEDGE, FAR_LEDGE, FAR_GOAL,
                           {BOX_MOVING, 600, 20, 60, 20, HEADING_LEFT, 340}));
}

static void it_uses_springs_boosters_orbs_and_crumbling_ledges(void **state) {
    (void)state;
    assert_true(events_of_route(COURSE(MOVEMENT_SMOOTH, PIT_LOSE, FLOOR,
                                       {.kind = BOX_SPRING, 400, 40, 60, 20},
                                       {.kind = BOX_GOAL, 400, 400, 20, 20})) &
                1U << EVENT_SPRING);
    assert_true(events_of_route(COURSE(MOVEMENT_GROUNDED, PIT_LOSE, LEDGE,
                                       {.kind = BOX_SOLID, 480, 0, 320, 40}, FAR_GOAL,
                                       {.kind = BOX_BOOSTER, 200, 60, 40, 100})) &
                1U << EVENT_BOOST);
    assert_true(events_of_route(COURSE(MOVEMENT_CLIMBER, PIT_LOSE, FLOOR,
                                       {.kind = BOX_ORB, 400, 220, 20, 20},
                                       {.kind = BOX_GOAL, 400, 330, 20, 20})) &
                1U << EVENT_ORB);
    assert_true(events_of_route(COURSE(MOVEMENT_GROUNDED, PIT_LOSE, LEDGE, FAR_LEDGE, FAR_GOAL,
                                       {.kind = BOX_CRUMBLING, 300, 20, 100, 20},
                                       {.kind = BOX_CRUMBLING, 500, 20, 100, 20})) &
                1U << EVENT_CRUMBLE);
}

static void it_keeps_clear_of_hazards(void **state) {
    (void)state;
    uint32_t events = events_of_route(COURSE(MOVEMENT_ACROBAT, PIT_RESPAWN, FLOOR, FAR_GOAL,
                                             {.kind = BOX_CHECKPOINT, 200, 40, 20, 60},
                                             {.kind = BOX_HAZARD, 300, 40, 300, 20}));
    assert_false(events & 1U << EVENT_HURT);
}

static void a_goal_that_is_walled_in_is_named_unless_a_checkpoint_may_lead_there(void **state) {
    (void)state;
    const LevelBox boxes[] = {FLOOR,
                              FAR_GOAL,
                              {.kind = BOX_SOLID, 680, 40, 20, 100},
                              {.kind = BOX_SOLID, 680, 140, 120, 20},
                              {.kind = BOX_HAZARD, 0, 40, 20, 20},
                              {.kind = BOX_CHECKPOINT, 660, 40, 140, 40}};
    AUTO(Course) closed = course_of(MOVEMENT_ACROBAT, PIT_RESPAWN, boxes, COUNT_OF(boxes) - 1);
    AUTO_FREE char *reason =
        reachability_find_barrier(&closed->sim, &(MoveBudget){.limit = UINT64_MAX});
    assert_contains(reason, "the goal at (780, 540) cannot be reached");
    AUTO(Course) open = course_of(MOVEMENT_ACROBAT, PIT_RESPAWN, boxes, COUNT_OF(boxes));
    assert_null(reachability_find_barrier(&open->sim, &(MoveBudget){.limit = UINT64_MAX}));
}

/* The greatest height that a search of all moves finds, in an empty room. */
static int64_t highest_px(int32_t width_px, int32_t height_px) {
    const LevelBox boxes[] = {{.kind = BOX_SOLID, 0, 0, width_px, 40},
                              {.kind = BOX_GOAL, 0, 40, 9, 9},
                              {.kind = BOX_COIN, 0, 0, 9, 9}};
    LevelPlan plan = {MOVEMENT_ACROBAT, PIT_LOSE, width_px, height_px, 100, 40, boxes,
                      COUNT_OF(boxes)};
    AUTO(Course) course = course_new_level("room", &plan, RULES_FIRST_FIT, NULL);
    MoveGraph *graph =
        move_graph_new(&course->sim, (MoveStyle){6, 0, 1}, &(MoveBudget){.limit = 3000000});
    assert_non_null(graph);
    int64_t highest = graph->highest / SIM_UNITS_PER_PX;
    move_graph_free(graph);
    return highest;
}

/* A jump, a kick and a double jump rise 283, 283 and 85 px at most. */
static void no_search_climbs_one_wall_for_ever(void **state) {
    (void)state;
    assert_in_range(highest_px(1600, 4000), 40 + 283, 40 + 283 + 283 + 85);
}

static void no_search_kicks_out_of_the_top_of_a_narrow_map(void **state) {
    (void)state;
    assert_in_range(highest_px(300, 600), 600, 600 + 283 + 85);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_kicks_up_a_chimney),
        cmocka_unit_test(it_rides_a_moving_ledge_that_it_has_to_wait_for),
        cmocka_unit_test(it_uses_springs_boosters_orbs_and_crumbling_ledges),
        cmocka_unit_test(it_keeps_clear_of_hazards),
        cmocka_unit_test(a_goal_that_is_walled_in_is_named_unless_a_checkpoint_may_lead_there),
        cmocka_unit_test(no_search_climbs_one_wall_for_ever),
        cmocka_unit_test(no_search_kicks_out_of_the_top_of_a_narrow_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
