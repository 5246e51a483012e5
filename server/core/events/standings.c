#include "core/events/standings.h"

#include "base/macros.h"
#include "core/players/page_job.h"

typedef struct {
    PageJob page;
    StoreEvent event;
    StoreStandings standings;
} StandingsJob;

static uint32_t seconds_until(int64_t time, int64_t now) {
    return (uint32_t)CLAMP(time - now, 0, UINT32_MAX);
}

EventInfo standings_describe_event(const StoreEvent *event, int64_t now) {
    EventInfo info = {.kind = event->kind,
                      .phase = event->phase,
                      .live_only = event->live_only,
                      .opens_in_s = seconds_until(event->opens_at, now),
                      .closes_in_s = seconds_until(event->closes_at, now)};
    MESSAGE_SET_TEXT(info.name, event->name);
    MESSAGE_SET_TEXT(info.title, event->title);
    return info;
}

static void read_standings(PageJob *page, StoreReader *reader) {
    StandingsJob *job = (StandingsJob *)page;
    int64_t now = clock_unix_seconds(page->asked_at);
    if (store_find_event(reader, page->name, now, &job->event, &page->error)) {
        store_standings(reader, &job->event, &page->query, &job->standings, &page->error);
    }
}

static void send_standings(const PageJob *asked) {
    const StandingsJob *job = (const StandingsJob *)asked;
    const StoreStanding *own = &job->standings.own;
    EventCourse courses[EVENT_MAX_COURSES];
    StandingRow rows[PROTO_MAX_ROWS];
    StandingsPage page = {
        standings_describe_event(&job->event, clock_unix_seconds(asked->asked_at)),
        courses,
        job->event.course_count,
        job->standings.total,
        own->rank,
        own->points,
        rows,
        job->standings.rows->len};
    for (size_t i = 0; i < page.course_count; i++) {
        courses[i] = (EventCourse){.own_place = own->results[i].place};
        const StoreEventCourse *course = &job->event.courses[i];
        MESSAGE_SET_TEXT(courses[i].course, *course->by_word ? course->by_word : course->course);
    }
    for (size_t i = 0; i < page.count; i++) {
        const StoreStanding *row = &g_array_index(job->standings.rows, StoreStanding, i);
        rows[i] = (StandingRow){row->rank, .points = row->points, .held = row->held};
        MESSAGE_SET_TEXT(rows[i].name, row->name);
    }
    peer_send(asked->peer, &(Message){MSG_STANDINGS, asked->request, .standings = page});
}

static void clear_standings(PageJob *page) {
    store_standings_clear(&((StandingsJob *)page)->standings);
}

void standings_send(Store *store, Peer *peer, const Message *message) {
    static const PageKind kind = {sizeof(StandingsJob), read_standings, send_standings,
                                  clear_standings};
    page_job_start(&kind, store, peer, message);
}
