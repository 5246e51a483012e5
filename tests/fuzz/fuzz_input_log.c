/* Input logs, with their conditions. One that reads must verify and survive being written. */
#include "fuzz.h"

#include "inspect/input_log.h"

#include <glib.h>

enum {
    MAX_TICKS_CHECKED = 2000
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(Error) error = NULL;
    AUTO(Expectations) expectations = expectations_new();
    AUTO(Run) run = input_log_read(data, size, (LogSource){"log", NULL, expectations}, &error);
    g_assert(!run != !error);
    if (!run || run->content.claim.ticks > MAX_TICKS_CHECKED) {
        return run ? -1 : 0; /* long runs would only slow the search down */
    }
    expectations_check(expectations, run, "log", NULL);

    AUTO(Blob) text = input_log_write(run);
    AUTO(Run) again = input_log_read(text->data, text->size, (LogSource){.name = "written"}, NULL);
    g_assert(again && blob_equal(again->bytes, run->bytes));
    if (!run_verify(run, &error) || !invariants_check_run(run, &error)) {
        g_error("%s", error->message);
    }
    return 0;
}
