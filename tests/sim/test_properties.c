/* What holds for any keys on any course, tried on seeded random ones. Set
 * GHOSTCLIMB_PROPERTY_RUNS to try more. */

#include "trial.h"

#include "bot/bot.h"
#include "inspect/invariants.h"
#include "replay/recorder.h"
#include "sim/collision.h"
#include "sim/random.h"

#include <glib.h>

enum {
    TILE_PX = 16,
    GRID = 30,
    SPREAD = 5, /* a level this many times as wide has room between its boxes */
    TICKS = 1500
};

static Course *level_of(GArray *boxes, MovementKind movement, int32_t width_px) {
    const LevelBox goal = {.kind = BOX_GOAL, 0, GRID * TILE_PX + 400, 1, 1};
    g_array_append_val(boxes, goal);
    LevelPlan plan = {movement,
                      PIT_RESPAWN,
                      width_px,
                      goal.y_px + 1,
                      width_px / 2,
                      GRID * TILE_PX,
                      (const LevelBox *)(void *)boxes->data,
                      boxes->len};
    Course *course = course_new_level("random", &plan, RULES_FIRST_FIT, NULL);
    assert_non_null(course);
    return course;
}

/* Boxes of every kind and size, overlapping as they fall, under a start in mid-air. */
static Course *random_level(uint64_t *random, int32_t spread) {
    int32_t width_px = spread * GRID * TILE_PX;
    BoxKind last_kind = random_chance(random, 35) ? BOX_DOOR : BOX_ORB;
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(LevelBox));
    for (int32_t count = random_between(random, 10, 60); count > 0; count--) {
        LevelBox box = {.kind = random_chance(random, 50)
                                    ? BOX_SOLID
                                    : (BoxKind)random_between(random, 0, last_kind)};
        box.kind = box.kind == BOX_GOAL ? BOX_ONEWAY : box.kind;
        box.width_px = random_between(random, 1, 90 * spread);
        box.height_px = random_between(random, 1, 40);
        box.x_px = random_between(random, 0, width_px - box.width_px);
        box.y_px = random_between(random, 0, GRID * TILE_PX - box.height_px);
        if (box_has_heading(box.kind)) {
            box.heading = (Heading)random_between(random, 0,
                                                  box.kind == BOX_WIND ? HEADING_UP : HEADING_LEFT);
        }
        if (box.kind == BOX_MOVING) {
            box.x_px = (width_px - box.width_px) / 2;
            box.travel_px = random_between(random, 1, MIN(box.x_px, BOX_MAX_TRAVEL_PX));
        } else if (box.kind == BOX_CHECKPOINT) {
            box.y_px = GRID * TILE_PX; /* where no solid can block it */
        }
        g_array_append_val(boxes, box);
    }
    int32_t movement = random_between(random, 0, 2 * MOVEMENT_ACROBAT - 1);
    return level_of(boxes, (MovementKind)MIN(movement, MOVEMENT_ACROBAT), width_px);
}

/* Follows a bot for up to `most_lead` ticks, so that the mashing happens in any part of a course.
 */
static Run *mash_keys(Course *course, int32_t most_lead, uint64_t *random) {
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    if (most_lead > 0) {
        AUTO(Run) lead_in =
            bot_play(course, (BotStyle){10, 0, (uint32_t)random_between(random, 1, most_lead)});
        recorder_feed(recorder, lead_in->content.inputs, UINT32_MAX);
    }
    for (int32_t ticks = 0, held = 0; ticks < TICKS; ticks += held) {
        held = random_between(random, 1, 25);
        recorder_hold(recorder, (SimKeys)random_between(random, 0, KEYS_ALL), (uint32_t)held, NULL);
    }
    return recorder_run(recorder, NULL);
}

static uint64_t run_count(void) {
    const char *more = g_getenv("GHOSTCLIMB_PROPERTY_RUNS");
    return more ? g_ascii_strtoull(more, NULL, 10) : 330;
}

static void for_random_runs(void (*check)(const Run *)) {
    for (uint64_t seed = 0; seed < run_count(); seed++) {
        uint64_t random = seed;
        bool is_climb = seed % 11 == 0 || seed % 33 == 1;
        SimMode mode = seed % 33 == 1 ? MODE_ASCENT : seed % 3 ? MODE_RUSH : MODE_CLASSIC;
        AUTO(Course) course =
            is_climb ? course_new_climb(mode, seed) : random_level(&random, seed % 4 ? 1 : SPREAD);
        AUTO(Run) run = mash_keys(course, is_climb ? 9000 : 0, &random);
        check(run);
    }
}

static void check_invariants(const Run *run) {
    AUTO(Error) error = NULL;
    invariants_check_run(run, &error);
    assert_no_error(error);
}

/* Never inside a solid, no tunnelling, no extra jump, and the camera never falls. */
static void the_invariants_hold(void **unused G_GNUC_UNUSED) {
    for_random_runs(check_invariants);
}

static void assert_same_future(const SimState *a, const SimState *b, const SimCourse *course) {
    assert_int_equal(sim_hash(a, course), sim_hash(b, course));
    assert_int_equal(a->peak_y, b->peak_y);
}

/* Plays it with a search on every tick, with plain ticks one by one, and a whole hold at a time.
 * The verifier then plays many holds at a time. */
static void check_without_clearance(const Run *run) {
    const SimCourse *course = &run->course->sim;
    SimState searching;
    sim_start(&searching, course);
    SimState stepping = searching;
    SimState holding = searching;
    Inputs rest = run->content.inputs;
    SimKeys keys = KEYS_NONE;
    for (uint32_t ticks = inputs_take(&rest, &keys); ticks > 0; ticks = inputs_take(&rest, &keys)) {
        SimEvents events[2];
        uint32_t happened = 0;
        for (uint32_t i = 0; i < ticks; i++) {
            searching.clearance = SIM_NO_CLEARANCE;
            sim_advance(&searching, course, keys, 1, &events[0]);
            sim_advance(&stepping, course, keys, 1, &events[1]);
            assert_int_equal(events[0].happened, events[1].happened);
            assert_same_future(&searching, &stepping, course);
            happened |= events[0].happened;
        }
        assert_int_equal(sim_advance(&holding, course, keys, ticks, &events[1]), ticks);
        assert_int_equal(events[1].happened, happened);
        assert_same_future(&searching, &holding, course);
    }
    assert_true(run_verify(run, NULL));
}

static void
neither_the_clearance_nor_the_size_of_steps_changes_an_outcome(void **unused G_GNUC_UNUSED) {
    for_random_runs(check_without_clearance);
}

static void mash_keys_in_piece(Placement placement, uint64_t *random) {
    Rules rules = *rules_of_mode(MODE_ASCENT);
    rules.towers[MODE_ASCENT].tide = NULL;
    const Placement stack[] = {ascent_choose(&rules.towers[MODE_ASCENT], 0, 0), placement};
    SimCourse course = {&rules, MODE_ASCENT, .stack = stack, .stack_count = 2};
    SimState plain;
    sim_start(&plain, &course);
    plain.body.y = plain.peak_y = SIM_PX(2 * PIECE_HEIGHT_PX);
    plain.body.floor = 2 * PIECE_MAX_BOXES;
    plain.height_px = 2 * PIECE_HEIGHT_PX;
    for (SimState searching = plain; plain.tick < TICKS;) {
        SimKeys keys = (SimKeys)random_between(random, 0, KEYS_ALL);
        sim_advance(&plain, &course, keys, (uint32_t)random_between(random, 1, 25), NULL);
        while (searching.tick < plain.tick) {
            SimState before = searching;
            SimEvents events;
            searching.clearance = SIM_NO_CLEARANCE;
            sim_advance(&searching, &course, keys, 1, &events);
            assert_int_equal(invariants_check_tick(&course, &before, &searching, &events).kind,
                             BROKEN_NONE);
        }
        assert_same_future(&searching, &plain, &course);
    }
}

/* Few runs get high in a tower, so each piece is also tried in a stack of its own. */
static void the_same_holds_in_every_piece_of_ascent(void **unused G_GNUC_UNUSED) {
    const TowerRules *tower = &rules_of_mode(MODE_ASCENT)->towers[MODE_ASCENT];
    uint64_t random = 1;
    for (const PieceGroup *group = tower->pieces; group < tower->pieces + tower->zone_count;
         group++) {
        for (unsigned i = 0; i < group->count * (run_count() / 80); i++) {
            unsigned form = i / group->count;
            mash_keys_in_piece(
                (Placement){&group->pieces[i % group->count], 0, form % 2, form / 2 % 2}, &random);
        }
    }
}

/* The same tiles, one box each or joined into a box for each stretch of a row. */
static Course *tile_level(uint64_t seed, bool joined) {
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(LevelBox));
    bool filled[GRID][GRID] = {{false}};
    for (int slab = 0; slab < 14; slab++) {
        int32_t x = random_between(&seed, 0, GRID - 1);
        int32_t y = random_between(&seed, 0, GRID - 1);
        for (int32_t cell = random_between(&seed, 1, 12); cell > 0 && x < GRID && y < GRID;
             cell--) {
            filled[y][x] = true;
            *(slab % 3 ? &x : &y) += 1;
        }
    }
    for (int32_t y = 0; y < GRID; y++) {
        for (int32_t x = 0; x < GRID; x++) {
            LevelBox tile = {.kind = BOX_SOLID, x * TILE_PX, y * TILE_PX, TILE_PX, TILE_PX};
            if (filled[y][x] && joined && x > 0 && filled[y][x - 1]) {
                g_array_index(boxes, LevelBox, boxes->len - 1).width_px += TILE_PX;
            } else if (filled[y][x]) {
                g_array_append_val(boxes, tile);
            }
        }
    }
    return level_of(boxes, (MovementKind)(seed % MOVEMENT_COUNT), GRID * TILE_PX);
}

static void seams_between_tiles_change_nothing(void **unused G_GNUC_UNUSED) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        AUTO(Course) tiles = tile_level(seed, false);
        AUTO(Course) slabs = tile_level(seed, true);
        assert_false(course_equal(tiles, slabs));
        uint64_t random = seed;
        AUTO(Run) run = mash_keys(slabs, 0, &random);
        Verifier verifier;
        verifier_start(&verifier, &tiles->sim, &run->content);
        verifier_feed(&verifier, run->content.inputs);
        assert_int_equal(verifier_finish(&verifier), VERIFY_OK);
    }
}

static Obstacle random_obstacle(uint64_t *random) {
    Obstacle obstacle;
    do {
        obstacle.left = random_between(random, -12, 6);
        obstacle.right = obstacle.left + random_between(random, 7, 12);
        obstacle.bottom = random_between(random, -20, 10);
        obstacle.top = obstacle.bottom + random_between(random, 11, 14);
        obstacle.solid = random_chance(random, 70);
    } while (obstacle.solid && obstacle_spans_x(&obstacle, 0) && obstacle_spans_y(&obstacle, 0));
    return obstacle;
}

/* Levels are sorted as they load, so this goes to the collision code itself. The numbers are small
 * so that edges often meet exactly. */
static void the_order_of_platforms_changes_nothing(void **unused G_GNUC_UNUSED) {
    uint64_t random = 1;
    for (int round = 0; round < 200000; round++) {
        Obstacle obstacles[5];
        int32_t count = random_between(&random, 2, 5);
        for (int32_t i = 0; i < count; i++) {
            obstacles[i] = random_obstacle(&random);
        }
        Move wanted = {.dx = random_between(&random, -6, 6)};
        wanted.dy = random_between(&random, -10, 10);
        Move first = wanted;
        collision_resolve(obstacles, (size_t)count, &first);

        for (int32_t i = count - 1; i > 0; i--) {
            Obstacle *other = &obstacles[random_between(&random, 0, i)];
            Obstacle swapped = obstacles[i];
            obstacles[i] = *other;
            *other = swapped;
        }
        Move second = wanted;
        collision_resolve(obstacles, (size_t)count, &second);
        assert_true(first.dx == second.dx && first.dy == second.dy &&
                    !first.surface == !second.surface);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_invariants_hold),
        cmocka_unit_test(neither_the_clearance_nor_the_size_of_steps_changes_an_outcome),
        cmocka_unit_test(the_same_holds_in_every_piece_of_ascent),
        cmocka_unit_test(seams_between_tiles_change_nothing),
        cmocka_unit_test(the_order_of_platforms_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
