#include "game/online/daily_tracker.h"

#include <string.h>

enum {
    MIN_ASK_INTERVAL_US = 1000 * 1000,
    FAILED_ASK_INTERVAL_US = 30 * 1000 * 1000
};

struct DailyTracker {
    const OnlineContext *online;
    Queries *queries;
    OnlineDaily today;
    OnlineQuery *query;
    bool in_doubt; /* `today` may have closed early */
    int64_t ask_us;
};

DailyTracker *daily_tracker_new(const OnlineContext *online, Queries *queries) {
    return memory_copy(&(DailyTracker){online, .queries = queries}, sizeof(DailyTracker));
}

void daily_tracker_forget(DailyTracker *tracker) {
    online_query_free(tracker->query);
    RELEASE(tracker->today.course, course_unref);
    *tracker = (DailyTracker){tracker->online, .queries = tracker->queries};
}

void daily_tracker_free(DailyTracker *tracker) {
    daily_tracker_forget(tracker);
    free(tracker);
}

const OnlineDaily *daily_tracker_today(const DailyTracker *tracker) {
    return tracker->today.course ? &tracker->today : NULL;
}

void daily_tracker_receive(DailyTracker *tracker, const Message *message) {
    const OnlineContext *online = tracker->online;
    const Why *why = message->type == MSG_LIVE_STATUS ? &message->live_status.why : NULL;
    bool has_closed = (message->type == MSG_DAILY && message->request == 0) ||
                      (why && strcmp(why->reason, "wrong_day") == 0);
    if (has_closed) {
        tracker->today.closes_us = online->now_us;
    }
    if (has_closed || (message->type == MSG_WELCOME && tracker->today.course)) {
        tracker->in_doubt = true;
        tracker->ask_us = online->now_us;
    }
}

bool daily_tracker_update(DailyTracker *tracker) {
    const OnlineContext *online = tracker->online;
    const OnlineQuery *query = tracker->query;
    bool has_closed = tracker->today.course && online->now_us >= tracker->today.closes_us;
    if (has_closed) {
        RELEASE(tracker->today.course, course_unref);
    }
    if (query && query->state != QUERY_WAITING) {
        if (query->state == QUERY_DONE) {
            RELEASE(tracker->today.course, course_unref);
            tracker->today = (OnlineDaily){query->day, course_ref(query->course), query->closes_us};
        }
        tracker->in_doubt |= query->state != QUERY_DONE;
        tracker->ask_us = online->now_us + (query->state == QUERY_DONE ? MIN_ASK_INTERVAL_US
                                                                       : FAILED_ASK_INTERVAL_US);
        RELEASE(tracker->query, online_query_free);
    }
    bool is_unknown = !tracker->today.course || tracker->in_doubt;
    if (is_unknown && !tracker->query && online->now_us >= tracker->ask_us) {
        tracker->in_doubt = false;
        tracker->query = queries_ask_daily(tracker->queries, DAY_TODAY);
    }
    return has_closed;
}
