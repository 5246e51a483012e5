/* Files that take long to make and never change, so the latest few megabytes are kept. Any thread.
 * The calls that return a Blob return a reference. */
#pragma once

#include "replay/run.h"

typedef struct GeneratedFiles GeneratedFiles;

GeneratedFiles *generated_files_new(void);
void generated_files_free(GeneratedFiles *files);

/* See preview.h. */
Blob *generated_files_preview(GeneratedFiles *files, Run *run);
/* The content of a bot's climb. */
Blob *generated_files_bot_run(GeneratedFiles *files);
