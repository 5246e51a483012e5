#include "store/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    /* An admin command, or a server on its way out, holds the lock only for a moment. */
    LOCK_TRIES = 20,
    LOCK_PAUSE_US = 25000
};

static int fail(Error **error, const char *what, const char *path) {
    error_put(error, ERROR_IO, "cannot %s %s: %s", what, path, g_strerror(errno));
    return -1;
}

int system_lock_folder(const char *folder, Error **error) {
    if (g_mkdir_with_parents(folder, 0700) != 0 || access(folder, R_OK | W_OK | X_OK) != 0) {
        return fail(error, "write to the data folder", folder);
    }
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0) {
        return fail(error, "open the data folder", folder);
    }
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
        if (flock(lock, LOCK_EX | LOCK_NB) == 0) {
            return lock;
        }
        g_usleep(LOCK_PAUSE_US);
    }
    if (errno == EWOULDBLOCK) {
        error_put(error, ERROR_IO,
                  "another server is using the data folder %s; stop it, or choose another folder",
                  folder);
    } else {
        fail(error, "lock the data folder", folder);
    }
    close(lock);
    return -1;
}

bool system_is_locked(const char *folder) {
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool locked = lock >= 0 && flock(lock, LOCK_SH | LOCK_NB) != 0;
    system_close(lock);
    return locked;
}

int system_new_bell(Error **error) {
    int bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return bell >= 0 ? bell : fail(error, "make", "an event descriptor");
}

void system_ring(int bell) {
    eventfd_write(bell, 1);
}

void system_hush(int bell) {
    eventfd_t rings;
    eventfd_read(bell, &rings);
}

void system_close(int descriptor) {
    if (descriptor >= 0) {
        close(descriptor);
    }
}

static bool flush(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool flushed = descriptor >= 0 && fsync(descriptor) == 0;
    system_close(descriptor);
    return flushed;
}

bool system_publish(const char *temporary, const char *path, Error **error) {
    AUTO_FREE char *folder = g_path_get_dirname(path);
    if (!flush(temporary) || rename(temporary, path) != 0 || !flush(folder)) {
        fail(error, "write", path);
        return false;
    }
    return true;
}
