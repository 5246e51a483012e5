#include "core/events/standings.h"

#include "base/macros.h"

typedef struct {
    Peer *peer;
    uint32_t request;
    AskBoard ask;
    PlayerKey key;
    int64_t now;

    StoreEvent event;
    StoreStandings standings;
    Error *error;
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

static void read_standings(StoreReader *reader, void *data) {
    StandingsJob *job = data;
    StorePageQuery query = {.offset = job->ask.offset,
                            .limit = MIN(job->ask.limit, PROTO_MAX_ROWS),
                            .key = &job->key,
                            .around = job->ask.around_me};
    if (store_find_event(reader, job->ask.board, job->now, &job->event, &job->error)) {
        store_standings(reader, &job->event, &query, &job->standings, &job->error);
    }
}

static void send_page(Peer *peer, const StandingsJob *job) {
    const StoreStanding *own = &job->standings.own;
    EventCourse courses[EVENT_MAX_COURSES];
    StandingRow rows[PROTO_MAX_ROWS];
    StandingsPage page = {standings_describe_event(&job->event, job->now),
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
    peer_send(peer, &(Message){MSG_STANDINGS, job->request, .standings = page});
}

static void on_standings(void *data) {
    AUTO_FREE StandingsJob *job = data;
    AUTO(Peer) peer = job->peer;
    peer->pages_pending--;
    if (job->error) {
        peer_fail(peer, job->request, failure_from_error(job->error));
    } else {
        send_page(peer, job);
    }
    store_standings_clear(&job->standings);
    error_clear(&job->error);
}

void standings_send(Store *store, Peer *peer, const Message *message) {
    StandingsJob *job = g_new(StandingsJob, 1);
    *job = (StandingsJob){peer, message->request, message->ask_board, peer->player,
                          .now = clock_unix_seconds(peer->list->now)};
    if (peer_may_ask_page(peer) && store_read(store, read_standings, on_standings, job)) {
        peer_ref(peer)->pages_pending++;
        return;
    }
    g_free(job);
    peer_fail(peer, message->request, failure_busy());
}
