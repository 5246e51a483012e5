#include "core/players/login.h"

#include "base/date.h"
#include "base/macros.h"

#include <string.h>

enum {
    HELLO_DEADLINE_MS = 10 * SECOND_MS
};

typedef struct {
    const Logins *logins;
    Peer *peer;
    uint32_t request;
    uint64_t revision; /* the PeerList's, when the store was asked */
    char asked[PROTO_NAME_SIZE];
    bool is_remembered; /* see Hello */
    Why why;            /* set if the name that was asked for was not given */
    StoreLogin login;
} LoginJob;

Welcome login_describe_server(const Logins *logins, const Peer *peer) {
    bool is_local = ip_address_is_loopback(peer->address);
    Welcome welcome = {.site = is_local ? *logins->local_site : *logins->remote_site};
    MESSAGE_SET_TEXT(welcome.server_name, logins->policy->name);
    MESSAGE_SET_TEXT(welcome.motd, logins->policy->motd);
    MESSAGE_SET_TEXT(welcome.featured, logins->policy->featured);
    welcome.route = *logins->route;
    return welcome;
}

static void answer(const LoginJob *job) {
    Peer *peer = job->peer;
    const StoreLogin *login = &job->login;
    bool changed = strcmp(peer->name, login->player.name) != 0;
    MESSAGE_SET_TEXT(peer->name, login->player.name);
    peer->player_number = MAX(peer->player_number, login->player.number);
    Named named = {.why = job->why};
    MESSAGE_SET_TEXT(named.name, peer->name);
    if (login->wish[0] && login->name_status == STORE_NAME_TAKEN) {
        named.why = message_why("name_taken", "the name %s, or one that looks like it, is taken",
                                login->wish);
    } else if (login->wish[0] && login->name_status == STORE_NAME_RETRY) {
        named.why = message_why("storage", "the server cannot save a name just now; try later");
    }

    Message message = {.type = MSG_NAMED, .request = job->request, .named = named};
    if (peer->login == LOGIN_DONE) {
        peer_send(peer, &message);
        if (changed) {
            job->logins->renamed(peer);
        }
        return;
    }
    message.type = MSG_WELCOME;
    message.welcome = login_describe_server(job->logins, peer);
    message.welcome.named = named;
    peer_send(peer, &message);
    peer->login = LOGIN_DONE;
    job->logins->welcomed(peer);
}

static void ask_to_retry(const LoginJob *job, Failure failure) {
    if (job->peer->login == LOGIN_DONE) {
        peer_fail(job->peer, job->request, failure);
    } else {
        peer_dismiss(job->peer, failure);
    }
}

/* `done` gets a copy of the job, and a reference to its peer. */
static void ask_store(const LoginJob *job, StoreDone *done) {
    Peer *peer = job->peer;
    LoginJob *copy = g_memdup2(job, sizeof *job);
    copy->revision = peer->list->revision;
    copy->login.key = peer->device;
    copy->login.now = clock_unix_seconds(peer->list->now);
    if (store_login(job->logins->store, &copy->login, done, copy)) {
        peer_ref(peer);
        return;
    }
    g_free(copy);
    ask_to_retry(job, failure_busy());
}

static void on_named(void *data) {
    AUTO_FREE LoginJob *job = data;
    AUTO(Peer) peer = job->peer;
    const StoreLogin *login = &job->login;
    if (login->is_unread) {
        ask_to_retry(job, failure_unreadable());
    } else if (peer_is_listening(peer) && !player_key_equal(&peer->player, &login->player.key)) {
        peer_dismiss(peer, failure_busy()); /* the device has changed hands meanwhile */
    } else if (peer_is_listening(peer)) {
        peer->is_stored |= login->name_status != STORE_NAME_RETRY;
        answer(job);
    }
}

/* Sets the login's wish if the name is one that can be had. */
static bool check_name(LoginJob *job) {
    AUTO(Error) error = NULL;
    if (names_check(job->asked, job->login.wish, &error)) {
        return true;
    }
    job->login.wish[0] = '\0';
    job->why = message_why("name_invalid", "%s", error->message);
    return false;
}

static void rename_player(LoginJob *job) {
    if (check_name(job) && strcmp(job->login.wish, job->login.player.name) != 0 &&
        account_spend(&job->peer->account, LIMIT_RENAMES, 1, &job->why)) {
        ask_store(job, on_named);
    } else {
        answer(job);
    }
}

static void add_player(LoginJob *job) {
    Failure failure = {.retry = true};
    if (!account_spend(&job->peer->account, LIMIT_IDENTITIES, 1, &failure.why)) {
        peer_dismiss(job->peer, failure);
        return;
    }
    if (job->asked[0]) {
        check_name(job);
    }
    job->login.may_join = true;
    ask_store(job, on_named);
}

static void meet_stranger(LoginJob *job) {
    const char *code = job->login.invite;
    if (job->logins->policy->access == ACCESS_OPEN || job->login.is_invited) {
        add_player(job);
    } else if (device_code_parse((char[DEVICE_CODE_SIZE]){0}, code, NULL)) {
        job->logins->join_player(job->peer, code);
    } else {
        const char *why = *code ? INVITE_WRONG : INVITE_NEEDED;
        peer_dismiss(job->peer, (Failure){.why = message_why(REASON_NOT_INVITED, "%s", why)});
    }
}

static Failure explain_ban(const StorePlayer *player) {
    Failure failure = failure_banned();
    AUTO_FREE char *words = text_copy(failure.why.detail);
    if (player->ban_ends_at) {
        char date[DATE_TEXT_SIZE];
        int minutes = (int)(player->ban_ends_at % DATE_SECONDS_PER_DAY / 60);
        text_append(&words, " until %s %02d:%02d UTC",
                    date_format(date, (int32_t)(player->ban_ends_at / DATE_SECONDS_PER_DAY)),
                    minutes / 60, minutes % 60);
    }
    if (player->ban_reason[0]) {
        text_append(&words, ": %s", player->ban_reason);
    }
    MESSAGE_SET_TEXT(failure.why.detail, words);
    return failure;
}

static void set_player(Peer *peer, const PlayerKey *key, bool is_stored) {
    peer->player = *key;
    peer->is_stored = is_stored;
    account_set_player(&peer->account, key);
}

/* While the database is away, a device is known only if it has another connection here, such as the
 * broken one whose run or race it comes back to. Anybody else might be banned, or not invited. */
static void log_in_from_memory(LoginJob *job) {
    Peer *peer = job->peer;
    for (GList *link = peer->list->active.head; link; link = link->next) {
        const Peer *known = link->data;
        if (known->login == LOGIN_DONE && player_key_equal(&known->device, &peer->device)) {
            set_player(peer, &known->player, known->is_stored);
            peer->look = known->look;
            job->login = (StoreLogin){.player.number = known->player_number};
            MESSAGE_SET_TEXT(job->login.player.name, known->name);
            answer(job);
            return;
        }
    }
    peer_dismiss(peer, failure_unreadable());
}

/* The first look-up adds no player and no name, as the limits depend on its answer. */
static void on_looked_up(void *data) {
    AUTO_FREE LoginJob *job = data;
    AUTO(Peer) peer = job->peer;
    if (!peer_is_listening(peer)) {
        return;
    }
    if (job->login.is_unread) {
        log_in_from_memory(job);
        return;
    }
    if (job->revision != peer->list->revision) {
        /* The answer may be older than a ban or an erasure, which did not know this peer yet. */
        ask_store(job, on_looked_up);
        return;
    }
    set_player(peer, &job->login.player.key, job->login.was_known);
    if (!job->login.was_known) {
        meet_stranger(job);
    } else if (job->login.player.banned) {
        peer_dismiss(peer, explain_ban(&job->login.player));
    } else if (job->asked[0] && !(job->is_remembered && job->login.has_merged)) {
        rename_player(job);
    } else {
        answer(job);
    }
}

void login_hello(const Logins *logins, Peer *peer, const Message *message) {
    peer->login = LOGIN_PENDING;
    LoginJob job = {logins, peer, .request = message->request,
                    .is_remembered = message->hello.is_remembered,
                    .login.kind = message->hello.kind};
    g_strlcpy(job.asked, message->hello.name, sizeof job.asked);
    MESSAGE_SET_TEXT(job.login.invite, message->hello.invite);
    ask_store(&job, on_looked_up);
}

void login_rename(const Logins *logins, Peer *peer, const Message *message) {
    LoginJob job = {logins, peer, message->request, .login.may_join = !peer->is_stored};
    g_strlcpy(job.asked, message->name, sizeof job.asked);
    MESSAGE_SET_TEXT(job.login.player.name, peer->name);
    rename_player(&job);
}

void login_tick(Peer *peer) {
    if (peer->login == LOGIN_AWAITED &&
        peer_now_ms(peer) - peer->heard.steady_ms > HELLO_DEADLINE_MS) {
        peer_reject(peer, "no hello");
    }
}

void login_update(const Logins *logins, Peer *peer, const StorePlayer *player) {
    if (player->banned) {
        peer_dismiss(peer, explain_ban(player));
    } else if (peer->login == LOGIN_DONE && strcmp(peer->name, player->name) != 0) {
        answer(&(LoginJob){logins, peer, .login.player = *player});
    }
}

void login_update_all(const Logins *logins, PeerList *peers, const StorePlayer *player,
                      bool erased) {
    peers->revision++;
    for (GList *link = peers->active.head, *next; link; link = next) {
        next = link->next;
        Peer *peer = link->data;
        if (!player_key_equal(&peer->player, &player->key)) {
            continue;
        }
        if (erased) {
            peer_dismiss(peer, failure_erased());
        } else {
            login_update(logins, peer, player);
        }
    }
}
