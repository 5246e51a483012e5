#include "os/wakeup.h"

#include <errno.h>
#include <glib.h>
#include <sys/eventfd.h>
#include <unistd.h>

int wakeup_new(Error **error) {
    int wakeup = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (wakeup < 0) {
        error_put(error, ERROR_IO, "cannot make an event descriptor: %s", g_strerror(errno));
    }
    return wakeup;
}

void wakeup_signal(int wakeup) {
    eventfd_write(wakeup, 1);
}

void wakeup_clear(int wakeup) {
    eventfd_t signals;
    eventfd_read(wakeup, &signals);
}

void wakeup_free(int wakeup) {
    if (wakeup >= 0) {
        close(wakeup);
    }
}
