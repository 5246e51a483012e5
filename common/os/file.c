#include "os/file.h"

#include "os/glib_error.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    FILE *stream = g_fopen(path, "rb");
    if (!stream) {
        return fail_to_read(path, error);
    }
    Blob *content = read_stream(stream, path, limit, error);
    fclose(stream);
    return content;
}

static bool write_into(const char *path, const void *data, size_t size, Error **error) {
    int descriptor = g_open(path, O_WRONLY | O_CLOEXEC, 0);
    FILE *stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    bool written = stream && fwrite(data, 1, size, stream) == size;
    bool closed = stream && fclose(stream) == 0;
    return (written && closed) ||
           error_set(error, ERROR_IO, "cannot write %s: %s", path, g_strerror(errno));
}

bool file_write(const char *path, const void *data, size_t size, int mode, Error **error) {
    /* Renaming a new file over a link, a pipe or a device would destroy it. */
    AUTO_FREE char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    GStatBuf status;
    if (g_lstat(target, &status) == 0 && !S_ISREG(status.st_mode)) {
        return write_into(path, data, size, error);
    }
    GFileSetContentsFlags flags = G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE;
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents_full(target, data, (gssize)size, flags, mode, &cause) ||
           error_set(error, ERROR_IO, "cannot write %s: %s", path, cause->message);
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
