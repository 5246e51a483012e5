#include "base/macros.h"
#include "core/peer.h"

enum {
    CROWD = 500, /* more live runs than this are served at a slower pace */
    CROWD_PACE_MS = 250,
    FREE_SPANS = 64 /* more than this at once is catching up, and counts as a download */
};

struct Stage {
    char course[COURSE_NAME_SIZE];
    GHashTable *directory; /* that lists it, if it is public */
    GQueue feeds;          /* oldest first */
};

Stage *stage_new_private(const Course *course) {
    Stage *stage = g_rc_box_new0(Stage);
    g_strlcpy(stage->course, course->id, sizeof stage->course);
    return stage;
}

Stage *stage_open_public(Core *core, const Course *course) {
    Stage *stage = g_hash_table_lookup(core->stages, course->id);
    if (stage) {
        return stage_ref(stage);
    }
    stage = stage_new_private(course);
    stage->directory = core->stages;
    g_hash_table_insert(core->stages, stage->course, stage);
    return stage;
}

Stage *stage_ref(Stage *stage) {
    return g_rc_box_acquire(stage);
}

static void clear_stage(void *data) {
    Stage *stage = data;
    if (stage->directory) {
        g_hash_table_remove(stage->directory, stage->course);
    }
}

void stage_unref(Stage *stage) {
    g_rc_box_release_full(stage, clear_stage);
}

void stage_enter(Stage *stage, Feed *feed) {
    g_queue_push_tail_link(&stage->feeds, &feed->link);
}

void stage_exit(Stage *stage, Feed *feed) {
    g_queue_unlink(&stage->feeds, &feed->link);
    feed->ended = true;
}

void stage_seat(Peer *peer, Stage *stage) {
    Seat *seat = &peer->seat;
    if (seat->stage == stage) {
        return;
    }
    for (size_t i = 0; i < PROTO_MAX_RACERS; i++) {
        RELEASE(seat->slots[i].feed, feed_unref);
    }
    RELEASE(seat->stage, stage_unref);
    *seat = (Seat){.stage = stage ? stage_ref(stage) : NULL};
    Message message = {.type = MSG_STAGE};
    MESSAGE_SET_TEXT(message.course, stage ? stage->course : "");
    peer_send(peer, &message);
}

void stage_watch(Peer *peer, const Message *message) {
    if (room_is_in_round(peer)) {
        return;
    }
    AUTO(Course) course = catalog_open(peer->core->config.catalog, message->course, NULL);
    AUTO(Stage) stage = course ? stage_open_public(peer->core, course) : NULL;
    stage_seat(peer, stage);
}

uint32_t stage_pace_ms(const Core *core) {
    return core->live_runs.length > CROWD ? CROWD_PACE_MS : PROTO_DEFAULT_SEND_MS;
}

static bool is_shown(const Seat *seat, const Feed *feed) {
    for (size_t i = 0; i < PROTO_MAX_RACERS; i++) {
        if (seat->slots[i].feed == feed) {
            return true;
        }
    }
    return false;
}

/* Quick however many there are, as it passes over only those shown and the peer's own. */
static Feed *find_rival(const Peer *peer) {
    for (GList *link = peer->seat.stage->feeds.tail; link; link = link->prev) {
        Feed *feed = link->data;
        if (feed->runner != peer && !is_shown(&peer->seat, feed)) {
            return feed;
        }
    }
    return NULL;
}

/* False if there is nothing to tell. */
static bool read_slot(Peer *peer, uint8_t index, RivalNews *news) {
    Slot *slot = &peer->seat.slots[index];
    news->slot = index;
    news->begins = !slot->feed;
    news->name[0] = '\0';
    if (news->begins) {
        Feed *rival = find_rival(peer);
        if (!rival) {
            return false;
        }
        *slot = (Slot){.feed = feed_ref(rival)};
        g_strlcpy(news->name, rival->name, sizeof news->name);
    }
    const GByteArray *spans = slot->feed->spans;
    uint32_t count = MIN(spans->len - slot->spans_sent, PROTO_MAX_SPANS);
    if (count > FREE_SPANS && !account_spend(&peer->account, LIMIT_DOWNLOADS, 1, NULL)) {
        count = FREE_SPANS;
    }
    news->inputs = (Inputs){count > 0 ? spans->data + slot->spans_sent : NULL, count};
    slot->spans_sent += count;
    news->ends = slot->feed->ended && slot->spans_sent == spans->len;
    return news->begins || news->ends || count > 0;
}

static void send_news(Peer *peer) {
    Seat *seat = &peer->seat;
    if (peer_backlog(peer) > 2 * PROTO_BULK_BACKLOG) {
        return;
    }
    RivalNews news[PROTO_MAX_RACERS];
    size_t count = 0;
    uint8_t slots = seat->stage->directory ? PROTO_MAX_RIVALS : PROTO_MAX_RACERS;
    for (uint8_t i = 0; i < slots; i++) {
        count += read_slot(peer, i, &news[count]);
    }
    if (count > 0) {
        peer_send(peer, &(Message){.type = MSG_RIVALS, .rivals = {news, count}});
    }
    for (size_t i = 0; i < count; i++) {
        if (news[i].ends) {
            RELEASE(seat->slots[news[i].slot].feed, feed_unref);
        }
    }
}

void stage_tick(Peer *peer) {
    int64_t now_ms = peer->core->now.steady_ms;
    if (peer->seat.stage && now_ms >= peer->seat.next_news_ms) {
        peer->seat.next_news_ms = now_ms + stage_pace_ms(peer->core);
        send_news(peer);
    }
}

void stage_reply(Peer *peer) {
    /* The tick then stays out of it unless the runner's next keys are late. */
    if (peer->seat.stage) {
        peer->seat.next_news_ms = peer->core->now.steady_ms + stage_pace_ms(peer->core) * 3 / 2;
        send_news(peer);
    }
}
