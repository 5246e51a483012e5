/* The `state` lines of an input log: a state of the simulation, as the few values in which it
 * differs from what the others imply. Any thread.
 *
 *     state tick=3850 platform=57 vx=200 touched=55@3790 */
#pragma once

#include "inspect/layout.h"

enum {
    STATE_MAX_VALUES = 2 * LEVEL_MAX_PICKUPS,
    STATE_VALUE_TEXT_SIZE = 48
};

/* One NAME=VALUE. Lists of them are stb_ds arrays. */
typedef struct {
    int name;
    int64_t value; /* in the simulation's units */
    uint32_t tick; /* when a box was touched, or 0 for the state's own tick */
} StateValue;

bool state_value_parse(const char *name, const char *text, StateValue *value, Error **error);
/* Returns `text`. */
const char *state_value_format(char text[STATE_VALUE_TEXT_SIZE], StateValue value);

/* Fails if the values contradict each other, or if the state breaks an invariant. */
bool state_values_apply(const StateValue *values, const SimCourse *course, const OwnPlatforms *own,
                        SimState *state, Error **error);

/* A copy that lacks `count` of them; NULL if that leaves none. The caller frees it. */
StateValue *state_values_without(const StateValue *values, size_t from, size_t count);

/* The values that give this state back, with the same hash. The caller frees the array. */
StateValue *state_values_of(const SimState *state, const SimCourse *course,
                            const OwnPlatforms *own);
