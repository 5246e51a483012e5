/* Boards as visitors name them, and as pages describe them. */
#include "base/date.h"
#include "base/macros.h"
#include "levels/builtin.h"
#include "os/unicode.h"
#include "sim/names.h"
#include "store/tower_names.h"
#include "web/pages/page.h"

#include <inttypes.h>
#include <string.h>

static const char *level_title(const CatalogLevel *level, const char *name) {
    const BuiltinLevel *builtin;
    for (size_t i = 0; level && level->built_in && (builtin = level_builtin_at(i)); i++) {
        if (strcmp(builtin->name, name) == 0) {
            return builtin->title;
        }
    }
    return level && *level->course->title ? level->course->title : name;
}

static bool is_same_text(const char *a, const char *b) {
    AUTO_FREE char *first = names_search_form(a);
    AUTO_FREE char *second = names_search_form(b);
    return strcmp(first, second) == 0;
}

static char *find_level(const PageRequest *request, const char *text) {
    const CatalogLevel *level;
    for (size_t i = 0; (level = catalog_at(request->sources->catalog, i)); i++) {
        const Course *course = level->course;
        const char *name = course->record.level_name;
        if (!level->is_secret &&
            (is_same_text(text, name) || is_same_text(text, level_title(level, name)))) {
            return g_strdup(course->id);
        }
    }
    return NULL;
}

/* The course of a title such as "The Cave" or "Rush 42", or else the text. */
static char *course_of_title(const PageRequest *request, const char *text) {
    AUTO_FREE char *title = g_strstrip(g_strdup(text));
    CourseSpec spec;
    if (course_spec_parse(&spec, title, unicode_fold, NULL)) {
        return TAKE(title);
    }
    char *level = find_level(request, title);
    if (level) {
        return level;
    }
    g_auto(GStrv) words = g_regex_split_simple("[\\s“”\"]+", title, 0, 0);
    AUTO_FREE char *rest = *words ? g_strstrip(g_strjoinv(" ", words + 1)) : NULL;
    AUTO_FREE char *course =
        rest && *rest ? g_strconcat(words[0], ":", rest, NULL) : g_strconcat("daily:", title, NULL);
    if (is_same_text(title, "week") || is_same_text(title, "this week's tower")) {
        return g_strdup("event:week:1");
    }
    if (rest && is_same_text(words[0], "week") && g_str_has_prefix(rest, "of ")) {
        return g_strconcat("event:week-", rest + strlen("of "), ":1", NULL);
    }
    return course_spec_parse(&spec, course, unicode_fold, NULL) ? TAKE(course) : TAKE(title);
}

bool page_find_board(const PageRequest *request, const char *text, StoreBoard *board,
                     Error **error) {
    AUTO_FREE char *course = course_of_title(request, text);
    AUTO(Error) problem = NULL;
    CourseSpec spec;
    if (!course_spec_parse(&spec, course, unicode_fold, &problem) ||
        (spec.kind == SPEC_CLIMB && !course_find_rules(spec.rules_id, &problem))) {
        return error_set(error, ERROR_NOT_FOUND, "%s", problem->message);
    }
    if (spec.kind == SPEC_LEVEL_FILE) {
        return error_set(error, ERROR_NOT_FOUND, "name a level as level:NAME, not by its file");
    }
    if (!catalog_check_public(request->sources->catalog, course, error) ||
        !store_find_board(request->reader, course, request->today.day, board, error)) {
        return false;
    }
    if (spec.kind == SPEC_CLIMB && board->total > 0 &&
        tower_word_of(course, (char[NAME_SIZE]){0}) &&
        !*store_tower_name(request->reader, board->name).word) {
        store_keep_tower_word(request->sources->store, course);
    }
    /* A later day has players if the clock has been put back since. */
    return spec.kind != SPEC_DAILY || spec.day <= request->today.day || board->total > 0 ||
           error_set(error, ERROR_NOT_FOUND, "%s has not opened yet", course);
}

/* A word that the page was asked for by may not be kept yet. */
static char *tower_title(const PageRequest *request, const CourseSpec *spec, const char *id) {
    TowerName name = store_tower_name(request->reader, id);
    if (*name.event) {
        return g_strconcat(name.event, ", all runs", NULL);
    }
    CourseSpec asked;
    char word[NAME_SIZE];
    if (request->subject && tower_word_of(request->subject, word) &&
        course_spec_parse(&asked, request->subject, unicode_fold, NULL) &&
        asked.seed == spec->seed) {
        g_strlcpy(name.word, word, sizeof name.word);
    }
    const char *mode = sim_mode_names[spec->mode];
    return *name.word
               ? g_strdup_printf("%c%s “%s”", g_ascii_toupper(*mode), mode + 1, name.word)
               : g_strdup_printf("%c%s %" PRIu64, g_ascii_toupper(*mode), mode + 1, spec->seed);
}

static char *title_of(const PageRequest *request, const CourseSpec *spec, const CatalogLevel *level,
                      const char *id) {
    if (spec->kind == SPEC_DAILY) {
        return g_strconcat("Daily ", strchr(id, ':') + 1, NULL);
    }
    if (spec->kind == SPEC_LEVEL) {
        return g_strdup(level_title(level, spec->level_name));
    }
    return tower_title(request, spec, id);
}

/* It is titled by its course, unless that is secret, and by its event. A week's has no title
 * of its own. */
static json_t *event_board_to_json(const PageRequest *request, const CourseSpec *spec,
                                   const char *id) {
    StoreEvent event = {0};
    store_find_event(request->reader, spec->event_name, request->now, &event, NULL);
    const StoreEventCourse *course = &event.courses[spec->event_course - 1];
    PageRequest by_word = *request;
    by_word.subject = course->by_word;
    json_t *object = *course->course ? course_to_json(&by_word, course->course)
                                     : json_pack("{s:s, s:s, s:b}", "title", "A secret course",
                                                 "mode", "secret", "daily", false);
    bool is_week = event.kind == EVENT_KIND_WEEK;
    const char *title = is_week ? event.title : json_string_value(json_object_get(object, "title"));
    json_object_set_new(object, "event",
                        json_pack("{s:s, s:s, s:s, s:s, s:O?}", "name", event.name, "kind",
                                  event_kind_names[event.kind], "phase",
                                  event_phase_names[event.phase], "course_title", title, "course",
                                  json_object_get(object, "course")));
    json_object_set_new(object, "title",
                        is_week ? json_string(event.title)
                                : json_sprintf("%s: %s", event.title, title));
    if (event.phase == EVENT_PHASE_OPEN) {
        json_object_set_new(json_object_get(object, "event"), "ends_in",
                            json_integer(event.closes_at - request->now));
    }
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
                     "id", id, "title", json_take_string(title_of(request, &spec, level, id)),
                     "mode", sim_mode_names[mode_of(request, &spec, id)], "daily",
                     spec.kind == SPEC_DAILY);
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

static json_t *recurring_board(EventKind kind, int64_t opens_at) {
    char date[DATE_TEXT_SIZE];
    date_format(date, (int32_t)(opens_at / DATE_SECONDS_PER_DAY));
    return kind == EVENT_KIND_DAILY ? json_sprintf("daily:%s", date)
                                    : json_sprintf("event:week-%s:1", date);
}

json_t *series_to_json(const PageRequest *request, const StoreBoard *board) {
    CourseSpec spec;
    course_spec_parse(&spec, board->name, unicode_fold, NULL);
    AUTO_FREE char *name = spec.kind == SPEC_DAILY ? g_strdelimit(g_strdup(board->name), ":", '-')
                                                   : g_strdup(spec.event_name);
    StoreEvent event;
    if (!*name || !store_find_event(request->reader, name, request->now, &event, NULL) ||
        (event.kind != EVENT_KIND_DAILY && event.kind != EVENT_KIND_WEEK)) {
        return json_null();
    }
    bool is_closed = event.closes_at / DATE_SECONDS_PER_DAY <= request->today.day;
    int64_t previous = 2 * event.opens_at - event.closes_at;
    bool has_previous = store_has_earlier_event(request->reader, &event);
    const char *tower = event.courses[0].course;
    return json_pack("{s:b, s:o?, s:o?, s:s?}", "closed", is_closed, "previous",
                     has_previous ? recurring_board(event.kind, previous) : NULL, "next",
                     is_closed ? recurring_board(event.kind, event.closes_at) : NULL, "all_runs",
                     *tower ? tower : NULL);
}
