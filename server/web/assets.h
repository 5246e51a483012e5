/* The style sheets, scripts, art and viewer that are compiled into the server. */
#pragma once

#include "web/http_message.h"

enum {
    ASSETS_VERSION_SIZE = 9
};

/* Changes with any file. It is a part of their paths, so that browsers may keep them for good. */
void assets_version(char version[ASSETS_VERSION_SIZE]);

/* False in a build without clang. */
bool assets_have_viewer(void);

/* False if there is no such file. */
bool assets_answer(const char *name, Caching caching, HttpResponse *response);
