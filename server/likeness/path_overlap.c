#include "likeness/path_overlap.h"

#include "replay/playback.h"
#include "sim/random.h"

#include <glib.h>

enum {
    WINDOW_STEPS = SIM_TICKS_PER_SECOND / 2
};

struct PathOverlap {
    GHashTable *windows; /* from each hash to the last comparison that met it */
    unsigned comparison;
};

/* Goes along a run's path. Standing still is no step. */
typedef struct {
    Playback playback;
    uint64_t places[WINDOW_STEPS];
    uint64_t window; /* the sum of those */
    uint32_t steps;
} PathWalk;

static void walk_start(PathWalk *walk, const Run *run) {
    *walk = (PathWalk){0};
    playback_start(&walk->playback, &run->course->sim, run->content.inputs);
}

static bool walk_next(PathWalk *walk, void **window) {
    const Body *body = &walk->playback.state.body;
    for (SimPoint from = {body->x, body->y}; playback_step(&walk->playback, NULL);
         from = (SimPoint){body->x, body->y}) {
        if (body->x == from.x && body->y == from.y) {
            continue;
        }
        uint64_t place = random_scramble(random_scramble((uint64_t)body->x) + (uint64_t)body->y);
        uint64_t *oldest = &walk->places[walk->steps++ % WINDOW_STEPS];
        walk->window += place - *oldest;
        *oldest = place;
        if (walk->steps >= WINDOW_STEPS) {
            *window = GSIZE_TO_POINTER(walk->window);
            return true;
        }
    }
    return false;
}

PathOverlap *path_overlap_new(const Run *run) {
    PathOverlap *overlap = g_new(PathOverlap, 1);
    *overlap = (PathOverlap){g_hash_table_new(NULL, NULL), 1};
    PathWalk walk;
    walk_start(&walk, run);
    for (void *window; walk_next(&walk, &window);) {
        g_hash_table_insert(overlap->windows, window, GUINT_TO_POINTER(overlap->comparison));
    }
    return overlap;
}

void path_overlap_free(PathOverlap *overlap) {
    g_hash_table_unref(overlap->windows);
    g_free(overlap);
}

double path_overlap_with(PathOverlap *overlap, const Run *other) {
    overlap->comparison++;
    void *now = GUINT_TO_POINTER(overlap->comparison);
    unsigned shared = 0;
    PathWalk walk;
    walk_start(&walk, other);
    for (void *window; walk_next(&walk, &window);) {
        void *met = g_hash_table_lookup(overlap->windows, window);
        if (met && met != now) {
            g_hash_table_insert(overlap->windows, window, now);
            shared++;
        }
    }
    return shared ? (double)shared / g_hash_table_size(overlap->windows) : 0;
}
