#include "core/rivals/broadcast.h"

#include "base/macros.h"

enum {
    CROWD = 500, /* more live runs than this are served at a slower pace */
    CROWD_PACE_MS = 250,
    /* Each message costs system calls, so a vast crowd is slowed further, to about this many. */
    MESSAGES_A_SECOND = 28000,
    PACE_STEP_MS = 50,
    FREE_SPANS = 64 /* more than this at once is catching up, and counts as a download */
};

struct Broadcast {
    Broadcasts *all;
    char course[COURSE_NAME_SIZE];
    bool is_public;
    GQueue runs; /* oldest first */
};

uint32_t broadcasts_pace_ms(const Broadcasts *all) {
    size_t steps = all->runs * SECOND_MS / MESSAGES_A_SECOND / PACE_STEP_MS;
    size_t pace_ms = CLAMP(steps * PACE_STEP_MS, CROWD_PACE_MS, PROTO_MAX_SEND_MS);
    return all->runs > CROWD ? (uint32_t)pace_ms : PROTO_DEFAULT_SEND_MS;
}

Broadcast *broadcast_new(Broadcasts *all, const Course *course) {
    Broadcast *broadcast = g_rc_box_new0(Broadcast);
    broadcast->all = all;
    g_strlcpy(broadcast->course, course->id, sizeof broadcast->course);
    return broadcast;
}

Broadcast *broadcast_open(Broadcasts *all, const Course *course) {
    Broadcast *broadcast = g_hash_table_lookup(all->by_course, course->id);
    if (broadcast) {
        return g_rc_box_acquire(broadcast);
    }
    broadcast = broadcast_new(all, course);
    broadcast->is_public = true;
    g_hash_table_insert(all->by_course, broadcast->course, broadcast);
    return broadcast;
}

static void clear_broadcast(void *data) {
    Broadcast *broadcast = data;
    if (broadcast->is_public) {
        g_hash_table_remove(broadcast->all->by_course, broadcast->course);
    }
}

void broadcast_unref(Broadcast *broadcast) {
    g_rc_box_release_full(broadcast, clear_broadcast);
}

static void clear_run(void *run) {
    g_byte_array_unref(((BroadcastRun *)run)->spans);
}

static void unref_run(BroadcastRun *run) {
    g_rc_box_release_full(run, clear_run);
}

BroadcastRun *broadcast_add_run(Broadcast *broadcast, const Watcher *runner) {
    BroadcastRun *run = g_rc_box_new(BroadcastRun);
    *run = (BroadcastRun){"", g_byte_array_new(), runner, g_rc_box_acquire(broadcast),
                          .link = {.data = run}};
    MESSAGE_SET_TEXT(run->name, runner->peer->name);
    run->look = runner->peer->look;
    g_queue_push_tail_link(&broadcast->runs, &run->link);
    broadcast->all->runs++;
    return run;
}

void broadcast_end_run(BroadcastRun *run) {
    g_queue_unlink(&run->broadcast->runs, &run->link);
    run->broadcast->all->runs--;
    RELEASE(run->broadcast, broadcast_unref);
    unref_run(run);
}

void watcher_follow(Watcher *watcher, Broadcast *broadcast) {
    if (watcher->broadcast == broadcast) {
        return;
    }
    for (size_t i = 0; i < PROTO_MAX_RACERS; i++) {
        RELEASE(watcher->slots[i].run, unref_run);
    }
    RELEASE(watcher->preferred, unref_run);
    RELEASE(watcher->broadcast, broadcast_unref);
    watcher->broadcast = broadcast ? g_rc_box_acquire(broadcast) : NULL;
    watcher->next_news_ms = 0;
    Message message = {.type = MSG_BROADCAST};
    MESSAGE_SET_TEXT(message.course, broadcast ? broadcast->course : "");
    peer_send(watcher->peer, &message);
}

static bool is_shown(const Watcher *watcher, const BroadcastRun *run) {
    for (size_t i = 0; i < PROTO_MAX_RACERS; i++) {
        if (watcher->slots[i].run == run) {
            return true;
        }
    }
    return false;
}

void watcher_prefer(Watcher *watcher, const char *runner) {
    RELEASE(watcher->preferred, unref_run);
    GList *first = watcher->broadcast && *runner ? watcher->broadcast->runs.head : NULL;
    for (GList *link = first; link && !watcher->preferred; link = link->next) {
        BroadcastRun *run = link->data;
        if (g_str_equal(run->name, runner) && run->runner != watcher && !is_shown(watcher, run)) {
            watcher->preferred = g_rc_box_acquire(run);
        }
    }
}

/* Quick however many there are, as it passes over only those shown and the peer's own. */
static BroadcastRun *find_rival(const Watcher *watcher) {
    for (GList *link = watcher->broadcast->runs.tail; link; link = link->prev) {
        BroadcastRun *run = link->data;
        if (run->runner != watcher && !is_shown(watcher, run)) {
            return run;
        }
    }
    return NULL;
}

/* False if there is nothing to tell. */
static bool read_slot(Watcher *watcher, uint8_t slot, RivalNews *news) {
    BroadcastRun *run = watcher->slots[slot].run;
    uint32_t *sent = &watcher->slots[slot].spans_sent;
    news->slot = slot;
    news->begins = !run;
    news->name[0] = '\0';
    if (news->begins) {
        run = watcher->preferred ? watcher->preferred : find_rival(watcher);
        if (!run) {
            return false;
        }
        watcher->slots[slot].run = g_rc_box_acquire(run);
        RELEASE(watcher->preferred, unref_run);
        *sent = 0;
        g_strlcpy(news->name, run->name, sizeof news->name);
        news->look = run->look;
    }
    uint32_t count = MIN(run->spans->len - *sent, PROTO_MAX_SPANS);
    if (count > FREE_SPANS && !account_spend(&watcher->peer->account, LIMIT_DOWNLOADS, 1, NULL)) {
        count = FREE_SPANS;
    }
    news->inputs = (Inputs){count > 0 ? run->spans->data + *sent : NULL, count};
    *sent += count;
    news->ends = !run->broadcast && *sent == run->spans->len;
    return news->begins || news->ends || count > 0;
}

static void send_news(Watcher *watcher, int64_t next_in_ms) {
    watcher->next_news_ms = peer_now_ms(watcher->peer) + next_in_ms;
    if (peer_is_behind(watcher->peer)) {
        return;
    }
    RivalNews news[PROTO_MAX_RACERS];
    size_t count = 0;
    uint8_t slots = watcher->broadcast->is_public ? PROTO_MAX_RIVALS : PROTO_MAX_RACERS;
    for (uint8_t i = 0; i < slots; i++) {
        count += read_slot(watcher, i, &news[count]);
    }
    if (count > 0) {
        peer_send(watcher->peer, &(Message){.type = MSG_RIVALS, .rivals = {news, count}});
    }
    for (size_t i = 0; i < count; i++) {
        if (news[i].ends) {
            RELEASE(watcher->slots[news[i].slot].run, unref_run);
        }
    }
}

void watcher_tick(Watcher *watcher) {
    if (watcher->broadcast && peer_now_ms(watcher->peer) >= watcher->next_news_ms) {
        send_news(watcher, broadcasts_pace_ms(watcher->all));
    }
}

void watcher_reply(Watcher *watcher) {
    /* The tick then stays out of it unless the runner's next keys are late. */
    if (watcher->broadcast) {
        send_news(watcher, broadcasts_pace_ms(watcher->all) * 3 / 2);
    }
}
