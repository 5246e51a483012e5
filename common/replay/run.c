#include "replay/run.h"

#include "base/macros.h"
#include "base/text.h"
#include "sim/names.h"

#include <assert.h>
#include <stdatomic.h>

typedef struct {
    Run run;
    atomic_int owners;
} OwnedRun;

Run *run_ref(Run *run) {
    ((OwnedRun *)run)->owners++;
    return run;
}

void run_unref(Run *run) {
    if (--((OwnedRun *)run)->owners == 0) {
        course_unref(run->course);
        blob_unref(run->bytes);
        free(run);
    }
}

static Run *assemble(Course *course, const RunContent *content, Blob *bytes, const char *player) {
    Run *run = run_ref(&memory_new(OwnedRun, 1)->run);
    run->course = course_ref(course);
    run->content = *content;
    run->bytes = blob_ref(bytes);
    if (player && *player) {
        AUTO_FREE char *printable = text_printable(player);
        text_store(run->player, sizeof run->player, printable);
    }
    return run;
}

static bool parse(RunContent *content, Blob *bytes, Error **error) {
    if (bytes->size == 0) {
        return error_set(error, ERROR_EMPTY, "the run is empty");
    }
    if (bytes->size > CONTENT_MAX_SIZE) {
        return error_set(error, ERROR_TOO_LARGE, "the run is larger than the limit of %d bytes",
                         CONTENT_MAX_SIZE);
    }
    if (content_read(content, bytes->data, bytes->size)) {
        return true;
    }
    /* Later rules may bring modes that we cannot even read. That is more useful to say. */
    return course_find_rules(MAX(content->course.rules_id, 1), error) &&
           error_set(error, ERROR_MALFORMED,
                     "the run is malformed: its fields do not fit together");
}

Run *run_new(Blob *bytes, const char *player, Error **error) {
    RunContent content;
    if (!parse(&content, bytes, error)) {
        return NULL;
    }
    AUTO(Course) course = course_new_from_record(&content.course, error);
    return course ? assemble(course, &content, bytes, player) : NULL;
}

Run *run_new_on(Course *course, Blob *bytes, const char *player, Error **error) {
    RunContent content;
    bool fits = parse(&content, bytes, error) &&
                (course_has_record(course, &content.course) ||
                 error_set(error, ERROR_REFUSED, "the run is not on %s", course->name));
    return fits ? assemble(course, &content, bytes, player) : NULL;
}

Run *run_new_from_content(Course *course, const RunContent *content, const char *player) {
    ByteWriter counter = bytes_counter();
    content_write(&counter, content);
    ByteWriter writer = bytes_writer(memory_alloc(counter.size), counter.size);
    content_write(&writer, content);
    AUTO(Blob) bytes = blob_take(writer.data, writer.size);
    Run *run = run_new_on(course, bytes, player, NULL);
    assert(run);
    return run;
}

Run *run_with_player(const Run *run, const char *player) {
    return assemble(run->course, &run->content, run->bytes, player);
}

bool run_check_verifier(const Verifier *verifier, Error **error) {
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

bool run_verify(const Run *run, Error **error) {
    Verifier verifier;
    verifier_start(&verifier, &run->course->sim, &run->content);
    verifier_feed(&verifier, run->content.inputs);
    verifier_finish(&verifier);
    return run_check_verifier(&verifier, error);
}
