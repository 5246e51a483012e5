#include "game/online/connection.h"

#include "base/macros.h"
#include "base/sha256.h"
#include "proto/link_base.h"

#include <inttypes.h>
#include <string.h>

enum {
    FIRST_RETRY_MS = 250,
    LONGEST_RETRY_MS = 15000,
    STEADY_US = 10 * 1000 * 1000, /* a link that lasted this long was a success */
    HOLD_UP_US = PROTO_HOLD_UP_MS * 1000,
};

struct ServerConnection {
    OnlineContext shared;
    OnlineStatus status;
    const PlatformNetwork *network;
    RunStore *runs;
    ConnectionListener listener;

    ServerChoice server;
    ServerRoute route;      /* to the one that it is on, or was last on or sent to */
    int64_t route_until_us; /* attempts take the route until then; or 0 */
    bool must_follow;
    int back_off_ms;
    int64_t opened_us;
    char *goodbye; /* what the server said before it closed, or NULL */

    char invite[DEVICE_CODE_SIZE]; /* for this server, until it has answered that */
    bool has_shown_invite;         /* in the present session */

    char chosen_name[PROTO_NAME_SIZE];
    bool is_name_new;    /* it was chosen in this session, and no server has answered yet */
    bool has_asked_name; /* of this server */
    /* The server has said that this device is another player now. Words to put before the name. */
    const char *new_player;
    uint32_t rename_request;
    TaskId exporting, importing;
};

int64_t back_off_until_us(const OnlineContext *online, int *wait_ms, int first_ms, int longest_ms) {
    uint16_t random = 0;
    online->platform->fill_random(online->platform->context, &random, sizeof random);
    *wait_ms = CLAMP(2 * *wait_ms, first_ms, longest_ms);
    int64_t half_us = 500 * (int64_t)*wait_ms;
    return online->now_us + half_us + half_us * random / UINT16_MAX;
}

static void set_state(ServerConnection *connection, OnlineState state, const char *problem) {
    free(connection->status.problem);
    connection->status.problem = text_printable(problem);
    connection->status.state = state;
}

static void set_name(ServerConnection *connection, const char *name) {
    MESSAGE_SET_TEXT(connection->status.name, name);
    run_store_set_player(connection->runs, name);
}

static void end_session(ServerConnection *connection) {
    RELEASE(connection->shared.session, session_free);
    RELEASE(connection->goodbye, free);
    connection->rename_request = 0;
    connection->status.share_address[0] = '\0';
    connection->listener.change(connection->listener.context, CONNECTION_CLOSED);
}

/* Runs wait for a server under its key, and until that is known, under its address. */
static void learn_key(ServerConnection *connection, const char *key) {
    const char *address = connection->server.address;
    AUTO_FREE char *at_address =
        text_format("at-%016" PRIx64, sha256_short(address, strlen(address)));
    MESSAGE_SET_TEXT(connection->status.fingerprint, key);
    if (connection->status.solo) {
        run_store_set_destination(connection->runs, "solo");
    } else if (key[0]) {
        run_store_redirect(connection->runs, at_address, key);
        run_store_set_destination(connection->runs, key);
    } else {
        run_store_set_destination(connection->runs, at_address);
    }
}

static ServerChoice next_choice(const ServerConnection *connection) {
    if (connection->route_until_us == 0) {
        return connection->server;
    }
    ServerChoice choice = {0};
    MESSAGE_SET_TEXT(choice.address, connection->route.address);
    MESSAGE_SET_TEXT(choice.prefix, connection->route.prefix);
    MESSAGE_SET_TEXT(choice.key, connection->status.fingerprint);
    return choice;
}

static void start_attempt(ServerConnection *connection) {
    connection->shared.retry_us = INT64_MAX;
    if (connection->network->connect) {
        ServerChoice choice = next_choice(connection);
        connection->network->connect(connection->network->context, &choice);
    } else {
        set_state(connection, ONLINE_NO_SERVER, "this copy of the game has no server");
    }
}

static void end_attempt(ServerConnection *connection, OnlineState state, const char *problem) {
    OnlineContext *shared = &connection->shared;
    if (connection->goodbye) {
        connection->route_until_us = 0;
    } else if (connection->status.state == ONLINE_CONNECTED && connection->route.prefix[0] &&
               connection->listener.is_awaited(connection->listener.context)) {
        connection->route_until_us = shared->now_us + HOLD_UP_US;
    }
    if (shared->session && shared->now_us - connection->opened_us >= STEADY_US) {
        connection->back_off_ms = 0;
    }
    shared->retry_us =
        back_off_until_us(shared, &connection->back_off_ms, FIRST_RETRY_MS, LONGEST_RETRY_MS);
    set_state(connection, state, connection->goodbye ? connection->goodbye : problem);
    end_session(connection);
}

/* Drops all that was learnt from the last server. Takes over `address`. */
static void move_to(ServerConnection *connection, ServerChoice server, char *address) {
    end_session(connection);
    connection->listener.change(connection->listener.context, CONNECTION_MOVED);
    free(connection->status.problem);
    free(connection->status.address);
    bool solo = !server.address[0] && connection->network->parse_server;
    connection->status =
        (OnlineStatus){ONLINE_CONNECTING, text_copy(""), solo, address, .hosting = server.hosting};
    connection->server = server;
    connection->route_until_us = 0;
    connection->must_follow = false;
    connection->back_off_ms = 0;
    connection->has_asked_name = false;
    connection->invite[0] = '\0';
    set_name(connection, connection->chosen_name);
    learn_key(connection, server.key);
    start_attempt(connection);
}

bool connection_choose_server(ServerConnection *connection, const char *address, Error **error) {
    const PlatformNetwork *network = connection->network;
    ServerChoice server = {0};
    if (address && !network->parse_server) {
        return error_set(error, ERROR_USAGE,
                         "this game plays only on the server that it came from");
    }
    if (address && !network->parse_server(network->context, address, &server, error)) {
        return false;
    }
    const char *start = address ? address + strspn(address, " \t") : "";
    move_to(connection, server, text_format("%.*s", (int)strcspn(start, " \t\r\n"), start));
    return true;
}

void connection_set_hosting(ServerConnection *connection, bool hosting) {
    if (hosting != connection->server.hosting && connection->network->parse_server) {
        move_to(connection, (ServerChoice){.hosting = hosting}, text_copy(""));
    }
}

void connection_trust_new_key(ServerConnection *connection) {
    const OnlineStatus *status = &connection->status;
    if (status->state != ONLINE_KEY_CHANGED) {
        return;
    }
    ServerChoice server = connection->server;
    server.trusted = true;
    MESSAGE_SET_TEXT(server.key, status->new_fingerprint);
    run_store_redirect(connection->runs, status->fingerprint, server.key);
    move_to(connection, server,
            text_format("%.*s", (int)strcspn(status->address, "#"), status->address));
}

void connection_retry_now(ServerConnection *connection) {
    if (connection->shared.retry_us != INT64_MAX) {
        start_attempt(connection);
    }
}

bool connection_set_invite(ServerConnection *connection, const char *typed, Error **error) {
    connection->has_shown_invite = false;
    return invite_parse(connection->invite, typed, error) > 0;
}

void connection_rename(ServerConnection *connection, const char *name) {
    MESSAGE_SET_TEXT(connection->chosen_name, name);
    connection->is_name_new = true;
    connection->has_asked_name = false;
    if (connection->shared.session) {
        Message request = {.type = MSG_RENAME};
        MESSAGE_SET_TEXT(request.name, name);
        connection->rename_request = session_ask(connection->shared.session, request);
    }
}

void connection_export_identity(ServerConnection *connection, const char *path) {
    const GamePlatform *platform = connection->shared.platform;
    connection->exporting = platform->export_identity(platform->context, path);
}

void connection_import_identity(ServerConnection *connection, const char *path) {
    const GamePlatform *platform = connection->shared.platform;
    connection->importing = platform->import_identity(platform->context, path);
}

/* As another player. */
static void log_in_again(ServerConnection *connection) {
    move_to(connection, connection->server, text_copy(connection->status.address));
}

static void finish_identity_move(ServerConnection *connection, const PlatformEvent *event) {
    Notices *notices = connection->shared.notices;
    if (event->error) {
        notices_add(notices, NOTICE_IDENTITY, true, "%s", event->error->message);
    } else if (event->task == connection->importing) {
        notices_add(notices, NOTICE_IDENTITY, false, "You now play as the identity in %s",
                    event->text);
        connection->chosen_name[0] = '\0';
        notices_add(notices, NOTICE_NAME_LOST, false, "%s", event->text);
        log_in_again(connection);
    } else {
        notices_add(notices, NOTICE_IDENTITY, false, "Your identity is in %s. Keep it private",
                    event->text);
    }
}

static void take_name(ServerConnection *connection, const Named *named, bool always_tell) {
    bool refused = named->why.reason[0] != '\0';
    bool is_outdated =
        !refused && connection->chosen_name[0] && strcmp(connection->chosen_name, named->name) != 0;
    set_name(connection, named->name);
    connection->is_name_new = false;
    connection->has_asked_name = true;
    if (is_outdated) {
        MESSAGE_SET_TEXT(connection->chosen_name, named->name);
    }
    if (refused || is_outdated || always_tell) {
        notices_add(connection->shared.notices, NOTICE_NAMED, refused, "%s", named->why.detail);
    }
}

static void take_goodbye(ServerConnection *connection, const Why *why) {
    free(connection->goodbye);
    connection->goodbye = text_copy(why->detail);
    if (strcmp(why->reason, REASON_NOT_INVITED) == 0) {
        notices_add(connection->shared.notices, NOTICE_NOT_INVITED, connection->has_shown_invite,
                    "%s", why->detail);
        if (connection->has_shown_invite) {
            connection->invite[0] = '\0';
        }
    } else if (strcmp(why->reason, REASON_DEVICE_JOINED) == 0) {
        connection->new_player = "Joined. You now play as";
    } else if (strcmp(why->reason, REASON_DEVICE_REMOVED) == 0) {
        connection->new_player = "This device was removed from its player, and starts afresh as";
        connection->chosen_name[0] = '\0';
        notices_add(connection->shared.notices, NOTICE_NAME_LOST, false, "%s", why->detail);
    }
}

static void take_welcome(ServerConnection *connection, const Welcome *welcome) {
    OnlineStatus *status = &connection->status;
    MESSAGE_SET_TEXT(status->server_name, welcome->server_name);
    MESSAGE_SET_TEXT(status->motd, welcome->motd);
    MESSAGE_SET_TEXT(status->featured, welcome->featured);
    status->game_port = welcome->site.game_port;
    link_base_choose(status->link_base, &welcome->site, connection->shared.platform->link_base,
                     connection->server.address);
}

static void take_route(ServerConnection *connection, const ServerRoute *route) {
    MESSAGE_SET_TEXT(connection->route.prefix, route->prefix);
    if (route->address[0]) {
        MESSAGE_SET_TEXT(connection->route.address, route->address);
    }
    connection->route_until_us = 0;
}

static void receive(void *context, const Message *message, Blob *blob) {
    ServerConnection *connection = context;
    Notices *notices = connection->shared.notices;
    if (message->type == MSG_WELCOME) {
        take_welcome(connection, &message->welcome);
        take_route(connection, &message->welcome.route);
        connection->invite[0] = '\0';
        set_state(connection, ONLINE_CONNECTED, "");
        notices_add(notices, NOTICE_CONNECTED, false, "%s", message->welcome.server_name);
        take_name(connection, &message->welcome.named, false);
        if (connection->new_player) {
            notices_add(notices, NOTICE_IDENTITY, false, "%s %s", TAKE(connection->new_player),
                        connection->status.name);
        }
    } else if (message->type == MSG_WELCOME_CHANGED) {
        bool is_new = strcmp(connection->status.motd, message->welcome.motd) != 0;
        notices_add(notices, NOTICE_SERVER_CHANGED, false, "%s",
                    is_new ? message->welcome.motd : "");
        take_welcome(connection, &message->welcome);
    } else if (message->type == MSG_NAMED) {
        take_name(connection, &message->named, true);
    } else if (message->type == MSG_FAILURE && connection->rename_request != 0 &&
               message->request == connection->rename_request) {
        notices_add(notices, NOTICE_NAMED, true, "%s", message->failure.why.detail);
    } else if (message->type == MSG_GOODBYE) {
        take_goodbye(connection, &message->failure.why);
    }
    connection->listener.receive(connection->listener.context, message, blob);
}

static void begin_session(ServerConnection *connection, const PlatformEvent *event) {
    learn_key(connection, event->text);
    MESSAGE_SET_TEXT(connection->route.address, event->address ? event->address : "");
    if (connection->server.hosting) {
        MESSAGE_SET_TEXT(connection->status.share_address, event->share_address);
        connection->status.share_port = event->share_port;
    }
    /* Each server is asked once, so that reconnecting does not undo a moderator's renaming. */
    Hello hello = {.kind = connection->shared.platform->device_kind,
                   .is_remembered = !connection->is_name_new};
    MESSAGE_SET_TEXT(hello.name, connection->has_asked_name ? "" : connection->chosen_name);
    MESSAGE_SET_TEXT(hello.invite, connection->invite);
    connection->has_shown_invite = hello.invite[0] != '\0';
    connection->opened_us = connection->shared.now_us;
    connection->shared.session =
        session_new(connection->network->link, (SessionListener){connection, receive}, &hello);
    connection->listener.change(connection->listener.context, CONNECTION_OPENED);
}

static void take_message(ServerConnection *connection, const Blob *message) {
    Session *session = connection->shared.session;
    if (!session || !session_receive(session, message->data, message->size)) {
        const char *address = connection->server.address;
        AUTO_FREE char *problem = text_format("%s sent a malformed message",
                                              connection->status.solo ? "the game's own server"
                                              : *address              ? address
                                                                      : "the server");
        connection->network->disconnect(connection->network->context);
        end_attempt(connection, ONLINE_OFFLINE, problem);
    }
}

void connection_handle(ServerConnection *connection, const PlatformEvent *event) {
    if (event->kind == PLATFORM_LINK_EXPECTS) {
        learn_key(connection, event->text);
    } else if (event->kind == PLATFORM_LINK_OPEN) {
        begin_session(connection, event);
    } else if (event->kind == PLATFORM_LINK_MESSAGE) {
        take_message(connection, event->blob);
    } else if (event->kind == PLATFORM_LINK_CLOSED && connection->new_player &&
               connection->goodbye) {
        log_in_again(connection);
    } else if (event->kind == PLATFORM_LINK_CLOSED) {
        end_attempt(connection, ONLINE_OFFLINE, event->error->message);
    } else if (event->kind == PLATFORM_LINK_WRONG_KEY && connection->route_until_us != 0) {
        /* The player did not choose that address, so is not asked to trust what is there. */
        connection->route_until_us = 0;
        start_attempt(connection);
    } else if (event->kind == PLATFORM_LINK_WRONG_KEY) {
        MESSAGE_SET_TEXT(connection->status.new_fingerprint, event->text);
        end_attempt(connection, ONLINE_KEY_CHANGED,
                    "the server's key has changed, so someone may be posing as it; trust the new "
                    "key only if its operator confirms it");
    } else if (event->kind == PLATFORM_DONE &&
               (event->task == connection->importing || event->task == connection->exporting)) {
        finish_identity_move(connection, event);
    }
}

void connection_set_time(ServerConnection *connection, int64_t now_us) {
    const PlatformNetwork *network = connection->network;
    connection->shared.now_us = now_us;
    connection->status.round_trip_ms =
        connection->shared.session ? network->round_trip_ms(network->context) : 0;
}

void connection_follow(ServerConnection *connection, const ServerRoute *route) {
    connection->route = *route;
    connection->must_follow = true;
}

static void start_afresh(ServerConnection *connection, int64_t route_until_us) {
    connection->route_until_us = route_until_us;
    connection->back_off_ms = 0;
    start_attempt(connection);
}

void connection_update(ServerConnection *connection) {
    int64_t now_us = connection->shared.now_us;
    if (connection->must_follow) {
        connection->must_follow = false;
        set_state(connection, ONLINE_CONNECTING, "");
        end_session(connection);
        start_afresh(connection, now_us + HOLD_UP_US);
    } else if (!connection->shared.session && connection->route_until_us != 0 &&
               now_us >= connection->route_until_us) {
        start_afresh(connection, 0);
    }
    connection->status.unsent = (unsigned)run_store_unsent_count(connection->runs);
    if (connection->shared.session) {
        session_update(connection->shared.session, now_us / 1000);
    } else if (now_us >= connection->shared.retry_us) {
        start_attempt(connection);
    }
}

const OnlineContext *connection_context(const ServerConnection *connection) {
    return &connection->shared;
}

ServerConnection *connection_new(const GamePlatform *platform, Notices *notices, RunStore *runs,
                                 ConnectionListener listener, const char *name) {
    ServerConnection *connection = memory_new(ServerConnection, 1);
    *connection =
        (ServerConnection){{platform, notices, &connection->status, .retry_us = INT64_MAX},
                           .network = &platform->network,
                           .runs = runs,
                           .listener = listener};
    MESSAGE_SET_TEXT(connection->chosen_name, name);
    return connection;
}

void connection_free(ServerConnection *connection) {
    if (connection->network->disconnect) {
        connection->network->disconnect(connection->network->context);
    }
    RELEASE(connection->shared.session, session_free);
    free(connection->goodbye);
    free(connection->status.problem);
    free(connection->status.address);
    free(connection);
}
