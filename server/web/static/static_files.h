/* The style sheets, scripts, art and modules that the server carries for browsers. Any thread. */
#pragma once

#include "base/embedded.h"

#include <stdbool.h>
#include <stdint.h>

/* NULL if there is none. The build has gzipped those that shrink. */
const EmbeddedFile *static_files_find(const char *name);

/* False if the server was built without the browser's game. */
bool static_files_have_game(void);

/* Changes with any of them. */
uint32_t static_files_checksum(void);
