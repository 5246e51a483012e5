/* The desktop's storage: the profile folder, and the thread that reads and writes it.
 *
 *   replays/    .ghost files
 *   own/        a file for each blob
 *   journal/    the same, locked while it is appended to
 *   seeds.ini   all seed names
 *   reserve     room that is set aside, and given up when a run meets a full disk */
#pragma once

#include "desktop/platform/event_queue.h"

/* Fills in `storage`. Borrows the folder's name and the queue. */
bool desktop_storage_open(PlatformStorage *storage, const char *folder, EventQueue *events,
                          Error **error);
/* Takes its context. Waits for the disk. */
void desktop_storage_close(void *context);
