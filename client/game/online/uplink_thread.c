#include "game/online/uplink_shared.h"

#include "game/online/back_off.h"
#include "game/online/solo.h"
#include "net/connect.h"
#include "net/profile_folder.h"
#include "os/file.h"
#include "os/socket.h"

#include <assert.h>

enum {
    FIRST_RETRY_MS = 250,
    LONGEST_RETRY_MS = 15000,
    STEADY_MS = 10000,          /* a connection that lasted this long was a success */
    MAX_EVENT_BYTES = 64 << 20, /* far above all that the game can have asked for */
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

/* Until an order comes, the descriptor is readable, or the time is up. */
static void sleep_for(const UplinkThread *thread, int descriptor, int ms) {
    GMainContext *context = thread->shared->sleep;
    GPollFD watched[2] = {[1] = {.fd = descriptor, .events = G_IO_IN}};
    int priority = 0;
    int unused_ms = 0;
    g_main_context_prepare(context, &priority);
    g_main_context_query(context, priority, &unused_ms, watched, 1);
    g_poll(watched, COUNT_OF(watched), ms);
    g_main_context_check(context, priority, watched, 1);
}

static bool wait_to_connect(void *thread, int descriptor, int limit_ms) {
    sleep_for(thread, descriptor, limit_ms);
    return take_orders(thread);
}

static void report_expected_key(void *thread, const Fingerprint *key) {
    report(thread, (UplinkEvent){.kind = UPLINK_EXPECTS, .fingerprint = *key});
}

static bool find_server(UplinkThread *thread, ServerName *name, Error **error) {
    const UplinkShared *shared = thread->shared;
    if (!thread->target.solo) {
        *name = thread->target.name;
        return !thread->target.pin_first ||
               profile_folder_pin(shared->folder, name, &name->fingerprint, error);
    }
    SoloConfig config = {.folder = shared->folder,
                         .program = shared->server_program,
                         .listen = thread->target.hosting ? shared->host_address : NULL};
    thread->solo = folder_make(shared->folder, error) ? solo_open(&config, error) : NULL;
    if (thread->solo) {
        *name = *solo_server(thread->solo);
    }
    return thread->solo != NULL;
}

/* Where friends can reach a hosted server. */
static NetAddress shared_address(const UplinkThread *thread) {
    NetAddress address = {0};
    if (thread->target.hosting && server_name_resolve(solo_server(thread->solo), &address, NULL) &&
        address.ip == 0 && !socket_find_own_ip(&address.ip)) {
        address.ip = NET_IP_LOOPBACK;
    }
    return address;
}

/* Serves the connection for as long as it is open, and wanted. */
static void serve(UplinkThread *thread, const ServerName *name, Error **error) {
    NetClient *client = thread->client;
    Link link = net_client_link(client);
    NetClientState state = NET_OPEN;
    while (state == NET_OPEN && take_orders(thread) && !thread->hung_up) {
        net_client_flush(client);
        thread->shared->wire_bytes = link.backlog(link.context);
        thread->shared->round_trip_ms = net_client_round_trip_ms(client);
        sleep_for(thread, net_client_socket(client), net_client_wait_ms(client));
        state = net_client_receive(client, now_ms());
    }
    AUTO_FREE char *who =
        thread->target.solo ? text_copy("the game's own server") : server_name_format(name);
    error_put(error, ERROR_NETWORK, "%s %s", who,
              state == NET_CLOSED ? net_client_problem(client) : "sent a malformed message");
}

/* One connection, from finding the server to its end. */
static void attempt(UplinkThread *thread, Error **error) {
    bool solo = thread->target.solo;
    ConnectConfig config = {.profile = thread->shared->folder,
                            .skip_pins = solo,
                            .context = thread,
                            .received = receive,
                            .expects = solo ? NULL : report_expected_key,
                            .wait = wait_to_connect};
    if (!find_server(thread, &config.name, error)) {
        return;
    }
    thread->connection++;
    thread->hung_up = false;
    ConnectResult result = net_connect(&config, error);
    thread->client = result.client;
    if (result.client) {
        report(thread, (UplinkEvent){.kind = UPLINK_OPEN,
                                     .fingerprint = result.shown,
                                     .shared = shared_address(thread)});
        serve(thread, &config.name, error);
    } else if (result.wrong_key && !solo) {
        error_clear(error);
        report(thread, (UplinkEvent){.kind = UPLINK_WRONG_KEY, .fingerprint = result.shown});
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
            sleep_for(thread, -1, (int)MAX(again_ms - now_ms(), 0));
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
