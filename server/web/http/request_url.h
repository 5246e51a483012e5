/* What a request asks for, unescaped. All its text is UTF-8. */
#pragma once

#include "base/error.h"

#include <glib.h>
#include <stdint.h>

enum {
    REQUEST_URL_MAX_SIZE = 4096
};

typedef struct {
    char *path;        /* starts with a slash */
    unsigned slashes;  /* in the path as it was sent, which is what a browser goes by */
    GHashTable *query; /* of a name that is given twice, the last value */
} RequestUrl;

/* Fails with ERROR_MALFORMED or ERROR_TOO_LARGE. Clear the target either way. */
bool request_url_parse(RequestUrl *url, const char *text, Error **error);
void request_url_clear(RequestUrl *url);
DEFINE_AUTO_CLEAR(RequestUrl, request_url_clear)

/* "" if it was not given. */
const char *request_url_text(const RequestUrl *url, const char *name);
/* Leaves `number` as it is if it was not given. Fails with ERROR_MALFORMED. */
bool request_url_number(const RequestUrl *url, const char *name, uint32_t min, uint32_t max,
                        uint32_t *number, Error **error);
