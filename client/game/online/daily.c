/* Keeps today's daily known. Only the server knows the day: this machine's clock stops while it
 * sleeps, and the server's may be set. So it asks again whenever the day may have changed. */
#include "game/online/parts.h"

#include "replay/course_spec.h"

#include <string.h>

enum {
    MIN_ASK_INTERVAL_US = G_USEC_PER_SEC,
    FAILED_ASK_INTERVAL_US = 30 * G_USEC_PER_SEC
};

const OnlineDaily *online_daily(const Online *online) {
    return online->daily.today.course ? &online->daily.today : NULL;
}

void daily_part_clear(Online *online) {
    online_query_free(online->daily.query);
    RELEASE(online->daily.today.course, course_unref);
    online->daily = (DailyPart){0};
}

void daily_part_hear(Online *online, const Message *message) {
    DailyPart *part = &online->daily;
    const Why *why = message->type == MSG_LIVE_STATUS ? &message->live_status.why : NULL;
    bool has_closed = (message->type == MSG_DAILY && message->request == 0) ||
                      (why && strcmp(why->reason, "wrong_day") == 0);
    if (has_closed) {
        part->today.closes_us = online->now_us;
    }
    if (has_closed || (message->type == MSG_WELCOME && part->today.course)) {
        part->in_doubt = true;
        part->ask_us = online->now_us;
    }
}

void daily_part_update(Online *online) {
    DailyPart *part = &online->daily;
    const OnlineQuery *query = part->query;
    if (part->today.course && online->now_us >= part->today.closes_us) {
        RELEASE(part->today.course, course_unref);
        online->changed = true;
    }
    if (query && query->state != QUERY_WAITING) {
        if (query->state == QUERY_DONE) {
            RELEASE(part->today.course, course_unref);
            part->today = (OnlineDaily){query->day, course_ref(query->course), query->closes_us};
        }
        part->in_doubt |= query->state != QUERY_DONE;
        part->ask_us = online->now_us +
                       (query->state == QUERY_DONE ? MIN_ASK_INTERVAL_US : FAILED_ASK_INTERVAL_US);
        RELEASE(part->query, online_query_free);
    }
    bool is_unknown = !part->today.course || part->in_doubt;
    if (is_unknown && !part->query && online->now_us >= part->ask_us) {
        part->in_doubt = false;
        part->query = online_ask_daily(online, DAY_TODAY);
    }
}
