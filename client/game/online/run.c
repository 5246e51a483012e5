/* Streams runs as they are played. Each is kept until the server has confirmed its end, so that a
 * new connection can send it again from its start, and the server carries on where it was. */
#include "game/online/parts.h"

#include <string.h>

enum {
    HOLD_UP_US = PROTO_HOLD_UP_MS * 1000,
    HURRY_INTERVAL_US = 250000
};

struct StreamedRun {
    LiveStart start;
    int64_t started_us;
    GByteArray *keys; /* a SimKeys for each tick */
    uint32_t request; /* of its start on this connection, or 0 */
    bool was_sent;    /* on any connection */
    bool was_cut;     /* the server has said that it no longer counts */

    bool has_ended;
    int64_t ended_us;
    LiveEnding ending;
    Run *run; /* if it ended as LIVE_FINISHED */
};

static void forget(RunPart *part, StreamedRun *stream) {
    g_queue_remove(&part->unconfirmed, stream);
    part->latest = part->latest == stream ? NULL : part->latest;
    g_byte_array_unref(stream->keys);
    RELEASE(stream->run, run_unref);
    free(stream);
}

static StreamedRun *under_way(const RunPart *part) {
    return part->latest && !part->latest->has_ended ? part->latest : NULL;
}

/* False if it never was live, and only the open board is at stake. */
static bool matters(const StreamedRun *stream) {
    return stream->was_sent || stream->start.daily || stream->start.round != 0;
}

static void stop_counting(Online *online, const StreamedRun *stream, const char *why) {
    RunPart *part = &online->run;
    if (stream != part->latest || part->why_not_live[0]) {
        return;
    }
    MESSAGE_SET_TEXT(part->why_not_live, why[0] ? why : "the server gave no reason");
    online->changed = true;
    if (matters(stream)) {
        notices_say(&online->notices, NOTICE_NOT_LIVE, true, "%s", part->why_not_live);
    }
}

static const char *why_lost(const StreamedRun *stream) {
    if (!stream->was_sent) {
        return "there is no connection to the server";
    }
    return stream->run ? "the connection was lost before the server confirmed the run's end"
                       : "the connection to the server was lost";
}

static void give_up(Online *online, StreamedRun *stream) {
    stop_counting(online, stream, why_lost(stream));
    forget(&online->run, stream);
}

static void send_end(Online *online, const StreamedRun *stream) {
    RunPart *part = &online->run;
    Run *run = stream->run;
    session_live_end(online->session, stream->ending, run ? &run->content.claim : NULL);
    if (run) {
        post_part_add(online, run, online->destination)->request = stream->request;
        RELEASE(part->finished, run_unref);
        part->finished = run_ref(run);
        part->finished_request = stream->request;
    }
}

static void send_all(Online *online, StreamedRun *stream) {
    stream->start.age_ms = (uint32_t)((online->now_us - stream->started_us) / 1000);
    stream->request = session_live_start(online->session, &stream->start, online->now_us / 1000);
    stream->was_sent = true;
    for (guint i = 0; i < stream->keys->len; i++) {
        session_live_keys(online->session, stream->keys->data[i], 1);
    }
    if (stream->has_ended) {
        send_end(online, stream);
    }
}

/* Returns the run that was under way, or NULL. */
static StreamedRun *end_run(Online *online, LiveEnding ending, Run *run) {
    StreamedRun *stream = under_way(&online->run);
    if (stream) {
        stream->has_ended = true;
        stream->ended_us = online->now_us;
        stream->ending = ending;
        stream->run = run ? run_ref(run) : NULL;
        if (online->session) {
            send_end(online, stream);
        }
    }
    return stream;
}

void online_run_start(Online *online, Course *course, RunOrigin origin, RunPurpose purpose) {
    RunPart *part = &online->run;
    online_run_abandon(online);
    StreamedRun *stream = part->latest = memory_new(StreamedRun, 1);
    *stream = (StreamedRun){.started_us = online->now_us, .keys = g_byte_array_new()};
    stream->start = (LiveStart){.origin = origin,
                                .daily = purpose == RUN_DAILY,
                                .round = purpose == RUN_RACE ? online->room.room.view.round : 0};
    keys_random(stream->start.nonce, sizeof stream->start.nonce);
    MESSAGE_SET_TEXT(stream->start.course, course->id);
    g_queue_push_tail(&part->unconfirmed, stream);
    part->why_not_live[0] = '\0';
    rivals_part_choose(online, course);
    if (online->session) {
        send_all(online, stream);
    }
}

void online_run_keys(Online *online, SimKeys keys) {
    StreamedRun *stream = under_way(&online->run);
    if (stream) {
        g_byte_array_append(stream->keys, &keys, 1);
    }
    if (stream && online->session) {
        session_live_keys(online->session, keys, 1);
    }
}

void online_run_pause(Online *online) {
    const StreamedRun *stream = end_run(online, LIVE_PAUSED, NULL);
    if (stream) {
        stop_counting(online, stream, "the game was paused");
    }
}

void online_run_finish(Online *online, Run *run) {
    post_part_add(online, run, online->destination);
    end_run(online, LIVE_FINISHED, run);
}

void online_run_abandon(Online *online) {
    if (end_run(online, LIVE_ABANDONED, NULL)) {
        online->run.latest = NULL;
    }
}

const char *online_run_why_not_live(const Online *online) {
    return online->run.why_not_live[0] ? online->run.why_not_live : NULL;
}

void run_part_connected(Online *online) {
    for (GList *at = online->run.unconfirmed.head; at; at = at->next) {
        send_all(online, at->data);
    }
}

void run_part_disconnected(Online *online) {
    RunPart *part = &online->run;
    part->offline_us = online->now_us;
    part->finished_request = 0;
    for (GList *at = part->unconfirmed.head; at; at = at->next) {
        ((StreamedRun *)at->data)->request = 0;
    }
}

static StreamedRun *find_by_request(const RunPart *part, uint32_t request) {
    for (GList *at = part->unconfirmed.head; at && request != 0; at = at->next) {
        StreamedRun *stream = at->data;
        if (stream->request == request) {
            return stream;
        }
    }
    return NULL;
}

static void hear_status(Online *online, StreamedRun *stream, const LiveStatus *status) {
    /* Messages keep their order, so the server has had all of the runs before this one. */
    while (g_queue_peek_head(&online->run.unconfirmed) != stream) {
        forget(&online->run, g_queue_peek_head(&online->run.unconfirmed));
    }
    if (!status->counting) {
        bool was_lost = strcmp(status->why.reason, "lost") == 0;
        stop_counting(online, stream, was_lost ? why_lost(stream) : status->why.detail);
        stream->was_cut = true;
    }
}

void run_part_hear(Online *online, const Message *message) {
    RunPart *part = &online->run;
    StreamedRun *stream = find_by_request(part, message->request);
    if (message->type == MSG_DAILY_VERDICT) {
        Run *run = message->request == part->finished_request ? part->finished : NULL;
        notices_tell_verdict(&online->notices, NOTICE_DAILY_VERDICT, run, &message->verdict);
    } else if (message->type == MSG_GOODBYE) {
        run_part_give_up(online);
    } else if (stream && message->type == MSG_LIVE_STATUS) {
        hear_status(online, stream, &message->live_status);
    } else if (stream && message->type == MSG_VERDICT) {
        forget(part, stream);
    }
}

void run_part_update(Online *online) {
    RunPart *part = &online->run;
    if (online->session) {
        return;
    }
    bool is_urgent = false;
    for (GList *at = part->unconfirmed.head, *next; at; at = next) {
        next = at->next;
        StreamedRun *stream = at->data;
        int64_t since_us = MAX(stream->started_us, part->offline_us);
        since_us = stream->has_ended ? MIN(since_us, stream->ended_us) : since_us;
        if (stream->was_cut || online->now_us - since_us > HOLD_UP_US) {
            give_up(online, stream);
        } else {
            is_urgent |= matters(stream);
        }
    }
    if (is_urgent && online->status.state == ONLINE_OFFLINE && online->now_us >= part->hurry_us) {
        part->hurry_us = online->now_us + HURRY_INTERVAL_US;
        online_retry_now(online);
    }
}

bool run_part_is_busy(const Online *online) {
    return online->session ? under_way(&online->run) != NULL : online->run.unconfirmed.length > 0;
}

void run_part_give_up(Online *online) {
    for (StreamedRun *stream; (stream = g_queue_peek_head(&online->run.unconfirmed));) {
        give_up(online, stream);
    }
}

void run_part_clear(Online *online) {
    online->run.latest = NULL;
    run_part_give_up(online);
    RELEASE(online->run.finished, run_unref);
}
