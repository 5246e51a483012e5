#include "net/connect.h"

#include "net/profile_folder.h"
#include "os/clock.h"
#include "os/wakeup.h"

#include <glib.h>
#include <stdatomic.h>

enum {
    LOOKUP_WAIT_MS = 1000
};

/* The system's DNS look-up cannot be cancelled, so it runs on a thread that can be left behind. The
 * last of the two to let go frees this. */
typedef struct {
    ServerName name;
    int wakeup;
    atomic_bool done; /* after which the thread writes nothing below */
    NetAddresses addresses;
    Error *error;
} DnsLookup;

static void lookup_clear(void *data) {
    DnsLookup *lookup = data;
    wakeup_free(lookup->wakeup);
    error_clear(&lookup->error);
}

static void *lookup_run(void *data) {
    DnsLookup *lookup = data;
    server_name_resolve_all(&lookup->name, &lookup->addresses, &lookup->error);
    lookup->done = true;
    wakeup_signal(lookup->wakeup);
    g_atomic_rc_box_release_full(lookup, lookup_clear);
    return NULL;
}

static bool wait_for(const ConnectConfig *config, int descriptor, int limit_ms, Error **error) {
    if (!config->wait) {
        g_poll(&(GPollFD){.fd = descriptor, .events = G_IO_IN}, 1, limit_ms);
        return true;
    }
    return config->wait(config->context, descriptor, limit_ms) ||
           error_set(error, ERROR_NETWORK, "gave up connecting to %s", config->name.host);
}

static bool resolve(const ConnectConfig *config, NetAddresses *addresses, Error **error) {
    DnsLookup *lookup = g_atomic_rc_box_new0(DnsLookup);
    lookup->name = config->name;
    lookup->wakeup = wakeup_new(error);
    bool ok = lookup->wakeup >= 0;
    if (ok) {
        g_thread_unref(g_thread_new("lookup", lookup_run, g_atomic_rc_box_acquire(lookup)));
    }
    while (ok && !lookup->done) {
        ok = wait_for(config, lookup->wakeup, LOOKUP_WAIT_MS, error);
    }
    if (ok && lookup->error) {
        error_pass(error, TAKE(lookup->error));
        ok = false;
    } else if (ok) {
        *addresses = lookup->addresses;
    }
    g_atomic_rc_box_release_full(lookup, lookup_clear);
    return ok;
}

static void explain_wrong_key(const ServerName *name, const Fingerprint *key, Error **error) {
    AUTO_FREE char *address = server_name_format(name);
    char shown[FINGERPRINT_TEXT_SIZE];
    char expected[FINGERPRINT_TEXT_SIZE];
    fingerprint_format(shown, key);
    error_put(error, ERROR_NETWORK,
              "the key of %s has changed: it shows %s, not %s. Someone may be posing as it, so "
              "nothing was sent. If its operator confirms the new key, run "
              "`ghostclimb-replay trust '%s#%s'`",
              address, shown, fingerprint_format(expected, &name->fingerprint), address, shown);
}

/* Gives `name` the key that is pinned for it, and `client` all but its address. */
static bool prepare(const ConnectConfig *config, ServerName *name, NetClientConfig *client,
                    Error **error) {
    *client = (NetClientConfig){.context = config->context, .received = config->received};
    if (!profile_folder_identity(config->profile, &client->identity, error) ||
        (!config->skip_pins && !profile_folder_find_pin(config->profile, name, error))) {
        return false;
    }
    client->expected = name->has_fingerprint ? &name->fingerprint : NULL;
    if (client->expected && config->expects) {
        config->expects(config->context, client->expected);
    }
    return true;
}

static NetAddress draw_address(NetAddresses *left) {
    NetAddress *drawn = &left->items[g_random_int_range(0, (int)left->count)];
    NetAddress address = {drawn->ip == NET_IP_ANY ? NET_IP_LOOPBACK : drawn->ip, drawn->port};
    *drawn = left->items[--left->count];
    return address;
}

/* Returns NET_CONNECTING if the caller has given up. */
static NetClientState await_login(const ConnectConfig *config, NetClient *client, Error **error) {
    NetClientState state = NET_CONNECTING;
    while (state == NET_CONNECTING &&
           wait_for(config, net_client_socket(client), net_client_wait_ms(client), error)) {
        state = net_client_receive(client, clock_now_ms());
        net_client_flush(client);
    }
    if (state == NET_CLOSED) {
        error_put(error, ERROR_NETWORK, "%s:%u %s", config->name.host, config->name.port,
                  net_client_problem(client));
    }
    return state;
}

ConnectResult net_connect(const ConnectConfig *config, Error **error) {
    ConnectResult result = {0};
    ServerName name = config->name;
    NetClientConfig attempt;
    NetAddresses left = {0};
    if (!prepare(config, &name, &attempt, error) || !resolve(config, &left, error)) {
        return result;
    }
    AUTO(NetClient) client = NULL;
    AUTO(Error) problem = NULL;
    NetClientState state = NET_CLOSED;
    while (state == NET_CLOSED && left.count > 0) {
        RELEASE(client, net_client_free);
        error_clear(&problem);
        result.address = attempt.address = draw_address(&left);
        client = net_client_new(&attempt, clock_now_ms(), &problem);
        state = client ? await_login(config, client, &problem) : NET_CLOSED;
    }
    if (problem) {
        error_pass(error, TAKE(problem));
        return result;
    }
    result.shown = net_client_fingerprint(client);
    result.wrong_key = state == NET_WRONG_KEY;
    if (result.wrong_key) {
        explain_wrong_key(&name, &result.shown, error);
    } else if (config->skip_pins ||
               profile_folder_pin(config->profile, &name, &result.shown, error)) {
        result.client = TAKE(client);
    }
    return result;
}
