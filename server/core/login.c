#include "core/dispatch.h"
#include "core/peer.h"

#include <string.h>

enum {
    HELLO_DEADLINE_MS = 10 * SECOND_MS
};

typedef struct {
    Ticket ticket;
    char asked[PROTO_NAME_SIZE];
    Why why; /* the wish was not granted */
    StoreLogin login;
} Naming;

Why login_why_banned(void) {
    return message_why("banned", "you are banned from this server");
}

Why login_why_erased(void) {
    return message_why("erased", "your records have been erased from this server");
}

static void answer(Peer *peer, const Naming *naming) {
    const StoreLogin *login = &naming->login;
    bool changed = strcmp(peer->name, login->player.name) != 0;
    MESSAGE_SET_TEXT(peer->name, login->player.name);
    peer->login.player_number = MAX(peer->login.player_number, login->player.number);
    Named named = {.why = naming->why};
    MESSAGE_SET_TEXT(named.name, peer->name);
    if (login->wish[0] && login->naming == NAMING_TAKEN) {
        named.why = message_why("name_taken", "the name %s, or one that looks like it, is taken",
                                login->wish);
    } else if (login->wish[0] && login->naming == NAMING_RETRY) {
        named.why = message_why("storage", "the server cannot save a name just now; try later");
    }

    Message message = {.type = MSG_NAMED, .request = naming->ticket.request, .named = named};
    if (peer->login.phase == LOGIN_DONE) {
        peer_send(peer, &message);
        if (changed) {
            live_rename(peer);
            room_announce(peer);
        }
        return;
    }
    message.type = MSG_WELCOME;
    message.welcome.named = named;
    MESSAGE_SET_TEXT(message.welcome.server_name, peer->core->config.policy->name);
    peer_send(peer, &message);
    peer->login.phase = LOGIN_DONE;
    dispatch_early(peer);
}

/* Takes a copy of `naming`. */
static void post(Peer *peer, const Naming *naming, StoreDone *done) {
    Naming *job = g_memdup2(naming, sizeof *naming);
    memcpy(job->login.key, peer->key.bytes, sizeof job->login.key);
    job->login.now = clock_unix_seconds(peer->core->now);
    if (store_login(peer->core->config.store, &job->login, done, job)) {
        return;
    }
    g_free(job);
    if (peer->login.phase == LOGIN_DONE) {
        peer_fail(peer, naming->ticket.request, failure_busy());
    } else {
        peer_dismiss(peer, failure_busy());
    }
}

static void on_named(void *data) {
    AUTO_FREE Naming *naming = data;
    Peer *peer = peer_find(naming->ticket.core, naming->ticket.peer);
    if (peer) {
        peer->login.is_stored |= naming->login.naming != NAMING_RETRY;
        answer(peer, naming);
    }
}

/* Sets the wish if the name is one that can be had. */
static bool make_wish(Naming *naming) {
    AUTO(Error) error = NULL;
    if (names_check(naming->asked, naming->login.wish, &error)) {
        return true;
    }
    naming->login.wish[0] = '\0';
    naming->why = message_why("name_invalid", "%s", error->message);
    return false;
}

static void rename_player(Peer *peer, Naming *naming) {
    if (make_wish(naming) && strcmp(naming->login.wish, naming->login.player.name) != 0 &&
        account_spend(&peer->account, LIMIT_RENAMES, 1, &naming->why)) {
        post(peer, naming, on_named);
    } else {
        answer(peer, naming);
    }
}

static void add_player(Peer *peer, Naming *naming) {
    Failure failure = {.retry = true};
    if (!account_spend(&peer->account, LIMIT_IDENTITIES, 1, &failure.why)) {
        peer_dismiss(peer, failure);
        return;
    }
    if (naming->asked[0]) {
        make_wish(naming);
    }
    naming->login.may_join = true;
    post(peer, naming, on_named);
}

/* The first question to the store changes nothing, as the limits depend on its answer. */
static void on_looked_up(void *data) {
    AUTO_FREE Naming *naming = data;
    Peer *peer = peer_find(naming->ticket.core, naming->ticket.peer);
    if (!peer) {
        return;
    }
    peer->login.is_stored = naming->login.was_known;
    if (!naming->login.was_known) {
        add_player(peer, naming);
    } else if (naming->login.player.banned) {
        peer_dismiss(peer, (Failure){.why = login_why_banned()});
    } else if (naming->asked[0]) {
        rename_player(peer, naming);
    } else {
        answer(peer, naming);
    }
}

void login_begin(Peer *peer) {
    peer->login.deadline_ms = peer->core->now.steady_ms + HELLO_DEADLINE_MS;
}

void login_hello(Peer *peer, const Message *message) {
    peer->login.phase = LOGIN_PENDING;
    Naming naming = {.ticket = peer_ticket(peer, message->request)};
    g_strlcpy(naming.asked, message->hello.name, sizeof naming.asked);
    post(peer, &naming, on_looked_up);
}

void login_rename(Peer *peer, const Message *message) {
    Naming naming = {.ticket = peer_ticket(peer, message->request)};
    g_strlcpy(naming.asked, message->name, sizeof naming.asked);
    MESSAGE_SET_TEXT(naming.login.player.name, peer->name);
    naming.login.may_join = !peer->login.is_stored;
    rename_player(peer, &naming);
}

void login_tick(Peer *peer) {
    if (peer->login.phase == LOGIN_AWAITED && peer->core->now.steady_ms > peer->login.deadline_ms) {
        peer_reject(peer, "no hello");
    }
}

static void apply_moderation(Peer *peer, const StorePlayer *player, bool erased) {
    if (erased) {
        live_discard(peer);
        peer_dismiss(peer, (Failure){.why = login_why_erased()});
    } else if (player->banned) {
        peer_dismiss(peer, (Failure){.why = login_why_banned()});
    } else if (peer->login.phase == LOGIN_DONE && strcmp(peer->name, player->name) != 0) {
        answer(peer, &(Naming){.login.player = *player});
    }
}

void login_moderated(const StorePlayer *player, bool erased, void *data) {
    Core *core = data;
    for (GList *link = core->peers.head, *next; link; link = next) {
        next = link->next;
        Peer *peer = link->data;
        if (memcmp(peer->key.bytes, player->key, sizeof player->key) == 0) {
            apply_moderation(peer, player, erased);
        }
    }
    if (erased) {
        filing_forget(core, player->key);
    }
}
