#include "command.h"
#include "failing_command.h"
#include "shrinker.h"

#include "os/interrupt.h"

#include <inttypes.h>
#include <string.h>

static const CliUsage usage = {
    .name = "ghostclimb-replay minimize",
    .operands = "RUN -o OUT (--until CONDITION | -- COMMAND...)",
    .summary =
        "Finds a run of few lines that still meets a condition on some tick, or still makes a\n"
        "command fail with the same status. The command gets each candidate as a file of OUT's\n"
        "form, in place of {} or as its last argument. If the way from the course's start is "
        "long,\n"
        "a .txt file starts from a state instead. If interrupted, OUT holds the best so far.",
    .examples =
        "  ghostclimb-replay minimize bug.ghost -o bug.txt --until 'y < 0 and pose == fall'\n"
        "  ghostclimb-replay minimize bug.ghost -o bug.txt --until broken\n"
        "  ghostclimb-replay minimize bug.ghost -o small.ghost -- old/ghostclimb-replay "
        "verify {}\n",
    .min_operands = 1,
    .max_operands = 1,
};

enum {
    MAX_EFFORT = 100000,
    /* A whole run that is this short beats any log from a state, as it proves that play gets there
     * and it can be watched. */
    SHORT_LINES = 4,
    SHORT_TICKS = 5 * SIM_TICKS_PER_SECOND,
    WORK_SHARE = 10, /* with a state at hand, each of the two gets this part of the work */
};

typedef struct {
    const char *out;
    const FailingCommand *command;
    Shrinker *whole, *part; /* from the run's own start, and from a later state if there is one */
    Progress progress;
    uint64_t saved; /* the improvements that OUT holds */
    gint64 next_save_us;
    Error *error;
} Minimizer;

static void minimizer_clear(Minimizer *minimizer) {
    RELEASE(minimizer->whole, shrinker_free);
    RELEASE(minimizer->part, shrinker_free);
}
DEFINE_AUTO_CLEAR(Minimizer, minimizer_clear)

static bool is_short(const Shrinker *shrinker) {
    return shrinker->size.lines <= SHORT_LINES && shrinker->size.ticks <= SHORT_TICKS;
}

static const Shrinker *best_of(const Minimizer *minimizer) {
    return minimizer->part && !is_short(minimizer->whole) ? minimizer->part : minimizer->whole;
}

static uint64_t improvements(const Minimizer *minimizer) {
    return minimizer->whole->improvements + (minimizer->part ? minimizer->part->improvements : 0);
}

static bool save(Minimizer *minimizer) {
    AUTO(Clip) best = shrinker_best_clip(best_of(minimizer));
    minimizer->saved = improvements(minimizer);
    return run_file_save_clip(best, minimizer->out, &minimizer->error);
}

/* Saving as it goes leaves a result even after a kill or a lost connection. */
static bool should_continue(const Shrinker *shrinker, void *data) {
    Minimizer *minimizer = data;
    RunSize size = best_of(minimizer)->size;
    progress_show(&minimizer->progress, "lines of keys %u, ticks %u, tries %" PRIu64, size.lines,
                  size.ticks, shrinker->trials);
    if (!minimizer->error && minimizer->saved != improvements(minimizer) &&
        g_get_monotonic_time() >= minimizer->next_save_us && strcmp(minimizer->out, "-") != 0) {
        save(minimizer);
        minimizer->next_save_us = g_get_monotonic_time() + G_USEC_PER_SEC;
    }
    return !minimizer->error && !interrupt_is_pending();
}

static bool command_fails(const Clip *clip, void *data) {
    Minimizer *minimizer = data;
    return failing_command_fails(minimizer->command, clip, &minimizer->error);
}

static void tell_result(const Minimizer *minimizer) {
    const Shrinker *best = best_of(minimizer);
    const char *note = interrupt_is_pending()  ? "; interrupted"
                       : best->work_left <= 0  ? "; a higher --effort may find a smaller one"
                       : best->size.ticks == 0 ? "; that takes no keys at all, so check the test"
                                               : "";
    RunSize original = minimizer->whole->original;
    cli_say("%s: lines of keys %u -> %u, ticks %u -> %u%s%s", minimizer->out, original.lines,
            best->size.lines, original.ticks, best->size.ticks,
            best->base->setup.values ? ", from a state" : "", note);
}

static void shrink_keys_and_state(Shrinker *shrinker) {
    shrink_state(shrinker);
    if (shrinker->goal.until) {
        shrink_search(shrinker);
    }
    shrink_passes(shrinker);
    shrink_state(shrinker);
}

/* A state comes first, as that takes few tries. */
static void shrink_from_state(Minimizer *minimizer) {
    Shrinker *whole = minimizer->whole;
    AUTO(Clip) clip = shrinker_best_clip(whole);
    minimizer->part = shrinker_new(clip, whole->goal);
    if (!minimizer->part || !shrink_start(minimizer->part)) {
        RELEASE(minimizer->part, shrinker_free);
        return;
    }
    whole->useful_lines = SHORT_LINES;
    whole->work_left /= WORK_SHARE;
    minimizer->part->work_left /= WORK_SHARE;
    shrink_keys_and_state(minimizer->part);
}

static bool shrink(Clip *clip, ShrinkGoal goal, Minimizer *minimizer, Error **error) {
    goal.should_continue = should_continue;
    goal.user = minimizer;
    if (!(minimizer->whole = shrinker_new(clip, goal))) {
        return error_set(error, ERROR_UNMET, "no tick of the run meets the condition");
    }
    shrink_tail(minimizer->whole);
    if (run_file_form(minimizer->out) == FORM_LOG && !is_short(minimizer->whole)) {
        shrink_from_state(minimizer);
    }
    shrink_keys_and_state(minimizer->whole);
    progress_clear(&minimizer->progress);
    if (minimizer->error || !save(minimizer)) {
        error_pass(error, minimizer->error);
        return false;
    }
    fflush(stdout);
    tell_result(minimizer);
    return true;
}

static bool minimize_run(Clip *clip, const char *out, ShrinkGoal goal, char **arguments,
                         Error **error) {
    if (run_file_form(out) == FORM_GHOST && !clip->run) {
        return clip_run(clip, out, error) != NULL;
    }
    AUTO(FailingCommand) command =
        arguments ? failing_command_new(arguments, run_file_form(out), clip, error) : NULL;
    AUTO_CLEAR(Minimizer) minimizer = {
        .out = out, .command = command, .progress = progress_start(true), .saved = UINT64_MAX};
    goal.fails = command ? command_fails : NULL;
    return (command || !arguments) && shrink(clip, goal, &minimizer, error);
}

/* Ends `argv` at "--", and returns what follows it, or NULL. */
static char **split_off_command(char **argv) {
    for (; *argv; argv++) {
        if (strcmp(*argv, "--") == 0) {
            *argv = NULL;
            return argv[1] ? argv + 1 : NULL;
        }
    }
    return NULL;
}

static bool check_usage(const char *out, const char *until, char **arguments, Error **error) {
    if (!out || !until == !arguments) {
        return error_set(error, ERROR_USAGE, "expected %s; see `%s --help`", usage.operands,
                         usage.name);
    }
    return run_file_check_ending(out, error);
}

static int minimize(char **argv) {
    AUTO_FREE char *out = NULL;
    AUTO_FREE char *until = NULL;
    AUTO_FREE char *effort_text = NULL;
    const GOptionEntry options[] = {
        TEXT_OPTION("output", 'o', &out, "Write to this .txt or .ghost file", "OUT"),
        TEXT_OPTION("until", 0, &until, "What some tick must meet; see trace --help", "CONDITION"),
        TEXT_OPTION("effort", 0, &effort_text, "Allow N times the usual work", "N"),
        G_OPTION_ENTRY_NULL,
    };
    char **arguments = split_off_command(argv);
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, options, argv, &error);
    AUTO(Condition) condition = NULL;
    uint64_t effort = 1;
    if (!operands || !check_usage(out, until, arguments, &error) ||
        !command_parse_number("--effort", effort_text, 1, MAX_EFFORT, &effort, &error) ||
        !command_parse_condition("--until", until, &condition, &error)) {
        return cli_fail(error);
    }
    AUTO(Clip) clip = command_load_clip(operands[0], &error);
    ShrinkGoal goal = {.until = condition, .effort = (unsigned)effort};
    interrupt_hold();
    int status =
        clip && minimize_run(clip, out, goal, arguments, &error) ? EXIT_SUCCESS : cli_fail(error);
    interrupt_release();
    return status;
}

const Subcommand command_minimize = {"Shrink a run that shows a bug to a few lines", minimize};
