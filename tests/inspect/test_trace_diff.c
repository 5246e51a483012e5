#include "logs.h"

#include "inspect/trace_diff.h"

#include <string.h>

#define HEADER "tick,keys,x,end\n"
#define START HEADER "0,none,384.000,stopped\n"
#define RUN "course classic:1\n"

/* Gives "CAUSE TICK" and the fields that differ, or the error's message. */
static char *describe(TraceReader *a, TraceReader *b, Error **error) {
    static const char *const causes[] = {"same", "inputs", "simulation", "course", "unknown"};
    AUTO(TraceDiff) diff = a && b ? trace_diff(a, b, 2, error) : NULL;
    if (!diff) {
        return g_strdup((*error)->message);
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s %u", causes[diff->cause], diff->tick);
    for (int i = 0; i < diff->column_count; i++) {
        if (diff->columns[i].differs) {
            g_string_append_printf(text, " %s", diff->columns[i].name);
        }
    }
    return g_string_free(text, FALSE);
}

static void assert_diff(const char *a_text, const char *b_text, const char *expected) {
    FILE *a_file = fmemopen((void *)a_text, strlen(a_text), "rb");
    FILE *b_file = fmemopen((void *)b_text, strlen(b_text), "rb");
    AUTO(Error) error = NULL;
    AUTO(TraceReader) a = trace_reader_open(a_file, "a", &error);
    AUTO(TraceReader) b = trace_reader_open(b_file, "b", &error);
    AUTO_FREE char *found = describe(a, b, &error);
    assert_string_equal(found, expected);
}

static void runs_differ_where_their_keys_do(void **unused G_GNUC_UNUSED) {
    assert_diff(RUN "500 none\n", RUN "200 none\n300 none\n", "same 500");
    assert_diff(RUN "500 none\n9 left\n", RUN "500 none\n2 left\n9 left right\n",
                "inputs 503 keys hash");
    assert_diff(RUN "500 none\n", RUN "499 none\n", "inputs 500");
    assert_diff(RUN "5 none\n", "course classic:2\n5 none\n", "course 0 hash");
}

static void the_simulation_is_blamed_only_on_evidence(void **unused G_GNUC_UNUSED) {
    assert_diff(START "1,left,1,stopped\n", START "1,left,2,stopped\n", "simulation 1 x");
    assert_diff(START "1,left,1,stopped\n", START "1,none,2,stopped\n", "inputs 1 keys x");
    assert_diff(START "5,left,1,stopped\n", START "5,left,2,stopped\n", "unknown 5 x");
    assert_diff(START "5,left,1,stopped\n", START "4,left,1,stopped\n", "unknown 4 tick");
    assert_diff("tick,x\n0,0\n1,1\n", "tick,x\n0,0\n1,2\n", "unknown 1 x");
}

static void only_shared_fields_and_ticks_are_compared(void **unused G_GNUC_UNUSED) {
    assert_diff("x,tick,from_the_future\n390.667,2,7\n394.000,3,8\n", RUN "3 right\n", "same 3");
    assert_diff("tick,x\n9,0\n", RUN "3 right\n", "the two have no tick in common");
}

static void a_trace_may_have_been_through_a_spreadsheet_or_jq(void **unused G_GNUC_UNUSED) {
    assert_diff("\xef\xbb\xbf\"Tick\",\"X\"\r\n0,384\r\n\r\n\"1\", 387.333", RUN "1 right\n",
                "same 1");
    assert_diff(
        "{\"x\": 384, \"tick\": 0, \"tide_y\": null}\n{\"tick\":1,\"x\":384.5,\"tide_y\":null}\n",
        RUN "1 none\n", "unknown 1 x");
    assert_diff("tick;x\n0;384\n \n1;387,333\n;\n", RUN "1 right\n", "same 1");
    assert_diff("tick\tx\n0\t384\n", "platform solid 0 0 800\n" RUN, "same 0");
    assert_diff("tick,hash\n0,1e10\n", "tick,hash\n0,10e9\n", "course 0 hash");
}

static void a_bad_trace_is_named_with_its_line(void **unused G_GNUC_UNUSED) {
    AUTO_FREE char *wide = g_strnfill(TRACE_LINE_SIZE, '1');
    AUTO_FREE char *long_line = g_strconcat(START, wide, NULL);
    assert_diff(START "1,none\n", RUN "1 none\n",
                "a:3: expected the same fields as on the first line");
    assert_diff(RUN, HEADER "x,none,0,fell\n", "b:2: expected a whole number as the tick");
    assert_diff(RUN, "x,y\n0,0\n", "b:1: expected a trace with `tick` among at most 100 fields");
    assert_diff(long_line, RUN, "a:3: expected a line of text under 4096 bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_differ_where_their_keys_do),
        cmocka_unit_test(the_simulation_is_blamed_only_on_evidence),
        cmocka_unit_test(only_shared_fields_and_ticks_are_compared),
        cmocka_unit_test(a_trace_may_have_been_through_a_spreadsheet_or_jq),
        cmocka_unit_test(a_bad_trace_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
