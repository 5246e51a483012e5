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
        "form, in place of {} or as its last argument. If interrupted, OUT holds the best so far.",
    .examples =
        "  ghostclimb-replay minimize bug.ghost -o bug.txt --until 'y < 0 and pose == fall'\n"
        "  ghostclimb-replay minimize bug.ghost -o bug.txt --until broken\n"
        "  ghostclimb-replay minimize bug.ghost -o small.ghost -- old/ghostclimb-replay "
        "verify {}\n",
    .min_operands = 1,
    .max_operands = 1,
};

enum {
    MAX_EFFORT = 100000
};

typedef struct {
    const char *out;
    const FailingCommand *command;
    Progress progress;
    uint64_t saved; /* the improvements that OUT holds */
    gint64 next_save_us;
    Error *error;
} Minimizer;

static bool save(Minimizer *minimizer, const Shrinker *shrinker) {
    AUTO(Run) best = shrinker_best_run(shrinker);
    minimizer->saved = shrinker->improvements;
    return run_file_save(best, minimizer->out, &minimizer->error);
}

/* Saving as it goes leaves a result even after a kill or a lost connection. */
static bool should_continue(const Shrinker *shrinker, void *data) {
    Minimizer *minimizer = data;
    progress_show(&minimizer->progress, "lines of keys %u, ticks %u, tries %" PRIu64,
                  shrinker->size.lines, shrinker->size.ticks, shrinker->trials);
    if (!minimizer->error && minimizer->saved != shrinker->improvements &&
        g_get_monotonic_time() >= minimizer->next_save_us && strcmp(minimizer->out, "-") != 0) {
        save(minimizer, shrinker);
        minimizer->next_save_us = g_get_monotonic_time() + G_USEC_PER_SEC;
    }
    return !minimizer->error && !interrupt_is_pending();
}

static bool command_fails(const Run *run, void *data) {
    Minimizer *minimizer = data;
    return failing_command_fails(minimizer->command, run, &minimizer->error);
}

static void tell_result(const Minimizer *minimizer, const Shrinker *shrinker) {
    const char *note = shrinker->stopped          ? "; interrupted"
                       : shrinker->work_left <= 0 ? "; a higher --effort may find a smaller one"
                       : shrinker->size.ticks == 0
                           ? "; that takes no keys at all, so check the test"
                           : "";
    cli_say("%s: lines of keys %u -> %u, ticks %u -> %u%s", minimizer->out,
            shrinker->original.lines, shrinker->size.lines, shrinker->original.ticks,
            shrinker->size.ticks, note);
}

static bool shrink(const Run *run, ShrinkGoal goal, Minimizer *minimizer, Error **error) {
    goal.should_continue = should_continue;
    goal.user = minimizer;
    AUTO(Shrinker) shrinker = shrinker_new(run, goal);
    if (!shrinker) {
        return error_set(error, ERROR_UNMET, "no tick of the run meets the condition");
    }
    if (goal.until) {
        shrink_search(shrinker);
    }
    shrink_passes(shrinker);
    progress_clear(&minimizer->progress);
    if (minimizer->error || !save(minimizer, shrinker)) {
        error_pass(error, minimizer->error);
        return false;
    }
    tell_result(minimizer, shrinker);
    return true;
}

static bool minimize_run(const Run *run, const char *out, ShrinkGoal goal, char **arguments,
                         Error **error) {
    AUTO(FailingCommand) command =
        arguments ? failing_command_new(arguments, run_file_form(out), run, error) : NULL;
    Minimizer minimizer = {
        .out = out, .command = command, .progress = progress_start(true), .saved = UINT64_MAX};
    goal.fails = command ? command_fails : NULL;
    return (command || !arguments) && shrink(run, goal, &minimizer, error);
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
    AUTO(Run) run = command_load_run(operands[0], &error);
    ShrinkGoal goal = {.until = condition, .effort = (unsigned)effort};
    interrupt_hold();
    int status =
        run && minimize_run(run, out, goal, arguments, &error) ? EXIT_SUCCESS : cli_fail(error);
    fflush(stdout);
    interrupt_release();
    return status;
}

const Subcommand command_minimize = {"Shrink a run that shows a bug to a few lines", minimize};
