/* Keeps today's daily known, asking again as each day closes. */
#include "online/parts.h"

#include "replay/course_spec.h"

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

void daily_part_update(Online *online) {
    DailyPart *part = &online->daily;
    const OnlineQuery *query = part->query;
    if (part->today.course && online->now_us >= part->today.closes_us) {
        RELEASE(part->today.course, course_unref);
        online->changed = true;
    }
    if (query && query->state != QUERY_WAITING) {
        if (query->state == QUERY_DONE) {
            part->today = (OnlineDaily){query->day, course_ref(query->course), query->closes_us};
        }
        part->ask_us = online->now_us +
                       (query->state == QUERY_DONE ? MIN_ASK_INTERVAL_US : FAILED_ASK_INTERVAL_US);
        RELEASE(part->query, online_query_free);
    }
    if (!part->today.course && !part->query && online->now_us >= part->ask_us) {
        part->query = online_ask_daily(online, DAY_TODAY);
    }
}
