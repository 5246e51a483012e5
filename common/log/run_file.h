/* Runs on disk, in either form: a .ghost file or an input log. Any thread. */
#pragma once

#include "replay/run.h"

/* Tells the form from the content, not from the name. "-" is standard input. It does not verify the
 * run. An error's message names the file. */
Run *run_file_load(const char *path, GError **error);

/* Writes atomically, in the form that the ending names: .ghost or .txt. With "-", an input log goes
 * to standard output. */
bool run_file_save(const Run *run, const char *path, GError **error);

/* The check of the ending that run_file_save() makes, for those with long work to do first. */
bool run_file_check_ending(const char *path, GError **error);
