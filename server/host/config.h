/* Reads settings from an INI file and from --set. An error names the line or the argument. */
#pragma once

#include "host/settings.h"

enum {
    CONFIG_MAX_SIZE = 256 * 1024
};

bool config_read_file(ServerSettings *settings, const char *path, Error **error);
/* The same, for content that has been read from `path`. */
bool config_read_text(ServerSettings *settings, const char *data, size_t size, const char *path,
                      Error **error);

/* `assignment` is "section.name=value". */
bool config_assign(ServerSettings *settings, const char *assignment, Error **error);
