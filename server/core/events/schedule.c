#include "core/events/schedule.h"

#include "base/macros.h"
#include "core/events/standings.h"

#include <string.h>

enum {
    /* The store adds a week's event at its first run, and sends no news of that. */
    RELOAD_SECONDS = 60
};

typedef struct {
    GArray *unfinished; /* StoreEvents of every kind, with their secrets */
    GArray *listed;     /* those that players are told of */
    char **secret_courses;
} EventLists;

struct Schedule {
    Store *store;
    Catalog *catalog;
    Dailies *dailies;
    PeerList *peers;
    ScheduleListener listener;
    EventLists known;
    GHashTable *open; /* the names of those that were open when it last looked */
    int64_t noted_at, reload_at;
    int64_t failed_at; /* nothing is tried again in that second */
    guint next_to_end; /* in turns, as one may have to wait for another server */

    /* One job at a time is with the store, and has these. */
    bool is_busy;
    int64_t job_now;
    EventLists reading;
    StoreEventChange change;
};

static int64_t now_of(const Schedule *schedule) {
    return clock_unix_seconds(schedule->peers->now);
}

/* NULL past the last. */
static const StoreEvent *event_at(const GArray *events, size_t index) {
    return events && index < events->len ? &g_array_index(events, StoreEvent, index) : NULL;
}

static bool is_open(const StoreEvent *event, int64_t now) {
    return !event->frozen && event->opens_at <= now && now < event->closes_at;
}

static void clear_lists(EventLists *lists) {
    RELEASE(lists->unfinished, g_array_unref);
    RELEASE(lists->listed, g_array_unref);
    RELEASE(lists->secret_courses, g_strfreev);
}

static void note_phases(Schedule *schedule) {
    int64_t now = schedule->noted_at = now_of(schedule);
    const StoreEvent *event;
    for (guint i = 0; (event = event_at(schedule->known.unfinished, i)); i++) {
        if (is_open(event, now)) {
            g_hash_table_add(schedule->open, g_strdup(event->name));
        } else if (g_hash_table_remove(schedule->open, event->name) && now >= event->closes_at) {
            schedule->listener.closed(event, schedule->listener.data);
        }
        if ((event->phase == EVENT_PHASE_UPCOMING && now >= event->opens_at) ||
            (event->phase == EVENT_PHASE_OPEN && now >= event->closes_at)) {
            schedule->reload_at = 0;
        }
    }
}

void schedule_note_time(Schedule *schedule) {
    if (now_of(schedule) != schedule->noted_at) {
        note_phases(schedule);
    }
}

static Message list_events(const Schedule *schedule, EventInfo infos[PROTO_MAX_EVENTS]) {
    Message list = {.type = MSG_EVENTS, .events.items = infos};
    for (const StoreEvent *event; (event = event_at(schedule->known.listed, list.events.count));) {
        infos[list.events.count++] = standings_describe_event(event, now_of(schedule));
    }
    return list;
}

void schedule_greet(const Schedule *schedule, Peer *peer) {
    EventInfo infos[PROTO_MAX_EVENTS];
    Message list = list_events(schedule, infos);
    if (list.events.count > 0) {
        peer_send(peer, &list);
    }
}

static bool lists_differ(const GArray *before, const GArray *after) {
    for (guint i = 0;; i++) {
        const StoreEvent *a = event_at(before, i);
        const StoreEvent *b = event_at(after, i);
        if (!a || !b) {
            return a || b;
        }
        if (a->phase != b->phase || a->opens_at != b->opens_at || a->closes_at != b->closes_at ||
            strcmp(a->name, b->name) != 0 || strcmp(a->title, b->title) != 0) {
            return true;
        }
    }
}

static void read_lists(StoreReader *reader, void *data) {
    Schedule *schedule = data;
    StoreEventQuery unfinished = {EVENTS_UNFINISHED, schedule->job_now, .limit = UINT32_MAX,
                                  .with_secrets = true};
    StoreEventQuery listed = {EVENTS_LISTED, schedule->job_now, .limit = PROTO_MAX_EVENTS};
    schedule->reading =
        (EventLists){store_events(reader, &unfinished, NULL), store_events(reader, &listed, NULL),
                     store_secret_courses(reader, schedule->job_now, NULL)};
}

static void note_dailies(Schedule *schedule) {
    const StoreEvent *event;
    for (guint i = 0; (event = event_at(schedule->known.unfinished, i)); i++) {
        if (event->kind == EVENT_KIND_DAILY) {
            dailies_note_started(schedule->dailies, event->courses[0].board,
                                 event->courses[0].course);
        }
    }
}

static void on_lists(void *data) {
    Schedule *schedule = data;
    schedule->is_busy = false;
    if (!schedule->reading.unfinished || !schedule->reading.listed ||
        !schedule->reading.secret_courses) {
        clear_lists(&schedule->reading);
        schedule->reload_at = 0;
        schedule->failed_at = now_of(schedule);
        return;
    }
    bool has_news = lists_differ(schedule->known.listed, schedule->reading.listed);
    catalog_set_secrets(schedule->catalog, g_strdupv(schedule->reading.secret_courses));
    clear_lists(&schedule->known);
    schedule->known = schedule->reading;
    note_dailies(schedule);
    note_phases(schedule);
    if (has_news) {
        EventInfo infos[PROTO_MAX_EVENTS];
        Message list = list_events(schedule, infos);
        peer_list_send(schedule->peers, &list);
    }
}

static void on_changed(void *data) {
    Schedule *schedule = data;
    const StoreEventChange *change = &schedule->change;
    schedule->is_busy = false;
    schedule->reload_at = 0;
    if (!change->changed) {
        schedule->failed_at = now_of(schedule);
    } else if (change->verb == EVENT_VERB_FINISH) {
        g_message("the results of %s are final", change->event.name);
    }
}

static void end_one_event(Schedule *schedule) {
    const ScheduleListener *listener = &schedule->listener;
    const GArray *events = schedule->known.unfinished;
    for (guint i = 0; events && i < events->len; i++) {
        const StoreEvent *event = event_at(events, schedule->next_to_end++ % events->len);
        bool freezes =
            event->phase == EVENT_PHASE_CLOSING && listener->are_runs_stored(event, listener->data);
        if (freezes || event->phase == EVENT_PHASE_FINAL) {
            schedule->change = (StoreEventChange){freezes ? EVENT_VERB_FREEZE : EVENT_VERB_FINISH,
                                                  *event, .now = now_of(schedule)};
            schedule->is_busy =
                store_post_event_change(schedule->store, &schedule->change, on_changed, schedule);
            return;
        }
    }
}

void schedule_step(Schedule *schedule) {
    int64_t now = now_of(schedule);
    if (schedule->is_busy || now == schedule->failed_at) {
        return;
    }
    if (now < schedule->reload_at && now >= schedule->job_now) {
        end_one_event(schedule);
        return;
    }
    schedule->job_now = now;
    schedule->is_busy = store_read(schedule->store, read_lists, on_lists, schedule);
    schedule->reload_at = schedule->is_busy ? now + RELOAD_SECONDS : 0;
}

static void on_news(const StoreNews *news, void *data) {
    if (news->kind == STORE_NEWS_EVENTS || news->kind == STORE_NEWS_MISSED) {
        ((Schedule *)data)->reload_at = 0;
    }
}

void schedule_set_secrets(Schedule *schedule, char **ids) {
    catalog_set_secrets(schedule->catalog, ids);
    schedule->reload_at = 0;
}

bool schedule_takes(const Schedule *schedule, const char *course) {
    const StoreEvent *event;
    for (guint i = 0; (event = event_at(schedule->known.unfinished, i)); i++) {
        if (event->kind == EVENT_KIND_SINGLE && is_open(event, now_of(schedule)) &&
            store_event_has_course(event, course)) {
            return true;
        }
    }
    return false;
}

Schedule *schedule_new(Store *store, Catalog *catalog, Dailies *dailies, PeerList *peers,
                       ScheduleListener listener) {
    Schedule *schedule = g_new(Schedule, 1);
    *schedule = (Schedule){
        store, catalog,  dailies,
        peers, listener, .open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    /* At once, or a map would be open to the first who ask. */
    AUTO(StoreReader) reader = store_reader_new(store, NULL);
    catalog_set_secrets(catalog,
                        reader ? store_secret_courses(reader, now_of(schedule), NULL) : NULL);
    store_watch(store, on_news, schedule);
    schedule_step(schedule);
    return schedule;
}

void schedule_free(Schedule *schedule) {
    store_unwatch(schedule->store, schedule);
    clear_lists(&schedule->known);
    g_hash_table_unref(schedule->open);
    g_free(schedule);
}
