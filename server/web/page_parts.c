#include "web/page.h"

#include "base/macros.h"
#include "levels/builtin.h"
#include "os/unicode.h"
#include "sim/names.h"
#include "store/event_reader.h"

#include <inttypes.h>
#include <string.h>

bool paging_parse(const PageRequest *request, Paging *paging, Error **error) {
    *paging = (Paging){.limit = PAGING_ROWS};
    return request_url_number(request->url, "offset", 0, INT32_MAX, &paging->offset, error) &&
           request_url_number(request->url, "limit", 1, PAGING_MAX_ROWS, &paging->limit, error);
}

static json_t *link_to(uint32_t offset) {
    return json_pack("{s:I}", "offset", (json_int_t)offset);
}

void paging_add_links(json_t *page, Paging paging, bool has_more) {
    uint32_t before = paging.offset - MIN(paging.offset, paging.limit);
    json_object_set_new(page, "offset", json_integer(paging.offset));
    json_object_set_new(page, "limit", json_integer(paging.limit));
    json_object_set_new(page, "previous", paging.offset > 0 ? link_to(before) : json_null());
    json_object_set_new(page, "next",
                        has_more ? link_to(paging.offset + paging.limit) : json_null());
}

bool page_find_board(const PageRequest *request, const char *text, StoreBoard *board,
                     Error **error) {
    AUTO_FREE char *course = g_strstrip(g_strdup(text));
    AUTO(Error) problem = NULL;
    CourseSpec spec;
    if (!course_spec_parse(&spec, course, unicode_fold, &problem) ||
        (spec.kind == SPEC_CLIMB && !course_find_rules(spec.rules_id, &problem))) {
        return error_set(error, ERROR_NOT_FOUND, "%s", problem->message);
    }
    if (spec.kind == SPEC_LEVEL_FILE) {
        return error_set(error, ERROR_NOT_FOUND, "name a level as level:NAME, not by its file");
    }
    if (!store_find_board(request->reader, course, request->today.day, board, error)) {
        return false;
    }
    /* A later day has players if the clock has been put back since. */
    return spec.kind != SPEC_DAILY || spec.day <= request->today.day || board->total > 0 ||
           error_set(error, ERROR_NOT_FOUND, "%s has not opened yet", course);
}

static const char *level_title(const CatalogLevel *level, const char *name) {
    const BuiltinLevel *builtin;
    for (size_t i = 0; level && level->built_in && (builtin = level_builtin_at(i)); i++) {
        if (strcmp(builtin->name, name) == 0) {
            return builtin->title;
        }
    }
    return level && *level->course->title ? level->course->title : name;
}

static char *title_of(const CourseSpec *spec, const CatalogLevel *level, const char *id) {
    if (spec->kind == SPEC_DAILY) {
        return g_strconcat("Daily ", strchr(id, ':') + 1, NULL);
    }
    if (spec->kind == SPEC_LEVEL) {
        return g_strdup(level_title(level, spec->level_name));
    }
    const char *mode = sim_mode_names[spec->mode];
    return g_strdup_printf("%c%s %" PRIu64, g_ascii_toupper(*mode), mode + 1, spec->seed);
}

/* It is titled by its course, unless that is secret, and by its event. */
static json_t *event_board_to_json(const PageRequest *request, const CourseSpec *spec,
                                   const char *id) {
    StoreEvent event = {0};
    store_find_event(request->reader, spec->event_name, request->now, &event, NULL);
    const char *course = event.courses[spec->event_course - 1].course;
    json_t *object = *course ? course_to_json(request, course)
                             : json_pack("{s:s, s:s, s:b}", "title", "A secret course", "mode",
                                         "secret", "daily", false);
    json_t *title = json_object_get(object, "title");
    json_object_set_new(object, "event",
                        json_pack("{s:s, s:s, s:s, s:O, s:O?}", "name", event.name, "kind",
                                  event_kind_names[event.kind], "phase",
                                  event_phase_names[event.phase], "course_title", title, "course",
                                  json_object_get(object, "course")));
    json_object_set_new(object, "title",
                        json_sprintf("%s: %s", event.title, json_string_value(title)));
    json_object_set_new(object, "course", json_string(id));
    json_object_set_new(object, "id", json_string(id));
    return object;
}

/* A daily's name does not tell its mode. */
static SimMode mode_of(const PageRequest *request, const CourseSpec *spec, const char *id) {
    if (spec->kind == SPEC_DAILY && spec->day == request->today.day) {
        return request->today.mode;
    }
    StoreBoard board;
    bool is_found = spec->kind == SPEC_DAILY &&
                    store_find_board(request->reader, id, request->today.day, &board, NULL);
    return is_found ? board.mode : spec->mode;
}

json_t *course_to_json(const PageRequest *request, const char *id) {
    CourseSpec spec;
    bool is_known = course_spec_parse(&spec, id, unicode_fold, NULL);
    g_assert(is_known);
    if (spec.kind == SPEC_EVENT) {
        return event_board_to_json(request, &spec, id);
    }
    const CatalogLevel *level = catalog_find(request->sources->catalog, &spec);
    bool is_current =
        level || (spec.kind == SPEC_CLIMB && spec.rules_id == rules_of_mode(spec.mode)->id);
    return json_pack("{s:s%, s:s, s:o, s:s, s:b}", "course", id, strcspn(id, is_current ? "@" : ""),
                     "id", id, "title", json_take_string(title_of(&spec, level, id)), "mode",
                     sim_mode_names[mode_of(request, &spec, id)], "daily", spec.kind == SPEC_DAILY);
}

json_t *board_to_json(const PageRequest *request, const StoreBoard *board) {
    json_t *object = course_to_json(request, board->name);
    json_object_set_new(object, "players", json_integer(board->total));
    const CatalogLevel *level = catalog_find_text(request->sources->catalog, board->name);
    if (level && *level->course->author) {
        json_object_set_new(object, "author", json_string(level->course->author));
    }
    char today[COURSE_NAME_SIZE];
    if (strcmp(board->name, store_daily_board(today, request->today.day)) == 0) {
        json_object_set_new(object, "closes_in", json_integer(request->today.left_ms / SECOND_MS));
    }
    return object;
}

json_t *row_to_json(const StoreRow *row) {
    char id[RUN_ID_TEXT_SIZE];
    json_t *object = json_object();
    json_object_set_new_nocheck(object, "rank", row->rank ? json_integer(row->rank) : json_null());
    json_object_set_new_nocheck(object, "name", json_string(row->player));
    json_object_set_new_nocheck(object, "height", json_integer(row->result.height_px));
    json_object_set_new_nocheck(object, "ticks", json_integer(row->result.ticks));
    json_object_set_new_nocheck(object, "run", json_string_nocheck(run_id_format(id, &row->run)));
    json_object_set_new_nocheck(object, "live", json_boolean(row->live));
    json_object_set_new_nocheck(object, "origin",
                                json_string_nocheck(run_origin_names[row->origin]));
    json_object_set_new_nocheck(object, "stored_at", json_integer(row->stored_at));
    return object;
}

json_t *rows_to_json(const GArray *rows, guint first, guint count, const PageRequest *request) {
    json_t *list = json_array();
    for (guint i = first; i < rows->len && i - first < count; i++) {
        const StoreRow *row = &g_array_index(rows, StoreRow, i);
        json_t *object = row_to_json(row);
        if (request) {
            json_object_set_new(object, "board", course_to_json(request, row->board));
        }
        json_array_append_new(list, object);
    }
    return list;
}
