/* The game loop: it waits for a player, the store or a signal, and gives the core a turn. */
#include "host/host.h"

#include "base/macros.h"
#include "os/interrupt.h"

#include <stdio.h>

enum {
    /* A turn has a fixed cost, as ENet looks at every peer, so with a crowd it pays to let messages
     * gather: for a microsecond every two players, within these bounds. */
    CROWD = 256,
    SHORTEST_TURN_US = 2000,
    LONGEST_TURN_US = 6000
};

enum {
    WAIT_UDP,
    WAIT_SOCKETS,
    WAIT_STORE,
    WAIT_SIGNALS,
    WAIT_PARENT,
    WAIT_COUNT
};

/* Returns how long to wait for the next, or -1 if a drain is over. */
static int take_turn(Host *host, bool store_has_news) {
    int64_t began_us = g_get_monotonic_time();
    fair_lock_take(&host->turn);
    Clock now = host_clock();
    core_set_time(host->core, now);
    transports_receive(&host->transports, now.steady_ms);
    if (store_has_news) {
        store_dispatch(host->store);
    }
    int wait_ms = core_step(host->core);
    transports_flush(&host->transports);

    transports_report(&host->transports, host->monitor);
    int64_t peers = (int64_t)transports_count_peers(&host->transports);
    int next_ms =
        core_is_drained(host->core) ? -1 : MIN(wait_ms, transports_wait_ms(&host->transports));
    fair_lock_release(&host->turn);

    int64_t rest_us =
        began_us + CLAMP(peers / 2, SHORTEST_TURN_US, LONGEST_TURN_US) - g_get_monotonic_time();
    if (peers > CROWD && wait_ms > 0 && rest_us > 0) {
        g_usleep((gulong)rest_us);
    }
    return next_ms;
}

void host_run(Host *host, int signals) {
    GPollFD waits[WAIT_COUNT] = {
        [WAIT_UDP] = {.fd = net_server_socket(host->transports.udp), .events = G_IO_IN},
        [WAIT_SOCKETS] = {.fd = ws_server_poller(host->transports.sockets), .events = G_IO_IN},
        [WAIT_STORE] = {.fd = store_fd(host->store), .events = G_IO_IN},
        [WAIT_SIGNALS] = {.fd = signals, .events = G_IO_IN},
        [WAIT_PARENT] = {.fd = host->options->solo ? fileno(stdin) : -1, .events = G_IO_IN},
    };
    int wait_ms = 0;
    do {
        g_poll(waits, WAIT_COUNT, wait_ms); /* a failure only makes the turn come early */
        wait_ms = take_turn(host, waits[WAIT_STORE].revents != 0);
    } while (wait_ms >= 0 && waits[WAIT_SIGNALS].revents == 0 &&
             (waits[WAIT_PARENT].revents == 0 || !interrupt_input_has_ended(fileno(stdin))));
    g_message("shutting down");
}
