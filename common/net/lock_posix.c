#include "net/lock.h"

#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/file.h>
#include <unistd.h>

struct FileLock {
    int descriptor;
};

FileLock *file_lock_take(const char *path, bool wait, Error **error) {
    AUTO(FileLock) lock = g_new(FileLock, 1);
    lock->descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, FILE_MODE_PRIVATE);
    if (lock->descriptor >= 0 &&
        TEMP_FAILURE_RETRY(flock(lock->descriptor, wait ? LOCK_EX : LOCK_EX | LOCK_NB)) == 0) {
        return TAKE(lock);
    }
    if (errno != EWOULDBLOCK) {
        error_put(error, ERROR_IO, "cannot lock %s: %s", path, g_strerror(errno));
    }
    return NULL;
}

void file_lock_release(FileLock *lock) {
    if (lock->descriptor >= 0) {
        close(lock->descriptor);
    }
    g_free(lock);
}
