/* --screenshot: one tick of a run as a PNG file, with no display. */
#pragma once

#include "desktop/startup/startup.h"

/* As typed on the command line. */
typedef struct {
    char *path;
    char *tick; /* NULL for the start */
    char *size; /* "1920x1080"; NULL for the stage's own */
} Screenshot;

/* Draws command->run, with command->ghosts beside it. */
bool screenshot_take(const Screenshot *screenshot, const CommandLine *command, Error **error);
