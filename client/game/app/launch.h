/* What the command line asks for, read and checked before anything is started. */
#pragma once

#include "game/app/app.h"
#include "replay/run.h"

#include <glib.h>

typedef struct {
    Run *run;          /* to watch, or NULL */
    Course *course;    /* to play, or NULL if there is none or only a server can tell */
    GPtrArray *guests; /* Run; never NULL */
    TextList notes;    /* about a map */
} Launch;

/* Clear the launch afterwards, even if this fails. */
bool launch_read(Launch *launch, const AppOptions *options, Error **error);
void launch_clear(Launch *launch);
DEFINE_AUTO_CLEAR(Launch, launch_clear)

/* A run in either form. One with no player is labelled with its file's name. Any thread. */
Run *launch_load_run(const char *path, Error **error);
