#include "command.h"

#include "bot/ascent_prover.h"
#include "bot/ascent_survey.h"
#include "route/route.h"

#include <inttypes.h>

enum {
    DEFAULT_COUNT = 1000,
    EXIT_UNDECIDED = 2,
    BUDGET_TICKS_PER_PLATFORM = 100000
};

static const CliUsage usage = {
    .name = "ghostclimb-replay prove",
    .operands = "COURSE",
    .summary =
        "Searches with the real simulation for keys that finish a level, or that climb a\n"
        "tower's safe line with a timing window of 6 ticks on each jump (tide aside).\n"
        "Exits with 0 if it finds them, 1 if there are none, and 2 if it runs out undecided.",
    .examples = "  ghostclimb-replay prove classic:42 --count 100000\n"
                "  ghostclimb-replay prove ascent:42 --pieces\n"
                "  ghostclimb-replay prove level:my-map.tmj -o route.ghost\n",
    .min_operands = 1,
    .max_operands = 1,
};

typedef struct {
    Course *course;
    uint64_t count, budget; /* a budget of 0 is the default */
    const char *out;        /* or NULL */
} ProveOptions;

static int save(const Run *run, const char *out) {
    AUTO(Error) error = NULL;
    return !out || run_file_save(run, out, &error) ? EXIT_SUCCESS : cli_fail(error);
}

static int prove_level(const ProveOptions *given) {
    uint64_t budget = given->budget > 0 ? given->budget : ROUTE_DEFAULT_BUDGET;
    AUTO_CLEAR(RouteSolution) proof = route_solution_find(given->course, DARING_ALL, budget);
    if (proof.verdict != ROUTE_FOUND) {
        bool undecided = proof.verdict == ROUTE_UNDECIDED;
        cli_print("%s: %s: %s", given->course->name, undecided ? "undecided" : "impossible",
                  proof.reason);
        return undecided ? EXIT_UNDECIDED : EXIT_FAILURE;
    }
    char time[RESULT_TEXT_SIZE];
    cli_print("%s: proved: finished in %s", given->course->name,
              result_format_time(time, proof.run->content.claim.ticks));
    return save(proof.run, given->out);
}

static int prove_climb(const ProveOptions *given) {
    const char *name = given->course->name;
    uint64_t budget = given->budget > 0 ? given->budget : given->count * BUDGET_TICKS_PER_PLATFORM;
    AUTO(Recorder) recorder = given->out ? recorder_new(given->course, ORIGIN_BOT) : NULL;
    bool is_ascent = given->course->sim.mode == MODE_ASCENT;
    const char *jump = is_ascent ? "leap" : "single jump";
    Proof proof = (is_ascent ? ascent_prover_climb : prover_climb)(
        &given->course->sim, (uint32_t)given->count, budget, recorder);
    if (proof.verdict == PROOF_UNDECIDED) {
        cli_print("%s: undecided: the budget ran out after %u platforms; raise --budget", name,
                  proof.climbed);
        return EXIT_UNDECIDED;
    }
    if (proof.verdict == PROOF_FAILED) {
        cli_print("%s: failed: no %s with a window of %d ticks leads from platform "
                  "%u, at height %" PRId64 ", to platform %u",
                  name, jump, PROVER_WINDOW_TICKS, proof.from, proof.height_px, proof.to);
        return EXIT_FAILURE;
    }
    cli_print("%s: proved: %u platforms, to height %" PRId64 ", each by a %s with a "
              "window of at least %d ticks",
              name, proof.climbed, proof.height_px, jump, PROVER_WINDOW_TICKS);
    if (!recorder) {
        return EXIT_SUCCESS;
    }
    if (sim_is_over(recorder_state(recorder))) {
        cli_say("%s holds only the keys before the tide or the time limit ends the run",
                given->out);
    }
    AUTO(Run) run = recorder_run(recorder, "Prover bot");
    return save(run, given->out);
}

static int prove_pieces(const Course *course) {
    AscentSurvey survey = ascent_survey(course->sim.rules, 1);
    AUTO_CLEAR(TextList) faults = survey.faults;
    for (size_t i = 0; i < faults.count; i++) {
        cli_print("%s", faults.items[i]);
    }
    cli_print("ascent: %s: %u pieces in %u forms, %u joins, and a way on from %u places",
              faults.count > 0 ? "failed" : "proved", survey.pieces, survey.forms, survey.joins,
              survey.spots);
    return faults.count > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* Any higher, and a height would not fit in a result, or an ascent in the longest run. */
static uint64_t max_count(const Course *course) {
    return course->sim.mode == MODE_ASCENT ? ASCENT_PROVER_MAX_COUNT : 20 * 1000 * 1000;
}

static int prove(char **argv) {
    gboolean pieces = FALSE;
    AUTO_FREE char *count = NULL;
    AUTO_FREE char *budget = NULL;
    AUTO_FREE char *out = NULL;
    const GOptionEntry options[] = {
        TEXT_OPTION("count", 0, &count, "Platforms of a tower to climb (default 1000)", "N"),
        TEXT_OPTION("budget", 0, &budget, "Give up after N ticks of a tower, or N moves of a level",
                    "N"),
        FLAG_OPTION("pieces", 0, &pieces, "Check every piece and join of ascent, for all seeds"),
        TEXT_OPTION("output", 'o', &out, "Save the keys: .ghost or .txt", "OUT"),
        G_OPTION_ENTRY_NULL,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, options, argv, &error);
    AUTO(Course) course = operands ? command_open_course(operands[0], &error) : NULL;
    ProveOptions given = {.course = course, .count = DEFAULT_COUNT, .out = out};
    if (!course ||
        !command_parse_number("--count", count, 1, max_count(course), &given.count, &error) ||
        !command_parse_number("--budget", budget, 1, INT64_MAX, &given.budget, &error) ||
        (out && !run_file_check_ending(out, &error))) {
        return cli_fail(error);
    }
    if (pieces && (course->sim.mode != MODE_ASCENT || count || budget || out)) {
        error_put(&error, ERROR_USAGE, "--pieces takes an ascent course, and no other option");
        return cli_fail(error);
    }
    return pieces              ? prove_pieces(course)
           : course->sim.level ? prove_level(&given)
                               : prove_climb(&given);
}

const Subcommand command_prove = {"Show that a tower can be climbed, or a level finished", prove};
