#include "core/core.h"

#include "base/macros.h"
#include "core/dispatch.h"
#include "core/drain.h"
#include "core/monitor/play_report.h"
#include "core/players/ban_timer.h"
#include "core/players/rechecks.h"

enum {
    CHORES = 4
};

struct Core {
    CoreConfig config;
    SharedMeters *meters;
    Limits *limits;
    PeerList peers;
    Logins logins;
    Devices devices;
    Rechecks *rechecks;
    BanTimer bans;
    BoardSources boards;
    GQueue downloading;
    Judge judge;
    Submitter submitter;
    UploadQueue uploads;
    Broadcasts broadcasts;
    Rooms rooms;
    LiveRuns live;
    Schedule *schedule;

    Daily daily; /* that peers know to be today's */
    int64_t due_ms[CHORES];
    int64_t drain_ends_ms;
};

static void publish_status(Core *core) {
    Clock now = core->peers.now;
    ServerStatus status = {.at = now, .daily = daily_today(core->config.dailies, now)};
    MESSAGE_SET_TEXT(status.prefix, core->rooms.route.prefix);
    live_runs_describe(&core->live, &status);
    status.room_count = rooms_list(&core->rooms, PROTO_MAX_RACERS, status.rooms);
    const GArray *others = core->rooms.elsewhere;
    for (guint i = 0; others && i < others->len; i++) {
        const RoomListing *other = &g_array_index(others, RoomListing, i);
        play_report_add(&status, other->route.prefix, bytes_reader(other->play, other->play_size));
    }
    monitor_publish(core->config.monitor, &status);
}

static void on_welcomed(Peer *peer) {
    schedule_greet(peer_parts(peer)->live.all->schedule, peer);
    dispatch_early(peer);
}

static void on_event_closed(const StoreEvent *event, void *core) {
    live_runs_close_event(&((Core *)core)->live, event);
}

static bool are_event_runs_stored(const StoreEvent *event, void *data) {
    Core *core = data;
    return live_runs_are_stored(&core->live, event, core->peers.now);
}

static void on_renamed(Peer *peer) {
    live_rename(&peer_parts(peer)->live);
    room_rename(&peer_parts(peer)->guest);
}

static void join_player(Peer *peer, const char *code) {
    Message entry = {.type = MSG_DEVICE_ACTION, .device_action.verb = DEVICES_ENTER_CODE};
    MESSAGE_SET_TEXT(entry.device_action.code, code);
    devices_act(peer_parts(peer)->devices, peer, &entry);
}

static void on_player_news(const StoreNews *news, void *data) {
    Core *core = data;
    const StorePlayer *player = &news->player;
    bool erased = news->kind == STORE_NEWS_ERASED;
    core->bans.knows_next_end &= news->kind != STORE_NEWS_MISSED;
    if (!erased && news->kind != STORE_NEWS_PLAYER) {
        return;
    }
    for (GList *link = core->peers.active.head; erased && link; link = link->next) {
        PeerParts *parts = link->data;
        if (player_key_equal(&parts->peer.player, &player->key)) {
            live_discard(&parts->live);
        }
    }
    core->bans.knows_next_end = false;
    login_update_all(&core->logins, &core->peers, player, erased);
    if (erased) {
        submitter_forget(&core->submitter, &player->key);
    }
}

Core *core_new(const CoreConfig *config, Clock now) {
    Core *core = g_new(Core, 1);
    const HashKey *hash_key = &core->config.hash_key;
    *core = (Core){
        .config = *config,
        .peers = {.now = now, .monitor = config->monitor},
        .logins = {config->store, config->policy, on_welcomed, on_renamed, join_player,
                   .local_site = &core->config.local_site, .remote_site = &core->config.remote_site,
                   .route = &core->rooms.route},
        .devices = {&core->logins, .hash_key = hash_key},
        .bans = {config->store, .now = &core->peers.now},
        .boards = {config->store, config->catalog, .dailies = config->dailies},
        .judge = {config->policy, config->copies},
        .submitter = submitter_make(config->store),
        .uploads = {config->catalog, &core->judge, .submitter = &core->submitter},
        .broadcasts = {.by_course = g_hash_table_new(g_str_hash, g_str_equal)},
        .rooms = {config->catalog, config->dailies, hash_key, &core->peers.now, &core->broadcasts,
                  .by_code = g_hash_table_new(g_str_hash, g_str_equal)},
        .live = {config->catalog, config->dailies, hash_key, &core->judge, &core->submitter,
                 .newer_starts = g_hash_table_new(NULL, NULL),
                 .older_starts = g_hash_table_new(NULL, NULL),
                 .by_start = g_hash_table_new(NULL, NULL)},
        .daily = daily_today(config->dailies, now),
    };
    core->meters = core->devices.meters = shared_meters_new(config->store, &core->peers.now);
    core->limits = limits_new(config->policy, config->monitor, &core->peers.now,
                              &core->config.limits_key, core->meters);
    core->rechecks = rechecks_new(&core->logins, &core->peers, on_player_news, core);
    ScheduleListener listener = {on_event_closed, are_event_runs_stored, core};
    core->schedule =
        schedule_new(config->store, config->catalog, config->dailies, &core->peers, listener);
    core->live.schedule = core->schedule;
    store_watch(config->store, on_player_news, core);
    publish_status(core);
    return core;
}

void core_set_time(Core *core, Clock now) {
    core->peers.now = now;
    schedule_note_time(core->schedule);
}

void core_reload(Core *core, SiteAddress local_site, SiteAddress remote_site) {
    core->config.local_site = local_site;
    core->config.remote_site = remote_site;
    for (GList *link = core->peers.active.head; link; link = link->next) {
        Peer *peer = link->data;
        if (peer->login == LOGIN_DONE) {
            peer_send(peer, &(Message){.type = MSG_WELCOME_CHANGED,
                                       .welcome = login_describe_server(&core->logins, peer)});
        }
    }
}

void core_swap_catalog(Core *core, Catalog *other, char **secrets) {
    catalog_swap(core->config.catalog, other);
    if (secrets) {
        schedule_set_secrets(core->schedule, secrets);
    }
}

void core_list_rooms(const Core *core, RoomListing *listing) {
    listing->count = rooms_list_own(&core->rooms, PROTO_MAX_RACERS, listing->rooms);
}

void core_report_play(const Core *core, RoomListing *listing) {
    ServerStatus status = {0};
    live_runs_describe(&core->live, &status);
    ByteWriter writer = bytes_writer(listing->play, sizeof listing->play);
    play_report_write(&writer, &status, monitor_get(core->config.monitor, METRIC_PEERS),
                      core->live.under_way.length);
    listing->play_size = writer.size;
}

void core_set_room_directory(Core *core, const ServerRoute *own, GArray *others) {
    core->rooms.route = *own;
    RELEASE(core->rooms.elsewhere, g_array_unref);
    core->rooms.elsewhere = g_array_ref(others);
    publish_status(core);
}

bool core_admit(Core *core, IpAddress address) {
    return limits_admit(core->limits, address);
}

Peer *core_join(Core *core, const Transport *transport, uint64_t connection, IpAddress address,
                const PlayerKey *key) {
    PeerParts *parts = g_rc_box_new(PeerParts);
    Peer *peer = &parts->peer;
    *parts = (PeerParts){
        .peer = {&core->peers, transport, connection, address, *key,
                 account_open(core->limits, address, key), .heard = core->peers.now,
                 .link.data = peer},
        .logins = &core->logins,
        .devices = &core->devices,
        .boards = &core->boards,
        .uploads = {peer, .queue = &core->uploads},
        .downloads = {peer, &core->boards, .turns = &core->downloading},
        .watcher = {peer, .all = &core->broadcasts},
        .guest = {peer, &parts->watcher, .rooms = &core->rooms},
        .live = {peer, &parts->watcher, &parts->guest, .all = &core->live},
    };
    g_queue_push_tail_link(&core->peers.active, &peer->link);
    if (core->peers.is_draining) {
        drain_note_arrival(peer);
    }
    return peer;
}

void core_receive(Peer *peer, const uint8_t *data, size_t size) {
    if (!peer->dismissed && (!peer->list->is_draining || drain_listens_to(peer))) {
        dispatch_message(peer, data, size);
    }
}

static void end_transfers(PeerParts *parts) {
    watcher_follow(&parts->watcher, NULL);
    uploads_clear(&parts->uploads);
    downloads_clear(&parts->downloads);
    g_queue_clear_full(&parts->early, g_free);
}

/* For a peer whose connection is gone. */
static void remove_peer(PeerParts *parts) {
    Peer *peer = &parts->peer;
    g_queue_unlink(peer->dismissed ? &peer->list->dismissed : &peer->list->active, &peer->link);
    peer->list->disconnected--;
    peer->dismissed = true;
    live_clear(&parts->live);
    room_leave(&parts->guest);
    end_transfers(parts);
    peer_unref(peer);
}

/* True if its run or its race waits for the player to come back. */
static bool is_waited_for(const PeerParts *parts) {
    bool may_rejoin = peer_now_ms(&parts->peer) - parts->peer.heard.steady_ms <= PROTO_HOLD_UP_MS;
    return live_is_under_way(&parts->live) || (room_is_racing(&parts->guest) && may_rejoin);
}

void core_leave(Peer *peer) {
    peer->transport = NULL;
    peer->heard = peer->list->now;
    peer->list->disconnected++;
    if (!peer->dismissed && is_waited_for(peer_parts(peer))) {
        end_transfers(peer_parts(peer));
    } else {
        remove_peer(peer_parts(peer));
    }
}

static void close_dismissed(Core *core) {
    for (Peer *peer; (peer = g_queue_peek_head(&core->peers.dismissed));) {
        if (peer->transport) {
            peer->transport->close(peer->transport->context, peer->connection);
            core_leave(peer);
        } else {
            remove_peer(peer_parts(peer));
        }
    }
}

static void send_news(Core *core) {
    for (GList *link = core->peers.active.head; link; link = link->next) {
        watcher_tick(&peer_parts(link->data)->watcher);
    }
    rooms_tick(&core->rooms);
}

static void keep_deadlines(Core *core) {
    for (GList *link = core->peers.active.head, *next; link; link = next) {
        next = link->next;
        PeerParts *parts = link->data;
        live_tick(&parts->live);
        uploads_tick(&parts->uploads);
        login_tick(&parts->peer);
        if (!parts->peer.transport && !is_waited_for(parts)) {
            remove_peer(parts);
        }
    }
    if (core->peers.is_draining && drain_tick(&core->peers) && core->submitter.parts.length == 0) {
        core->drain_ends_ms = core->peers.now.steady_ms;
    }
}

static void announce_daily(Core *core) {
    Daily today = daily_today(core->config.dailies, core->peers.now);
    const Daily *told = &core->daily;
    if (today.day == told->day && today.seed == told->seed && today.mode == told->mode &&
        today.rules_id == told->rules_id) {
        return;
    }
    core->daily = today;
    peer_list_send(&core->peers, &(Message){.type = MSG_DAILY, .daily = today});
}

static void report_and_retry(Core *core) {
    announce_daily(core);
    publish_status(core);
    monitor_set(core->config.monitor, METRIC_UNSAVED_DAILIES, core->submitter.unsaved.length);
    submitter_tick(&core->submitter);
    ban_timer_tick(&core->bans);
    shared_meters_share(core->meters);
}

static void sweep(Core *core) {
    limits_sweep(core->limits);
    shared_meters_sweep(core->meters);
}

/* Returns how long until the next is due. */
static int do_chores(Core *core) {
    const struct {
        void (*run)(Core *core);
        int64_t period_ms;
        bool only_in_play; /* while nobody plays, it is not worth waking for */
    } chores[CHORES] = {
        {send_news, broadcasts_pace_ms(&core->broadcasts) / 5, true},
        {keep_deadlines, 100, true},
        {report_and_retry, MONITOR_PUBLISH_MS, false},
        {sweep, MINUTE_MS, false},
    };
    bool in_play = g_hash_table_size(core->broadcasts.by_course) > 0 ||
                   g_hash_table_size(core->rooms.by_code) > 0 || core->peers.is_draining;
    int64_t now_ms = core->peers.now.steady_ms;
    int64_t wait_ms = INT32_MAX;
    for (size_t i = 0; i < CHORES; i++) {
        if (now_ms >= core->due_ms[i]) {
            core->due_ms[i] = now_ms + chores[i].period_ms;
            chores[i].run(core);
        }
        if (in_play || !chores[i].only_in_play) {
            wait_ms = MIN(wait_ms, core->due_ms[i] - now_ms);
        }
    }
    return (int)wait_ms;
}

int core_step(Core *core) {
    int wait_ms = do_chores(core);
    close_dismissed(core);
    downloads_send(&core->downloading);
    bool more = upload_queue_work(&core->uploads);
    schedule_step(core->schedule);
    rechecks_step(core->rechecks);

    Monitor *monitor = core->config.monitor;
    monitor_set(monitor, METRIC_PEERS, core->peers.active.length - core->peers.disconnected);
    monitor_set(monitor, METRIC_LIVE_RUNS, core->live.under_way.length);
    monitor_set(monitor, METRIC_ROOMS, g_hash_table_size(core->rooms.by_code));
    return more ? 0 : wait_ms;
}

void core_drain(Core *core, int64_t limit_ms) {
    if (!core->peers.is_draining) {
        core->peers.is_draining = true;
        core->drain_ends_ms = core->peers.now.steady_ms + limit_ms;
        monitor_set(core->config.monitor, METRIC_DRAINING, 1);
    }
}

bool core_is_drained(const Core *core) {
    return core->peers.is_draining && core->peers.now.steady_ms >= core->drain_ends_ms;
}

void core_free(Core *core) {
    /* Finishing a login can start more work, so that comes first. */
    close_dismissed(core);
    store_drain(core->config.store);
    for (GList *link = core->peers.active.head; link; link = link->next) {
        live_clear(&peer_parts(link->data)->live);
        uploads_clear(&peer_parts(link->data)->uploads);
    }
    close_dismissed(core);
    submitter_tick(&core->submitter);
    store_drain(core->config.store);
    submitter_clear(&core->submitter);
    shared_meters_share(core->meters);
    store_drain(core->config.store);
    for (Peer *peer; (peer = g_queue_peek_head(&core->peers.active));) {
        peer_dismiss(peer,
                     (Failure){true, message_why(REASON_CLOSING, "the server is shutting down")});
    }
    close_dismissed(core);

    store_unwatch(core->config.store, core);
    schedule_free(core->schedule);
    rechecks_free(core->rechecks);
    g_hash_table_unref(core->rooms.by_code);
    RELEASE(core->rooms.elsewhere, g_array_unref);
    g_hash_table_unref(core->broadcasts.by_course);
    g_hash_table_unref(core->live.by_start);
    g_hash_table_unref(core->live.newer_starts);
    g_hash_table_unref(core->live.older_starts);
    limits_free(core->limits);
    shared_meters_free(core->meters);
    g_free(core);
}
