/* A child process that is told to end by closing its standard input. These calls wait. One thread
 * at a time. */
#pragma once

#include "base/error.h"

typedef struct Child Child;

/* The path of a program in the same folder as this one. Free with free(). */
char *child_program_beside_us(const char *name);

/* Its standard error replaces the file at `log_path`, or with NULL goes where ours does. */
Child *child_start(const char *const *argv, const char *log_path, Error **error);
int child_pid(const Child *child);
/* A line of its output, for free(), or NULL if it ends or stays silent first. */
char *child_read_line(Child *child, int patience_ms);
void child_signal(const Child *child, int signal);
/* Kills it if it takes more than a few seconds. True if it exited with status 0. */
bool child_end(Child *child);
