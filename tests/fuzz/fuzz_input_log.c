/* Input logs, with their conditions. One that reads must verify and survive being written. */
/* Links: gc_log */
#include "fuzz.h"

#include "log/input_log.h"

enum {
    MAX_TICKS_CHECKED = 2000
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Expectations) expectations = expectations_new();
    g_autoptr(Run) run = input_log_read(data, size, (LogSource){"log", NULL, expectations}, &error);
    g_assert(!run != !error);
    if (!run || run->content.claim.ticks > MAX_TICKS_CHECKED) {
        return run ? -1 : 0; /* long runs would only slow the search down */
    }
    expectations_check(expectations, run, "log", NULL);

    g_autoptr(GBytes) text = input_log_write(run);
    g_autoptr(Run) again = input_log_read(g_bytes_get_data(text, NULL), g_bytes_get_size(text),
                                          (LogSource){.name = "written"}, NULL);
    g_assert(again && g_bytes_equal(again->bytes, run->bytes));
    if (!run_verify(run, &error) || !invariants_check_run(run, &error)) {
        g_error("%s", error->message);
    }
    return 0;
}
