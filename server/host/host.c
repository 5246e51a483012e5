#include "host/host.h"

#include "host/invitation.h"
#include "host/levels.h"
#include "host/reload.h"
#include "host/room_exchange.h"
#include "host/secrets.h"
#include "host/shared_maps.h"
#include "host/shared_store.h"
#include "os/clock.h"
#include "os/socket.h"

#include <errno.h>
#include <stdio.h>

enum {
    PAGES_PER_MIB = 256,
    BOARDS_LOADED_AT_START = 3
};

Clock host_clock(void) {
    return (Clock){clock_now_ms(), g_get_real_time() / 1000};
}

/* `option` is how to choose another address, for the error. */
static bool open_listener(TcpListener *listener, const char *text, const char *option,
                          Error **error) {
    if (*text == '\0' || settings_is_off(text)) {
        return true;
    }
    if (!tcp_address_resolve(&listener->address, text, error)) {
        return false;
    }
    char address[TCP_ADDRESS_TEXT_SIZE];
    tcp_address_format(address, listener->address);
    listener->socket = socket_listen_tcp(&listener->address);
    return listener->socket >= 0 ||
           error_set(error, ERROR_NETWORK,
                     "cannot listen on %s (TCP): %s; choose another address with %s", address,
                     g_strerror(errno), option);
}

const char *tcp_listener_format(char text[TCP_ADDRESS_TEXT_SIZE], const TcpListener *listener) {
    return listener->socket >= 0 ? tcp_address_format(text, listener->address) : "off";
}

static bool open_ports(Host *host, const ServerSecrets *secrets, Error **error) {
    const ServerSettings *settings = host->settings;
    KeyPair key = key_pair_from_secret(secrets->key);
    host->fingerprint = fingerprint_of(key.public_key);
    ServerName name;
    NetAddress listen;
    if (!server_name_parse(&name, settings->listen, error) ||
        !server_name_resolve(&name, &listen, error) ||
        !transports_open(&host->transports, settings, listen, &key, error)) {
        return false;
    }
    char usual[NET_ADDRESS_TEXT_SIZE];
    net_address_format(usual, (NetAddress){NET_IP_LOOPBACK, listen.port});
    return open_listener(&host->http, *settings->http ? settings->http : usual, "--http", error) &&
           open_listener(&host->metrics, settings->metrics, "--metrics", error);
}

/* Loads their ranks now, so that the first verdicts on a large board need not wait for that. */
static void load_latest_boards(StoreReader *reader, void *data G_GNUC_UNUSED) {
    g_autoptr(GArray) boards = store_boards(reader, 0, BOARDS_LOADED_AT_START, NULL);
    for (guint i = 0; boards && i < boards->len; i++) {
        AUTO_CLEAR(StorePage) page = {0};
        StorePageQuery query = {.board = g_array_index(boards, StoreBoard, i).name, .limit = 1};
        store_page(reader, &query, &page, NULL);
    }
}

static void on_boards_loaded(void *data G_GNUC_UNUSED) {
    g_debug("the latest boards are in memory");
}

static bool open_store(Host *host, const ServerSecrets *secrets, Error **error) {
    const ServerSettings *settings = host->settings;
    g_auto(GStrv) levels = catalog_list_boards(host->catalog);
    host->copies = copy_index_new((size_t)settings->copy_memory_mib << 20);
    const char *url = settings->store_url;
    StoreOptions options = {.url = url,
                            .max_pages = settings->database_mib * PAGES_PER_MIB,
                            .margin_bytes = (uint64_t)settings->free_disk_mib << 20,
                            .served_levels = *url ? NULL : levels,
                            .copies = host->copies};
    host->store = store_open(settings->data, &options, error);
    if (!host->store || !(*url ? data_folder_write_url(settings->data, url, error)
                               : secrets_save(secrets, settings->data, error))) {
        return false;
    }
    store_read(host->store, load_latest_boards, on_boards_loaded, NULL);
    AUTO(StoreReader) reader = store_reader_new(host->store, error);
    if (reader && !shared_maps_join(host, reader, error)) {
        return false;
    }
    const DailySecret *secret = settings->is_solo ? NULL : &secrets->daily;
    host->dailies = reader ? dailies_load(secret, reader, error) : NULL;
    AUTO(Error) problem = NULL;
    if (host->dailies && !levels_check_events(reader, host->catalog, &problem)) {
        g_warning("%s", problem->message); /* no reason to keep the other boards down */
    }
    return host->dailies != NULL;
}

static void start_core(Host *host, const ServerSecrets *secrets) {
    CoreConfig config = {.policy = &host->settings->policy,
                         .catalog = host->catalog,
                         .dailies = host->dailies,
                         .store = host->store,
                         .copies = host->copies,
                         .monitor = host->monitor,
                         .local_site = invitation_local_site(host),
                         .remote_site = invitation_remote_site(host)};
    keys_random(&config.hash_key, sizeof config.hash_key);
    secrets_derive(secrets, "limits", &config.limits_key, sizeof config.limits_key);
    host->core = core_new(&config, host_clock());
    host->transports.core = host->core;
}

static bool start_web(Host *host, const ServerSecrets *secrets, Error **error) {
    const ServerSettings *settings = host->settings;
    WebSources sources = {.options = &settings->web,
                          .policy = &settings->policy,
                          .store = host->store,
                          .monitor = host->monitor,
                          .catalog = host->catalog,
                          .sockets = host->transports.sockets,
                          .game_port = net_server_address(host->transports.udp).port,
                          .fingerprint = host->fingerprint};
    secrets_derive(secrets, "moderators", &sources.moderator_keys, sizeof sources.moderator_keys);
    host->web = web_start(&sources, host->http.socket, host->metrics.socket, error);
    return host->web != NULL;
}

void host_follow_webhook(Host *host) {
    const char *url = host->settings->webhook;
    AUTO_FREE char *site = invitation_link_base(host);
    if (host->announcer && !announcer_serves(host->announcer, url, site)) {
        RELEASE(host->announcer, announcer_stop);
    }
    if (!host->announcer && *url) {
        host->announcer = announcer_start(host->store, url, site);
    }
}

Host *host_open(ServerSettings *settings, Error **error) {
    AUTO(Host) host = g_new(Host, 1);
    *host = (Host){
        .settings = settings, .monitor = monitor_new(), .http.socket = -1, .metrics.socket = -1};
    g_mutex_init(&host->reloading);
    ServerSecrets secrets;
    host->catalog = levels_open(settings, settings->data, error);
    if (!host->catalog || !secrets_load(&secrets, settings->data, error) ||
        !shared_store_join(settings, &secrets, error) || !open_ports(host, &secrets, error) ||
        !open_store(host, &secrets, error)) {
        return NULL;
    }
    start_core(host, &secrets);
    if (store_is_shared(host->store)) {
        host->room_exchange = room_exchange_start(host, error);
        if (!host->room_exchange) {
            return NULL;
        }
    }
    host_follow_webhook(host);
    return start_web(host, &secrets, error) ? TAKE(host) : NULL;
}

static char *reload(void *host, Error **error) {
    return reload_apply(host, error);
}

static char *drain(void *data) {
    Host *host = data;
    uint32_t seconds = host->settings->drain_seconds;
    fair_lock_take(&host->turn);
    core_drain(host->core, (int64_t)seconds * SECOND_MS);
    fair_lock_release(&host->turn);
    char *sentence = text_format("draining: runs and matches under way have %u s to end", seconds);
    g_message("%s", sentence);
    return sentence;
}

bool host_take_commands(Host *host, const ServerOptions *options, Error **error) {
    host->options = options;
    host->commands = (AdminServer){host->store, host, reload, drain};
    if (!options->solo || options->host) {
        invitation_save_entrance(host);
    }
    if (store_is_shared(host->store)) {
        host->map_follower = shared_maps_follow(host);
    }
    host->admin = admin_listen(host->settings->data, &host->commands, error);
    return host->admin != NULL;
}

void host_print_ready(const Host *host) {
    char game[NET_ADDRESS_TEXT_SIZE];
    char text[TCP_ADDRESS_TEXT_SIZE];
    char key[FINGERPRINT_TEXT_SIZE];
    net_address_format(game, net_server_address(host->transports.udp));
    g_message("ghostclimb-server %s is serving on %s, with its data in %s", GHOSTCLIMB_VERSION,
              game, host->settings->data);
    printf("ready game=%s http=%s key=%s", game, tcp_listener_format(text, &host->http),
           fingerprint_format(key, &host->fingerprint));
    if (host->metrics.socket >= 0) {
        printf(" metrics=%s", tcp_listener_format(text, &host->metrics));
    }
    printf("\n");
    fflush(stdout);
}

void host_close(Host *host) {
    RELEASE(host->admin, local_socket_stop);
    RELEASE(host->map_follower, shared_maps_stop_following);
    RELEASE(host->announcer, announcer_stop);
    RELEASE(host->room_exchange, room_exchange_stop);
    RELEASE(host->core, core_free);
    host->transports.core = NULL;
    RELEASE(host->web, web_stop);
    socket_close(host->http.socket);
    socket_close(host->metrics.socket);
    /* The folder's lock goes before the wait, so that the next server can start at once. */
    RELEASE(host->store, store_close);
    transports_close(&host->transports);
    RELEASE(host->dailies, dailies_free);
    RELEASE(host->copies, copy_index_free);
    RELEASE(host->catalog, catalog_free);
    monitor_free(host->monitor);
    g_mutex_clear(&host->reloading);
    fair_lock_clear(&host->turn);
    g_free(host);
}
