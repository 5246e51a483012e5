/* The named values of a moment, such as `x` and `pose`. Traces, conditions, expectations and diffs
 * all read this one table, so a new row in it reaches them all. */
#pragma once

#include "base/terms.h"
#include "inspect/moment.h"

typedef enum {
    FIELD_WHOLE,
    FIELD_DECIMAL, /* the value is in thousandths, rounded as it is printed */
    FIELD_WORD,    /* the value is an index into `terms` */
    FIELD_SET,     /* the value has a bit for each of `terms` */
    FIELD_HEX,
} FieldType;

/* The value of a field that does not apply, such as `platform` in the air. */
#define FIELD_ABSENT INT64_MIN

enum {
    FIELD_COUNT = 27,
    FIELD_TEXT_SIZE = 320, /* holds the text of any value */
};

typedef struct {
    const char *name;
    const char *meaning;
    int64_t (*get)(const Moment *moment);
    Terms terms;
    FieldType type;
    bool on_request; /* left out of a trace unless it is asked for */
} Field;

extern const Field fields[FIELD_COUNT];

/* A bit for each of `fields`. */
typedef uint32_t FieldSet;

static inline FieldSet field_bit(const Field *field) {
    return (FieldSet)1 << (field - fields);
}

/* The bits of SimKeys, and the values of `facing`. */
extern const char *const key_names[3], *const facing_names[2];

/* Finds a field in any letter case, or gives an error that lists them. */
const Field *field_parse(const char *name, Error **error);
/* NULL if there is none of that name. */
const Field *field_find(const char *name);

static inline bool field_is_number(const Field *field) {
    return field->type == FIELD_WHOLE || field->type == FIELD_DECIMAL;
}

/* The value, with a whole number in thousandths too, so that any two numbers compare. */
static inline int64_t field_comparable(const Field *field, const Moment *moment) {
    int64_t value = field->get(moment);
    return field->type == FIELD_WHOLE && value != FIELD_ABSENT ? value * 1000 : value;
}

/* True if any of them needs moments that check invariants. */
bool fields_need_invariants(FieldSet set);

/* A number with at most three decimals, and at most twelve digits before them. */
bool field_parse_thousandths(const char *text, int64_t *value);
/* The value of a FIELD_WORD, or of a FIELD_SET such as "right+jump" or "none". */
bool field_parse_words(const Field *field, const char *text, int64_t *value, Error **error);

/* Writes a value as a trace shows it, which is nothing if it is absent. Returns the text's end,
 * where the caller puts what follows. */
char *field_write(char *out, const Field *field, const Moment *moment);

/* Writes `value` with a point before its last `decimals` digits, and returns the end of the text,
 * which has no NUL. */
char *field_write_number(char *out, int64_t value, int decimals);

/* Writes a length in the simulation's units as pixels, to three decimals. Returns `text`. */
const char *field_format_px(char text[FIELD_TEXT_SIZE], int64_t units);

/* The kind of a platform or box, or NULL if it has passed under the view. */
const char *field_subject_kind(const Moment *moment, uint32_t subject);
