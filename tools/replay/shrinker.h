/* The smallest run found so far that meets a goal, and a way to try changes to it. Smaller means
 * fewer lines of an input log, then fewer ticks, then fewer keys. The shrink_
 * functions propose the changes. One thread. */
#pragma once

#include "inspect/clip.h"
#include "inspect/condition.h"

#include <glib.h>

typedef struct Shrinker Shrinker;

typedef struct {
    /* The goal is one of these two. */
    const Condition *until;
    bool (*fails)(const Clip *clip, void *user);

    bool (*should_continue)(const Shrinker *shrinker, void *user); /* asked between trials */
    void *user;
    unsigned effort; /* multiplies the work allowed, which is linear in the run's length */
} ShrinkGoal;

typedef struct {
    SimKeys keys;
    uint32_t ticks;
} LogLine;

typedef struct {
    guint lines;
    uint32_t ticks;
    guint keys;
} RunSize;

struct Shrinker {
    ShrinkGoal goal;
    Clip *base; /* the best's course and start */
    RunSize original, size;
    uint32_t max_ticks; /* fewer lines may take more ticks, up to this */
    guint useful_lines; /* a search looks for no log that has more */
    GArray *best;       /* LogLine; neighbours hold different keys */
    uint64_t trials, improvements;
    int64_t work_left; /* in ticks simulated */
    int64_t tick_cost;
    bool stopped; /* by should_continue() */

    Moment prefix; /* after the best's first `prefix_lines` lines */
    guint prefix_lines;
};

/* The best's lines from `from` up to `to` give way to `count` others. */
typedef struct {
    guint from, to;
    const LogLine *lines;
    guint count;
} LogEdit;

/* The sets of keys that act differently. Left with right acts as left alone. */
enum {
    SHRINK_KEY_CHOICES = 6
};
extern const SimKeys shrink_key_choices[SHRINK_KEY_CHOICES];

/* Returns NULL if the run never meets the condition. A run is trusted to fail `fails`. */
Shrinker *shrinker_new(Clip *clip, ShrinkGoal goal);

/* Keeps the edit if the result is smaller and meets the goal. Under a condition, a result ends on
 * the first tick that meets it. */
bool shrinker_try(Shrinker *shrinker, LogEdit edit);

/* Takes a clip as the best if its keys meet the goal, and its start alone does not. */
bool shrinker_try_start(Shrinker *shrinker, Clip *clip);

/* The moment before the first line. */
Moment shrinker_start(const Shrinker *shrinker);

/* False once the work is used up or should_continue() has said no. */
bool shrinker_may_continue(Shrinker *shrinker);

static inline LogLine shrinker_line(const Shrinker *shrinker, guint index) {
    return g_array_index(shrinker->best, LogLine, index);
}

/* Takes away the ticks after those that a command needs. */
void shrink_tail(Shrinker *shrinker);
/* Takes away groups of lines, ticks and keys, until none of that helps. */
void shrink_passes(Shrinker *shrinker);
/* Looks for a short way to the condition from the start, with at most half of the work left. */
void shrink_search(Shrinker *shrinker);
/* Starts from a state shortly before the end. False if none will do. */
bool shrink_start(Shrinker *shrinker);
/* Takes away the values of that state that the goal does not need. */
void shrink_state(Shrinker *shrinker);

Clip *shrinker_best_clip(const Shrinker *shrinker);

void shrinker_free(Shrinker *shrinker);
DEFINE_AUTO(Shrinker, shrinker_free)
