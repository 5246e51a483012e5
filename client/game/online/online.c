#include "game/online/online.h"

#include "base/macros.h"

enum {
    BUSY_WAIT_MS = 15,
    IDLE_WAIT_MS = 1000,
};

static void pass_on_change(void *context, ConnectionChange change) {
    Online *online = context;
    switch (change) {
    case CONNECTION_OPENED:
        room_client_connected(online->room);
        live_rivals_connected(online->rivals);
        run_stream_connected(online->stream);
        break;
    case CONNECTION_CLOSED:
        run_stream_disconnected(online->stream);
        uploader_disconnected(online->uploader);
        queries_disconnected(online->queries);
        live_rivals_disconnected(online->rivals);
        room_client_disconnected(online->room);
        device_client_disconnected(online->devices);
        progress_client_disconnected(online->progress);
        break;
    case CONNECTION_MOVED:
        run_stream_give_up(online->stream);
        room_client_forget(online->room);
        daily_tracker_forget(online->daily);
        online->events.count = 0;
        break;
    }
}

static bool is_awaited(void *context) {
    const Online *online = context;
    return room_client_room(online->room) || run_stream_is_awaited(online->stream);
}

/* Each request is followed once, so that no servers can send the game round in a circle. */
static void follow(Online *online, const Message *message) {
    if (queries_follow(online->queries, message->request)) {
        room_client_forget(online->room);
    } else if (!room_client_follow(online->room, message->request)) {
        Why why = message_why("unreachable", "that room is on a server that cannot be reached");
        Message failure = {MSG_FAILURE, message->request, .failure.why = why};
        queries_receive(online->queries, &failure, NULL);
        room_client_receive(online->room, &failure);
        return;
    }
    connection_follow(online->connection, &message->route);
}

static void pass_on_message(void *context, const Message *message, Blob *blob) {
    Online *online = context;
    if (message->type == MSG_ELSEWHERE) {
        follow(online, message);
    }
    run_stream_receive(online->stream, message);
    uploader_receive(online->uploader, message);
    queries_receive(online->queries, message, blob);
    daily_tracker_receive(online->daily, message);
    event_tracker_receive(&online->events, message, connection_context(online->connection)->now_us);
    live_rivals_receive(online->rivals, message);
    room_client_receive(online->room, message);
    device_client_receive(online->devices, message);
    progress_client_receive(online->progress, message);
}

Online *online_new(const GamePlatform *platform, Notices *notices, RunStore *runs,
                   const char *name) {
    Online *online = memory_new(Online, 1);
    ConnectionListener listener = {online, pass_on_change, pass_on_message, is_awaited};
    online->connection = connection_new(platform, notices, runs, listener, name);
    const OnlineContext *context = connection_context(online->connection);
    online->status = context->status;
    online->queries = queries_new(context);
    online->daily = daily_tracker_new(context, online->queries);
    online->rivals = live_rivals_new(context);
    online->room = room_client_new(context, online->queries);
    online->devices = device_client_new(context);
    online->progress = progress_client_new(context);
    online->uploader = uploader_new(context, runs);
    online->stream = run_stream_new(context, online->uploader, online->rivals, online->room);
    return online;
}

void online_free(Online *online) {
    run_stream_free(online->stream);
    uploader_free(online->uploader);
    free(online->progress);
    free(online->devices);
    room_client_free(online->room);
    live_rivals_free(online->rivals);
    daily_tracker_free(online->daily);
    queries_free(online->queries);
    connection_free(online->connection);
    free(online);
}

void online_handle(Online *online, const PlatformEvent *event, int64_t now_us) {
    connection_set_time(online->connection, now_us);
    connection_handle(online->connection, event);
}

bool online_update(Online *online, int64_t now_us) {
    connection_set_time(online->connection, now_us);
    if (run_stream_update(online->stream)) {
        connection_retry_now(online->connection);
    }
    uploader_update(online->uploader);
    bool changed = daily_tracker_update(online->daily);
    queries_update(online->queries);
    room_client_update(online->room);
    device_client_update(online->devices);
    live_rivals_update(online->rivals);
    connection_update(online->connection);
    return changed;
}

int online_wait_ms(const Online *online) {
    const OnlineContext *context = connection_context(online->connection);
    if (run_stream_is_busy(online->stream) ||
        (context->session && session_is_uploading(context->session))) {
        return BUSY_WAIT_MS;
    }
    int64_t retry_ms = context->retry_us / 1000 - context->now_us / 1000;
    return (int)CLAMP(retry_ms, 1, IDLE_WAIT_MS);
}
