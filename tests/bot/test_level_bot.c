#include "../route/courses.h"

#include "bot/bot_medals.h"
#include "bot/level_bot.h"
#include "levels/builtin.h"

static uint32_t ticks_of(const Run *run) {
    return run->content.claim.ticks;
}

static void assert_medals_in_order(Run *runs[MEDAL_COUNT]) {
    uint32_t slower = UINT32_MAX;
    for (int medal = 0; medal < MEDAL_COUNT; medal++) {
        AUTO(Run) run = runs[medal];
        assert_finishes(run);
        assert_true(ticks_of(run) < slower);
        slower = ticks_of(run);
    }
}

static void the_kept_medals_still_verify_on_each_built_in_level(void **state) {
    (void)state;
    for (size_t i = 0; level_builtin_at(i); i++) {
        AUTO(Course) course = course_new_builtin(level_builtin_at(i)->name);
        Run *runs[MEDAL_COUNT];
        if (!bot_medals_load(course, runs)) {
            fail_msg("%s has changed: build the target `medals`", course->name);
            return;
        }
        assert_in_range(ticks_of(runs[MEDAL_COUNT - 1]), 15 * SIM_TICKS_PER_SECOND,
                        60 * SIM_TICKS_PER_SECOND);
        assert_medals_in_order(runs);
    }
}

static void a_map_with_a_built_in_name_gets_medals_of_its_own(void **state) {
    (void)state;
    AUTO(Course) cave = course_new_builtin("cave");
    LevelPlan plan = cave->sim.level->plan;
    plan.start_x_px += 64;
    AUTO(Course) course = course_new_level("cave", &plan, RULES_FIRST_FIT, NULL);
    Run *runs[MEDAL_COUNT];
    bot_play_medals(course, runs);
    assert_true(course_equal(runs[0]->course, course));
    assert_medals_in_order(runs);
}

static void medals_are_in_order_even_on_a_level_of_one_step(void **state) {
    (void)state;
    AUTO(Course) course =
        COURSE(MOVEMENT_SMOOTH, PIT_LOSE, FLOOR, {.kind = BOX_GOAL, 120, 40, 9, 9});
    Run *runs[MEDAL_COUNT];
    bot_play_medals(course, runs);
    assert_medals_in_order(runs);
}

static void on_an_impossible_level_bots_stay_at_the_start(void **state) {
    (void)state;
    AUTO(Course) course =
        COURSE(MOVEMENT_SMOOTH, PIT_LOSE, FLOOR, {.kind = BOX_GOAL, 0, 500, 9, 9});
    AUTO(Run) run = bot_play(course, (BotStyle){5, 0, SIM_MAX_TICKS});
    assert_int_equal(ticks_of(run), 0);
    Run *runs[MEDAL_COUNT];
    assert_false(bot_medals_make(course, runs));
    for (int medal = 0; medal < MEDAL_COUNT; medal++) {
        assert_int_equal(ticks_of(runs[medal]), 0);
        run_unref(runs[medal]);
    }
}

static void a_run_depends_on_its_arguments_alone(void **state) {
    (void)state;
    AUTO(Course) course = course_new_builtin("cave");
    AUTO(Run) first = bot_play(course, (BotStyle){BOT_MAX_SKILL, 1, SIM_MAX_TICKS});
    AUTO(Run) other = bot_play(course, (BotStyle){BOT_MAX_SKILL, 2, SIM_MAX_TICKS});
    AUTO(Run) again = bot_play(course, (BotStyle){BOT_MAX_SKILL, 1, SIM_MAX_TICKS});
    assert_true(blob_equal(first->bytes, again->bytes));
    assert_false(blob_equal(first->bytes, other->bytes));
}

static void a_run_stops_at_its_limit(void **state) {
    (void)state;
    AUTO(Course) course = course_new_builtin("cave");
    AUTO(Run) run = bot_play(course, (BotStyle){3, 0, 301});
    assert_int_equal(ticks_of(run), 301);
    assert_int_equal(run->content.claim.end, END_STOPPED);
}

static void assert_human_key_rate(const Run *run) {
    Inputs inputs = run->content.inputs;
    SimKeys keys = KEYS_NONE;
    uint32_t changes = 0;
    for (uint32_t ticks; (ticks = inputs_take(&inputs, &keys)) > 0; changes++) {
        assert_true(changes > 0 || (keys == KEYS_NONE && ticks >= 5));
    }
    assert_true(changes * SIM_TICKS_PER_SECOND <= 6 * ticks_of(run));
}

static void bots_finish_sooner_with_skill_at_a_human_key_rate(void **state) {
    (void)state;
    const char *const names[] = {"coins", "tunnels"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        AUTO(Course) course = course_new_builtin(names[i]);
        uint32_t slower = UINT32_MAX;
        for (unsigned skill = BOT_MIN_SKILL; skill <= BOT_MAX_SKILL; skill += 3) {
            uint32_t total = 0;
            for (uint64_t variant = 0; variant < 3; variant++) {
                AUTO(Run) run = bot_play(course, (BotStyle){skill, variant, SIM_MAX_TICKS});
                assert_finishes(run);
                assert_human_key_rate(run);
                total += ticks_of(run);
            }
            assert_true(total < slower);
            slower = total;
        }
    }
}

static void a_beginner_sometimes_slips_into_a_pit(void **state) {
    (void)state;
    AUTO(Course) course =
        COURSE(MOVEMENT_GROUNDED, PIT_LOSE, LEDGE, {.kind = BOX_SOLID, 320, 0, 60, 40},
               {.kind = BOX_SOLID, 500, 0, 60, 40}, {.kind = BOX_SOLID, 680, 0, 120, 40},
               {.kind = BOX_GOAL, 780, 40, 9, 9});
    int ends[END_COUNT] = {0};
    for (uint64_t variant = 0; variant < 60; variant++) {
        AUTO(Run) run = bot_play(course, (BotStyle){BOT_MIN_SKILL, variant, SIM_MAX_TICKS});
        ends[run->content.claim.end]++;
    }
    assert_true(ends[END_FELL] > 0);
    assert_true(ends[END_GOAL] > ends[END_FELL]);
}

/* A chimney, then hazards, and a moving ledge over a gap that no jump crosses. */
static Course *acrobat_course(void) {
    const LevelBox boxes[] = {{.kind = BOX_SOLID, 0, 0, 200, 40},
                              {.kind = BOX_SOLID, 200, 0, 900, 400},
                              {.kind = BOX_CHECKPOINT, 260, 400, 20, 60},
                              {.kind = BOX_HAZARD, 500, 400, 100, 20},
                              {BOX_MOVING, 1200, 380, 100, 20, HEADING_RIGHT, 500},
                              {.kind = BOX_SOLID, 2000, 0, 200, 400},
                              {.kind = BOX_GOAL, 2100, 400, 40, 80}};
    LevelPlan plan = {MOVEMENT_ACROBAT, PIT_RESPAWN, 2200, 600, 100, 40, boxes, COUNT_OF(boxes)};
    return course_new_level("acrobat", &plan, RULES_FIRST_FIT, NULL);
}

static void an_acrobat_level_has_medals_and_an_expert_is_much_faster_on_it(void **state) {
    (void)state;
    AUTO(Course) course = acrobat_course();
    AUTO(Run) beginner = bot_play(course, (BotStyle){BOT_MIN_SKILL, 0, SIM_MAX_TICKS});
    AUTO(Run) expert = bot_play(course, (BotStyle){BOT_MAX_SKILL, 0, SIM_MAX_TICKS});
    assert_finishes(beginner);
    assert_finishes(expert);
    assert_true(ticks_of(expert) * 3 < ticks_of(beginner) * 2);
    Run *runs[MEDAL_COUNT];
    bot_play_medals(course, runs);
    assert_medals_in_order(runs);
}

static void a_beginner_who_never_slips_finishes_where_no_route_is_to_its_taste(void **state) {
    (void)state;
    AUTO(Course) course = course_new_builtin("springs");
    LevelBotSkill skill = level_bot_skill(2);
    skill.slip_percent = 0;
    AUTO_CLEAR(RouteSolution) solution =
        route_solution_find(course, skill.daring, ROUTE_DEFAULT_BUDGET);
    for (uint64_t seed = 0; seed < 2; seed++) {
        AUTO(Run) run = level_bot_play(course, &solution, skill, seed, SIM_MAX_TICKS);
        assert_finishes(run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kept_medals_still_verify_on_each_built_in_level),
        cmocka_unit_test(a_map_with_a_built_in_name_gets_medals_of_its_own),
        cmocka_unit_test(medals_are_in_order_even_on_a_level_of_one_step),
        cmocka_unit_test(on_an_impossible_level_bots_stay_at_the_start),
        cmocka_unit_test(a_run_depends_on_its_arguments_alone),
        cmocka_unit_test(a_run_stops_at_its_limit),
        cmocka_unit_test(bots_finish_sooner_with_skill_at_a_human_key_rate),
        cmocka_unit_test(a_beginner_who_never_slips_finishes_where_no_route_is_to_its_taste),
        cmocka_unit_test(a_beginner_sometimes_slips_into_a_pit),
        cmocka_unit_test(an_acrobat_level_has_medals_and_an_expert_is_much_faster_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
