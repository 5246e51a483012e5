/* Keeps today's daily known. Only the server knows the day: this machine's clock stops while it
 * sleeps, and the server's may be set. So it asks again whenever the day may have changed. */
#pragma once

#include "game/online/queries.h"

typedef struct {
    int32_t day;
    Course *course;
    int64_t closes_us;
} OnlineDaily;

typedef struct DailyTracker DailyTracker;

/* NULL until the server has told it. */
const OnlineDaily *daily_tracker_today(const DailyTracker *tracker);

/* The rest is for this folder. */

DailyTracker *daily_tracker_new(const OnlineContext *online, Queries *queries);
void daily_tracker_free(DailyTracker *tracker);
void daily_tracker_receive(DailyTracker *tracker, const Message *message);
/* True if the daily has just closed. */
bool daily_tracker_update(DailyTracker *tracker);
void daily_tracker_forget(DailyTracker *tracker);
