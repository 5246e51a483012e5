/* A moment is one tick of a run as traces and conditions see it: the state, the keys that led to
 * it, and what happened on the way. Plain values, which borrow their course and inputs. */
#pragma once

#include "inspect/invariants.h"

typedef struct {
    const SimCourse *course;
    SimKeys keys;
    SimEvents events;
    bool checks_invariants; /* they cost several ticks' time, so they are checked on request */
    BrokenKind broken;
    SimState state;
} Moment;

/* False, with the moment as it was, once the game has ended. */
bool moment_step(Moment *moment, SimKeys keys);

/* Iterates over a run's moments, from its first. It does not verify the run. */
typedef struct {
    Inputs rest;
    SimKeys keys;
    uint32_t ticks_left; /* of those keys */
    bool started;
    Moment now;
} Moments;

void moments_start(Moments *moments, const Run *run, bool checks_invariants);
/* The same for keys that are played from any state. */
void moments_start_from(Moments *moments, const SimCourse *course, const SimState *start,
                        Inputs inputs, bool checks_invariants);
/* NULL after the last, which stays in `now`. */
const Moment *moments_next(Moments *moments);
/* Goes forward to a tick, unless it is there or past it already. NULL if the run ends first. */
const Moment *moments_seek(Moments *moments, uint32_t tick);
/* Passes over what `count` calls of moments_next() would give, in a fraction of their time. Until
 * the next such call, only the state of `now` is up to date. */
void moments_skip(Moments *moments, uint32_t count);
