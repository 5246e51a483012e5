/* Each test spoils the outcome of one sound tick, as a bug in the simulation would. */

#include "logs.h"

#include "bot/bot.h"

#include <glib.h>

typedef struct {
    Run *run;
    SimState before;
    Moment after;
} Step;

static void step_clear(Step *step) {
    run_unref(step->run);
}
DEFINE_AUTO_CLEAR(Step, step_clear)

static Step step_after(const char *log, SimKeys keys) {
    Step step = {.run = logs_read(log)};
    step.after = logs_last_moment(step.run);
    step.before = step.after.state;
    assert_true(moment_step(&step.after, keys));
    assert_int_equal(step.after.broken, BROKEN_NONE);
    return step;
}

static BrokenKind broken_by(const Step *step) {
    return invariants_check_tick(step->after.course, &step->before, &step->after.state,
                                 &step->after.events)
        .kind;
}

/* `change` is a statement about `state`, the outcome. */
#define assert_breaks(log, keys, change, kind)                                                     \
    do {                                                                                           \
        AUTO_CLEAR(Step) step = step_after(log, keys);                                             \
        SimState *state = &step.after.state;                                                       \
        change;                                                                                    \
        assert_string_equal(invariant_names[broken_by(&step)], invariant_names[kind]);             \
    } while (0)

#define TOWER "course classic:5\n"
#define RISING TOWER "1 jump\n1 none\n"

static void a_body_may_not_be_in_a_solid_or_a_closed_door(void **unused G_GNUC_UNUSED) {
    assert_breaks(TOWER, KEYS_NONE, state->body.y--, BROKEN_INSIDE_SOLID);
    assert_breaks(ROOM "box door 116 20 9 50\n", KEYS_RIGHT, state->body.x++, BROKEN_INSIDE_SOLID);
}

static void a_body_may_not_pass_through(void **unused G_GNUC_UNUSED) {
    assert_breaks(ROOM "box oneway 0 50 400 9\n60 jump\n", KEYS_NONE, state->body.y--,
                  BROKEN_TUNNELLED);
    assert_breaks(ROOM "box solid 116 20 1 50\n", KEYS_RIGHT, state->body.x += SIM_PX(33),
                  BROKEN_TUNNELLED);
    assert_breaks(ROOM "box solid 0 52 400 1\n", KEYS_JUMP, state->body.y += SIM_PX(33),
                  BROKEN_TUNNELLED);
}

static void a_body_stands_on_something_and_stays_in_the_world(void **unused G_GNUC_UNUSED) {
    assert_breaks(TOWER, KEYS_NONE, state->body.y++, BROKEN_FLOATING);
    assert_breaks(ROOM "60 left\n", KEYS_LEFT, state->body.x--, BROKEN_OUTSIDE_WORLD);
}

static void a_body_keeps_to_the_speeds_of_the_rules(void **unused G_GNUC_UNUSED) {
    assert_breaks(TOWER, KEYS_RIGHT, state->body.x++, BROKEN_TOO_FAST);
    assert_breaks(RISING, KEYS_NONE, state->body.vy = -SIM_PX_PER_S(1200) - 1, BROKEN_TOO_FAST);
}

static void a_jump_takes_a_press_and_uses_one_up(void **unused G_GNUC_UNUSED) {
    assert_breaks(RISING, KEYS_NONE, state->body.jumps_left = 2, BROKEN_EXTRA_JUMP);
    assert_breaks(RISING, KEYS_JUMP, state->body.jumps_left = 1, BROKEN_EXTRA_JUMP);
    assert_breaks(RISING, KEYS_JUMP, state->body.keys = KEYS_NONE, BROKEN_EXTRA_JUMP);
    assert_breaks(RISING, KEYS_NONE, state->body.vy = step.before.body.vy, BROKEN_EXTRA_JUMP);
}

static void the_world_of_a_climb_only_rises_and_is_built_in_time(void **unused G_GNUC_UNUSED) {
    assert_breaks(TOWER, KEYS_NONE, state->climb.camera_y--, BROKEN_CAMERA_FELL);
    assert_breaks("course rush:5\n", KEYS_NONE, state->climb.tide_y--, BROKEN_TIDE_FELL);
    assert_breaks(TOWER, KEYS_NONE, state->climb.tower.top = SIM_PX(699), BROKEN_TOWER);
}

static void the_result_and_the_end_follow_from_the_body(void **unused G_GNUC_UNUSED) {
    assert_breaks(RISING, KEYS_NONE, state->height_px++, BROKEN_RESULT);
    assert_breaks("course rush:5\n", KEYS_NONE, state->climb.tide_y = 1, BROKEN_MISSED_END);
    assert_breaks(TOWER "87 right\n", KEYS_RIGHT, state->end = END_STOPPED, BROKEN_MISSED_END);
}

#define ACROBAT ROOM "movement acrobat\n"
#define AT_WALL ACROBAT "box solid 116 20 20 250\n8 right jump\n1 right\n"

static void an_acrobat_keeps_to_its_own_speeds(void **unused G_GNUC_UNUSED) {
    assert_breaks(ACROBAT, KEYS_RIGHT, state->body.vx = SIM_PX_PER_S(2000), BROKEN_TOO_FAST);
    assert_breaks("course ascent:5\n", KEYS_JUMP, state->body.vy = SIM_PX_PER_S(2000),
                  BROKEN_TOO_FAST);
}

static void a_kick_takes_a_press_and_a_wall_not_yet_kicked(void **unused G_GNUC_UNUSED) {
    assert_breaks(AT_WALL, KEYS_JUMP, state->body.keys = KEYS_NONE, BROKEN_EXTRA_JUMP);
    assert_breaks(AT_WALL, KEYS_JUMP, step.before.body.wall_until = state->tick - 1,
                  BROKEN_EXTRA_JUMP);
    assert_breaks(AT_WALL, KEYS_JUMP, step.before.body.kick_side = state->body.kick_side,
                  BROKEN_EXTRA_JUMP);
}

static void every_kind_of_ledge_holds_only_while_it_is_there(void **unused G_GNUC_UNUSED) {
    assert_breaks(ACROBAT "box ice 0 50 400 9\n60 jump\n", KEYS_NONE, state->body.y--,
                  BROKEN_TUNNELLED);
    assert_breaks(ACROBAT "box moving 0 50 200 9 right 90\n60 jump\n", KEYS_NONE, state->body.y--,
                  BROKEN_TUNNELLED);
    assert_breaks(ACROBAT "box crumbling 0 50 400 9\n50 jump\n", KEYS_NONE,
                  state->wear.marks[0].tick = 1, BROKEN_FLOATING);
    assert_breaks("course ascent:5\n", KEYS_NONE, state->body.y++, BROKEN_FLOATING);
}

static void a_hazard_always_hurts(void **unused G_GNUC_UNUSED) {
    assert_breaks(ACROBAT "box hazard 116 20 9 50\n", KEYS_NONE, state->body.x++,
                  BROKEN_MISSED_HAZARD);
}

static void bots_break_none(void **unused G_GNUC_UNUSED) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        static const SimMode modes[] = {MODE_CLASSIC, MODE_RUSH, MODE_ASCENT};
        AUTO(Course) course = course_new_climb(modes[seed % 3], seed);
        AUTO(Run) run = bot_play(course, (BotStyle){3 + (unsigned)seed * 2 / 3, 0, 9000});
        AUTO(Error) error = NULL;
        invariants_check_run(run, &error);
        assert_no_error(error);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_may_not_be_in_a_solid_or_a_closed_door),
        cmocka_unit_test(a_body_may_not_pass_through),
        cmocka_unit_test(a_body_stands_on_something_and_stays_in_the_world),
        cmocka_unit_test(a_body_keeps_to_the_speeds_of_the_rules),
        cmocka_unit_test(a_jump_takes_a_press_and_uses_one_up),
        cmocka_unit_test(the_world_of_a_climb_only_rises_and_is_built_in_time),
        cmocka_unit_test(the_result_and_the_end_follow_from_the_body),
        cmocka_unit_test(an_acrobat_keeps_to_its_own_speeds),
        cmocka_unit_test(a_kick_takes_a_press_and_a_wall_not_yet_kicked),
        cmocka_unit_test(every_kind_of_ledge_holds_only_while_it_is_there),
        cmocka_unit_test(a_hazard_always_hurts),
        cmocka_unit_test(bots_break_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
