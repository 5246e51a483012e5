/* The runs that a list of files and folders stands for. */
#pragma once

#include "base/error.h"

#include <glib.h>

/* A file stays as it is. A folder gives each .ghost and .txt file in it and below it, in the order
 * of their names' bytes, leaving out hidden names and links to folders. A folder with no runs is an
 * error, so that a mistyped one does not pass as a success. Returns an array of strings. */
GPtrArray *run_paths_expand(char **operands, Error **error);
