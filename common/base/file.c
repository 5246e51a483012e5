#include "base/file.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static GBytes *fail_to_read(const char *path, GError **error) {
    g_set_error(error, GHOSTCLIMB_ERROR, ERROR_IO, "cannot read %s: %s", path, g_strerror(errno));
    return NULL;
}

GBytes *file_read_stream(FILE *stream, const char *path, size_t limit, GError **error) {
    g_autoptr(GByteArray) content = g_byte_array_new();
    uint8_t block[16384];
    for (size_t got = sizeof block; got == sizeof block;) {
        got = fread(block, 1, sizeof block, stream);
        if (content->len + got > limit) {
            g_set_error(error, GHOSTCLIMB_ERROR, ERROR_TOO_LARGE,
                        "%s is larger than the limit of %zu bytes", path, limit);
            return NULL;
        }
        g_byte_array_append(content, block, (guint)got);
    }
    if (ferror(stream)) {
        return fail_to_read(path, error);
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&content));
}

GBytes *file_read(const char *path, size_t limit, GError **error) {
    if (strcmp(path, "-") == 0) {
        return file_read_stream(stdin, "standard input", limit, error);
    }
    FILE *stream = g_fopen(path, "rb");
    if (!stream) {
        return fail_to_read(path, error);
    }
    GBytes *content = file_read_stream(stream, path, limit, error);
    fclose(stream);
    return content;
}

bool file_write(const char *path, const void *data, size_t size, int mode, GError **error) {
    GFileSetContentsFlags flags = G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE;
    return g_file_set_contents_full(path, data, (gssize)size, flags, mode, error);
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
