/* Runs on one course, played side by side in a browser. The WebAssembly module
 * exports these functions.
 *
 * A viewer follows one run, and plays until the last has ended. Text that is returned lasts until
 * the next call. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(default)

enum {
    VIEWER_MAX_RUNS = 10
};

typedef struct Viewer Viewer;

Viewer *viewer_new(bool reduced_motion);

/* Copies a name and a run's canonical content, and simulates the run to its end. False if it cannot
 * be played, or there is no room. Call viewer_follow() before anything further down. */
bool viewer_add(Viewer *viewer, const char *name, const uint8_t *content, size_t size);

/* Runs are numbered from 0, as they were added. */
void viewer_follow(Viewer *viewer, uint32_t run);
/* Whether this simulation of the run reached its stored result, and what it reached. */
bool viewer_agrees(const Viewer *viewer, uint32_t run);
const char *viewer_result(Viewer *viewer, uint32_t run);

/* In ticks. */
uint32_t viewer_length(const Viewer *viewer);
uint32_t viewer_position(const Viewer *viewer);
void viewer_seek(Viewer *viewer, uint32_t tick);
void viewer_skip(Viewer *viewer, int32_t seconds);
/* Lets game time pass. False once all runs are over and the dust has settled. */
bool viewer_advance(Viewer *viewer, double seconds);

/* A number of ticks as people read it. */
const char *viewer_clock(Viewer *viewer, uint32_t ticks);
/* The followed run's height or time at this moment. */
const char *viewer_reading(Viewer *viewer);

/* The race at this moment. Places count from 0, and ties go to the run that was added first. */
uint32_t viewer_run_at(const Viewer *viewer, uint32_t place);
/* That run's height; on a level its time once it has ended, and until then its gap to the leader.
 */
const char *viewer_score_at(Viewer *viewer, uint32_t place);
bool viewer_has_ended(const Viewer *viewer, uint32_t run);

/* Paints this moment on a canvas of that size, in CSS pixels. */
void viewer_paint(Viewer *viewer, float width, float height);

#pragma GCC visibility pop

/* Not exported: in a page, a viewer lasts as long as its module. */
void viewer_free(Viewer *viewer);
