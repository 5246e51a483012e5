/* The server's events, as it last told of them. It tells again whenever one changes its phase, so
 * this machine's clock only runs the countdown. */
#pragma once

#include "game/online/connection.h"

typedef struct {
    EventInfo items[PROTO_MAX_EVENTS]; /* as in an EventList */
    size_t count;
    int64_t heard_us;
} EventTracker;

/* The event that has this board, or NULL. */
const EventInfo *event_tracker_find_board(const EventTracker *tracker, const char *board);

/* For this folder. */
void event_tracker_receive(EventTracker *tracker, const Message *message, int64_t now_us);
