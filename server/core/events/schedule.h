/* Follows the store's events through time: tells players of them, and ends each.
 *
 * The store decides which runs count. At an event's end the runs under way on its towers are handed
 * in as far as they have come. Once all that arrived in time is stored, it is frozen; once no
 * result is held, it is final, and gets its `final_at`. Each step is stored, so a restart picks up
 * the rest. Where servers share the store, each asks for the freeze when it has nothing more to
 * hand in, and the last to ask gets it. */
#pragma once

#include "core/courses/catalog.h"
#include "core/courses/daily.h"
#include "core/players/peer.h"
#include "store/event_changes.h"

typedef struct {
    void (*closed)(const StoreEvent *event, void *data); /* at that moment, before any more keys */
    bool (*are_runs_stored)(const StoreEvent *event, void *data); /* none is still on its way */
    void *data;
} ScheduleListener;

typedef struct Schedule Schedule;

/* Borrows the store; the catalog, whose secrets it sets; the dailies, which it tells of those that
 * are started; and the peers, whose time it goes by. */
Schedule *schedule_new(Store *store, Catalog *catalog, Dailies *dailies, PeerList *peers,
                       ScheduleListener listener);
/* Drain the store first. */
void schedule_free(Schedule *schedule);

/* Call whenever the time has changed. */
void schedule_note_time(Schedule *schedule);
void schedule_step(Schedule *schedule);

/* Takes over a list that another thread has read, for the catalog. It may be older than the
 * schedule's own, as when an event has opened meanwhile, so the next step reads them again. */
void schedule_set_secrets(Schedule *schedule, char **ids);

/* Tells a peer who has just logged in of the operator's events, if there are any. */
void schedule_greet(const Schedule *schedule, Peer *peer);

/* Whether one of the operator's events takes runs on this Course.id now. */
bool schedule_takes(const Schedule *schedule, const char *course);
