#include "os/interrupt.h"

#include "os/glib_error.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

int interrupt_open_descriptor(Error **error) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then a full disk, which is survived */
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) { /* no nohup */
        sigaddset(&stops, SIGHUP);
    }
    sigprocmask(SIG_BLOCK, &stops, NULL);
    int signals = signalfd(-1, &stops, SFD_CLOEXEC);
    if (signals < 0) {
        error_put(error, ERROR_IO, "cannot catch signals: %s", g_strerror(errno));
    }
    return signals;
}

bool interrupt_input_has_ended(int descriptor) {
    char ignored[256];
    return read(descriptor, ignored, sizeof ignored) <= 0;
}

/* SIGCHLD is held too, so that one call can wait for either kind. */
static sigset_t held_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGCHLD);
    return signals;
}

void interrupt_on_closed_pipe(void) {
    signal(SIGPIPE, SIG_DFL);
}

void interrupt_hold(void) {
    sigset_t signals = held_signals();
    signal(SIGCHLD, SIG_DFL); /* if a parent ignored it, children would leave no status */
    sigprocmask(SIG_BLOCK, &signals, NULL);
}

bool interrupt_is_pending(void) {
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM);
}

void interrupt_release(void) {
    sigset_t signals = held_signals();
    sigprocmask(SIG_UNBLOCK, &signals, NULL);
}

static void let_child_be_interrupted(G_GNUC_UNUSED void *unused) {
    interrupt_release();
}

bool interrupt_run_command(char **argv, int *status, Error **error) {
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                        G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    GPid child = 0;
    GError *cause = NULL;
    if (!g_spawn_async(NULL, argv, NULL, flags, let_child_be_interrupted, NULL, &child, &cause)) {
        return error_from_glib(error, &cause);
    }
    sigset_t signals = held_signals();
    while (waitpid(child, status, WNOHANG) == 0) {
        int taken = sigwaitinfo(&signals, NULL);
        if (taken == SIGINT || taken == SIGTERM) {
            kill(child, SIGKILL);
            waitpid(child, status, 0);
            raise(taken); /* it is pending again */
            break;
        }
    }
    return !interrupt_is_pending(); /* Ctrl-C reaches the child too, which is no failure of its */
}
