/* The `expect` lines of an input log, which make it a test. */
#pragma once

#include "inspect/condition.h"

enum {
    EXPECTATIONS_MAX = 100000,
    EXPECTATIONS_MAX_WHOLE_RUN = 100 /* each of these is looked at on every tick */
};

typedef struct Expectations Expectations;

Expectations *expectations_new(void);

/* `text` is what follows `expect`: a condition that must hold at `tick`, or `always`, `never` or
 * `eventually` and a condition, which speaks of the whole run. Add them in the order of ticks.
 * A tick after the end of the game stands for its last. */
bool expectations_add(Expectations *expectations, const char *text, uint32_t tick, unsigned line,
                      Error **error);

/* Fails with ERROR_UNMET for the first that does not hold, as "NAME:LINE: ...". */
bool expectations_check(const Expectations *expectations, const Run *run, const char *name,
                        Error **error);

void expectations_free(Expectations *expectations);
DEFINE_AUTO(Expectations, expectations_free)
