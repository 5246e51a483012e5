/* Runs on one course, played side by side in a browser. These functions are all that the
 * WebAssembly module exports. Freestanding, like the simulation and the view that it drives.
 *
 * A show follows one run and lasts as long as that does. Text that is returned lasts until the next
 * call. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(default)

enum {
    SHOW_MAX_RUNS = 10
};

typedef struct Show Show;

Show *show_new(bool reduced_motion);

/* Borrows a name and a run's canonical content, and simulates the run to its end. False if it
 * cannot be played, or there is no room. All that follows needs show_follow() to have been called.
 */
bool show_add(Show *show, const char *name, const uint8_t *content, size_t size);

/* Runs are numbered from 0, as they were added. */
void show_follow(Show *show, uint32_t run);
/* Whether this simulation of the run reached its stored result, and what it reached. */
bool show_agrees(const Show *show, uint32_t run);
const char *show_result(Show *show, uint32_t run);

/* In ticks. */
uint32_t show_length(const Show *show);
uint32_t show_position(const Show *show);
void show_seek(Show *show, uint32_t tick);
void show_skip(Show *show, int32_t seconds);
/* Lets game time pass. False once the run is over and the dust has settled. */
bool show_advance(Show *show, double seconds);

/* A number of ticks as people read it. */
const char *show_clock(Show *show, uint32_t ticks);
/* The followed run's height or time at this moment. */
const char *show_reading(Show *show);

/* Paints this moment through browser.h, for a frame `aspect` times as wide as it is high. */
void show_paint(Show *show, float aspect);

#pragma GCC visibility pop
