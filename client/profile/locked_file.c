#include "profile/locked_file.h"

#include "os/file.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

struct LockedFile {
    int descriptor;
};

LockedFile *locked_file_create(const char *path) {
    /* It gets its name only once it is locked, so nobody ever finds it unheld. */
    AUTO_FREE char *draft = g_strconcat(path, ".new", NULL);
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, FILE_MODE_SHARED);
    if (descriptor < 0) {
        return NULL;
    }
    if (flock(descriptor, LOCK_EX) != 0 || g_rename(draft, path) != 0) {
        g_remove(draft);
        close(descriptor);
        return NULL;
    }
    return memory_copy(&(LockedFile){descriptor}, sizeof(LockedFile));
}

bool locked_file_append(LockedFile *file, const void *data, size_t size) {
    return write(file->descriptor, data, size) == (ssize_t)size && fdatasync(file->descriptor) == 0;
}

void locked_file_close(LockedFile *file) {
    close(file->descriptor);
    free(file);
}

bool locked_file_is_held(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    bool held = flock(descriptor, LOCK_SH | LOCK_NB) != 0;
    close(descriptor);
    return held;
}
