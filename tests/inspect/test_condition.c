#include "logs.h"

#include <glib.h>

/* The first tick of a jump to the right. */
#define JUMPING ROOM "1 right jump\n"

static bool holds(const char *log, const char *text) {
    AUTO(Error) error = NULL;
    AUTO(Condition) condition = condition_parse(text, &error);
    assert_no_error(error);
    AUTO(Run) run = logs_read(log);
    Moment moment = logs_last_moment(run);
    return condition_holds(condition, &moment);
}

static void assert_truths(const char *const *truths, const char *const *falsehoods) {
    for (; *truths; truths++) {
        if (!holds(JUMPING, *truths)) {
            fail_msg("false: %s", *truths);
        }
    }
    for (; *falsehoods; falsehoods++) {
        if (holds(JUMPING, *falsehoods)) {
            fail_msg("true: %s", *falsehoods);
        }
    }
}

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static void numbers_compare_as_a_trace_prints_them(void **unused G_GNUC_UNUSED) {
    assert_truths(LIST("y == 26.444", "y != 26.44", "y<26.445", "y <= 26.444", "vy >= 386.667",
                       "vx == +200.0", "tick > .5", "x > -1", "height < y", "jumps_left == tick"),
                  LIST("y != 26.444", "y < 26.444", "y > 26.444", "vx == -200", "y < height"));
}

static void words_and_sets_compare_in_any_case(void **unused G_GNUC_UNUSED) {
    assert_truths(LIST("POSE == Jump", "pose != fall", "keys has jump", "keys HAS right+jump",
                       "keys == jump+right", "events == jump", "keys != none", "broken == none"),
                  LIST("pose == idle", "keys == jump", "keys has left+jump", "events has land"));
}

static void a_field_alone_is_true_unless_it_is_0_or_none(void **unused G_GNUC_UNUSED) {
    assert_truths(LIST("vx", "events", "not on_ground"),
                  LIST("on_wall", "end", "broken", "tide_y"));
}

static void a_field_that_does_not_apply_is_only_equal_to_none(void **unused G_GNUC_UNUSED) {
    assert_truths(LIST("platform == none", "platform != 0", "y != none"),
                  LIST("platform < 9", "platform >= 0", "y > tide_y", "tide_y <= y"));
}

static void not_binds_tighter_than_and_and_and_than_or(void **unused G_GNUC_UNUSED) {
    assert_truths(LIST("vx or score and score", "score and score or vx", "not vx or vx",
                       "not (vx and score)", "not not vx", "((vx))and(vy)"),
                  LIST("(vx or score) and score", "not score and score", "vx and vy and score"));
}

static void a_hash_is_written_as_verify_prints_it(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = logs_read(JUMPING);
    AUTO_FREE char *text =
        g_strdup_printf("hash == %016" G_GINT64_MODIFIER "x", run->content.claim.hash);
    assert_true(holds(JUMPING, text));
    assert_false(holds(JUMPING "1 none\n", text));
}

static void assert_refused(const char *text, const char *message) {
    AUTO(Error) error = NULL;
    assert_null(condition_parse(text, &error));
    assert_error(&error, ERROR_MALFORMED, message);
}

static void a_mistake_says_what_was_expected(void **unused G_GNUC_UNUSED) {
    assert_refused("", "expected a field (tick, x, y,");
    assert_refused("speed > 1", "found 'speed'");
    assert_refused("y = 1", "expected ==, !=, <, <=, > or >=, found '='");
    assert_refused("y < 1.2345", "at most three decimals");
    assert_refused("y < 1e3", "found '1e3'");
    assert_refused("y < 99999999999999999999", "expected a number");
    assert_refused("y < none", "expected a number");
    assert_refused("y < pose", "numeric field");
    assert_refused("pose < fall", "expected == or !=");
    assert_refused("pose == falling", "expected idle, run, jump, fall, double_jump, wall_jump");
    assert_refused("keys has", "expected left, right or jump, found nothing");
    assert_refused("events > 1", "expected has, == or !=");
    assert_refused("(y < 1", "expected 'and', 'or' or ')', found nothing");
    assert_refused("y < 1 && x < 1", "expected 'and' or 'or', found '&&'");
}

static void depth_and_length_have_limits(void **unused G_GNUC_UNUSED) {
    AUTO_FREE char *open = g_strnfill(CONDITION_MAX_DEPTH, '(');
    AUTO_FREE char *close = g_strnfill(CONDITION_MAX_DEPTH, ')');
    AUTO_FREE char *deepest = g_strconcat(open, "vx", close, NULL);
    AUTO_FREE char *deeper = g_strconcat("not ", deepest, NULL);
    AUTO_FREE char *endless = g_strnfill(CONDITION_MAX_LENGTH + 1, 'y');
    assert_true(holds(JUMPING, deepest));
    assert_refused(deeper, "at most 32 deep");
    assert_refused(endless, "at most 1000 characters");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_compare_as_a_trace_prints_them),
        cmocka_unit_test(words_and_sets_compare_in_any_case),
        cmocka_unit_test(a_field_alone_is_true_unless_it_is_0_or_none),
        cmocka_unit_test(a_field_that_does_not_apply_is_only_equal_to_none),
        cmocka_unit_test(not_binds_tighter_than_and_and_and_than_or),
        cmocka_unit_test(a_hash_is_written_as_verify_prints_it),
        cmocka_unit_test(a_mistake_says_what_was_expected),
        cmocka_unit_test(depth_and_length_have_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
