/* --screenshot: one tick of a run as a PNG file, with no display. */
#pragma once

#include "desktop/startup/startup.h"

/* Draws command->run, with command->ghosts beside it. The other three are as typed, or NULL. */
bool screenshot_take(const CommandLine *command, const char *path, const char *tick_text,
                     const char *size_text, Error **error);
