/* How the bots fare on `rush`, as the table in docs/rules.md, and how quickly they are made. */
#include "bench.h"

#include "bot/bot.h"
#include "sim/names.h"

#include <stdio.h>

enum {
    SEEDS = 200,
    MEDAL_SEEDS = 20
};

static void tabulate(unsigned skill, uint64_t first_seed) {
    double seconds[SEEDS];
    double metres[SEEDS];
    unsigned fell = 0;
    for (unsigned i = 0; i < SEEDS; i++) {
        AUTO(Course) course = course_new_climb(MODE_RUSH, first_seed + i);
        AUTO(Run) run = bot_play(course, (BotStyle){skill, 0, SIM_MAX_TICKS});
        seconds[i] = (double)run->content.claim.ticks / SIM_TICKS_PER_SECOND;
        metres[i] = run->content.claim.height_px / 100.0;
        fell += run->content.claim.end == END_FELL;
    }
    printf("| %u | %.0f s | %.0f to %.0f s | %.0f m | %.0f to %.0f m | %u%% |\n", skill,
           percentile_of(seconds, SEEDS, 0.5), percentile_of(seconds, SEEDS, 0.1),
           percentile_of(seconds, SEEDS, 0.9), percentile_of(metres, SEEDS, 0.5),
           percentile_of(metres, SEEDS, 0.1), percentile_of(metres, SEEDS, 0.9),
           fell * 100 / SEEDS);
}

static void time_medals(SimMode mode, uint64_t first_seed, Medal first, Medal last,
                        const char *what) {
    double milliseconds[MEDAL_SEEDS];
    for (unsigned i = 0; i < MEDAL_SEEDS; i++) {
        AUTO(Course) course = course_new_climb(mode, first_seed + i);
        double start = bench_cpu_seconds();
        for (Medal medal = first; medal <= last; medal++) {
            run_unref(bot_climb_for_medal(course, medal));
        }
        milliseconds[i] = (bench_cpu_seconds() - start) * 1e3;
    }
    bench_report(percentile_of(milliseconds, MEDAL_SEEDS, 0.5), "ms", NO_TARGET, "bots: %s, %s",
                 what, sim_mode_names[mode]);
}

int main(void) {
    uint64_t seed = bench_seed();
    puts("| Skill | Median survival | Middle 80% | Median height | Middle 80% | Ended by a fall |");
    for (unsigned skill = BOT_MIN_SKILL; skill <= BOT_MAX_SKILL; skill++) {
        tabulate(skill, seed);
    }
    const SimMode modes[] = {MODE_CLASSIC, MODE_RUSH};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        time_medals(modes[i], seed, MEDAL_BRONZE, MEDAL_GOLD, "three medal ghosts");
        time_medals(modes[i], seed, MEDAL_DIAMOND, MEDAL_DIAMOND, "the diamond ghost");
    }
    return 0;
}
