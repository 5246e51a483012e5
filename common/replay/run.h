/* A course and the keys pressed on it: the proof of a score, a ghost to race, and a bug report.
 * Immutable and counted, so threads may share one. */
#pragma once

#include "base/blob.h"
#include "replay/course.h"
#include "replay/verifier.h"

enum {
    RUN_PLAYER_SIZE = 97
};

typedef struct {
    Course *course;
    RunContent content; /* points into `bytes` */
    Blob *bytes;        /* the canonical content */
    /* A label for the ghost, or "". Printable, but proof of nothing. */
    char player[RUN_PLAYER_SIZE];
    uint8_t look; /* what the ghost wears. Whoever makes the run may set it, before sharing it */
} Run;

/* Parses canonical content, without verifying it. `player` may be NULL. */
Run *run_new(Blob *bytes, const char *player, Error **error);

/* The same, for content that must be on a course which is already at hand. */
Run *run_new_on(Course *course, Blob *bytes, const char *player, Error **error);

/* Encodes well-formed content on that course. Its claim need not be true. */
Run *run_new_from_content(Course *course, const RunContent *content, const char *player);

/* The same run under another label. */
Run *run_with_player(const Run *run, const char *player);

/* Re-simulates the whole run. When this is true, content.claim is its result. */
bool run_verify(const Run *run, Error **error);

/* For those who feed a verifier themselves: false, with the reason in words, if it has a fault. */
bool run_check_verifier(const Verifier *verifier, Error **error);

Run *run_ref(Run *run);
void run_unref(Run *run);
DEFINE_AUTO(Run, run_unref)
