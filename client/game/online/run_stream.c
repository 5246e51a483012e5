#include "game/online/run_stream.h"

#include "base/array.h"
#include "base/macros.h"

#include <string.h>

enum {
    HOLD_UP_US = PROTO_HOLD_UP_MS * 1000,
    HURRY_INTERVAL_US = 250000
};

typedef struct {
    LiveStart start;
    int64_t started_us;
    int64_t linked_us; /* when it lost its last connection, or else started */
    SimKeys *keys;     /* an array, with those of each tick */
    uint32_t request;  /* of its start on this connection, or 0 */
    bool was_sent;     /* on any connection */
    bool was_cut;      /* the server has said that it no longer counts */

    bool has_ended;
    int64_t ended_us;
    LiveEnding ending;
    Run *run; /* if it ended as LIVE_FINISHED */
    bool has_verdict;
    RunPurpose purpose;
    bool awaits_daily_verdict; /* a final one */
} StreamedRun;

struct RunStream {
    const OnlineContext *online;
    Uploader *uploader;
    LiveRivals *rivals;
    const RoomClient *room;

    StreamedRun **unconfirmed; /* an array, oldest first: those that a new connection must hear */
    StreamedRun *latest;       /* the one among them that the player is told about, or NULL */
    int64_t hurry_us;          /* when next to cut the back-off short */
    char why_not_live[PROTO_DETAIL_SIZE];
    Run *finished; /* the last to be finished live, and the request of its start */
    uint32_t finished_request;
};

static void forget(RunStream *stream, StreamedRun *live) {
    for (size_t i = arrlenu(stream->unconfirmed); i-- > 0;) {
        if (stream->unconfirmed[i] == live) {
            arrdel(stream->unconfirmed, i);
        }
    }
    stream->latest = stream->latest == live ? NULL : stream->latest;
    arrfree(live->keys);
    RELEASE(live->run, run_unref);
    free(live);
}

static StreamedRun *under_way(const RunStream *stream) {
    return stream->latest && !stream->latest->has_ended ? stream->latest : NULL;
}

/* False if it never was live, and only the open board is at stake. */
static bool is_live_at_stake(const StreamedRun *live) {
    return live->was_sent || live->purpose != RUN_OPEN;
}

static void stop_counting(RunStream *stream, const StreamedRun *live, const char *why) {
    if (live != stream->latest || stream->why_not_live[0]) {
        return;
    }
    MESSAGE_SET_TEXT(stream->why_not_live, why[0] ? why : "the server gave no reason");
    if (is_live_at_stake(live)) {
        notices_add(stream->online->notices, NOTICE_NOT_LIVE, true, "%s", stream->why_not_live);
    }
}

static const char *why_lost(const StreamedRun *live) {
    if (!live->was_sent) {
        return "there is no connection to the server";
    }
    if (live->has_verdict) {
        return "the connection was lost before the server had saved it";
    }
    return live->run ? "the connection was lost before the server confirmed the run's end"
                     : "the connection to the server was lost";
}

static void give_up(RunStream *stream, StreamedRun *live) {
    stop_counting(stream, live, why_lost(live));
    forget(stream, live);
}

static void send_end(RunStream *stream, const StreamedRun *live) {
    Run *run = live->run;
    session_live_end(stream->online->session, live->ending, run ? &run->content.claim : NULL);
    if (run) {
        uploader_expect(stream->uploader, run, live->has_verdict ? 0 : live->request);
        RELEASE(stream->finished, run_unref);
        stream->finished = run_ref(run);
        stream->finished_request = live->request;
    }
}

static void send_all(RunStream *stream, StreamedRun *live) {
    live->start.age_ms = (uint32_t)((stream->online->now_us - live->started_us) / 1000);
    live->request =
        session_live_start(stream->online->session, &live->start, stream->online->now_us / 1000);
    live->was_sent = true;
    for (size_t i = 0; i < arrlenu(live->keys); i++) {
        session_live_keys(stream->online->session, live->keys[i], 1);
    }
    if (live->has_ended) {
        send_end(stream, live);
    }
}

/* Returns the run that was under way, or NULL. */
static StreamedRun *end_run(RunStream *stream, LiveEnding ending, Run *run) {
    StreamedRun *live = under_way(stream);
    if (live) {
        live->has_ended = true;
        live->ended_us = stream->online->now_us;
        live->ending = ending;
        live->run = run ? run_ref(run) : NULL;
        if (stream->online->session) {
            send_end(stream, live);
        }
    }
    return live;
}

void run_stream_start(RunStream *stream, Course *course, RunOrigin origin, RunPurpose purpose) {
    run_stream_abandon(stream);
    const GamePlatform *platform = stream->online->platform;
    const OnlineRoom *room = purpose == RUN_RACE ? room_client_room(stream->room) : NULL;
    StreamedRun *live = stream->latest = memory_new(StreamedRun, 1);
    *live = (StreamedRun){.started_us = stream->online->now_us,
                          .linked_us = stream->online->now_us,
                          .purpose = purpose,
                          .awaits_daily_verdict = purpose == RUN_DAILY};
    live->start = (LiveStart){
        .origin = origin, .daily = purpose == RUN_DAILY, .round = room ? room->view.round : 0};
    platform->fill_random(platform->context, live->start.nonce, sizeof live->start.nonce);
    MESSAGE_SET_TEXT(live->start.course, course->id);
    arrput(stream->unconfirmed, live);
    stream->why_not_live[0] = '\0';
    live_rivals_choose(stream->rivals, course);
    if (stream->online->session) {
        send_all(stream, live);
    }
}

void run_stream_keys(RunStream *stream, SimKeys keys) {
    StreamedRun *live = under_way(stream);
    if (live) {
        arrput(live->keys, keys);
    }
    if (live && stream->online->session) {
        session_live_keys(stream->online->session, keys, 1);
    }
}

void run_stream_pause(RunStream *stream) {
    const StreamedRun *live = end_run(stream, LIVE_PAUSED, NULL);
    if (live) {
        stop_counting(stream, live, "the game was paused");
    }
}

void run_stream_finish(RunStream *stream, Run *run) {
    uploader_expect(stream->uploader, run, 0);
    end_run(stream, LIVE_FINISHED, run);
}

void run_stream_abandon(RunStream *stream) {
    if (end_run(stream, LIVE_ABANDONED, NULL)) {
        stream->latest = NULL;
    }
}

const char *run_stream_why_not_live(const RunStream *stream) {
    return stream->why_not_live[0] ? stream->why_not_live : NULL;
}

void run_stream_connected(RunStream *stream) {
    for (size_t i = 0; i < arrlenu(stream->unconfirmed); i++) {
        send_all(stream, stream->unconfirmed[i]);
    }
}

void run_stream_disconnected(RunStream *stream) {
    stream->finished_request = 0;
    for (size_t i = 0; i < arrlenu(stream->unconfirmed); i++) {
        StreamedRun *live = stream->unconfirmed[i];
        live->linked_us = live->request != 0 ? stream->online->now_us : live->linked_us;
        live->request = 0;
    }
}

static StreamedRun *find_by_request(const RunStream *stream, uint32_t request) {
    for (size_t i = 0; i < arrlenu(stream->unconfirmed) && request != 0; i++) {
        if (stream->unconfirmed[i]->request == request) {
            return stream->unconfirmed[i];
        }
    }
    return NULL;
}

static void take_status(RunStream *stream, StreamedRun *live, const LiveStatus *status) {
    /* Messages keep their order, so the server has had all of the runs before this one. */
    while (stream->unconfirmed[0] != live) {
        forget(stream, stream->unconfirmed[0]);
    }
    if (!status->counting) {
        bool was_lost = strcmp(status->why.reason, "lost") == 0;
        stop_counting(stream, live, was_lost ? why_lost(live) : status->why.detail);
        live->was_cut = true;
    }
}

static void take_answer(RunStream *stream, StreamedRun *live, const Message *message) {
    if (message->type == MSG_LIVE_STATUS) {
        take_status(stream, live, &message->live_status);
    } else if (message->type == MSG_DAILY_VERDICT) {
        live->awaits_daily_verdict = message->verdict.status == VERDICT_RETRY;
    } else if (message->type == MSG_VERDICT) {
        live->has_verdict = true;
    }
    if (live->has_verdict && (!live->awaits_daily_verdict || live->was_cut)) {
        forget(stream, live);
    }
}

void run_stream_receive(RunStream *stream, const Message *message) {
    StreamedRun *live = find_by_request(stream, message->request);
    if (live) {
        take_answer(stream, live, message);
    }
    if (message->type == MSG_DAILY_VERDICT) {
        Run *run = message->request == stream->finished_request ? stream->finished : NULL;
        notices_add_run(stream->online->notices, NOTICE_DAILY_VERDICT, run, &message->verdict);
    } else if (message->type == MSG_GOODBYE &&
               strcmp(message->failure.why.reason, REASON_DRAINING) != 0) {
        run_stream_give_up(stream);
    }
}

bool run_stream_update(RunStream *stream) {
    if (stream->online->session) {
        return false;
    }
    bool is_urgent = false;
    for (size_t i = arrlenu(stream->unconfirmed); i-- > 0;) {
        StreamedRun *live = stream->unconfirmed[i];
        bool end_is_unheard = live->has_ended && !live->has_verdict;
        int64_t since_us = end_is_unheard ? MIN(live->linked_us, live->ended_us) : live->linked_us;
        if (live->was_cut || stream->online->now_us - since_us > HOLD_UP_US) {
            give_up(stream, live);
        } else {
            is_urgent |= is_live_at_stake(live);
        }
    }
    if (is_urgent && stream->online->status->state == ONLINE_OFFLINE &&
        stream->online->now_us >= stream->hurry_us) {
        stream->hurry_us = stream->online->now_us + HURRY_INTERVAL_US;
        return true;
    }
    return false;
}

bool run_stream_is_busy(const RunStream *stream) {
    return stream->online->session ? under_way(stream) != NULL : arrlenu(stream->unconfirmed) > 0;
}

bool run_stream_is_awaited(const RunStream *stream) {
    for (size_t i = 0; i < arrlenu(stream->unconfirmed); i++) {
        const StreamedRun *live = stream->unconfirmed[i];
        if (!live->was_cut && (!live->has_ended || live->run || live->awaits_daily_verdict)) {
            return true;
        }
    }
    return false;
}

void run_stream_give_up(RunStream *stream) {
    while (arrlenu(stream->unconfirmed) > 0) {
        give_up(stream, stream->unconfirmed[0]);
    }
}

void run_stream_free(RunStream *stream) {
    run_stream_abandon(stream);
    stream->latest = NULL;
    run_stream_give_up(stream);
    RELEASE(stream->finished, run_unref);
    arrfree(stream->unconfirmed);
    free(stream);
}

RunStream *run_stream_new(const OnlineContext *online, Uploader *uploader, LiveRivals *rivals,
                          const RoomClient *room) {
    return memory_copy(&(RunStream){online, uploader, rivals, .room = room}, sizeof(RunStream));
}
