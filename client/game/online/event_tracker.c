#include "game/online/event_tracker.h"

#include <string.h>

const EventInfo *event_tracker_find_board(const EventTracker *tracker, const char *board) {
    for (size_t i = 0; *board && i < tracker->count; i++) {
        AUTO_FREE char *start = text_format("event:%s:", tracker->items[i].name);
        if (text_starts_with(board, start)) {
            return &tracker->items[i];
        }
    }
    return NULL;
}

void event_tracker_receive(EventTracker *tracker, const Message *message, int64_t now_us) {
    if (message->type == MSG_WELCOME) {
        tracker->count = 0;
    } else if (message->type == MSG_EVENTS) {
        tracker->count = message->events.count;
        tracker->heard_us = now_us;
        memcpy(tracker->items, message->events.items, tracker->count * sizeof(EventInfo));
    }
}
