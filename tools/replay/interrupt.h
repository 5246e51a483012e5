/* Puts off Ctrl-C and SIGTERM, so that a long job can stop at a point of its own choosing. POSIX,
 * and for a program with one thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

void interrupt_hold(void);
bool interrupt_is_pending(void);

/* One that came in the meantime now ends the program. */
void interrupt_release(void);

/* For g_spawn: lets a child be interrupted as usual. */
void interrupt_setup_child(void *unused);
/* Gives a child's wait status. If an interrupt comes first, it kills the child and returns false.
 */
bool interrupt_wait_for(GPid child, int *status);
