/* A lock between processes, held on a file or a folder. It goes when its holder does, even by a
 * kill. Every call waits for the disk. Any thread, but one at a time for each lock. */
#pragma once

#include "base/error.h"

typedef struct FileLock FileLock;

/* Makes a file if nothing is at `path`. Without `wait`, fails with ERROR_REFUSED if another holds
 * the lock. */
FileLock *file_lock_take(const char *path, bool wait, Error **error);
/* Makes a new file that is locked before it has a name, so that nobody ever finds it unlocked. */
FileLock *file_lock_create(const char *path, Error **error);
/* Adds to a file from file_lock_create(). Durable if it returns true, and else undone. */
bool file_lock_append(FileLock *lock, const void *data, size_t size);

bool file_lock_is_held(const char *path);

void file_lock_release(FileLock *lock);
DEFINE_AUTO(FileLock, file_lock_release)
