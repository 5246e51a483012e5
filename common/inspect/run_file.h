/* Runs on disk, in either form: a .ghost file or an input log. Any thread. */
#pragma once

#include "inspect/expectations.h"

/* Tells the form from the content, not from the name. "-" is standard input. It does not verify the
 * run. An error's message names the file. A log with a state or a tower of its own is refused. */
Run *run_file_load(const char *path, Error **error);

/* What messages call a path. */
const char *run_file_name(const char *path);

typedef enum {
    FORM_UNKNOWN,
    FORM_GHOST,
    FORM_LOG
} RunForm;

/* The form that a path's ending names, in any letter case. */
RunForm run_file_form(const char *path);

/* Writes atomically, in the form that the ending names: .ghost or .txt. With "-", an input log goes
 * to standard output. */
bool run_file_save(const Run *run, const char *path, Error **error);

/* The check of the ending that run_file_save() makes, for those with long work to do first. */
bool run_file_check_ending(const char *path, Error **error);
