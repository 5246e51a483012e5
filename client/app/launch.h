/* What the command line asks for, read and checked before anything is started. */
#pragma once

#include "app/app.h"
#include "replay/run.h"

typedef struct {
    Run *run;          /* to watch, or NULL */
    Course *course;    /* to play, or NULL if there is none or only a server can tell */
    GPtrArray *guests; /* Run; never NULL */
    GPtrArray *notes;  /* strings, about a map */
} Launch;

/* Clear the launch afterwards, even if this fails. */
bool launch_read(Launch *launch, const AppOptions *options, GError **error);
void launch_clear(Launch *launch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Launch, launch_clear)

/* A run in either form. One with no player is labelled with its file's name. Any thread. */
Run *launch_load_run(const char *path, GError **error);
