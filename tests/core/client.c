#include "base/macros.h"
#include "rig.h"

#include <sodium.h>
#include <string.h>

enum {
    PATIENCE_MS = 15 * MINUTE_MS
};

void client_send_raw(Client *client, const void *data, size_t size) {
    Rig *rig = client->rig;
    pipe_put(&client->up, &client->weather, rig->random, rig->now.steady_ms, data, size);
}

static void send_up(void *client, const uint8_t *data, size_t size) {
    client_send_raw(client, data, size);
}

static size_t backlog_up(void *client) {
    return ((Client *)client)->up.bytes;
}

static void take_news(Client *client, const RivalNews *news) {
    Rival **slot = &client->slots[news->slot];
    assert_int_equal(news->begins, *slot == NULL);
    if (news->begins) {
        *slot = g_new0(Rival, 1);
        (*slot)->spans = g_byte_array_new();
        g_strlcpy((*slot)->name, news->name, sizeof news->name);
        g_ptr_array_add(client->rivals, *slot);
    }
    g_byte_array_append((*slot)->spans, news->inputs.spans, (guint)news->inputs.count);
    if (news->ends) {
        (*slot)->ended = true;
        *slot = NULL;
    }
}

static void *keep_list(Received *received, const void *items, size_t size) {
    return size > 0 ? memcpy(&received->lists, items, size) : NULL;
}

static void receive(void *context, const Message *message, Blob *blob) {
    Client *client = context;
    if (message->type == MSG_RIVALS) {
        for (size_t i = 0; i < message->rivals.count; i++) {
            take_news(client, &message->rivals.news[i]);
        }
        return;
    }
    Received *received = g_new(Received, 1);
    received->message = *message;
    received->blob = blob ? blob_ref(blob) : NULL;
    g_ptr_array_add(client->inbox, received);
    Message *kept = &received->message;
    if (kept->type == MSG_BROADCAST) {
        g_strlcpy(client->stage, kept->course, sizeof client->stage);
        memset(client->slots, 0, sizeof client->slots);
    } else if (kept->type == MSG_BOARD) {
        kept->board.rows =
            keep_list(received, kept->board.rows, kept->board.count * sizeof(BoardRow));
    } else if (kept->type == MSG_EVENTS) {
        kept->events.items =
            keep_list(received, kept->events.items, kept->events.count * sizeof(EventInfo));
    } else if (kept->type == MSG_STANDINGS) {
        StandingsPage *page = &kept->standings;
        page->courses =
            keep_list(received, page->courses, page->course_count * sizeof(EventCourse));
        page->rows =
            memcpy(received->lists.standings.rows, page->rows, page->count * sizeof(StandingRow));
    } else if (kept->type == MSG_LEVELS) {
        kept->levels.entries =
            keep_list(received, kept->levels.entries, kept->levels.count * sizeof(LevelEntry));
    } else if (kept->type == MSG_DEVICES) {
        kept->devices.entries =
            keep_list(received, kept->devices.entries, kept->devices.count * sizeof(DeviceEntry));
    } else if (kept->type == MSG_ROOM) {
        kept->room.members =
            keep_list(received, kept->room.members, kept->room.count * sizeof(RoomMember));
    }
}

static void received_free(void *data) {
    Received *received = data;
    RELEASE(received->blob, blob_unref);
    g_free(received);
}

static void rival_free(void *data) {
    g_byte_array_unref(((Rival *)data)->spans);
    g_free(data);
}

Client *client_new(Rig *rig, const char *device, Hello hello) {
    Client *client = g_new0(Client, 1);
    client->rig = rig;
    client->inbox = g_ptr_array_new_with_free_func(received_free);
    client->rivals = g_ptr_array_new_with_free_func(rival_free);
    client->keys = g_byte_array_new();
    crypto_hash_sha256(client->key.bytes, (const uint8_t *)device, strlen(device));
    client->session = session_new((Link){client, send_up, backlog_up},
                                  (SessionListener){client, receive}, &hello);
    return client;
}

void client_free(void *data) {
    Client *client = data;
    session_free(client->session);
    pipe_clear(&client->up);
    pipe_clear(&client->down);
    g_ptr_array_unref(client->inbox);
    g_ptr_array_unref(client->rivals);
    g_byte_array_unref(client->keys);
    RELEASE(client->playing, run_unref);
    g_free(client);
}

static void press_keys(Client *client) {
    int64_t game_ms = (client->rig->now.steady_ms - client->began_ms) * client->speed_percent / 100;
    int64_t due = MIN(game_ms * SIM_TICKS_PER_SECOND / SECOND_MS, client->keys->len);
    while (client->ticks_played < due) {
        session_live_keys(client->session, client->keys->data[client->ticks_played++], 1);
    }
    if (client->ticks_played == client->keys->len) {
        session_live_end(client->session, LIVE_FINISHED, &client->playing->content.claim);
        RELEASE(client->playing, run_unref);
    }
}

void client_speak(Client *client) {
    Rig *rig = client->rig;
    if (client->playing) {
        press_keys(client);
    }
    session_update(client->session, rig->now.steady_ms);
    for (Blob *bytes; !client->gone && (bytes = pipe_take(&client->up, rig->now.steady_ms));) {
        core_receive(client->peer, bytes->data, bytes->size);
        blob_unref(bytes);
    }
}

void client_listen(Client *client) {
    int64_t now_ms = client->rig->now.steady_ms;
    for (Blob *bytes; !client->deaf && (bytes = pipe_take(&client->down, now_ms));) {
        assert_true(session_receive(client->session, bytes->data, bytes->size));
        blob_unref(bytes);
    }
}

void client_cut(Client *client) {
    if (!client->gone) {
        core_leave(client->peer);
    }
    client->gone = true;
    pipe_clear(&client->down);
}

const Received *client_last(const Client *client, MessageType type, uint32_t request) {
    for (guint i = client->inbox->len; i-- > 0;) {
        const Received *received = client->inbox->pdata[i];
        if (received->message.type == type &&
            (request == 0 || received->message.request == request)) {
            return received;
        }
    }
    return NULL;
}

const Message *client_await(Client *client, MessageType type, uint32_t request) {
    int64_t deadline_ms = client->rig->now.steady_ms + PATIENCE_MS;
    const Received *received;
    while (!(received = client_last(client, type, request))) {
        assert_true(client->rig->now.steady_ms < deadline_ms);
        rig_turn(client->rig);
    }
    return &received->message;
}

const Message *client_ask(Client *client, Message request, MessageType answer) {
    return client_await(client, answer, session_ask(client->session, request));
}

const Verdict *client_submit(Client *client, const Run *run) {
    return &client_await(client, MSG_VERDICT, session_submit(client->session, run->bytes))->verdict;
}

const BoardPage *client_board(Client *client, const char *board) {
    Message ask = {.type = MSG_ASK_BOARD, .ask_board.limit = PROTO_MAX_ROWS};
    MESSAGE_SET_TEXT(ask.ask_board.board, board);
    return &client_ask(client, ask, MSG_BOARD)->board;
}

uint32_t client_play(Client *client, Run *run, LiveStart start, int speed_percent) {
    RELEASE(client->playing, run_unref);
    client->playing = run_ref(run);
    client->ticks_played = 0;
    client->began_ms = client->rig->now.steady_ms;
    client->speed_percent = speed_percent;
    g_byte_array_set_size(client->keys, 0);
    for (size_t i = 0; i < run->content.inputs.count; i++) {
        Span span = run->content.inputs.spans[i];
        SimKeys keys = span_keys(span);
        for (uint32_t tick = 0; tick < span_ticks(span); tick++) {
            g_byte_array_append(client->keys, &keys, 1);
        }
    }
    for (size_t i = 0, fresh = start.nonce[0] == 0; fresh && i < sizeof start.nonce; i++) {
        start.nonce[i] = (uint8_t)g_rand_int(client->rig->random);
    }
    MESSAGE_SET_TEXT(start.course, run->course->id);
    client->start = start;
    return session_live_start(client->session, &start, client->began_ms);
}

uint32_t client_resume(Client *client, Client *old) {
    AUTO(Run) run = TAKE(old->playing);
    old->start.age_ms = (uint32_t)(client->rig->now.steady_ms - old->began_ms);
    uint32_t request = client_play(client, run, old->start, old->speed_percent);
    client->began_ms = old->began_ms;
    return request;
}
