#include "replay/run.h"

#include "base/text.h"
#include "sim/names.h"

#include <string.h>

static void clear_run(void *data) {
    Run *run = data;
    course_unref(run->course);
    g_bytes_unref(run->bytes);
}

Run *run_ref(Run *run) {
    return g_atomic_rc_box_acquire(run);
}

void run_unref(Run *run) {
    g_atomic_rc_box_release_full(run, clear_run);
}

/* A label that is too long loses its last whole characters. */
static void set_player(Run *run, const char *player) {
    g_autofree char *printable = text_printable(player);
    const char *end = NULL;
    g_utf8_validate_len(printable, MIN(strlen(printable), RUN_PLAYER_SIZE - 1), &end);
    memcpy(run->player, printable, (size_t)(end - printable));
}

static Run *assemble(Course *course, const RunContent *content, GBytes *bytes, const char *player) {
    Run *run = g_atomic_rc_box_new0(Run);
    run->course = course_ref(course);
    run->content = *content;
    run->bytes = g_bytes_ref(bytes);
    if (player && *player) {
        set_player(run, player);
    }
    return run;
}

static bool parse(RunContent *content, GBytes *bytes, GError **error) {
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    if (size == 0) {
        return error_set(error, ERROR_EMPTY, "the run is empty");
    }
    if (size > CONTENT_MAX_SIZE) {
        return error_set(error, ERROR_TOO_LARGE, "the run is larger than the limit of %d bytes",
                         CONTENT_MAX_SIZE);
    }
    if (content_read(content, data, size)) {
        return true;
    }
    /* Later rules may bring modes that we cannot even read. That is the more useful thing to say.
     */
    return course_find_rules(MAX(content->course.rules_id, 1), error) &&
           error_set(error, ERROR_MALFORMED,
                     "the run is malformed: its fields do not fit together");
}

Run *run_new(GBytes *bytes, const char *player, GError **error) {
    RunContent content;
    if (!parse(&content, bytes, error)) {
        return NULL;
    }
    g_autoptr(Course) course = course_new_from_record(&content.course, error);
    return course ? assemble(course, &content, bytes, player) : NULL;
}

Run *run_new_on(Course *course, GBytes *bytes, const char *player, GError **error) {
    RunContent content;
    bool fits = parse(&content, bytes, error) &&
                (course_has_record(course, &content.course) ||
                 error_set(error, ERROR_REFUSED, "the run is not on %s", course->name));
    return fits ? assemble(course, &content, bytes, player) : NULL;
}

Run *run_new_from_content(Course *course, const RunContent *content, const char *player) {
    ByteWriter counter = bytes_counter();
    content_write(&counter, content);
    ByteWriter writer = bytes_writer(g_malloc(counter.size), counter.size);
    content_write(&writer, content);
    g_autoptr(GBytes) bytes = g_bytes_new_take(writer.data, writer.size);
    Run *run = run_new_on(course, bytes, player, NULL);
    g_assert(run);
    return run;
}

Run *run_with_player(const Run *run, const char *player) {
    return assemble(run->course, &run->content, run->bytes, player);
}

bool run_check_verifier(const Verifier *verifier, GError **error) {
    const SimState *state = &verifier->state;
    const RunResult *claim = &verifier->content->claim;
    switch (verifier->fault) {
    case VERIFY_OK:
        break;
    case VERIFY_DESYNC:
        return error_set(error, ERROR_DESYNC,
                         "desync between ticks %u and %u: the simulation departs from the "
                         "recording, so the run was altered or made with other physics",
                         verifier->good_tick, state->tick);
    case VERIFY_FALSE_CLAIM:
        return error_set(error, ERROR_FALSE_CLAIM,
                         "false claim: the run claims height %d at tick %u, score %u and end '%s', "
                         "but its keys give height %d at tick %u, score %u and end '%s'",
                         claim->height_px, claim->height_tick, claim->score,
                         sim_end_names[claim->end], state->height_px, state->height_tick,
                         state->score, sim_end_names[state->end]);
    }
    return true;
}

bool run_verify(const Run *run, GError **error) {
    Verifier verifier;
    verifier_start(&verifier, &run->course->sim, &run->content);
    verifier_feed(&verifier, run->content.inputs);
    verifier_finish(&verifier);
    return run_check_verifier(&verifier, error);
}
