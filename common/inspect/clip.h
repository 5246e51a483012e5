/* A clip is keys and the state that they are played from: a whole run, or an input log that starts
 * in mid-course or builds a tower of its own. Only the first kind has a Run, so no other can become
 * a .ghost file or reach a server. Counted, and immutable once it has its keys. */
#pragma once

#include "inspect/input_log.h"
#include "inspect/state_values.h"
#include "replay/playback.h"

/* All in which a clip's start differs from its course's. Zeroed, it is nothing. */
typedef struct {
    OwnPlatforms own;
    LevelBox boxes[PIECE_MAX_VARIANT_BOXES]; /* one piece, which then makes up all of an `ascent` */
    uint32_t box_count;
    StateValue *values; /* an array */
} ClipSetup;

typedef struct {
    Course *course;
    SimCourse sim; /* the course's, with the setup's boxes */
    ClipSetup setup;
    SimState start;
    Inputs inputs;
    Run *run; /* NULL if it has a setup */
} Clip;

Clip *clip_of_run(Run *run);

/* Copies the setup. Give it its keys next. */
Clip *clip_new(Course *course, const ClipSetup *setup, Error **error);
/* Copies canonical spans, but for those after the end of the game. */
void clip_set_keys(Clip *clip, Inputs inputs);

/* The rest of a clip, from the state that it has on a tick. */
Clip *clip_from_tick(const Clip *clip, uint32_t tick, Error **error);

/* The clip's run, or an error that says why it has none. `name` is a file's, for the message. */
Run *clip_run(const Clip *clip, const char *name, Error **error);

bool clip_has_own_tower(const Clip *clip);
/* As course_equal(), and of their own towers too. */
bool clip_has_same_course(const Clip *a, const Clip *b);

/* As moments_start(). */
void clip_moments(const Clip *clip, Moments *moments, bool checks_invariants);
/* It may seek only forward. */
void clip_playback(const Clip *clip, Playback *playback);
/* What this build makes of the keys, whatever a run claims. */
RunResult clip_result(const Clip *clip);

/* Each of these is the form for clips of a function for runs, and is defined beside that. They are
 * declared here because the library exports all that those headers declare. */
Clip *input_log_read_clip(const void *text, size_t size, LogSource source, Error **error);
Blob *input_log_write_clip(const Clip *clip);
/* `expectations` receives a log's, and may be NULL. The second takes a file that is read already.
 */
Clip *run_file_load_clip(const char *path, Expectations *expectations, Error **error);
Clip *run_file_parse_clip(Blob *bytes, const char *path, Expectations *expectations, Error **error);
bool run_file_save_clip(const Clip *clip, const char *path, Error **error);
bool expectations_check_clip(const Expectations *expectations, const Clip *clip, const char *name,
                             Error **error);

Clip *clip_ref(Clip *clip);
void clip_unref(Clip *clip);
DEFINE_AUTO(Clip, clip_unref)
