/* Puts off Ctrl-C and SIGTERM, so that a program can stop at a point of its own choosing. */
#pragma once

#include "base/error.h"

/* For a server: turns SIGTERM, SIGINT and SIGHUP into a descriptor that becomes readable, and makes
 * a closed pipe or a file size limit an ordinary error. Call it before any thread starts. Returns
 * -1 on failure. */
int interrupt_open_descriptor(Error **error);

/* Discards what a descriptor that is readable holds. True if it has ended. */
bool interrupt_input_has_ended(int descriptor);

/* For a filter: a closed pipe ends it quietly, even under a parent that ignores the signal. */
void interrupt_on_closed_pipe(void);

/* The rest is for a long job in a program with one thread. */
void interrupt_hold(void);
bool interrupt_is_pending(void);
/* One that came in the meantime now ends the program. */
void interrupt_release(void);

/* Runs a command with its output discarded, and gives its wait status. If an interrupt comes first,
 * it kills the command and returns false with no error. */
bool interrupt_run_command(char **argv, int *status, Error **error);
