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
    NetAddress address;
    Error *error;
} DnsLookup;

static void lookup_clear(void *data) {
    DnsLookup *lookup = data;
    wakeup_free(lookup->wakeup);
    error_clear(&lookup->error);
}

static void *lookup_run(void *data) {
    DnsLookup *lookup = data;
    server_name_resolve(&lookup->name, &lookup->address, &lookup->error);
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

static bool resolve(const ConnectConfig *config, NetAddress *address, Error **error) {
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
        *address = lookup->address;
        address->ip = address->ip == NET_IP_ANY ? NET_IP_LOOPBACK : address->ip;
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

/* The client is still connecting, or NULL. Gives `name` the key that is pinned for it. */
static NetClient *start_client(const ConnectConfig *config, ServerName *name, NetAddress *address,
                               Error **error) {
    NetClientConfig client = {.context = config->context, .received = config->received};
    if (!profile_folder_identity(config->profile, &client.identity, error) ||
        (!config->skip_pins && !profile_folder_find_pin(config->profile, name, error))) {
        return NULL;
    }
    client.expected = name->has_fingerprint ? &name->fingerprint : NULL;
    if (client.expected && config->expects) {
        config->expects(config->context, client.expected);
    }
    if (!resolve(config, address, error)) {
        return NULL;
    }
    client.address = *address;
    return net_client_new(&client, clock_now_ms(), error);
}

ConnectResult net_connect(const ConnectConfig *config, Error **error) {
    ConnectResult result = {0};
    ServerName name = config->name;
    AUTO(NetClient) client = start_client(config, &name, &result.address, error);
    NetClientState state = NET_CONNECTING;
    while (state == NET_CONNECTING) {
        if (!client ||
            !wait_for(config, net_client_socket(client), net_client_wait_ms(client), error)) {
            return result;
        }
        state = net_client_receive(client, clock_now_ms());
        net_client_flush(client);
    }
    if (state == NET_CLOSED) {
        error_put(error, ERROR_NETWORK, "%s:%u %s", name.host, name.port,
                  net_client_problem(client));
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
