/* Settings as the text of settings.ini, which people also edit by hand. docs/playing.md lists the
 * keys. Any thread. */
#pragma once

#include "game/profile/settings.h"

/* Takes what it can from a file's bytes. Each line that it cannot use adds to `problems`, and
 * leaves that setting as it was. */
void settings_file_parse(Settings *settings, const char *text, size_t size, TextList *problems);
char *settings_file_format(const Settings *settings);

/* A file that cannot all be used is copied to PATH.bak, as the next save would drop that part. */
void settings_file_load(const char *path, Settings *settings, TextList *problems);
/* Writes only what differs from `before`, so the changes of another window or an editor last. */
bool settings_file_save(const char *path, const Settings *before, const Settings *after,
                        Error **error);
