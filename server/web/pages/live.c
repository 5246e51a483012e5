/* Who is playing now. Every open home page asks for this again and again, so it is kept small. */
#include "os/unicode.h"
#include "web/pages/page.h"

/* Another server may be of a release that has more kinds of course. */
static bool is_known_course(const char *id) {
    CourseSpec spec;
    return course_spec_parse(&spec, id, unicode_fold, NULL);
}

static json_t *climbers_to_json(const PageRequest *request, const ServerStatus *status) {
    json_t *list = json_array();
    for (size_t i = 0; i < status->climber_count; i++) {
        const Climber *climber = &status->climbers[i];
        if (!is_known_course(climber->board)) {
            continue;
        }
        json_array_append_new(list, json_pack("{s:s, s:o, s:i, s:I, s:s?}", "name", climber->name,
                                              "board", course_to_json(request, climber->board),
                                              "height", climber->result.height_px, "ticks",
                                              (json_int_t)climber->result.ticks, "on_server",
                                              *climber->server ? climber->server : NULL));
    }
    return list;
}

static json_t *rooms_to_json(const PageRequest *request, const ServerStatus *status) {
    json_t *list = json_array();
    for (size_t i = 0; i < status->room_count; i++) {
        const OpenRoom *room = &status->rooms[i];
        if (!is_known_course(room->course)) {
            continue;
        }
        json_array_append_new(
            list, json_pack("{s:s, s:s, s:o, s:I, s:b}", "code", room->code, "host", room->host,
                            "board", course_to_json(request, room->course), "racers",
                            (json_int_t)room->racers, "in_match", room->in_match));
    }
    return list;
}

json_t *page_live(const PageRequest *request, Error **error G_GNUC_UNUSED) {
    Monitor *monitor = request->sources->monitor;
    ServerStatus status = monitor_status(monitor);
    uint64_t online = monitor_get(monitor, METRIC_PEERS) + status.online_elsewhere;
    uint64_t live_runs = monitor_get(monitor, METRIC_LIVE_RUNS) + status.live_runs_elsewhere;
    return json_pack("{s:I, s:I, s:o, s:o}", "online", (json_int_t)online, "live_runs",
                     (json_int_t)live_runs, "climbers", climbers_to_json(request, &status), "rooms",
                     rooms_to_json(request, &status));
}
