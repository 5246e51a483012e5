/* Crowds of players who never saw each other's runs. None of them may be refused as a copy.
 *
 * With the argument --full, the crowds have their full sizes, and it takes a few minutes. */

#include "acrobat_level.h"
#include "base/macros.h"
#include "bot/level_bot.h"
#include "levels/builtin.h"
#include "players.h"
#include "sim/random.h"
#include "support/check.h"

enum {
    MINUTE = 60 * SIM_TICKS_PER_SECOND,
    TAPPERS = 300,
    THIEF = 1000000
};

static const SimMode TOWER_MODES[] = {MODE_CLASSIC, MODE_RUSH, MODE_ASCENT};

typedef struct {
    uint32_t tower_bots, tower_ticks;
    uint32_t level_bots;
    uint32_t acrobat_levels; /* from the first; each takes seconds to search */
    uint32_t towers;         /* among which the tappers' best is sought */
} CrowdSizes;

typedef struct {
    CopyIndex *index;
    uint32_t runs, refused;
    uint32_t copies_caught;
} Crowd;

static void crowd_add(Crowd *crowd, const Run *run) {
    crowd->index = crowd->index ? crowd->index : copy_index_new(0);
    crowd->refused += !upload(crowd->index, run, ++crowd->runs);
    crowd->copies_caught += !upload(crowd->index, run, THIEF + crowd->runs);
}

static void crowd_end(Crowd *crowd, const Course *course) {
    print_message("%-16s %5u runs, %u refused; %u of their copies caught\n", course->name,
                  crowd->runs, crowd->refused, crowd->copies_caught);
    copy_index_free(crowd->index);
    assert_int_equal(crowd->refused, 0);
}

/* Half have the top skill, as experts play most alike. */
static unsigned skill_of(uint32_t bot) {
    return bot % 2 ? BOT_MAX_SKILL : BOT_MIN_SKILL + bot / 2 % BOT_MAX_SKILL;
}

static void no_bot_on_a_tower_is_refused(void **state) {
    const CrowdSizes *sizes = *state;
    for (const SimMode *mode = TOWER_MODES; mode < TOWER_MODES + COUNT_OF(TOWER_MODES); mode++) {
        AUTO(Course) course = course_new_climb(*mode, 2027);
        Crowd crowd = {0};
        /* Bots think far longer on `ascent`. */
        for (uint32_t i = 0; i < sizes->tower_bots / (*mode == MODE_ASCENT ? 5 : 1); i++) {
            AUTO(Run) run = bot_play(course, (BotStyle){skill_of(i), i, sizes->tower_ticks});
            crowd_add(&crowd, run);
        }
        crowd_end(&crowd, course);
        /* A few fall within seconds, too soon to leave any evidence. */
        assert_true(crowd.copies_caught >= crowd.runs * 95 / 100);
    }
}

static void assert_no_bot_is_refused(Course *level, uint32_t bots) {
    AUTO_CLEAR(RouteSolution) safe =
        route_solution_find(level, DARING_LITTLE, ROUTE_DEFAULT_BUDGET);
    AUTO_CLEAR(RouteSolution) bold = route_solution_find(level, DARING_MUCH, ROUTE_DEFAULT_BUDGET);
    Crowd crowd = {0};
    for (uint32_t i = 0; crowd.runs < bots; i++) {
        LevelBotSkill skill = level_bot_skill(skill_of(i));
        const RouteSolution *solution = skill.daring == DARING_LITTLE ? &safe : &bold;
        AUTO(Run) run = level_bot_play(level, solution, skill, i, SIM_MAX_TICKS);
        if (run->content.claim.end == END_GOAL) {
            crowd_add(&crowd, run);
        }
    }
    crowd_end(&crowd, level);
    assert_true(crowd.copies_caught >= crowd.runs * 99 / 100);
}

static void no_bot_on_a_level_is_refused(void **state) {
    const CrowdSizes *sizes = *state;
    for (size_t i = 0; level_builtin_at(i); i++) {
        if (level_builtin_at(i)->plan->movement != MOVEMENT_ACROBAT || i < sizes->acrobat_levels) {
            AUTO(Course) level = course_new_builtin(level_builtin_at(i)->name);
            bool is_slow = level_builtin_at(i)->plan->movement == MOVEMENT_ACROBAT;
            assert_no_bot_is_refused(level, MIN(sizes->level_bots, is_slow ? 50 : UINT32_MAX));
        }
    }
    AUTO(Course) shaft = acrobat_level_new();
    assert_no_bot_is_refused(shaft, MIN(sizes->level_bots / 2, 50));
}

typedef struct {
    int32_t period_ticks;
    int32_t most_early, most_late; /* ticks */
    bool drifts;                   /* each tap is timed from the last, and not from a beat */
    SimKeys held;
    uint32_t extra_hold_ticks;
} Tapper;

static const Tapper TAPPER_KINDS[] = {
    {30, 1, 1, false, KEYS_NONE, 0},  {30, 1, 1, true, KEYS_NONE, 0},
    {30, 0, 1, false, KEYS_NONE, 0},  {30, 0, 0, false, KEYS_NONE, 0},
    {24, 1, 1, false, KEYS_NONE, 0},  {36, 2, 2, true, KEYS_NONE, 0},
    {30, 1, 1, false, KEYS_RIGHT, 0},
};

static Run *tap(Course *course, Tapper tapper, uint64_t seed) {
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    const SimState *state = recorder_state(recorder);
    for (int32_t beat = tapper.period_ticks; !sim_is_over(state) && state->tick < MINUTE;) {
        int32_t tick = beat + random_between(&seed, -tapper.most_early, tapper.most_late);
        recorder_hold(recorder, tapper.held, (uint32_t)tick - state->tick, NULL);
        recorder_hold(recorder, tapper.held | KEYS_JUMP, 5 + tapper.extra_hold_ticks, NULL);
        beat = (tapper.drifts ? tick : beat) + tapper.period_ticks;
    }
    return recorder_run(recorder, NULL);
}

static void assert_no_tapper_is_refused(Course *course, Tapper tapper) {
    Crowd crowd = {0};
    for (uint32_t i = 0; i < TAPPERS; i++) {
        AUTO(Run) run = tap(course, tapper, random_scramble(i));
        crowd_add(&crowd, run);
    }
    crowd_end(&crowd, course);
}

/* The one on which such a tapper climbs highest. */
static Course *best_tower(SimMode mode, Tapper tapper, uint32_t towers) {
    uint64_t best_seed = 0;
    int32_t best_px = 0;
    for (uint64_t seed = 0; seed < towers; seed++) {
        AUTO(Course) course = course_new_climb(mode, seed);
        AUTO(Run) run = tap(course, tapper, 0);
        if (run->content.claim.height_px > best_px) {
            best_px = run->content.claim.height_px;
            best_seed = seed;
        }
    }
    return course_new_climb(mode, best_seed);
}

static void no_steady_tapper_on_a_tower_is_refused(void **state) {
    const CrowdSizes *sizes = *state;
    AUTO(Course) known = course_new_climb(MODE_RUSH, 109);
    for (size_t i = 0; i < COUNT_OF(TAPPER_KINDS); i++) {
        assert_no_tapper_is_refused(known, TAPPER_KINDS[i]);
        for (SimMode mode = MODE_CLASSIC; mode <= MODE_RUSH; mode++) {
            AUTO(Course) best = best_tower(mode, TAPPER_KINDS[i], sizes->towers);
            assert_no_tapper_is_refused(best, TAPPER_KINDS[i]);
        }
    }
}

/* An acrobat who holds each jump rises further, and one who holds a direction gathers speed. */
static void no_steady_acrobat_is_refused(void **state) {
    const CrowdSizes *sizes = *state;
    for (size_t i = 0; i < 2 * COUNT_OF(TAPPER_KINDS); i++) {
        Tapper tapper = TAPPER_KINDS[i / 2];
        tapper.extra_hold_ticks = i % 2 ? 14 : 0;
        AUTO(Course) best = best_tower(MODE_ASCENT, tapper, sizes->towers / 4);
        assert_no_tapper_is_refused(best, tapper);
    }
}

static void assert_no_tapper_on_the_flat_is_refused(MovementKind movement) {
    for (int32_t width_px = 1000; width_px <= 8000; width_px *= 2) {
        const LevelBox boxes[] = {{.kind = BOX_SOLID, 0, 0, width_px, 32},
                                  {.kind = BOX_GOAL, width_px - 32, 32, 32, 500}};
        LevelPlan plan = {.movement = movement,
                          .width_px = width_px,
                          .height_px = 600,
                          .start_x_px = 32,
                          .start_y_px = 32,
                          .boxes = boxes,
                          .box_count = COUNT_OF(boxes)};
        AUTO(Course) course = course_new_level("flat", &plan, RULES_FIRST_FIT, NULL);
        for (size_t i = 0; i < COUNT_OF(TAPPER_KINDS); i++) {
            Tapper tapper = TAPPER_KINDS[i];
            tapper.held = KEYS_RIGHT;
            assert_no_tapper_is_refused(course, tapper);
        }
    }
}

static void no_steady_tapper_on_a_flat_level_is_refused(void **state) {
    (void)state;
    assert_no_tapper_on_the_flat_is_refused(MOVEMENT_CLIMBER);
    assert_no_tapper_on_the_flat_is_refused(MOVEMENT_ACROBAT);
}

int main(int argc, char **argv) {
    bool is_full = argc > 1 && strcmp(argv[1], "--full") == 0;
    CrowdSizes sizes = is_full ? (CrowdSizes){10000, 3 * MINUTE, 1000, UINT32_MAX, 20000}
                               : (CrowdSizes){100, MINUTE, 10, 1, 200};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(no_bot_on_a_tower_is_refused, &sizes),
        cmocka_unit_test_prestate(no_bot_on_a_level_is_refused, &sizes),
        cmocka_unit_test_prestate(no_steady_tapper_on_a_tower_is_refused, &sizes),
        cmocka_unit_test_prestate(no_steady_acrobat_is_refused, &sizes),
        cmocka_unit_test(no_steady_tapper_on_a_flat_level_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
