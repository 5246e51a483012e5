#include "online/parts.h"

enum {
    /* A run whose start is announced this late is ahead of the server's clock, but within bounds.
     */
    MAX_EARLY_TICKS = SIM_TICKS_PER_SECOND / 2
};

/* The player is told, unless it never was live and only the open board is at stake. */
static void stop_counting(Online *online, const char *why) {
    RunPart *part = &online->run;
    RELEASE(part->early_keys, g_byte_array_unref);
    if (part->why_not_live[0]) {
        return;
    }
    MESSAGE_SET_TEXT(part->why_not_live, why[0] ? why : "the server gave no reason");
    online->changed = true;
    if (part->request != 0 || part->start.daily || part->start.round != 0) {
        notices_say(&online->notices, NOTICE_NOT_LIVE, true, "%s", part->why_not_live);
    }
}

static void announce(Online *online) {
    RunPart *part = &online->run;
    part->request = session_live_start(online->session, &part->start, online->now_us / 1000);
    part->streaming = true;
}

/* Returns true if the server was hearing the run. */
static bool end_stream(Online *online, LiveEnding how, const RunResult *claim) {
    RunPart *part = &online->run;
    bool was_streaming = part->streaming;
    if (part->early_keys) {
        stop_counting(online, "there is no connection to the server");
    }
    if (was_streaming) {
        session_live_end(online->session, how, claim);
    }
    part->streaming = false;
    return was_streaming;
}

void online_run_start(Online *online, Course *course, RunOrigin origin, RunPurpose purpose) {
    RunPart *part = &online->run;
    online_run_abandon(online);
    part->request = 0;
    part->unconfirmed = false;
    part->why_not_live[0] = '\0';
    part->start = (LiveStart){.origin = origin,
                              .daily = purpose == RUN_DAILY,
                              .round = purpose == RUN_RACE ? online->room.room.view.round : 0};
    keys_random(part->start.nonce, sizeof part->start.nonce);
    MESSAGE_SET_TEXT(part->start.course, course->id);
    rivals_part_choose(online, course);
    if (online->session) {
        announce(online);
    } else {
        part->early_keys = g_byte_array_new();
    }
}

void online_run_keys(Online *online, SimKeys keys) {
    RunPart *part = &online->run;
    if (part->streaming) {
        session_live_keys(online->session, keys, 1);
    } else if (part->early_keys && part->early_keys->len < MAX_EARLY_TICKS) {
        g_byte_array_append(part->early_keys, &keys, 1);
    } else if (part->early_keys) {
        stop_counting(online, "there is no connection to the server");
    }
}

void online_run_pause(Online *online) {
    if (end_stream(online, LIVE_PAUSED, NULL)) {
        stop_counting(online, "the game was paused");
    }
}

void online_run_finish(Online *online, Run *run) {
    RunPart *part = &online->run;
    Letter *letter = post_part_add(online, run, online->destination);
    if (end_stream(online, LIVE_FINISHED, &run->content.claim)) {
        letter->request = part->request;
        part->unconfirmed = true;
    }
    RELEASE(part->finished, run_unref);
    part->finished = run_ref(run);
    part->finished_request = part->request;
}

void online_run_abandon(Online *online) {
    RELEASE(online->run.early_keys, g_byte_array_unref);
    if (end_stream(online, LIVE_ABANDONED, NULL)) {
        online->run.request = 0;
    }
}

const char *online_run_why_not_live(const Online *online) {
    return online->run.why_not_live[0] ? online->run.why_not_live : NULL;
}

void run_part_connected(Online *online) {
    g_autoptr(GByteArray) keys = TAKE(online->run.early_keys);
    if (keys) {
        announce(online);
        for (guint i = 0; i < keys->len; i++) {
            session_live_keys(online->session, keys->data[i], 1);
        }
    }
}

void run_part_disconnected(Online *online) {
    RunPart *part = &online->run;
    if (part->streaming) {
        stop_counting(online, "the connection to the server was lost");
    } else if (part->unconfirmed) {
        stop_counting(online, "the connection was lost before the server confirmed the run's end");
    }
    part->streaming = part->unconfirmed = false;
    part->request = part->finished_request = 0;
}

void run_part_hear(Online *online, const Message *message) {
    RunPart *part = &online->run;
    bool is_ours = part->request != 0 && message->request == part->request;
    if (message->type == MSG_DAILY_VERDICT) {
        Run *run = message->request == part->finished_request ? part->finished : NULL;
        notices_tell_verdict(&online->notices, NOTICE_DAILY_VERDICT, run, &message->verdict);
    } else if (is_ours && message->type == MSG_LIVE_STATUS && !message->live_status.counting) {
        stop_counting(online, message->live_status.why.detail);
    } else if (is_ours && message->type == MSG_VERDICT) {
        part->unconfirmed = false;
    } else if (is_ours && message->type == MSG_FAILURE) {
        stop_counting(online, message->failure.why.detail);
        part->streaming = false;
    }
}

void run_part_clear(Online *online) {
    RELEASE(online->run.early_keys, g_byte_array_unref);
    RELEASE(online->run.finished, run_unref);
}
