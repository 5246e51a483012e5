/* `export`: a whole board or an event's standings, as CSV or as a JSON object a line. */
#include "admin/commands.h"
#include "base/macros.h"
#include "os/unicode.h"
#include "store/event_json.h"

#include <string.h>

enum {
    PAGE_ROWS = 1000
};

/* A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first. Some
 * also cut a line at each semicolon, whatever the quotes. */
static bool starts_formula(const char *text) {
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, " \"");
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (g_str_has_prefix(text, signs[i])) {
            return true;
        }
    }
    return false;
}

static char *csv_cell(const char *text) {
    GString *cell = g_string_new("\"");
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && starts_formula(at)) {
            g_string_append_c(cell, '\'');
        }
        if (*at == '"') {
            g_string_append_c(cell, '"');
        }
        g_string_append_c(cell, *at);
    }
    return g_string_free(g_string_append_c(cell, '"'), false);
}

static void print_csv(const StoreRow *row) {
    AUTO_FREE char *name = csv_cell(row->player);
    cli_print("%u,%s,%d,%u,%u,%s,%s,%s,%s", row->rank, name, row->result.height_px,
              row->result.ticks, row->result.score, admin_run_id(&row->run).text,
              row->live ? "true" : "false", run_origin_names[row->origin],
              admin_time(row->stored_at).text);
}

static void print_json(const StoreRow *row) {
    admin_print_json(json_pack(
        "{sI ss si sI sI ss sb ss ss}", "rank", (json_int_t)row->rank, "name", row->player,
        "height", row->result.height_px, "ticks", (json_int_t)row->result.ticks, "score",
        (json_int_t)row->result.score, "run", admin_run_id(&row->run).text, "live", row->live,
        "origin", run_origin_names[row->origin], "stored", admin_time(row->stored_at).text));
}

static void print_standing_csv(const StoreEvent *event, const StoreStanding *row) {
    AUTO_FREE char *name = csv_cell(row->name);
    AUTO_FREE char *line =
        text_format("%u,%s,%u,%s", row->rank, name, row->points, row->held ? "true" : "false");
    for (size_t i = 0; i < event->course_count; i++) {
        const StoreEventResult *result = &row->results[i];
        if (result->place) {
            text_append(&line, ",%u,%u,%d,%u,%s", result->place, result->points, result->height_px,
                        result->ticks, admin_run_id(&result->run).text);
        } else {
            text_append(&line, ",,0,,,");
        }
    }
    cli_print("%s", line);
}

static bool export_event(const AdminRequest *request, const char *name, Error **error) {
    StoreEvent event;
    AUTO_CLEAR(StoreStandings) standings = {0};
    if (!store_find_event(request->reader, name, admin_now(), &event, error) ||
        !store_standings(request->reader, &event, &(StorePageQuery){.limit = UINT32_MAX},
                         &standings, error)) {
        return false;
    }
    cli_say("%s is %s, with %u ranked", event.name, event_phase_names[event.phase],
            standings.total);
    AUTO_FREE char *head = text_copy("rank,name,points,held");
    for (size_t n = 1; n <= event.course_count; n++) {
        text_append(&head, ",place_%zu,points_%zu,height_%zu,ticks_%zu,run_%zu", n, n, n, n, n);
    }
    if (!request->options->json) {
        cli_print("%s", head);
    }
    for (guint i = 0; i < standings.rows->len; i++) {
        const StoreStanding *row = &g_array_index(standings.rows, StoreStanding, i);
        if (request->options->json) {
            admin_print_json(event_json_standing(&event, row));
        } else {
            print_standing_csv(&event, row);
        }
    }
    return true;
}

bool admin_export(const AdminRequest *request, Error **error) {
    CourseSpec spec;
    if (course_spec_parse(&spec, request->operands[0], unicode_fold, NULL) &&
        spec.kind == SPEC_EVENT && spec.event_course == 0) {
        return export_event(request, spec.event_name, error);
    }
    int32_t today = (int32_t)(g_get_real_time() / G_TIME_SPAN_DAY);
    StoreBoard board;
    if (!store_find_board(request->reader, request->operands[0], today, &board, error)) {
        return false;
    }
    cli_say("the board is %s, with %u ranked", board.name, board.total);
    if (!request->options->json) {
        cli_print("rank,name,height,ticks,score,run,live,origin,stored");
    }
    StorePageQuery query = {.board = board.name, .limit = PAGE_ROWS};
    for (uint32_t total = 1; query.offset < total; query.offset += PAGE_ROWS) {
        AUTO_CLEAR(StorePage) page = {0};
        if (!store_page(request->reader, &query, &page, error)) {
            return false;
        }
        for (guint i = 0; i < page.rows->len; i++) {
            (request->options->json ? print_json
                                    : print_csv)(&g_array_index(page.rows, StoreRow, i));
        }
        total = page.total;
    }
    return true;
}
