/* What a request asks for, unescaped. All its text is UTF-8. */
#pragma once

#include "base/error.h"

#include <glib.h>
#include <stdint.h>

enum {
    TARGET_MAX_SIZE = 4096
};

typedef struct {
    char *path;        /* starts with a slash */
    unsigned slashes;  /* in the path as it was sent, which is what a browser goes by */
    GHashTable *query; /* of a name that is given twice, the last value */
} Target;

/* Fails with ERROR_MALFORMED or ERROR_TOO_LARGE. Clear the target either way. */
bool target_parse(Target *target, const char *text, Error **error);
void target_clear(Target *target);
DEFINE_AUTO_CLEAR(Target, target_clear)

/* "" if it was not given. */
const char *target_text(const Target *target, const char *name);
/* Leaves `number` as it is if it was not given. Fails with ERROR_MALFORMED. */
bool target_number(const Target *target, const char *name, uint32_t min, uint32_t max,
                   uint32_t *number, Error **error);
