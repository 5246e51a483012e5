/* What an operator does to events, and the two steps by which a server ends one. */
#pragma once

#include "store/event_reader.h"
#include "store/store.h"

enum {
    EVENTS_MAX_UNFINISHED = 100, /* of the operator's */
    EVENT_MAX_HOLD = 100,
    SEASON_MAX_DAYS = 366
};

typedef enum {
    EVENT_VERB_CREATE,
    EVENT_VERB_CLOSE,  /* brings its end forward to now */
    EVENT_VERB_DELETE, /* only while it has no runs */
    EVENT_VERB_FREEZE, /* once this server has submitted all that came in time. It waits for the
                          others */
    EVENT_VERB_FINISH, /* once its phase is EVENT_PHASE_FINAL: sets `final_at` */
} StoreEventVerb;

typedef struct {
    StoreEventVerb verb;
    /* To create, all but its boards and the store's fields; otherwise its name. It is filled in. */
    StoreEvent event;
    int64_t now;

    bool changed; /* the answer: false if it was so already, or could not be written */
} StoreEventChange;

bool store_check_event_title(const char *title, Error **error);

/* Waits for the commit. Any thread. */
bool store_change_event(Store *store, StoreEventChange *change, Error **error);
/* The same as a job of the loop, after all writes posted so far. */
bool store_post_event_change(Store *store, StoreEventChange *change, StoreDone *done, void *data);
