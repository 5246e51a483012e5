/* Expectations that speak of the whole run, which are checked many ticks at a time. */
#include "logs.h"

#include <glib.h>

static unsigned hashes_taken;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
uint64_t __real_sim_hash(const SimState *state, const SimCourse *course);
uint64_t __wrap_sim_hash(const SimState *state, const SimCourse *course);

uint64_t __wrap_sim_hash(const SimState *state, const SimCourse *course) {
    hashes_taken++;
    return __real_sim_hash(state, course);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void a_field_is_read_once_a_tick_however_many_lines_ask(G_GNUC_UNUSED void **state) {
    AUTO_FREE char *text = text_copy(ROOM "1000 right\n");
    for (int i = 0; i < EXPECTATIONS_MAX_WHOLE_RUN; i++) {
        text_append(&text, "expect never hash == %d or hash == a%d\n", i, i);
    }
    AUTO(Expectations) expectations = expectations_new();
    AUTO(Clip) clip = logs_try(text, expectations, NULL);
    hashes_taken = 0;
    assert_true(expectations_check_clip(expectations, clip, "log", NULL));
    assert_int_equal(hashes_taken, 1001);
}

static void the_earliest_tick_that_disproves_any_line_is_named(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"expect never tick == 64\nexpect always tick < 63\n", "log:8: expected always tick < 63"},
        {"expect never tick > 127\nexpect tick == 0\n", "but at tick 128 tick = 128"},
        {"expect eventually y > 20\nexpect never tick == 199\n", "but at tick 199"},
        {"expect eventually tick == 200\nexpect eventually tick > 200\n", "log:8: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO_FREE char *text = text_format(ROOM "200 none\n%s", cases[i][0]);
        AUTO(Expectations) expectations = expectations_new();
        AUTO(Clip) clip = logs_try(text, expectations, NULL);
        Error *error = NULL;
        assert_false(expectations_check_clip(expectations, clip, "log", &error));
        assert_error(&error, ERROR_UNMET, cases[i][1]);
    }
}

static void assert_batches_agree_with_ticks(const Run *run, const char *text) {
    AUTO(Condition) condition = condition_parse(text, NULL);
    assert_non_null(condition);
    AUTO_FREE FieldBatch *batch = field_batch_new(condition_fields(condition));
    Moments many;
    moments_start(&many, run, false);
    Moments single = many;
    for (TickSet ticks; (ticks = field_batch_fill(batch, &many));) {
        for (TickSet holds = condition_holds_in(condition, batch); ticks; ticks >>= 1) {
            if ((holds & 1) != condition_holds(condition, moments_next(&single))) {
                fail_msg("%s, at tick %u", text, single.now.state.tick);
            }
            holds >>= 1;
        }
    }
    assert_null(moments_next(&single));
}

static void a_batch_gives_the_same_answers_as_its_ticks_one_by_one(G_GNUC_UNUSED void **state) {
    static const char *const numbers[] = {"x", "vy", "tick", "platform", "tide_y", "0", "84", "-1"};
    static const char *const operators[] = {"==", "!=", "<", "<=", ">", ">="};
    static const char *const others[] = {
        "platform",         "not vy",
        "platform == none", "keys has right+jump",
        "events has land",  "keys == left or pose == fall and not (x > 90 or on_ground)"};
    AUTO(Run) run = logs_read(ROOM "9 none\n50 right jump\n30 left\n1 jump\n100 left\n40 jump\n");
    for (size_t i = 0; i < 5 * COUNT_OF(numbers) * COUNT_OF(operators); i++) {
        AUTO_FREE char *text =
            text_format("%s %s %s", numbers[i % 5], operators[i / 5 % COUNT_OF(operators)],
                        numbers[i / 5 / COUNT_OF(operators)]);
        assert_batches_agree_with_ticks(run, text);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_batches_agree_with_ticks(run, others[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_is_read_once_a_tick_however_many_lines_ask),
        cmocka_unit_test(the_earliest_tick_that_disproves_any_line_is_named),
        cmocka_unit_test(a_batch_gives_the_same_answers_as_its_ticks_one_by_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
