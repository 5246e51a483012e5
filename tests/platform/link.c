#include "platform/link.h"

#include "base/array.h"
#include "base/sha256.h"

/* As in common/net. */
enum {
    HANDSHAKE_TRIPS = 3,
    FIRST_ANSWER_MS = 5000,
    CONNECT_MS = 12000,
    PROBED_OUT_MS = 3000, /* a server that answers probes and nothing else has lost the link */
    SILENCE_MS = 15000,
};

static const uint8_t greeting[1];

static int64_t now_ms(const FakeLink *link) {
    return link->world->clock.steady_ms;
}

static void put(FakeLink *link, Pipe *pipe, const uint8_t *data, size_t size) {
    const Weather *weather = pipe == &link->up ? &link->weather->up : &link->weather->down;
    if (!link->broken_ms) {
        pipe_put(pipe, weather, link->world->random, now_ms(link), data, size);
    }
}

static Blob *take(FakeLink *link, Pipe *pipe) {
    Blob *message = pipe_take(pipe, now_ms(link));
    if (message) {
        uint64_t facts[] = {link->world->digest, (uint64_t)now_ms(link),
                            sha256_short(message->data, message->size)};
        link->world->digest = sha256_short(facts, sizeof facts);
    }
    return message;
}

static bool is_out(const FakeLink *link, const Weather *weather) {
    return now_ms(link) >= weather->outage_from_ms && now_ms(link) < weather->outage_until_ms;
}

static bool is_out_either_way(const FakeLink *link) {
    return is_out(link, &link->weather->up) || is_out(link, &link->weather->down);
}

/* How long nothing has come to the end that this weather leads to. */
static int64_t silence_ms(const FakeLink *link, const Weather *weather) {
    int64_t since_ms = is_out(link, weather) ? weather->outage_from_ms : now_ms(link);
    since_ms = link->broken_ms ? MIN(since_ms, link->broken_ms) : since_ms;
    return now_ms(link) - MAX(since_ms, link->started_ms);
}

void fake_link_break(FakeLink *link) {
    link->broken_ms = link->broken_ms ? link->broken_ms : now_ms(link);
    pipe_clear(&link->up);
    pipe_clear(&link->down);
}

/* The server's end. */

static void transport_send(void *world, uint64_t connection, const uint8_t *data, size_t size) {
    FakeLink *link = ((World *)world)->links[connection];
    assert_null(link->closed);
    put(link, &link->down, data, size);
}

static size_t transport_backlog(void *world, uint64_t connection) {
    return ((World *)world)->links[connection]->down.bytes;
}

static void transport_close(void *world, uint64_t connection) {
    FakeLink *link = ((World *)world)->links[connection];
    link->peer = NULL;
    link->closed = "closed the connection";
}

static void answer_greeting(FakeLink *link, Core *core) {
    if (++link->greetings == 2 && !core_admit(core, link->from)) {
        link->closed = "has had too many connections from your address; try again later";
    } else {
        put(link, &link->down, greeting, sizeof greeting);
    }
}

static void deliver_to_server(FakeLink *link, const Blob *message) {
    const CoreServer *server = link->server ? &link->server->server : NULL;
    if (!server || !server->core) {
        link->closed = "has no server running; check the address and the port";
    } else if (link->greetings < HANDSHAKE_TRIPS) {
        answer_greeting(link, server->core);
    } else {
        if (!link->peer) {
            link->transport =
                (Transport){link->world, transport_send, transport_backlog, transport_close};
            link->peer = core_join(server->core, &link->transport, link->connection, link->from,
                                   &link->player);
        }
        core_receive(link->peer, message->data, message->size);
        store_drain(server->store);
    }
}

void fake_link_step_server(FakeLink *link) {
    for (Blob *message; !link->closed && (message = take(link, &link->up)); blob_unref(message)) {
        deliver_to_server(link, message);
    }
    bool heard_goodbye = !link->events && !link->broken_ms && link->up.bytes == 0;
    if (link->peer && (heard_goodbye || silence_ms(link, &link->weather->up) >= SILENCE_MS)) {
        fake_link_break(link);
        core_leave(TAKE(link->peer));
        store_drain(link->server->server.store);
    }
}

/* The game's end. */

FakeLink *fake_link_start(FakeLink link) {
    link.connection = arrlenu(link.world->links);
    link.number = event_queue_begin_link(link.events);
    link.started_ms = now_ms(&link);
    FakeLink *started = memory_copy(&link, sizeof link);
    arrput(link.world->links, started);
    if (link.expected_key[0]) {
        PlatformEvent expects = {PLATFORM_LINK_EXPECTS, .text = text_copy(link.expected_key)};
        event_queue_push_link(link.events, link.number, expects);
    }
    put(started, &started->up, greeting, sizeof greeting);
    return started;
}

void fake_link_free(FakeLink *link) {
    pipe_clear(&link->up);
    pipe_clear(&link->down);
    free(link);
}

bool fake_link_is_open(const FakeLink *link) {
    return link->events && link->answers == HANDSHAKE_TRIPS;
}

void fake_link_send(FakeLink *link, const uint8_t *data, size_t size) {
    if (fake_link_is_open(link)) {
        put(link, &link->up, data, size);
    }
}

void fake_link_close(FakeLink *link) {
    if (TAKE(link->events) && is_out(link, &link->weather->up)) {
        fake_link_break(link);
    }
}

unsigned fake_link_round_trip_ms(const FakeLink *link) {
    return (unsigned)(link->weather->up.delay_ms + link->weather->down.delay_ms);
}

static void report(const FakeLink *link, PlatformEvent event) {
    event_queue_push_link(link->events, link->number, event);
}

static void finish_handshake(FakeLink *link) {
    PlatformEvent event = {PLATFORM_LINK_OPEN, .text = text_copy(link->server->key)};
    if (link->expected_key[0] && !g_str_equal(link->expected_key, event.text)) {
        event.kind = PLATFORM_LINK_WRONG_KEY;
        report(link, event);
        fake_link_close(link);
        return;
    }
    event.address = text_copy(link->server->address);
    event.share_address = text_copy(link->share_address);
    event.share_port = link->share_address ? PROTO_DEFAULT_PORT : 0;
    report(link, event);
}

static void deliver_to_game(FakeLink *link, Blob *message) {
    if (link->answers == HANDSHAKE_TRIPS) {
        report(link, (PlatformEvent){PLATFORM_LINK_MESSAGE, .blob = blob_ref(message)});
    } else if (++link->answers == HANDSHAKE_TRIPS) {
        finish_handshake(link);
    } else {
        put(link, &link->up, greeting, sizeof greeting);
    }
}

/* Why the game's end gives up now, or NULL. */
static const char *find_problem(const FakeLink *link) {
    if (link->closed && !link->broken_ms && link->down.bytes == 0 && !is_out_either_way(link)) {
        return link->closed;
    }
    if (link->answers < HANDSHAKE_TRIPS) {
        bool is_late =
            now_ms(link) - link->started_ms >= (link->answers ? CONNECT_MS : FIRST_ANSWER_MS);
        return is_late ? "does not answer; check the address, and that its UDP port is open" : NULL;
    }
    int64_t silent_ms = silence_ms(link, &link->weather->down);
    bool answers_probes = link->server->server.core && !is_out_either_way(link);
    if (answers_probes && silent_ms >= PROBED_OUT_MS + 2 * fake_link_round_trip_ms(link)) {
        return "has lost the connection";
    }
    return silent_ms >= SILENCE_MS ? "has stopped answering" : NULL;
}

void fake_link_step_game(FakeLink *link) {
    for (Blob *message; link->events && (message = take(link, &link->down)); blob_unref(message)) {
        deliver_to_game(link, message);
    }
    const char *problem = link->events ? find_problem(link) : NULL;
    if (problem) {
        Error *error = error_new(ERROR_NETWORK, "%s %s", link->address, problem);
        report(link, (PlatformEvent){PLATFORM_LINK_CLOSED, .error = error});
        fake_link_close(link);
    }
}
