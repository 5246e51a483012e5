#include "os/file.h"

#include "os/draft.h"
#include "os/glib_error.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Blob *fail_to_read(const char *path, Error **error) {
    error_put(error, ERROR_IO, "cannot read %s: %s", path, g_strerror(errno));
    return NULL;
}

static Blob *read_stream(FILE *stream, const char *path, size_t limit, Error **error) {
    g_autoptr(GByteArray) content = g_byte_array_new();
    uint8_t block[16384];
    for (size_t got = sizeof block; got == sizeof block;) {
        got = fread(block, 1, sizeof block, stream);
        if (content->len + got > limit) {
            error_put(error, ERROR_TOO_LARGE, "%s is larger than the limit of %zu bytes", path,
                      limit);
            return NULL;
        }
        g_byte_array_append(content, block, (guint)got);
    }
    if (ferror(stream)) {
        return fail_to_read(path, error);
    }
    size_t size = content->len;
    return blob_take(g_byte_array_steal(content, NULL), size);
}

Blob *file_read(const char *path, size_t limit, Error **error) {
    if (strcmp(path, "-") == 0) {
        return read_stream(stdin, "standard input", limit, error);
    }
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        return fail_to_read(path, error);
    }
    Blob *content = read_stream(stream, path, limit, error);
    fclose(stream);
    return content;
}

static bool fail_to_write(const char *path, Error **error) {
    return error_set(error, ERROR_IO, "cannot write %s: %s", path, g_strerror(errno));
}

static bool write_into(const char *path, const void *data, size_t size, Error **error) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return fail_to_write(path, error);
    }
    bool written = descriptor_write_all(descriptor, data, size) || fail_to_write(path, error);
    close(descriptor);
    return written;
}

static bool replace(const char *path, const void *data, size_t size, int mode, bool durable,
                    Error **error) {
    /* Renaming a new file over a link, a pipe or a device would destroy it. */
    AUTO_FREE char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    struct stat status;
    if (lstat(target, &status) == 0 && !S_ISREG(status.st_mode)) {
        return write_into(path, data, size, error);
    }
    FileDraft draft = draft_open(target, mode);
    int file = draft.descriptor;
    /* The file is flushed again once it has a name, as its count of links has changed. */
    bool written = file >= 0 && descriptor_write_all(file, data, size) &&
                   (!durable || fdatasync(file) == 0) && draft_publish(&draft, target) &&
                   (!durable || (fsync(file) == 0 && path_sync(draft.folder)));
    draft_close(&draft);
    return written || fail_to_write(path, error);
}

bool file_write(const char *path, const void *data, size_t size, int mode, Error **error) {
    return replace(path, data, size, mode, true, error);
}

bool file_write_unsynced(const char *path, const void *data, size_t size, int mode, Error **error) {
    return replace(path, data, size, mode, false, error);
}

bool file_rename(const char *from, const char *to, Error **error) {
    AUTO_FREE char *folder = g_path_get_dirname(to);
    return (path_sync(from) && rename(from, to) == 0 && path_sync(folder)) ||
           fail_to_write(to, error);
}

bool folder_make(const char *path, Error **error) {
    return (g_mkdir_with_parents(path, 0700) == 0 && access(path, R_OK | W_OK | X_OK) == 0) ||
           error_set(error, ERROR_IO, "cannot write to the folder %s: %s", path, g_strerror(errno));
}

GDir *file_open_folder(const char *path, Error **error) {
    GError *cause = NULL;
    GDir *folder = g_dir_open(path, 0, &cause);
    error_from_glib(error, &cause);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

bool file_remove_tree(const char *path) {
    enum {
        OPEN_FOLDERS = 16
    };
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0;
}
