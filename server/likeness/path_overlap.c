#include "likeness/path_overlap.h"

#include "replay/playback.h"
#include "sim/random.h"

#include <glib.h>

enum {
    WINDOW_STEPS = SIM_TICKS_PER_SECOND / 2
};

struct PathOverlap {
    GHashTable *windows;
};

/* The set of hashes of every WINDOW_STEPS places in a row along a run's path, less those that are
 * not in `among`, if that is given. Standing still is no step. */
static GHashTable *windows_of(const Run *run, GHashTable *among) {
    GHashTable *windows = g_hash_table_new(NULL, NULL);
    uint64_t places[WINDOW_STEPS] = {0};
    uint64_t window = 0; /* the sum of those */
    uint32_t steps = 0;
    Playback playback;
    playback_start(&playback, &run->course->sim, run->content.inputs);
    const Body *body = &playback.state.body;
    for (SimPoint from = {body->x, body->y}; playback_step(&playback, NULL);
         from = (SimPoint){body->x, body->y}) {
        if (body->x == from.x && body->y == from.y) {
            continue;
        }
        uint64_t place = random_scramble(random_scramble((uint64_t)body->x) + (uint64_t)body->y);
        uint64_t *oldest = &places[steps++ % WINDOW_STEPS];
        window += place - *oldest;
        *oldest = place;
        void *key = GSIZE_TO_POINTER(window);
        if (steps >= WINDOW_STEPS && (!among || g_hash_table_contains(among, key))) {
            g_hash_table_add(windows, key);
        }
    }
    return windows;
}

PathOverlap *path_overlap_new(const Run *run) {
    return memory_copy(&(PathOverlap){windows_of(run, NULL)}, sizeof(PathOverlap));
}

void path_overlap_free(PathOverlap *overlap) {
    g_hash_table_unref(overlap->windows);
    free(overlap);
}

double path_overlap_with(const PathOverlap *overlap, const Run *other) {
    g_autoptr(GHashTable) shared = windows_of(other, overlap->windows);
    return (double)g_hash_table_size(shared) / MAX(g_hash_table_size(overlap->windows), 1);
}
