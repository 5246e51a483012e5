/* `event`, `season` and `release`. A change is put together here, and crosses to the process that
 * has the store as JSON. */
#include "admin/commands.h"
#include "base/macros.h"
#include "base/number.h"
#include "files/map_file.h"
#include "os/json.h"
#include "os/unicode.h"
#include "store/event_changes.h"
#include "store/event_json.h"
#include "store/tower_names.h"

#include <string.h>

enum {
    /* `close` waits for the server to store the runs that were under way. */
    FREEZE_TRIES = 200,
    FREEZE_PAUSE_US = 25000
};

#define LATEST_TIME (INT64_C(1) << 38) /* past the year 9999, the last that can be typed */
#define CHANGE_FORM "[i, s, s, i, I, I, b, b, i, b, o]"

/* It may start with "event:" as it does for `export`. */
static bool parse_name(const char *typed, StoreEvent *event, Error **error) {
    AUTO_FREE char *text = g_strconcat(strchr(typed, ':') ? "" : "event:", typed, NULL);
    CourseSpec spec;
    if (!course_spec_parse(&spec, text, unicode_fold, NULL) || spec.kind != SPEC_EVENT ||
        spec.event_course != 0) {
        return error_set(
            error, ERROR_USAGE,
            "'%s' is no event's name, which is up to %d of the letters a to z, digits, "
            "- and _; --title takes any words",
            typed, EVENT_NAME_SIZE - 1);
    }
    g_strlcpy(event->name, spec.event_name, sizeof event->name);
    return true;
}

static bool send_change(const AdminRequest *request, StoreEventVerb verb, const StoreEvent *event,
                        Error **error) {
    json_t *courses = json_array();
    for (size_t i = 0; i < event->course_count; i++) {
        json_array_append_new(
            courses, json_pack("[s, s]", event->courses[i].course, event->courses[i].by_word));
    }
    AUTO(json_t) change =
        json_pack(CHANGE_FORM, (int)verb, event->name, event->title, (int)event->kind,
                  (json_int_t)event->opens_at, (json_int_t)event->closes_at, event->live_only,
                  event->secret, (int)event->hold, event->with_dailies, courses);
    AUTO_FREE char *text = json_dumps(change, JSON_COMPACT);
    return admin_change(request->folder, (char *[]){(char *)"event", text, NULL}, error);
}

/* Whether `create` could have sent it. The store checks the rest, and relies on this much. */
static bool is_well_formed(const StoreEvent *event) {
    for (size_t i = 0; i < event->course_count; i++) {
        CourseSpec spec;
        if (!course_spec_parse(&spec, event->courses[i].course, unicode_fold, NULL) ||
            (spec.kind != SPEC_CLIMB && spec.kind != SPEC_LEVEL)) {
            return false;
        }
    }
    return event->opens_at > 0 && event->closes_at <= LATEST_TIME &&
           event->hold <= EVENT_MAX_HOLD &&
           (event->kind != EVENT_KIND_SEASON || event->course_count == 0);
}

static bool receive_change(const char *text, StoreEventChange *change) {
    AUTO(json_t) json = json_loads(text, 0, NULL);
    const char *name = NULL;
    const char *title = NULL;
    json_t *courses = NULL;
    json_int_t times[2];
    struct {
        int verb, kind, live_only, secret, hold, with_dailies;
    } is;
    if (json_unpack(json, CHANGE_FORM, &is.verb, &name, &title, &is.kind, &times[0], &times[1],
                    &is.live_only, &is.secret, &is.hold, &is.with_dailies, &courses) != 0 ||
        (unsigned)is.verb > EVENT_VERB_DELETE || (unsigned)is.kind > EVENT_KIND_SEASON ||
        json_array_size(courses) > EVENT_MAX_COURSES) {
        return false;
    }
    *change = (StoreEventChange){(StoreEventVerb)is.verb,
                                 {.kind = (EventKind)is.kind,
                                  .opens_at = times[0],
                                  .closes_at = times[1],
                                  .live_only = is.live_only,
                                  .secret = is.secret,
                                  .hold = (uint32_t)is.hold,
                                  .with_dailies = is.with_dailies,
                                  .course_count = json_array_size(courses)},
                                 .now = admin_now()};
    StoreEvent *event = &change->event;
    text_store(event->title, sizeof event->title, title);
    for (size_t i = 0; i < event->course_count; i++) {
        const char *course = NULL;
        const char *by_word = NULL;
        if (json_unpack(json_array_get(courses, i), "[s, s]", &course, &by_word) != 0) {
            return false;
        }
        text_store(event->courses[i].course, COURSE_NAME_SIZE, course);
        text_store(event->courses[i].by_word, COURSE_NAME_SIZE, by_word);
    }
    return parse_name(name, event, NULL) &&
           (change->verb != EVENT_VERB_CREATE || is_well_formed(event));
}

static char *describe(const StoreEventChange *change) {
    const StoreEvent *event = &change->event;
    if (change->verb == EVENT_VERB_CREATE) {
        bool is_void = event->kind == EVENT_KIND_SINGLE && event->closes_at <= change->now;
        return g_strdup_printf("created %s, from %s until %s; %s%s", event->name,
                               admin_time(event->opens_at).text, admin_time(event->closes_at).text,
                               is_void ? "that is over, so no run can count" : "see /events/",
                               is_void ? "" : event->name);
    }
    if (change->verb == EVENT_VERB_DELETE) {
        return g_strdup_printf("deleted %s", event->name);
    }
    return g_strdup_printf(change->changed ? "closed %s at %s" : "%s had closed already, at %s",
                           event->name, admin_time(event->closes_at).text);
}

char *admin_change_event(Store *store, bool in_server, const char *json, Error **error) {
    StoreEventChange change;
    if (!receive_change(json, &change)) {
        return error_null(error, ERROR_USAGE, ADMIN_UNKNOWN_COMMAND);
    }
    if (!store_change_event(store, &change, error)) {
        return NULL;
    }
    AUTO_FREE char *sentence = describe(&change);
    if (in_server && change.changed) {
        g_message("admin: %s", sentence);
    }
    /* With no server, no run is on its way. A shared database may have others. */
    bool freezes = !in_server && !store_is_shared(store) && change.verb == EVENT_VERB_CLOSE;
    change.verb = EVENT_VERB_FREEZE;
    return !freezes || store_change_event(store, &change, error) ? TAKE(sentence) : NULL;
}

/* Sets the name of the board that the map will have. */
static bool name_map_file(const AdminRequest *request, const char *path, StoreBoard *board,
                          Error **error) {
    AUTO(Course) level = map_file_open(path, NULL, NULL, error);
    if (level && !store_find_board(request->reader, level->id, 0, board, NULL)) {
        g_strlcpy(board->name, level->id, sizeof board->name);
        cli_say("%s is not served yet: put it in the levels folder, and reload before the start",
                path);
    }
    return level != NULL;
}

static bool add_course(const AdminRequest *request, const char *text, StoreEvent *event,
                       Error **error) {
    CourseSpec spec;
    StoreBoard board;
    if (event->course_count == EVENT_MAX_COURSES) {
        return error_set(error, ERROR_USAGE, "an event has %d courses at most", EVENT_MAX_COURSES);
    }
    if (!course_spec_parse(&spec, text, unicode_fold, error)) {
        return false;
    }
    if (spec.kind == SPEC_DAILY || spec.kind == SPEC_EVENT) {
        return error_set(error, ERROR_USAGE,
                         "%s is an event itself; name a tower or a level, or create a season",
                         text);
    }
    if (!(spec.kind == SPEC_LEVEL_FILE
              ? name_map_file(request, spec.path, &board, error)
              : store_find_board(request->reader, text, 0, &board, error))) {
        return false;
    }
    StoreEventCourse *course = &event->courses[event->course_count++];
    g_strlcpy(course->course, board.name, COURSE_NAME_SIZE);
    AUTO_FREE char *with_rules =
        g_strdup_printf("%.*s%s", (int)strcspn(text, "@"), text, strrchr(board.name, '@'));
    if (tower_word_of(text, (char[NAME_SIZE]){0}) && strlen(with_rules) < COURSE_NAME_SIZE) {
        g_strlcpy(course->by_word, with_rules, COURSE_NAME_SIZE);
    }
    return true;
}

static bool create(const AdminRequest *request, EventKind kind, Error **error) {
    const AdminOptions *options = request->options;
    StoreEvent event = {.kind = kind,
                        .live_only = options->live_only,
                        .secret = options->secret,
                        .with_dailies = kind == EVENT_KIND_SEASON && !options->no_dailies};
    if (!options->from || !options->until || (kind == EVENT_KIND_SINGLE && !options->courses)) {
        return error_set(error, ERROR_USAGE, "`%s create` needs %s--from TIME and --until TIME",
                         event_kind_names[kind],
                         kind == EVENT_KIND_SINGLE ? "--course COURSE, " : "");
    }
    if (!parse_name(request->operands[0], &event, error) ||
        !admin_parse_time("--from", options->from, &event.opens_at, error) ||
        !admin_parse_time("--until", options->until, &event.closes_at, error)) {
        return false;
    }
    uint64_t hold = 0;
    if (options->hold && !number_parse(options->hold, 0, EVENT_MAX_HOLD, &hold)) {
        return error_set(error, ERROR_USAGE, "--hold takes a number up to %d", EVENT_MAX_HOLD);
    }
    event.hold = (uint32_t)hold;
    AUTO_FREE char *title = text_trim(text_copy(options->title ? options->title : event.name));
    if (!store_check_event_title(title, error)) {
        return false;
    }
    g_strlcpy(event.title, title, sizeof event.title);
    for (char **course = options->courses; course && *course; course++) {
        if (!add_course(request, *course, &event, error)) {
            return false;
        }
    }
    return send_change(request, EVENT_VERB_CREATE, &event, error);
}

bool admin_event_create(const AdminRequest *request, Error **error) {
    return create(request, EVENT_KIND_SINGLE, error);
}

bool admin_season_create(const AdminRequest *request, Error **error) {
    return create(request, EVENT_KIND_SEASON, error);
}

bool admin_event_close(const AdminRequest *request, Error **error) {
    StoreEvent named = {0};
    if (!parse_name(request->operands[0], &named, error) ||
        !send_change(request, EVENT_VERB_CLOSE, &named, error)) {
        return false;
    }
    for (int tries = 0; tries < FREEZE_TRIES; tries++) {
        StoreEvent event;
        if (!store_find_event(request->reader, named.name, admin_now(), &event, NULL) ||
            event.frozen) {
            return true;
        }
        g_usleep(FREEZE_PAUSE_US);
    }
    cli_say("runs that arrived in time are still being stored; `list` shows when that is done");
    return true;
}

bool admin_event_delete(const AdminRequest *request, Error **error) {
    StoreEvent event = {0};
    return parse_name(request->operands[0], &event, error) &&
           send_change(request, EVENT_VERB_DELETE, &event, error);
}

static void print_event(const StoreEvent *event) {
    cli_print("%-16s  %-8s  %s to %s  %s", event->name, event_phase_names[event->phase],
              admin_time(event->opens_at).text, admin_time(event->closes_at).text, event->title);
    for (size_t i = 0; i < event->course_count; i++) {
        const StoreEventCourse *course = &event->courses[i];
        cli_print("  %s is %s%s%s", course->board,
                  *course->by_word ? course->by_word : course->course,
                  event->live_only ? ", live only" : "",
                  event->secret && event->phase == EVENT_PHASE_UPCOMING ? ", secret" : "");
    }
}

static bool list(const AdminRequest *request, EventKind kind, Error **error) {
    StoreEventQuery query = {EVENTS_LISTED, admin_now(), .limit = UINT32_MAX, .with_secrets = true};
    g_autoptr(GArray) events = store_events(request->reader, &query, error);
    for (guint i = 0; events && i < events->len; i++) {
        const StoreEvent *event = &g_array_index(events, StoreEvent, i);
        if (event->kind == kind && request->options->json) {
            admin_print_json(event_json_event(event));
        } else if (event->kind == kind) {
            print_event(event);
        }
    }
    return events != NULL;
}

bool admin_event_list(const AdminRequest *request, Error **error) {
    return list(request, EVENT_KIND_SINGLE, error);
}

bool admin_season_list(const AdminRequest *request, Error **error) {
    return list(request, EVENT_KIND_SEASON, error);
}

bool admin_event_held(const AdminRequest *request, Error **error) {
    StoreEvent named;
    StoreEvent event;
    if (!parse_name(request->operands[0], &named, error) ||
        !store_find_event(request->reader, named.name, admin_now(), &event, error)) {
        return false;
    }
    g_autoptr(GArray) rows = store_held_runs(request->reader, &event, error);
    if (!rows) {
        return false;
    }
    for (guint i = 0; i < rows->len; i++) {
        const StoreRow *row = &g_array_index(rows, StoreRow, i);
        char result[RESULT_TEXT_SIZE];
        if (request->options->json) {
            admin_print_json(json_pack("{s:s, s:s, s:i, s:s}", "run", admin_run_id(&row->run).text,
                                       "board", row->board, "rank", (int)row->rank, "name",
                                       row->player));
        } else {
            cli_print("%s  %s  %4u  %10s  %s", admin_run_id(&row->run).text, row->board, row->rank,
                      result_format(result, &row->result, row->mode), row->player);
        }
    }
    cli_say("%s is %s, and holds %u", event.name, event_phase_names[event.phase], rows->len);
    return true;
}

bool admin_release(const AdminRequest *request, Error **error) {
    for (char **run = request->operands; *run; run++) {
        if (!admin_change(request->folder, (char *[]){(char *)"release", *run, NULL}, error)) {
            error_prefix(error, "%s: ", *run);
            return false;
        }
    }
    return true;
}
