/* The smallest run found so far that meets a goal, and the trial of changes to it. Smaller means
 * fewer lines of an input log, then fewer ticks, then fewer keys. shrink_passes.h and
 * shrink_search.h think up the changes. One thread. */
#pragma once

#include "inspect/condition.h"

#include <glib.h>

typedef struct Shrinker Shrinker;

typedef struct {
    /* The goal is one of these two. */
    const Condition *until;
    bool (*fails)(const Run *run, void *user);

    bool (*carry_on)(const Shrinker *shrinker, void *user); /* asked between trials */
    void *user;
    unsigned effort; /* multiplies the work allowed, which is linear in the run's length */
} ShrinkGoal;

typedef struct {
    SimKeys keys;
    uint32_t ticks;
} Line;

typedef struct {
    guint lines;
    uint32_t ticks;
    guint keys;
} RunSize;

struct Shrinker {
    ShrinkGoal goal;
    Course *course;
    RunSize original, size;
    GArray *best; /* Line; neighbours hold different keys */
    uint64_t trials, improvements;
    int64_t work_left; /* in ticks simulated */
    int64_t tick_cost;
    bool stopped; /* by carry_on() */

    Moment prefix; /* after the best's first `prefix_lines` lines */
    guint prefix_lines;
};

/* The best's lines from `from` up to `to` give way to `count` others. */
typedef struct {
    guint from, to;
    const Line *lines;
    guint count;
} Edit;

/* Every different thing that the keys can ask for, as left wins over right. */
enum {
    SHRINK_KEY_CHOICES = 6
};
extern const SimKeys shrink_key_choices[SHRINK_KEY_CHOICES];

/* Returns NULL if the run never meets the condition. A run is trusted to fail `fails`. */
Shrinker *shrinker_new(const Run *run, ShrinkGoal goal);

/* Keeps the edit if the result is smaller and meets the goal. Under a condition, a result ends on
 * the first tick that meets it. */
bool shrinker_try(Shrinker *shrinker, Edit edit);

/* False once the work is used up or carry_on() has said no. */
bool shrinker_may_go_on(Shrinker *shrinker);

static inline Line shrinker_line(const Shrinker *shrinker, guint index) {
    return g_array_index(shrinker->best, Line, index);
}

Run *shrinker_best_run(const Shrinker *shrinker);

void shrinker_free(Shrinker *shrinker);
DEFINE_AUTO(Shrinker, shrinker_free)
