#include "command.h"

#include "bot/bot.h"
#include "sim/names.h"

enum {
    DEFAULT_SKILL = 5
};

static const CliUsage usage = {
    .name = "ghostclimb-replay bot",
    .operands = "COURSE -o OUT",
    .summary = "Has a bot play a course, and saves its run. The same arguments give the same run.",
    .examples = "  ghostclimb-replay bot ascent:42 -o rival.ghost --skill 8\n"
                "  ghostclimb-replay bot classic:7 -o minute.txt --seconds 60 --variant 2\n",
    .min_operands = 1,
    .max_operands = 1,
};

static bool parse_style(BotStyle *style, const char *skill_text, const char *variant_text,
                        const char *seconds_text, Error **error) {
    enum {
        MAX_SECONDS = SIM_MAX_TICKS / SIM_TICKS_PER_SECOND
    };
    uint64_t skill = DEFAULT_SKILL;
    uint64_t variant = 0;
    uint64_t seconds = MAX_SECONDS;
    bool valid =
        command_parse_number("--skill", skill_text, BOT_MIN_SKILL, BOT_MAX_SKILL, &skill, error) &&
        command_parse_number("--variant", variant_text, 0, UINT64_MAX, &variant, error) &&
        command_parse_number("--seconds", seconds_text, 1, MAX_SECONDS, &seconds, error);
    *style = (BotStyle){(unsigned)skill, variant, (uint32_t)seconds * SIM_TICKS_PER_SECOND};
    return valid;
}

static int bot(char **argv) {
    AUTO_FREE char *out = NULL;
    AUTO_FREE char *skill = NULL;
    AUTO_FREE char *variant = NULL;
    AUTO_FREE char *seconds = NULL;
    const GOptionEntry options[] = {
        TEXT_OPTION("output", 'o', &out, "Where to save it: .ghost or .txt", "OUT"),
        TEXT_OPTION("skill", 0, &skill, "From 1, a beginner, to 10 (default 5)", "N"),
        TEXT_OPTION("variant", 0, &variant, "Each number plays differently", "N"),
        TEXT_OPTION("seconds", 0, &seconds, "Stop here if still going", "S"),
        G_OPTION_ENTRY_NULL,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, options, argv, &error);
    BotStyle style;
    if (!operands || !parse_style(&style, skill, variant, seconds, &error) ||
        !(out || error_set(&error, ERROR_USAGE, "say where to save the run, as in -o bot.ghost")) ||
        !run_file_check_ending(out, &error)) {
        return cli_fail(error);
    }
    AUTO(Course) course = command_open_course(operands[0], &error);
    AUTO(Run) run = course ? bot_play(course, style) : NULL;
    if (!run || !run_file_save(run, out, &error)) {
        return cli_fail(error);
    }
    const RunResult *result = &run->content.claim;
    char height[RESULT_TEXT_SIZE];
    char time[RESULT_TEXT_SIZE];
    AUTO_FREE char *outcome = course->sim.mode == MODE_LEVEL
                                  ? text_format("score %u", result->score)
                                  : text_copy(result_format_height(height, result->height_px));
    cli_say("%s: %s in %s on %s (%s)", out, outcome, result_format_time(time, result->ticks),
            course->name, sim_end_names[result->end]);
    return EXIT_SUCCESS;
}

const Subcommand command_bot = {"Have a bot play a course", bot};
