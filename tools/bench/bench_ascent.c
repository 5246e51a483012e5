/* Measures the design of `ascent` beside its targets, on fresh seeds. Name parts to run only those:
 *
 *   lines    what each skill is worth to the best line that a search finds
 *   bots     how the bots fare, as the table in docs/rules.md, and blind rhythms beside them
 *   diamond  how near-perfect play fares against the tide
 *   variety  how much two towers have in common
 *   proof    a sample of what tools/prove-towers does whole */
#include "bench.h"

#include "base/macros.h"
#include "bot/ascent_measures.h"
#include "bot/ascent_prover.h"
#include "bot/ascent_survey.h"
#include "bot/bot.h"
#include "route/best_line.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

enum {
    LINE_SEEDS = 3,
    LINE_WIDTH = 1200, /* a narrower beam costs the best line more than the safe one */
    BOT_SEEDS = 41,
    DIAMOND_SEEDS = 5,
    TOWER_PAIRS = 1000,
    PROVED_TOWERS = 20,
    PROVED_LEDGES = 1000,
    SURVEY_SAMPLE = 20,
    EXPERT_HEIGHT_PX = 45000 /* 3 m/s for 150 s */
};

static SimCourse tower(uint64_t seed) {
    return (SimCourse){.rules = rules_of_mode(MODE_ASCENT), .mode = MODE_ASCENT, .seed = seed};
}

static double metres_a_second(double height_px, double ticks) {
    return height_px / 100 / (ticks / SIM_TICKS_PER_SECOND);
}

/* Prints a row of paces, by zone and then in all, and returns the last. */
static double search_lines(const char *name, uint32_t allowed, uint64_t first_seed) {
    const TowerRules *rules = &rules_of_mode(MODE_ASCENT)->towers[MODE_ASCENT];
    enum {
        MAX_PIECES = 256,
        LAST_ZONE_PX = 8 * PIECE_HEIGHT_PX
    };
    int32_t top_px = rules->zones[rules->zone_count - 1].from_px + LAST_ZONE_PX;
    double ticks[MAX_PIECES + 1] = {0}; /* to the foot of each piece, over all seeds */
    bool arrived = true;
    for (uint64_t seed = first_seed; seed < first_seed + LINE_SEEDS; seed++) {
        SimCourse course = tower(seed);
        uint32_t passed[MAX_PIECES] = {0};
        LineResult line = best_line_search(
            &course, (LineSearch){allowed, LINE_WIDTH, top_px, (uint32_t)top_px}, passed);
        for (int i = 0; i < MAX_PIECES; i++) {
            ticks[i + 1] += (double)passed[i] / LINE_SEEDS;
        }
        if (line.height_px < top_px) {
            arrived = false;
            printf("%s: stuck in %s, at %d px of ascent:%llu\n", name,
                   ascent_placement(&course, ascent_piece_at(SIM_PX((int64_t)line.height_px)))
                       .piece->name,
                   line.height_px, (unsigned long long)seed);
        }
    }
    printf("%-12s", name);
    for (unsigned zone = 0; arrived && zone < rules->zone_count; zone++) {
        int32_t from = rules->zones[zone].from_px;
        int32_t to = zone + 1 < rules->zone_count ? rules->zones[zone + 1].from_px : top_px;
        printf(" %4.1f", metres_a_second(to - from, ticks[to / PIECE_HEIGHT_PX] -
                                                        ticks[from / PIECE_HEIGHT_PX]));
    }
    double pace = arrived ? metres_a_second(top_px, ticks[top_px / PIECE_HEIGHT_PX]) : (double)NAN;
    printf(" | %.2f\n", pace);
    return pace;
}

static void measure_lines(uint64_t seed) {
    puts("The best line found, in m/s, by zone and then in all:");
    double best = search_lines("anything", LINE_ANYTHING, seed);
    double slow = search_lines("no momentum", LINE_ANYTHING & ~LINE_MOMENTUM, seed);
    double kickless = search_lines("no kicks", LINE_ANYTHING & ~LINE_KICKS, seed);
    double safe = search_lines("safe line", LINE_SAFE, seed);
    bench_report(best / safe, "times", AT_LEAST(2.5), "ascent: best line over the safe line");
    bench_report(100 - 100 * slow / best, "%", AT_LEAST(15), "ascent: cost of no momentum");
    bench_report(100 - 100 * kickless / best, "%", AT_LEAST(15), "ascent: cost of no wall kicks");
}

typedef struct {
    double seconds, metres, pace, milliseconds; /* medians */
} BotFigures;

static BotFigures tabulate(unsigned skill, uint64_t first_seed) {
    double seconds[BOT_SEEDS];
    double metres[BOT_SEEDS];
    double paces[BOT_SEEDS];
    double start = bench_cpu_seconds();
    for (unsigned i = 0; i < BOT_SEEDS; i++) {
        AUTO(Course) course = course_new_climb(MODE_ASCENT, first_seed + i);
        AUTO(Run) run = bot_play(course, (BotStyle){skill, 0, SIM_MAX_TICKS});
        const RunResult *result = &run->content.claim;
        seconds[i] = (double)result->ticks / SIM_TICKS_PER_SECOND;
        metres[i] = result->height_px / 100.0;
        paces[i] = metres_a_second(result->height_px, result->ticks);
    }
    BotFigures figures = {
        percentile_of(seconds, BOT_SEEDS, 0.5), percentile_of(metres, BOT_SEEDS, 0.5),
        percentile_of(paces, BOT_SEEDS, 0.5), (bench_cpu_seconds() - start) * 1e3 / BOT_SEEDS};
    printf("| %u | %.0f s | %.0f to %.0f s | %.0f m | %.0f to %.0f m | %.1f m/s | %.0f ms |\n",
           skill, figures.seconds, percentile_of(seconds, BOT_SEEDS, 0.1),
           percentile_of(seconds, BOT_SEEDS, 0.9), figures.metres,
           percentile_of(metres, BOT_SEEDS, 0.1), percentile_of(metres, BOT_SEEDS, 0.9),
           figures.pace, figures.milliseconds);
    return figures;
}

static void measure_bots(uint64_t seed) {
    puts("| Skill | Median survival | Middle 80% | Median height | Middle 80% | Pace | CPU |");
    BotFigures by_skill[BOT_MAX_SKILL + 1] = {{0}};
    double least_gain = 1e9;
    for (unsigned skill = BOT_MIN_SKILL; skill <= BOT_MAX_SKILL; skill++) {
        by_skill[skill] = tabulate(skill, seed);
        least_gain = MIN(least_gain, by_skill[skill].metres - by_skill[skill - 1].metres);
    }
    double blind[BOT_SEEDS];
    for (unsigned i = 0; i < BOT_SEEDS; i++) {
        SimCourse course = tower(seed + i);
        blind[i] = ascent_blind_height_px(&course) / 100.0;
    }
    const BotFigures *beginner = &by_skill[BOT_MIN_SKILL];
    const BotFigures *expert = &by_skill[BOT_MAX_SKILL];
    bench_report(expert->pace, "m/s", AT_LEAST(2.9), "ascent: pace of skill 10");
    bench_report(beginner->seconds, "s", AT_LEAST(30), "ascent: survival of skill 1");
    bench_report(beginner->seconds, "s", AT_MOST(60), "ascent: survival of skill 1");
    bench_report(expert->seconds, "s", AT_LEAST(120), "ascent: survival of skill 10");
    bench_report(expert->seconds, "s", AT_MOST(180), "ascent: survival of skill 10");
    bench_report(least_gain, "m", AT_LEAST(0.01), "ascent: least gain from one skill to the next");
    bench_report(percentile_of(blind, BOT_SEEDS, 0.5), "m", AT_MOST(beginner->metres),
                 "ascent: best of %d blind rhythms", BLIND_RHYTHMS);
}

static void measure_diamond(uint64_t seed) {
    double seconds[DIAMOND_SEEDS];
    double paces[DIAMOND_SEEDS];
    double start = bench_cpu_seconds();
    for (unsigned i = 0; i < DIAMOND_SEEDS; i++) {
        AUTO(Course) course = course_new_climb(MODE_ASCENT, seed + i);
        AUTO(Run) run = bot_climb_for_medal(course, MEDAL_DIAMOND);
        seconds[i] = (double)run->content.claim.ticks / SIM_TICKS_PER_SECOND;
        paces[i] = metres_a_second(run->content.claim.height_px, run->content.claim.ticks);
    }
    bench_report((bench_cpu_seconds() - start) / DIAMOND_SEEDS, "s", AT_MOST(1),
                 "ascent: CPU for the diamond medal");
    bench_report(percentile_of(paces, DIAMOND_SEEDS, 0.5), "m/s", AT_LEAST(4.5),
                 "ascent: pace of the diamond medal");
    bench_report(percentile_of(seconds, DIAMOND_SEEDS, 1), "s", AT_MOST(300),
                 "ascent: longest survival of the diamond medal");
}

static void measure_variety(uint64_t seed) {
    double shares[TOWER_PAIRS];
    for (uint64_t i = 0; i < TOWER_PAIRS; i++) {
        SimCourse one = tower(seed + 2 * i);
        SimCourse other = tower(seed + 2 * i + 1);
        shares[i] = ascent_shared_pairs_percent(&one, &other, EXPERT_HEIGHT_PX);
    }
    bench_report(percentile_of(shares, TOWER_PAIRS, 0.5), "%", AT_MOST(33),
                 "ascent: pairs of pieces shared, median");
    bench_report(percentile_of(shares, TOWER_PAIRS, 0.99), "%", AT_MOST(33),
                 "ascent: pairs of pieces shared, p99");
}

static void measure_proof(uint64_t seed) {
    AscentSurvey survey = ascent_survey(rules_of_mode(MODE_ASCENT), SURVEY_SAMPLE);
    AUTO_CLEAR(TextList) faults = survey.faults;
    for (size_t i = 0; i < faults.count; i++) {
        puts(faults.items[i]);
    }
    bench_report(faults.count == 0, "", AT_LEAST(1), "ascent: %u forms, %u joins, %u spots hold",
                 survey.forms, survey.joins, survey.spots);
    unsigned proved = 0;
    for (unsigned i = 0; i < PROVED_TOWERS; i++) {
        SimCourse course = tower(seed + i);
        proved +=
            ascent_prover_climb(&course, PROVED_LEDGES, UINT64_MAX, NULL).verdict == PROOF_FOUND;
    }
    bench_report(proved, "towers", AT_LEAST(PROVED_TOWERS), "ascent: safe lines proved");
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*measure)(uint64_t seed);
    } parts[] = {{"lines", measure_lines},
                 {"bots", measure_bots},
                 {"diamond", measure_diamond},
                 {"variety", measure_variety},
                 {"proof", measure_proof}};
    uint64_t seed = bench_seed();
    int done = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (argc == 1 || g_strv_contains((const char *const *)argv + 1, parts[i].name)) {
            parts[i].measure(seed);
            done++;
        }
    }
    if (done < argc - 1) {
        fputs("expected any of: lines bots diamond variety proof\n", stderr);
        return 2;
    }
    return 0;
}
