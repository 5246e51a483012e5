#include "online/uplink_shared.h"

#include "net/client.h"
#include "net/profile_folder.h"
#include "online/back_off.h"
#include "online/lookup.h"
#include "online/solo.h"
#include "os/socket.h"

#include <assert.h>

enum {
    FIRST_RETRY_MS = 250,
    LONGEST_RETRY_MS = 15000,
    STEADY_MS = 10000, /* a connection that lasted this long was a success */
    LOOKUP_SLICE_MS = 20,
    MAX_EVENT_BYTES = 64 << 20, /* far above all that the game can have asked for */
    LOOPBACK_IP = 0x7f000001,
};

typedef struct {
    UplinkShared *shared;
    UplinkTarget target;
    unsigned target_number, connection;
    bool leaving; /* the target has changed, or the game is quitting */
    bool hurried, hung_up;
    Solo *solo;
    NetClient *client;
} UplinkThread;

static int64_t now_ms(void) {
    return g_get_monotonic_time() / 1000;
}

static void report(const UplinkThread *thread, UplinkEvent event) {
    const UplinkShared *shared = thread->shared;
    event.target = thread->target_number;
    event.connection = thread->connection;
    g_async_queue_push(shared->events, memory_copy(&event, sizeof event));
    if (shared->wake && g_async_queue_length(shared->events) <= 1) {
        shared->wake(shared->wake_context);
    }
}

static bool receive(void *context, const uint8_t *data, size_t size) {
    UplinkThread *thread = context;
    thread->shared->event_bytes += sizeof(UplinkEvent) + size;
    report(thread, (UplinkEvent){.kind = UPLINK_MESSAGE, .message = blob_copy(data, size)});
    return thread->shared->event_bytes <= MAX_EVENT_BYTES;
}

static void send_message(UplinkThread *thread, const Order *order) {
    size_t size = order->message->size;
    const uint8_t *data = order->message->data;
    if (thread->client && order->number == thread->connection) {
        Link link = net_client_link(thread->client);
        link.send(link.context, data, size);
        thread->shared->wire_bytes += size;
    }
    thread->shared->order_bytes -= size;
}

/* Returns false if the present attempt is no longer wanted. A new target stays in the queue until
 * then, so that nothing of the old one is reported under its number. */
static bool take_orders(UplinkThread *thread) {
    while (!thread->leaving) {
        AUTO(Order) order = g_async_queue_try_pop(thread->shared->orders);
        if (!order) {
            break;
        }
        if (order->kind == ORDER_SEND) {
            send_message(thread, order);
        } else if (order->kind == ORDER_HURRY) {
            thread->hurried = true;
        } else if (order->kind == ORDER_HANG_UP) {
            thread->hung_up |= order->number == thread->connection;
        } else {
            g_async_queue_push_front(thread->shared->orders, TAKE(order));
            thread->leaving = true;
        }
    }
    return !thread->leaving;
}

/* Until an order or a datagram comes, or the time is up. */
static void sleep_for(const UplinkThread *thread, int ms) {
    GMainContext *context = thread->shared->sleep;
    GPollFD watched[2] = {
        [1] = {.fd = thread->client ? net_client_socket(thread->client) : -1, .events = G_IO_IN}};
    int priority = 0;
    int unused_ms = 0;
    g_main_context_prepare(context, &priority);
    g_main_context_query(context, priority, &unused_ms, watched, 1);
    g_poll(watched, COUNT_OF(watched), ms);
    g_main_context_check(context, priority, watched, 1);
}

static bool find_solo(UplinkThread *thread, ServerName *name, NetAddress *address, Error **error) {
    const UplinkShared *shared = thread->shared;
    SoloConfig config = {.folder = shared->folder,
                         .program = shared->server_program,
                         .listen = thread->target.hosting ? shared->host_address : NULL};
    thread->solo = solo_open(&config, error);
    if (!thread->solo) {
        return false;
    }
    *name = *solo_server(thread->solo);
    bool found = server_name_resolve(name, address, error);
    address->ip = address->ip ? address->ip : LOOPBACK_IP;
    return found;
}

static bool find_remote(UplinkThread *thread, ServerName *name, NetAddress *address,
                        Error **error) {
    const char *folder = thread->shared->folder;
    *name = thread->target.name;
    if ((thread->target.pin_first &&
         !profile_folder_pin(folder, name, &name->fingerprint, error)) ||
        !profile_folder_find_pin(folder, name, error)) {
        return false;
    }
    if (name->has_fingerprint) {
        report(thread, (UplinkEvent){.kind = UPLINK_EXPECTS, .fingerprint = name->fingerprint});
    }
    AUTO(Lookup) lookup = lookup_start(name);
    while (!lookup_wait(lookup, LOOKUP_SLICE_MS)) {
        if (!take_orders(thread)) {
            return false;
        }
    }
    return lookup_result(lookup, address, error);
}

/* Where friends can reach a hosted server. */
static NetAddress shared_address(const UplinkThread *thread) {
    NetAddress address = {0};
    if (thread->target.hosting && server_name_resolve(solo_server(thread->solo), &address, NULL) &&
        address.ip == 0 && !socket_find_own_ip(&address.ip)) {
        address.ip = LOOPBACK_IP;
    }
    return address;
}

/* Serves the connection for as long as it is in this state, and wanted. */
static NetClientState serve_while(UplinkThread *thread, NetClientState state) {
    NetClient *client = thread->client;
    Link link = net_client_link(client);
    NetClientState now = state;
    while (now == state && take_orders(thread) && !thread->hung_up) {
        net_client_flush(client);
        thread->shared->wire_bytes = link.backlog(link.context);
        thread->shared->round_trip_ms = net_client_round_trip_ms(client);
        sleep_for(thread, net_client_wait_ms(client));
        now = net_client_receive(client, now_ms());
    }
    return now;
}

static void talk(UplinkThread *thread, const ServerName *name, Error **error) {
    NetClientState state = serve_while(thread, NET_CONNECTING);
    if (state == NET_WRONG_KEY && !thread->target.solo) {
        Fingerprint shown = net_client_fingerprint(thread->client);
        report(thread, (UplinkEvent){.kind = UPLINK_WRONG_KEY, .fingerprint = shown});
        return;
    }
    if (state == NET_OPEN) {
        UplinkEvent open = {.kind = UPLINK_OPEN,
                            .fingerprint = net_client_fingerprint(thread->client),
                            .shared = shared_address(thread)};
        if (!thread->target.solo &&
            !profile_folder_pin(thread->shared->folder, name, &open.fingerprint, error)) {
            return;
        }
        report(thread, open);
        state = serve_while(thread, NET_OPEN);
    }
    AUTO_FREE char *who =
        thread->target.solo ? text_copy("the game's own server") : server_name_format(name);
    error_put(error, ERROR_NETWORK, "%s %s", who,
              state == NET_CLOSED ? net_client_problem(thread->client)
                                  : "sent a malformed message");
}

/* One connection, from finding the server to its end. */
static void attempt(UplinkThread *thread, Error **error) {
    ServerName name;
    NetClientConfig config = {.context = thread, .received = receive};
    if (!profile_folder_identity(thread->shared->folder, &config.identity, error) ||
        !(thread->target.solo ? find_solo : find_remote)(thread, &name, &config.address, error)) {
        return;
    }
    config.expected = name.has_fingerprint ? &name.fingerprint : NULL;
    thread->connection++;
    thread->hung_up = false;
    thread->client = net_client_new(&config, now_ms(), error);
    if (thread->client) {
        talk(thread, &name, error);
    }
}

static void keep_connected(UplinkThread *thread) {
    BackOff back_off = {.first_ms = FIRST_RETRY_MS, .longest_ms = LONGEST_RETRY_MS};
    while (take_orders(thread)) {
        AUTO(Error) error = NULL;
        int64_t started_ms = now_ms();
        attempt(thread, &error);
        bool was_steady = thread->client && net_client_round_trip_ms(thread->client) > 0 &&
                          now_ms() - started_ms >= STEADY_MS;
        RELEASE(thread->client, net_client_free);
        RELEASE(thread->solo, solo_close);
        if (error && !thread->leaving) {
            report(thread,
                   (UplinkEvent){.kind = UPLINK_DOWN, .problem = text_copy(error->message)});
        }
        back_off.last_ms = was_steady ? 0 : back_off.last_ms;
        int64_t again_ms = now_ms() + back_off_next_ms(&back_off);
        for (thread->hurried = false;
             take_orders(thread) && !thread->hurried && now_ms() < again_ms;) {
            sleep_for(thread, (int)MAX(again_ms - now_ms(), 0));
        }
    }
}

void *uplink_thread_main(void *shared) {
    UplinkThread thread = {.shared = shared};
    g_main_context_acquire(thread.shared->sleep);
    for (;;) {
        AUTO(Order) order = g_async_queue_pop(thread.shared->orders);
        if (order->kind == ORDER_QUIT) {
            break;
        }
        assert(order->kind == ORDER_AIM);
        thread.target = *order->target;
        thread.target_number = order->number;
        thread.leaving = false;
        keep_connected(&thread);
    }
    g_main_context_release(thread.shared->sleep);
    return NULL;
}
