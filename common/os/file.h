/* Whole files in and out, their folders, and locks. Every call waits for the disk. Any thread. */
#pragma once

#include "base/blob.h"
#include "base/error.h"

#include <glib.h>

enum {
    FILE_MODE_PRIVATE = 0600,
    FILE_MODE_SHARED = 0666
};

/* Reads a file or a pipe; "-" is standard input. Past `limit` bytes, gives ERROR_TOO_LARGE. */
Blob *file_read(const char *path, size_t limit, Error **error);

/* Replaces a file durably: a crash leaves the old content or the new, never a mixture. A link
 * stays, and leads to the new file. A pipe or a device stays, and is written to. */
bool file_write(const char *path, const void *data, size_t size, int mode, Error **error);
/* The same without waiting for a flush, for a file that is worthless after a power cut. */
bool file_write_unsynced(const char *path, const void *data, size_t size, int mode, Error **error);
/* Gives a finished file another name, durably. */
bool file_rename(const char *from, const char *to, Error **error);

/* A path's last part, less its ending: "a" for "maps/a.tmj". Free with free(). */
char *file_stem(const char *path);
/* `ending` is such as ".txt", and matches in any letter case. */
bool file_has_ending(const char *path, const char *ending);

/* A number that changes when the file is written or replaced; 0 if it is not there. */
uint64_t file_change_stamp(const char *path);

/* Makes a folder that only its owner can open, unless it is there, and checks that it can be
 * written to. */
bool folder_make(const char *path, Error **error);

/* For reading its names with g_dir_read_name(). */
GDir *file_open_folder(const char *path, Error **error);

/* Removes a folder with all that is in it. It follows no links. */
bool file_remove_tree(const char *path);

/* A lock between processes, held on a file or a folder. It goes when its holder does, even by a
 * kill. One thread at a time uses each. */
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
