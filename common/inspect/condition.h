/* Conditions over the fields of a moment, such as `y < 0 and pose == fall`.
 *
 *     condition = all {"or" all}
 *     all       = one {"and" one}
 *     one       = "not" one | "(" condition ")" | FIELD [OPERATOR (VALUE | FIELD)]
 *
 * The operators are == != < <= > >= and, for `keys` and `events`, `has`. A field alone is true
 * unless it is 0 or none. Numbers compare as a trace prints them. A condition is immutable, so
 * threads may share one. */
#pragma once

#include "inspect/field_batch.h"

enum {
    CONDITION_MAX_LENGTH = 1000,
    CONDITION_MAX_DEPTH = 32
};

typedef struct Condition Condition;

/* Fails with ERROR_MALFORMED, saying what was expected. */
Condition *condition_parse(const char *text, Error **error);

bool condition_holds(const Condition *condition, const Moment *moment);
/* The same for a batch, which must hold condition_fields(). Bits past its end mean nothing. */
TickSet condition_holds_in(const Condition *condition, FieldBatch *batch);

FieldSet condition_fields(const Condition *condition);

const char *condition_text(const Condition *condition);
/* The fields that it reads, with their values: "y = -3.000, pose = fall". Free with free(). */
char *condition_describe(const Condition *condition, const Moment *moment);

void condition_free(Condition *condition);
DEFINE_AUTO(Condition, condition_free)
