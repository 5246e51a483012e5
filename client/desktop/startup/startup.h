/* Turns the command line into the app's options: it checks them, and reads the files that they
 * name. This waits for the disk. */
#pragma once

#include "game/app/app.h"

/* As typed. Each pointer may be NULL. */
typedef struct {
    const char *run; /* opens the viewer */
    const char *course;
    const char *server;
    const char *profile;
    const char *name;
    char **ghosts; /* ends with NULL */
    bool host;
    const char *invite;
} CommandLine;

/* The options borrow the command line's text. Clear them afterwards, even if this fails. */
bool startup_read(AppOptions *options, const CommandLine *command, Error **error);
void startup_clear(AppOptions *options);
DEFINE_AUTO_CLEAR(AppOptions, startup_clear)
