#include "remote.h"

#include "os/unicode.h"
#include "replay/course_spec.h"

static const CliUsage usage = {
    .name = "ghostclimb-replay board",
    .operands = "COURSE",
    .summary = "Prints a server's leaderboard for a course, or an event's standings, best first.",
    .examples = "  ghostclimb-replay board daily --server example.org\n"
                "  ghostclimb-replay board ascent:42 --server example.org --around-me\n"
                "  ghostclimb-replay board event:cup --server example.org\n"
                "  ghostclimb-replay board level:maps/cave.tmj --server example.org --json\n",
    .min_operands = 1,
    .max_operands = 1,
};

enum {
    DEFAULT_LIMIT = 100
};

typedef struct {
    bool json;
    MessageType type; /* of the request */
    AskBoard ask;     /* for the next page */
    uint32_t left;    /* rows that are still wanted */
} BoardListing;

static void print_json(const BoardRow *row) {
    char id[RUN_ID_TEXT_SIZE];
    command_print_json(json_pack("{s:I, s:o, s:i, s:I, s:s, s:b, s:s}", "rank",
                                 (json_int_t)row->rank, "name", command_json_string(row->name),
                                 "height", row->height_px, "ticks", (json_int_t)row->ticks, "run",
                                 run_id_format(id, &row->run), "live", row->live, "origin",
                                 run_origin_names[row->origin]));
}

/* The name comes last, as no terminal agrees with another on how wide it is. */
static void print_line(const BoardRow *row, SimMode mode) {
    char height[RESULT_TEXT_SIZE] = "";
    char time[RESULT_TEXT_SIZE];
    char id[RUN_ID_TEXT_SIZE];
    if (mode != MODE_LEVEL) {
        result_format_height(height, row->height_px);
    }
    const char *kind = row->live ? "live" : "upload";
    cli_print("%4u  %*s  %10s  %-6s  %s  %s%s", row->rank, height[0] ? 10 : 0, height,
              result_format_time(time, row->ticks),
              row->origin == ORIGIN_PLAYED ? kind : run_origin_names[row->origin],
              run_id_format(id, &row->run), row->name, row->mine ? " (you)" : "");
}

/* Readies the next request, after `count` rows that ended at `last_rank`. */
static void turn_page(BoardListing *listing, uint32_t count, uint32_t last_rank, uint32_t total) {
    listing->left = count == 0 || last_rank >= total ? 0 : listing->left - count;
    listing->ask.offset = last_rank;
    listing->ask.around_me = false;
}

static void print_standings(BoardListing *listing, const StandingsPage *page) {
    uint32_t count = MIN((uint32_t)page->count, listing->left);
    for (const StandingRow *row = page->rows; row < page->rows + count; row++) {
        if (listing->json) {
            command_print_json(json_pack("{s:I, s:o, s:I, s:b}", "rank", (json_int_t)row->rank,
                                         "name", command_json_string(row->name), "points",
                                         (json_int_t)row->points, "held", row->held));
        } else {
            cli_print("%4u  %6u points  %-4s  %s%s", row->rank, row->points,
                      row->held ? "held" : "", row->name,
                      row->rank == page->own_rank ? " (you)" : "");
        }
    }
    if (page->total == 0) {
        cli_say("%s is %s, and nobody has points", page->event.name,
                event_phase_names[page->event.phase]);
    }
    turn_page(listing, count, count ? page->rows[count - 1].rank : 0, page->total);
}

static void print_board(BoardListing *listing, const BoardPage *page) {
    uint32_t count = MIN((uint32_t)page->count, listing->left);
    for (uint32_t i = 0; i < count; i++) {
        if (listing->json) {
            print_json(&page->rows[i]);
        } else {
            print_line(&page->rows[i], page->mode);
        }
    }
    if (page->total == 0) {
        cli_say("%s has no runs yet", page->name);
    }
    turn_page(listing, count, count ? page->rows[count - 1].rank : 0, page->total);
}

static bool read_page(void *listing, const Message *answer, G_GNUC_UNUSED Blob *blob) {
    if (answer->type == MSG_BOARD) {
        print_board(listing, &answer->board);
    } else if (answer->type == MSG_STANDINGS) {
        print_standings(listing, &answer->standings);
    }
    return answer->type == MSG_BOARD || answer->type == MSG_STANDINGS;
}

/* The server resolves dailies, events and levels' names. Other courses are opened here, for their
 * id. */
static bool name_board(BoardListing *listing, const char *text, Error **error) {
    AskBoard *ask = &listing->ask;
    CourseSpec spec;
    if (!course_spec_parse(&spec, text, unicode_fold, error)) {
        return false;
    }
    bool is_event = spec.kind == SPEC_EVENT && spec.event_course == 0;
    listing->type = is_event ? MSG_ASK_STANDINGS : MSG_ASK_BOARD;
    if (spec.kind == SPEC_LEVEL) {
        course_spec_format_level(ask->board, &spec);
        return true;
    }
    if (spec.kind != SPEC_CLIMB && spec.kind != SPEC_LEVEL_FILE) {
        MESSAGE_SET_TEXT(ask->board, is_event ? spec.event_name : text);
        return true;
    }
    AUTO(Course) course = command_open_course(text, error);
    if (course) {
        MESSAGE_SET_TEXT(ask->board, course->id);
    }
    return course != NULL;
}

static bool list(const RemoteOptions *where, BoardListing *listing, Error **error) {
    AUTO(Remote) remote = remote_open(where, error);
    bool ok = remote != NULL;
    while (ok && listing->left > 0) {
        listing->ask.limit = MIN(listing->left, PROTO_MAX_ROWS);
        Message request = {.type = listing->type, .ask_board = listing->ask};
        ok = remote_ask(remote, request, read_page, listing, error);
    }
    return ok;
}

static int board(char **argv) {
    AUTO_CLEAR(RemoteOptions) where = {0};
    AUTO_FREE char *limit_text = NULL;
    AUTO_FREE char *offset_text = NULL;
    gboolean around_me = FALSE;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        REMOTE_SERVER_OPTION(where),
        REMOTE_PROFILE_OPTION(where),
        TEXT_OPTION("limit", 0, &limit_text, "Rows to print (default 100)", "N"),
        TEXT_OPTION("offset", 0, &offset_text, "Rows to skip", "N"),
        FLAG_OPTION("around-me", 0, &around_me, "Start just above your own row"),
        FLAG_OPTION("json", 0, &json, "Print a JSON object for each row"),
        G_OPTION_ENTRY_NULL,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, options, argv, &error);
    uint64_t limit = DEFAULT_LIMIT;
    uint64_t offset = 0;
    if (!operands || !command_parse_number("--limit", limit_text, 1, UINT32_MAX, &limit, &error) ||
        !command_parse_number("--offset", offset_text, 0, UINT32_MAX, &offset, &error)) {
        return cli_fail(error);
    }
    BoardListing listing = {.json = json,
                            .ask = {.around_me = around_me, .offset = (uint32_t)offset},
                            .left = (uint32_t)limit};
    return name_board(&listing, operands[0], &error) && list(&where, &listing, &error)
               ? EXIT_SUCCESS
               : cli_fail(error);
}

const Subcommand command_board = {"Print a server's leaderboard", board};
