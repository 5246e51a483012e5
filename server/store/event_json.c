#include "store/event_json.h"

#include "sim/names.h"

json_t *event_json_event(const StoreEvent *event) {
    json_t *courses = json_array();
    for (size_t i = 0; i < event->course_count; i++) {
        const StoreEventCourse *course = &event->courses[i];
        json_array_append_new(courses, json_pack("{s:s?, s:s}", "id",
                                                 course->course[0] ? course->course : NULL,
                                                 "board_id", course->board));
    }
    return json_pack("{s:s, s:s, s:s, s:s, s:I, s:I, s:b, s:b, s:i, s:b, s:o}", "name", event->name,
                     "title", event->title, "kind", event_kind_names[event->kind], "phase",
                     event_phase_names[event->phase], "from", (json_int_t)event->opens_at, "until",
                     (json_int_t)event->closes_at, "live_only", event->live_only, "secret",
                     event->secret, "hold", (int)event->hold, "dailies", event->with_dailies,
                     "courses", courses);
}

static json_t *result_to_json(const StoreEventResult *result) {
    char id[RUN_ID_TEXT_SIZE];
    return json_pack("{s:i, s:i, s:s, s:i, s:I, s:s, s:b}", "place", (int)result->place, "points",
                     (int)result->points, "mode", sim_mode_names[result->mode], "height",
                     result->height_px, "ticks", (json_int_t)result->ticks, "run",
                     run_id_format(id, &result->run), "held", result->held);
}

json_t *event_json_standing(const StoreEvent *event, const StoreStanding *standing) {
    json_t *results = json_array();
    for (size_t i = 0; i < event->course_count; i++) {
        const StoreEventResult *result = &standing->results[i];
        json_array_append_new(results, result->place ? result_to_json(result) : json_null());
    }
    return json_pack("{s:i, s:s, s:i, s:b, s:o}", "rank", (int)standing->rank, "name",
                     standing->name, "points", (int)standing->points, "held", standing->held,
                     "results", results);
}
