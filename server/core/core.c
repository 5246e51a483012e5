#include "base/macros.h"
#include "core/dispatch.h"
#include "core/peer.h"

#include <assert.h>

static void publish(Core *core) {
    Outlook outlook = {.at = core->now, .daily = daily_today(core->config.dailies, core->now)};
    live_describe(core, &outlook);
    monitor_publish(core->config.monitor, &outlook);
}

Core *core_new(const CoreConfig *config, Clock now) {
    Core *core = g_new0(Core, 1);
    core->config = *config;
    core->now = now;
    core->limits = limits_new(config->policy, config->monitor, &core->now, &core->config.salt);
    core->nonces = nonces_new();
    core->live_starts = g_hash_table_new(NULL, NULL);
    core->day = clock_day(now);
    core->stages = g_hash_table_new(g_str_hash, g_str_equal);
    core->rooms = g_hash_table_new(g_str_hash, g_str_equal);
    store_watch(config->store, login_moderated, core);
    publish(core);
    return core;
}

void core_set_time(Core *core, Clock now) {
    core->now = now;
}

bool core_admit(Core *core, uint32_t ip) {
    return limits_admit(core->limits, ip);
}

void core_join(Core *core, PeerId id, uint32_t ip, const PlayerKey *key) {
    assert(peer_slot(id) < NET_MAX_PEERS && !core->slots[peer_slot(id)]);
    Peer *peer = core->slots[peer_slot(id)] = g_new(Peer, 1);
    *peer = (Peer){.core = core,
                   .link.data = peer,
                   .id = id,
                   .ip = ip,
                   .key = *key,
                   .account = account_open(core->limits, ip, key)};
    g_queue_push_tail_link(&core->peers, &peer->link);
    login_begin(peer);
}

void core_receive(Core *core, PeerId id, const uint8_t *data, size_t size) {
    Peer *peer = peer_find(core, id);
    if (peer) {
        dispatch_message(peer, data, size);
    }
}

static void free_peer(Peer *peer) {
    Core *core = peer->core;
    g_queue_unlink(peer->dismissed ? &core->dismissed : &core->peers, &peer->link);
    peer->dismissed = true;
    live_clear(peer);
    room_leave(peer);
    stage_seat(peer, NULL);
    uploads_clear(peer);
    downloads_clear(peer);
    dispatch_clear(peer);
    account_close(&peer->account);
    if (peer->absent) {
        core->absent_peers--;
    } else {
        core->slots[peer_slot(peer->id)] = NULL;
    }
    g_free(peer);
}

static bool is_waited_for(const Peer *peer) {
    bool may_rejoin = peer->core->now.steady_ms - peer->heard.steady_ms <= PROTO_HOLD_UP_MS;
    return live_is_under_way(peer) || (room_is_racing(peer) && may_rejoin);
}

void core_leave(Core *core, PeerId id) {
    Peer *peer = core->slots[peer_slot(id)];
    if (!peer || peer->id != id) {
        return;
    }
    peer->heard = core->now;
    if (peer->dismissed || !is_waited_for(peer)) {
        free_peer(peer);
        return;
    }
    peer->absent = true;
    core->absent_peers++;
    core->slots[peer_slot(id)] = NULL;
    stage_seat(peer, NULL);
    uploads_clear(peer);
    downloads_clear(peer);
}

static void close_dismissed(Core *core) {
    const Transport *transport = &core->config.transport;
    for (Peer *peer; (peer = g_queue_peek_head(&core->dismissed));) {
        if (!peer->absent) {
            transport->close(transport->context, peer->id);
        }
        free_peer(peer);
    }
}

static void send_news(Core *core) {
    for (GList *link = core->peers.head; link; link = link->next) {
        stage_tick(link->data);
    }
    room_tick_all(core);
}

static void keep_deadlines(Core *core) {
    for (GList *link = core->peers.head, *next; link; link = next) {
        next = link->next;
        Peer *peer = link->data;
        live_tick(peer);
        uploads_tick(peer);
        login_tick(peer);
        if (peer->absent && !is_waited_for(peer)) {
            free_peer(peer);
        }
    }
}

static void announce_new_day(Core *core) {
    if (core->day == clock_day(core->now)) {
        return;
    }
    core->day = clock_day(core->now);
    Message news = {.type = MSG_DAILY, .daily = daily_today(core->config.dailies, core->now)};
    for (GList *link = core->peers.head; link; link = link->next) {
        Peer *peer = link->data;
        if (peer->login.phase == LOGIN_DONE) {
            peer_send(peer, &news);
        }
    }
}

static void report_and_retry(Core *core) {
    announce_new_day(core);
    publish(core);
    filing_retry(core);
}

static void sweep(Core *core) {
    limits_sweep(core->limits);
}

/* Returns how long until the next is due. */
static int do_chores(Core *core) {
    const struct {
        void (*run)(Core *core);
        int64_t period_ms;
        bool only_in_play; /* while nobody plays, it is not worth waking for */
    } chores[CORE_CHORES] = {
        {send_news, stage_pace_ms(core) / 5, true},
        {keep_deadlines, 100, true},
        {report_and_retry, MONITOR_PUBLISH_MS, false},
        {sweep, MINUTE_MS, false},
    };
    bool in_play = g_hash_table_size(core->stages) > 0 || g_hash_table_size(core->rooms) > 0;
    int64_t now_ms = core->now.steady_ms;
    int64_t wait_ms = INT32_MAX;
    for (size_t i = 0; i < CORE_CHORES; i++) {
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
    downloads_send(core);
    bool more = uploads_judge(core);

    Monitor *monitor = core->config.monitor;
    monitor_set(monitor, METRIC_PEERS, core->peers.length - core->absent_peers);
    monitor_set(monitor, METRIC_LIVE_RUNS, core->live_runs.length);
    monitor_set(monitor, METRIC_ROOMS, g_hash_table_size(core->rooms));
    return more ? 0 : wait_ms;
}

void core_free(Core *core) {
    /* Finishing a login can start more work, so that comes first. */
    close_dismissed(core);
    store_drain(core->config.store);
    for (GList *link = core->peers.head; link; link = link->next) {
        live_clear(link->data);
        uploads_clear(link->data);
    }
    close_dismissed(core);
    filing_retry(core);
    store_drain(core->config.store);
    filing_give_up(core);
    for (Peer *peer; (peer = g_queue_peek_head(&core->peers));) {
        peer_dismiss(peer, (Failure){true, message_why("closing", "the server is shutting down")});
    }
    close_dismissed(core);

    store_watch(core->config.store, NULL, NULL);
    g_hash_table_unref(core->rooms);
    g_hash_table_unref(core->stages);
    g_hash_table_unref(core->live_starts);
    nonces_free(core->nonces);
    limits_free(core->limits);
    g_free(core);
}
