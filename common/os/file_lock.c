#include "os/file_lock.h"

#include "os/draft.h"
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
    int access = g_file_test(path, G_FILE_TEST_IS_DIR) ? O_RDONLY : O_RDWR | O_CREAT;
    lock->descriptor = open(path, access | O_CLOEXEC, FILE_MODE_PRIVATE);
    if (lock->descriptor >= 0 &&
        TEMP_FAILURE_RETRY(flock(lock->descriptor, wait ? LOCK_EX : LOCK_EX | LOCK_NB)) == 0) {
        return TAKE(lock);
    }
    error_put(error, errno == EWOULDBLOCK ? ERROR_REFUSED : ERROR_IO, "cannot lock %s: %s", path,
              g_strerror(errno));
    return NULL;
}

FileLock *file_lock_create(const char *path, Error **error) {
    FileDraft draft = draft_open(path, FILE_MODE_SHARED);
    FileLock *lock = NULL;
    if (draft.descriptor >= 0 && flock(draft.descriptor, LOCK_EX) == 0 &&
        draft_publish(&draft, path) && path_sync(draft.folder)) {
        lock = g_memdup2(&(FileLock){draft.descriptor}, sizeof *lock);
        draft.descriptor = -1;
    } else {
        error_put(error, ERROR_IO, "cannot write %s: %s", path, g_strerror(errno));
    }
    draft_close(&draft);
    return lock;
}

bool file_lock_append(FileLock *lock, const void *data, size_t size) {
    int file = lock->descriptor;
    off_t end = lseek(file, 0, SEEK_END);
    if (descriptor_write_all(file, data, size) && fdatasync(file) == 0) {
        return true;
    }
    TEMP_FAILURE_RETRY(ftruncate(file, end));
    return false;
}

bool file_lock_is_held(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    bool held = flock(descriptor, LOCK_SH | LOCK_NB) != 0;
    close(descriptor);
    return held;
}

void file_lock_release(FileLock *lock) {
    if (lock->descriptor >= 0) {
        close(lock->descriptor);
    }
    g_free(lock);
}
