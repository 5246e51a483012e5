/* A file that is written first and named afterwards, so that nobody sees half of it. Private to
 * this folder. On failure, errno says why.
 *
 * Where the file system allows, a draft has no name at all, and a kill leaves nothing behind.
 * Elsewhere, and for an instant when it replaces a file, it has a hidden name. What a kill leaves
 * under such a name is removed the next time that one is needed in that folder, an hour on. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int descriptor; /* -1 if it could not be opened */
    char *folder;
    char *hidden_path; /* or NULL */
} FileDraft;

/* In the folder of `path`. Close it even if it failed. */
FileDraft draft_open(const char *path, int mode);
/* Replaces whatever is at `path`. */
bool draft_publish(FileDraft *draft, const char *path);
/* Discards it unless it was published. Keeps errno. */
void draft_close(FileDraft *draft);

bool descriptor_write_all(int descriptor, const void *data, size_t size);
/* Waits until a file's content, or a folder's list of names, is on the disk. */
bool path_sync(const char *path);
