#include "command.h"
#include "tick_range.h"

#include "inspect/trace_format.h"
#include "sim/names.h"

typedef struct {
    TraceFormat format;
    TickRange range;
    gboolean events;
    Condition *where; /* show only the ticks that meet it */
    Condition *until; /* stop after the first tick that meets it */
} TracePrinter;

static void trace_clear(TracePrinter *trace) {
    RELEASE(trace->where, condition_free);
    RELEASE(trace->until, condition_free);
}
DEFINE_AUTO_CLEAR(TracePrinter, trace_clear)

static void print_header(const TracePrinter *trace) {
    char line[TRACE_LINE_SIZE];
    trace_write_header(line, &trace->format);
    if (!trace->format.json) {
        printf("%s%s\n", line, trace->events ? ",event,subject,kind" : "");
    }
}

/* `row` is the tick's fields, to which the event's own are added. */
static void print_event(const char *row, int length, bool json, const Moment *moment,
                        SimEvent event) {
    uint32_t subject = moment->events.subjects[event];
    const char *kind = event == EVENT_END ? sim_end_names[moment->state.end] : NULL;
    char number[16] = "";
    if (subject != SIM_NO_SUBJECT) {
        g_snprintf(number, sizeof number, "%u", subject);
        kind = kind ? kind : field_subject_kind(moment, subject);
    }
    if (!json) {
        printf("%s,%s,%s,%s\n", row, sim_event_names[event], number, kind ? kind : "");
        return;
    }
    const char *quote = kind ? "\"" : "";
    printf("%.*s,\"event\":\"%s\",\"subject\":%s,\"kind\":%s%s%s}\n", length - 1, row,
           sim_event_names[event], *number ? number : "null", quote, kind ? kind : "null", quote);
}

static void print_tick(const TracePrinter *trace, const Moment *moment) {
    if (trace->events && !moment->events.happened) {
        return;
    }
    char row[TRACE_LINE_SIZE];
    size_t length = trace_write_row(row, &trace->format, moment);
    if (!trace->events) {
        puts(row);
        return;
    }
    for (SimEvent event = 0; event < EVENT_COUNT; event++) {
        if (sim_happened(&moment->events, event)) {
            print_event(row, (int)length, trace->format.json, moment, event);
        }
    }
}

/* Returns true if it stopped at the `until` condition. */
static bool print_trace(const TracePrinter *trace, const Clip *clip) {
    Moments moments;
    clip_moments(clip, &moments,
                 fields_need_invariants(trace->format.chosen |
                                        (trace->where ? condition_fields(trace->where) : 0) |
                                        (trace->until ? condition_fields(trace->until) : 0)));
    print_header(trace);
    for (const Moment *moment; (moment = tick_range_next(trace->range, &moments));) {
        if (!trace->where || condition_holds(trace->where, moment)) {
            print_tick(trace, moment);
        }
        if (trace->until && condition_holds(trace->until, moment)) {
            return true;
        }
    }
    if (moments.now.state.tick < trace->range.from) {
        cli_say("the run ends at tick %u", moments.now.state.tick);
    } else if (clip->start.tick > trace->range.to) {
        cli_say("the log starts at tick %u", clip->start.tick);
    }
    return false;
}

static bool choose_fields(TracePrinter *trace, const char *list, Error **error) {
    const char *usual = trace->events ? "tick,x,y" : "default";
    return trace_format_choose(&trace->format, list ? list : usual, error) ||
           command_blame_option("--fields", error);
}

static char *write_summary(void) {
    GString *text =
        g_string_new("Prints a row for each tick of a run, as CSV. Fields marked * are\n"
                     "shown on request. Conditions compare fields with == != < <= > >=\n"
                     "and `has`, and join them with and, or, not and ( ).\n\nFields:");
    for (const Field *field = fields; field < fields + FIELD_COUNT; field++) {
        g_string_append_printf(text, "\n  %-12s%c %s", field->name, field->on_request ? '*' : ' ',
                               field->meaning);
    }
    return g_string_free(text, FALSE);
}

static int trace_run(char **argv) {
    AUTO_FREE char *summary = write_summary();
    const CliUsage usage = {
        .name = "ghostclimb-replay trace",
        .operands = "RUN",
        .summary = summary,
        .examples = "  ghostclimb-replay trace run.ghost --from 600 --to 660 --fields tick,y,vy\n"
                    "  ghostclimb-replay trace run.ghost --events\n"
                    "  ghostclimb-replay trace run.ghost --find 'y < 0 and pose == fall'\n"
                    "  ghostclimb-replay trace run.ghost --where 'events has bump' --json\n"
                    "  ghostclimb-replay trace run.ghost --find broken --fields tick,y,broken\n",
        .min_operands = 1,
        .max_operands = 1,
    };
    AUTO_CLEAR(TracePrinter) trace = {0};
    AUTO_FREE char *from = NULL;
    AUTO_FREE char *to = NULL;
    AUTO_FREE char *field_list = NULL;
    AUTO_FREE char *where = NULL;
    AUTO_FREE char *until = NULL;
    AUTO_FREE char *find = NULL;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        TICK_RANGE_OPTIONS(&from, &to),
        TEXT_OPTION("fields", 0, &field_list, "Show these fields; `default` and `all` name many",
                    "LIST"),
        FLAG_OPTION("events", 0, &trace.events, "Print a row for each event, with its platform"),
        TEXT_OPTION("where", 0, &where, "Show only the ticks that meet it", "CONDITION"),
        TEXT_OPTION("until", 0, &until, "Stop at the first tick that meets it", "CONDITION"),
        TEXT_OPTION("find", 0, &find, "Show only that tick; exit with 1 if there is none",
                    "CONDITION"),
        FLAG_OPTION("json", 0, &json, "Print a JSON object for each row"),
        G_OPTION_ENTRY_NULL,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, options, argv, &error);
    trace.format.json = json;
    if (find && (where || until)) {
        error_put(&error, ERROR_USAGE, "--find goes with neither --where nor --until");
    }
    if (error || !choose_fields(&trace, field_list, &error) ||
        !tick_range_parse(&trace.range, from, to, &error) ||
        !command_parse_condition(find ? "--find" : "--where", find ? find : where, &trace.where,
                                 &error) ||
        !command_parse_condition("--until", find ? find : until, &trace.until, &error)) {
        return cli_fail(error);
    }
    AUTO(Clip) clip = command_load_clip(operands[0], &error);
    if (!clip) {
        return cli_fail(error);
    }
    if (!print_trace(&trace, clip) && trace.until) {
        fflush(stdout);
        cli_say("no tick meets the condition");
        return find ? EXIT_FAILURE : EXIT_SUCCESS;
    }
    return EXIT_SUCCESS;
}

const Subcommand command_trace = {"Print a run's state or events, tick by tick", trace_run};
