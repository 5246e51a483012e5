/* Input logs, with their conditions. One that reads must verify and survive being written. */
#include "fuzz.h"

#include "inspect/clip.h"
#include "inspect/input_log.h"

#include <glib.h>

enum {
    MAX_TICKS_CHECKED = 2000
};

static Clip *write_and_read(const Clip *clip) {
    AUTO(Blob) text = input_log_write_clip(clip);
    AUTO(Error) error = NULL;
    Clip *again =
        input_log_read_clip(text->data, text->size, (LogSource){.name = "written"}, &error);
    if (!again) {
        g_error("%s", error->message);
    }
    return again;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(Error) error = NULL;
    AUTO(Expectations) expectations = expectations_new();
    AUTO(Clip) clip =
        input_log_read_clip(data, size, (LogSource){"log", NULL, expectations}, &error);
    g_assert(!clip != !error);
    if (!clip || inputs_ticks(clip->inputs) > MAX_TICKS_CHECKED) {
        return clip ? -1 : 0; /* long runs would only slow the search down */
    }
    expectations_check_clip(expectations, clip, "log", NULL);

    AUTO(Clip) again = write_and_read(clip);
    g_assert(clip_has_same_course(again, clip) &&
             clip_result(again).hash == clip_result(clip).hash);
    if (!clip->run) { /* no play need lead to a state that was typed, so it may break invariants */
        Playback playback;
        clip_playback(clip, &playback);
        invariants_check_playback(&playback, NULL);
        return 0;
    }
    g_assert(blob_equal(again->run->bytes, clip->run->bytes));
    if (!run_verify(clip->run, &error) || !invariants_check_run(clip->run, &error)) {
        g_error("%s", error->message);
    }
    return 0;
}
