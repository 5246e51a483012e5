#include "interrupt.h"

#include <signal.h>
#include <sys/wait.h>

/* SIGCHLD is held too, so that one call can wait for either kind. */
static sigset_t held_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGCHLD);
    return signals;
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

void interrupt_setup_child(G_GNUC_UNUSED void *unused) {
    interrupt_release();
}

bool interrupt_wait_for(GPid child, int *status) {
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
