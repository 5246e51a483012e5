/* Files that take long to make and never change, so the latest few megabytes are kept. Any thread.
 * The calls that return a Blob return a reference. */
#pragma once

#include "replay/run.h"

typedef struct MadeFiles MadeFiles;

MadeFiles *made_files_new(void);
void made_files_free(MadeFiles *files);

/* See preview.h. */
Blob *made_files_preview(MadeFiles *files, Run *run);
/* The content of a bot's climb. */
Blob *made_files_bot_run(MadeFiles *files);
