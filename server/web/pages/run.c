/* One run: its result, where it stands, and its height over time. */
#include "base/macros.h"
#include "replay/playback.h"
#include "sim/names.h"
#include "web/pages/page.h"

#include <inttypes.h>

enum {
    CHART_STEPS = 240
};

bool page_parse_run_id(const PageRequest *request, RunId *id, Error **error) {
    return run_id_parse(id, request->subject, NULL) ||
           error_set(error, ERROR_NOT_FOUND, "a run's id is %d hex digits", 2 * RUN_ID_SIZE);
}

static json_t *chart_heights(const Run *run) {
    uint32_t ticks = run->content.claim.ticks;
    uint32_t steps = CLAMP(ticks, 1, CHART_STEPS);
    Playback playback;
    playback_start(&playback, &run->course->sim, run->content.inputs);
    json_t *points = json_array();
    for (uint32_t step = 0; step <= steps; step++) {
        playback_seek(&playback, ticks * step / steps);
        json_int_t height_px = MAX(playback.state.body.y / SIM_UNITS_PER_PX, 0);
        json_array_append_new(points,
                              json_pack("[I, I]", (json_int_t)playback.state.tick, height_px));
    }
    return points;
}

static json_t *standings_to_json(const PageRequest *request, const GArray *rows) {
    json_t *list = json_array();
    for (guint i = 0; i < rows->len; i++) {
        const StoreRow *row = &g_array_index(rows, StoreRow, i);
        json_array_append_new(list,
                              json_pack("{s:o, s:o}", "board", course_to_json(request, row->board),
                                        "rank", row->rank ? json_integer(row->rank) : json_null()));
    }
    return list;
}

json_t *page_run(const PageRequest *request, Error **error) {
    RunId id;
    g_autoptr(GArray) rows =
        page_parse_run_id(request, &id, error) ? store_run_rows(request->reader, &id, error) : NULL;
    AUTO(Run) run = rows ? store_ghost(request->reader, &id, error) : NULL;
    if (!run) {
        return NULL;
    }
    const StoreRow *row = &g_array_index(rows, StoreRow, 0);
    json_t *page = row_to_json(row);
    json_object_set_new(page, "board", course_to_json(request, row->board));
    json_object_set_new(page, "standings", standings_to_json(request, rows));
    json_object_set_new(page, "verdict", json_string("verified"));
    json_object_set_new(page, "course", json_string(run->course->name));
    json_object_set_new(page, "rules", json_integer(run->course->record.rules_id));
    json_object_set_new(page, "score", json_integer(row->result.score));
    json_object_set_new(page, "end", json_string(sim_end_names[row->result.end]));
    json_object_set_new(page, "hash", json_sprintf("%016" PRIx64, row->result.hash));
    json_object_set_new(page, "heights", chart_heights(run));
    return page;
}
