/* A lock between processes, held on a file. It goes when its holder does, even by a kill. */
#pragma once

#include "base/error.h"

typedef struct FileLock FileLock;

/* Makes the file if need be. Without `wait`, gives NULL and no error if another holds it. */
FileLock *file_lock_take(const char *path, bool wait, Error **error);

void file_lock_release(FileLock *lock);
DEFINE_AUTO(FileLock, file_lock_release)
