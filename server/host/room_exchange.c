#include "host/room_exchange.h"

#include "host/invitation.h"

enum {
    PERIOD_US = 500000,
    PERIODS_PER_PLAY_REPORT = 4, /* fewer, as each is a write while anyone climbs */
    /* Longer than a server that was restarted takes to see its former self fall silent. */
    CLASHES_TO_WARN_AT = 20
};

struct RoomExchange {
    Host *host;
    StoreReader *reader;
    RoomListing own;
    unsigned count;
    unsigned clashes; /* exchanges in a row in which another server had this one's address */
    GAsyncQueue *stop;
    GThread *thread;
};

static void check_address(RoomExchange *exchange, const GArray *others) {
    const char *address = exchange->own.route.address;
    bool clashes = false;
    for (guint i = 0; i < others->len; i++) {
        const RoomListing *other = &g_array_index(others, RoomListing, i);
        clashes |= !other->is_silent && g_str_equal(other->route.address, address);
    }
    exchange->clashes = clashes ? exchange->clashes + 1 : 0;
    if (exchange->clashes == CLASHES_TO_WARN_AT) {
        g_warning("another server also sends desktops to %s for its rooms; set server.own_address "
                  "on each to an address that leads to it alone",
                  address);
    }
}

static void exchange_once(RoomExchange *exchange) {
    Host *host = exchange->host;
    fair_lock_take(&host->turn);
    core_list_rooms(host->core, &exchange->own);
    if (exchange->count++ % PERIODS_PER_PLAY_REPORT == 0) {
        core_report_play(host->core, &exchange->own);
    }
    AUTO_FREE char *address = invitation_own_address(host);
    bool is_guess = !*host->settings->own_address;
    fair_lock_release(&host->turn);

    MESSAGE_SET_TEXT(exchange->own.route.address, address);
    g_autoptr(GArray) others =
        store_exchange_rooms(host->store, exchange->reader, &exchange->own, NULL);
    if (!others) {
        return;
    }
    check_address(exchange, others);
    /* For a game that is here already, the address that it came by is better than a guess. */
    ServerRoute way_back = exchange->own.route;
    MESSAGE_SET_TEXT(way_back.address, is_guess ? "" : address);
    fair_lock_take(&host->turn);
    core_set_room_directory(host->core, &way_back, others);
    fair_lock_release(&host->turn);
}

static void *keep_exchanging(void *data) {
    RoomExchange *exchange = data;
    while (!g_async_queue_timeout_pop(exchange->stop, PERIOD_US)) {
        exchange_once(exchange);
    }
    return NULL;
}

RoomExchange *room_exchange_start(Host *host, Error **error) {
    StoreReader *reader = store_reader_new(host->store, error);
    if (!reader) {
        return NULL;
    }
    RoomExchange *exchange = g_new(RoomExchange, 1);
    *exchange = (RoomExchange){host, reader, .stop = g_async_queue_new()};
    exchange_once(exchange);
    exchange->thread = g_thread_new("room-exchange", keep_exchanging, exchange);
    return exchange;
}

void room_exchange_stop(RoomExchange *exchange) {
    g_async_queue_push(exchange->stop, exchange);
    g_thread_join(exchange->thread);
    g_async_queue_unref(exchange->stop);
    store_reader_free(exchange->reader);
    g_free(exchange);
}
