#include "core/players/rechecks.h"

#include "core/players/devices.h"
#include "store/player_check.h"

#include <string.h>

enum {
    MAX_AT_ONCE = 64,
    RETRY_MS = SECOND_MS
};

/* As it was when the store was asked. */
typedef struct {
    Peer *peer;
    char name[PROTO_NAME_SIZE];
    bool was_stored;
} AskingPeer;

struct Rechecks {
    const Logins *logins;
    PeerList *peers;
    StoreWatcher *on_erased;
    void *data;
    GQueue waiting; /* a reference to each peer that has `outdated_parts` */
    int64_t retry_at_ms;

    /* One job at a time is with the store, and has these. */
    size_t count;
    AskingPeer asking[MAX_AT_ONCE];
    StorePlayerCheck checks[MAX_AT_ONCE];
    bool is_read;
};

static void mark(Rechecks *rechecks, Peer *peer, unsigned parts) {
    if (!peer->outdated_parts) {
        g_queue_push_tail(&rechecks->waiting, peer_ref(peer));
    }
    peer->outdated_parts |= parts;
}

static unsigned parts_changed_by(StoreNewsKind kind) {
    switch (kind) {
    case STORE_NEWS_MISSED:
        return PLAYER_PARTS_ALL;
    case STORE_NEWS_MERGED:
    case STORE_NEWS_DEVICES:
        return PLAYER_PART_DEVICES;
    case STORE_NEWS_PROGRESS:
        return PLAYER_PART_PROGRESS;
    default:
        return 0;
    }
}

static bool concerns(const StoreNews *news, const Peer *peer) {
    return news->kind == STORE_NEWS_MISSED || player_key_equal(&peer->player, &news->player.key) ||
           (news->kind == STORE_NEWS_MERGED && player_key_equal(&peer->player, &news->other));
}

static void on_news(const StoreNews *news, void *data) {
    Rechecks *rechecks = data;
    unsigned parts = parts_changed_by(news->kind);
    for (GList *link = rechecks->peers->active.head; parts && link; link = link->next) {
        Peer *peer = link->data;
        if (peer->login == LOGIN_DONE && concerns(news, peer)) {
            bool has_asked =
                news->kind == STORE_NEWS_DEVICES && player_key_equal(&peer->device, &news->other);
            mark(rechecks, peer, has_asked ? PLAYER_PART_NAME : parts); /* it had the list then */
        } else if (peer->login == LOGIN_PENDING) {
            /* It may be this player's, with an answer on its way that is older than the news. */
            mark(rechecks, peer, PLAYER_PART_NAME);
        }
    }
}

static void update_peer(Rechecks *rechecks, size_t index) {
    Peer *peer = rechecks->asking[index].peer;
    const StorePlayerCheck *check = &rechecks->checks[index];
    if (check->player.banned || strcmp(peer->name, rechecks->asking[index].name) == 0) {
        login_update(rechecks->logins, peer, &check->player);
    } else {
        mark(rechecks, peer, PLAYER_PART_NAME); /* either name may be the later */
    }
    if (check->parts & PLAYER_PART_DEVICES) {
        devices_send_list(peer, 0, &check->devices, "");
    }
    if (check->parts & PLAYER_PART_PROGRESS) {
        peer->look = check->progress.look;
        peer_send(peer, &(Message){.type = MSG_PROGRESS, .progress = check->progress});
    }
}

static void take_answer(Rechecks *rechecks, size_t index) {
    Peer *peer = rechecks->asking[index].peer;
    const StorePlayerCheck *check = &rechecks->checks[index];
    if (check->status == PLAYER_UNKNOWN) {
        if (rechecks->asking[index].was_stored) {
            rechecks->on_erased(&(StoreNews){STORE_NEWS_ERASED, .player.key = peer->player},
                                rechecks->data);
        }
    } else if (check->status != PLAYER_SAME) {
        devices_dismiss(peer, check->status == PLAYER_MERGED);
    } else {
        update_peer(rechecks, index);
    }
}

/* The news of an act can come before its answer, which the asker must get first. */
static bool awaits_answer(const Peer *peer) {
    return peer->login != LOGIN_DONE || peer->device_acts_pending > 0;
}

static void read_checks(StoreReader *reader, void *data) {
    Rechecks *rechecks = data;
    rechecks->is_read = store_check_players(reader, rechecks->checks, rechecks->count, NULL);
}

static void on_read(void *data) {
    Rechecks *rechecks = data;
    for (size_t i = 0; i < rechecks->count; i++) {
        Peer *peer = rechecks->asking[i].peer;
        if (!rechecks->is_read || awaits_answer(peer)) {
            mark(rechecks, peer, rechecks->checks[i].parts);
        } else if (!peer->dismissed) {
            take_answer(rechecks, i);
        }
        peer_unref(peer);
    }
    rechecks->count = 0;
    rechecks->retry_at_ms = rechecks->is_read ? 0 : rechecks->peers->now.steady_ms + RETRY_MS;
}

/* Takes over the reference. */
static void add_check(Rechecks *rechecks, Peer *peer) {
    size_t index = rechecks->count++;
    rechecks->asking[index] = (AskingPeer){peer, .was_stored = peer->is_stored};
    MESSAGE_SET_TEXT(rechecks->asking[index].name, peer->name);
    rechecks->checks[index] =
        (StorePlayerCheck){peer->device, peer->player, .parts = peer->outdated_parts};
    peer->outdated_parts = 0;
}

void rechecks_step(Rechecks *rechecks) {
    GQueue *waiting = &rechecks->waiting;
    if (rechecks->count > 0 || rechecks->peers->now.steady_ms < rechecks->retry_at_ms) {
        return;
    }
    for (guint left = waiting->length; left > 0 && rechecks->count < MAX_AT_ONCE; left--) {
        Peer *peer = g_queue_pop_head(waiting);
        if (peer->dismissed) {
            peer_unref(peer);
        } else if (!awaits_answer(peer)) {
            add_check(rechecks, peer);
        } else {
            g_queue_push_tail(waiting, peer);
        }
    }
    rechecks->is_read = false;
    if (rechecks->count > 0 &&
        !store_read(rechecks->logins->store, read_checks, on_read, rechecks)) {
        on_read(rechecks);
    }
}

Rechecks *rechecks_new(const Logins *logins, PeerList *peers, StoreWatcher *on_erased, void *data) {
    Rechecks *rechecks = g_new(Rechecks, 1);
    *rechecks = (Rechecks){logins, peers, on_erased, .data = data};
    store_watch(logins->store, on_news, rechecks);
    return rechecks;
}

void rechecks_free(Rechecks *rechecks) {
    store_unwatch(rechecks->logins->store, rechecks);
    g_queue_clear_full(&rechecks->waiting, (GDestroyNotify)peer_unref);
    g_free(rechecks);
}
