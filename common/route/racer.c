#include "route/racer.h"

#include "base/embedded.h"
#include "replay/ghost_file.h"
#include "replay/recorder.h"
#include "route/hands.h"

extern const EmbeddedFile route_kept_medals[];

enum {
    BRONZE,
    SILVER,
    GOLD,
    GOLD_TRIES = 8,
    PACE_TRIES = 12,
    LEAST_GAP_PERCENT = 8 /* between the times of two medals */
};

typedef struct {
    unsigned skill;
    uint32_t time_percent; /* of the next better medal's, which it aims at */
} Pace;

static const Pace PACES[] = {[BRONZE] = {2, 135}, [SILVER] = {6, 122}};

Run *racer_play(Course *course, unsigned skill, uint64_t variant, uint32_t max_ticks) {
    Hands hands = hands_of_skill(skill);
    g_auto(Solution) solution = solution_find(&course->sim, hands.footing_px, ROUTE_DEFAULT_BUDGET);
    return hands_play(course, &solution, hands, variant * (RACER_MAX_SKILL + 1) + skill, max_ticks);
}

static uint32_t ticks_of(const Run *run) {
    return run->content.claim.ticks;
}

static Hands sure_hands(unsigned skill) {
    Hands hands = hands_of_skill(skill);
    hands.slip_percent = 0;
    return hands;
}

/* Keeps whichever run's time is nearer to `aim`. */
static void keep_nearer(Run **kept, Run *run, uint32_t aim) {
    if (!*kept || ABS((int64_t)ticks_of(run) - aim) < ABS((int64_t)ticks_of(*kept) - aim)) {
        g_clear_pointer(kept, run_unref);
        *kept = run_ref(run);
    }
}

static Run *make_gold(Course *course, const Solution *solution) {
    Run *best = NULL;
    for (uint64_t seed = 0; seed < GOLD_TRIES; seed++) {
        g_autoptr(Run) run = hands_play(course, solution, sure_hands(RACER_MAX_SKILL), seed, SIM_MAX_TICKS);
        keep_nearer(&best, run, 0);
    }
    return best;
}

/* The same keys after a wait, where the start lets a runner wait. Otherwise the run itself. */
static Run *delayed(Run *run, uint32_t ticks) {
    g_autoptr(Recorder) recorder = recorder_new(run->course, ORIGIN_BOT);
    recorder_hold(recorder, KEYS_NONE, ticks, NULL);
    recorder_feed(recorder, run->content.inputs, SIM_MAX_TICKS);
    return recorder_state(recorder)->end == END_GOAL ? recorder_run(recorder, NULL) : run_ref(run);
}

/* Lengthens or shortens its stops to come near `aim`, and is always slower than `better`. */
static Run *make_paced(const Solution *solution, Hands hands, uint32_t aim, Run *better) {
    uint32_t least = ticks_of(better) + ticks_of(better) * LEAST_GAP_PERCENT / 100 + 1;
    Run *nearest = NULL;
    for (uint64_t seed = 0; seed < PACE_TRIES; seed++) {
        g_autoptr(Run) run = hands_play(better->course, solution, hands, seed, SIM_MAX_TICKS);
        if (ticks_of(run) >= least && run->content.claim.end == END_GOAL) {
            keep_nearer(&nearest, run, aim);
        }
        hands.stop_ticks += (ticks_of(run) < aim ? 1 : -1) * hands.stop_ticks / 5;
    }
    return nearest ? nearest : delayed(better, MAX(aim, least) - ticks_of(better));
}

bool racer_make_medals(Course *course, Run *runs[RACER_MEDAL_COUNT]) {
    g_auto(Solution) solution = solution_find(
        &course->sim, hands_of_skill(RACER_MAX_SKILL).footing_px, ROUTE_DEFAULT_BUDGET);
    runs[GOLD] = make_gold(course, &solution);
    if (solution.verdict != ROUTE_FOUND) {
        runs[SILVER] = run_ref(runs[GOLD]);
        runs[BRONZE] = run_ref(runs[GOLD]);
        return false;
    }
    solution_clear(&solution);
    solution = solution_find(&course->sim, hands_of_skill(RACER_MIN_SKILL).footing_px,
                             ROUTE_DEFAULT_BUDGET);
    for (int medal = SILVER; medal >= BRONZE; medal--) {
        uint32_t aim = ticks_of(runs[medal + 1]) * PACES[medal].time_percent / 100;
        runs[medal] = make_paced(&solution, sure_hands(PACES[medal].skill), aim, runs[medal + 1]);
    }
    return true;
}

char *racer_medal_file_name(const Course *course, unsigned medal) {
    return g_strdup_printf("%s-%u.ghost", course->record.level_name, RACER_MEDAL_COUNT - medal);
}

static Run *load_kept(const Course *course, unsigned medal) {
    g_autofree char *name = racer_medal_file_name(course, medal);
    const EmbeddedFile *file = embedded_find(route_kept_medals, name);
    g_autoptr(Run) run = file ? ghost_file_decode(file->data, file->size, NULL) : NULL;
    return run && course_equal(run->course, course) ? g_steal_pointer(&run) : NULL;
}

bool racer_kept_medals(const Course *course, Run *runs[RACER_MEDAL_COUNT]) {
    bool has_all = true;
    for (unsigned medal = 0; medal < RACER_MEDAL_COUNT; medal++) {
        runs[medal] = load_kept(course, medal);
        has_all &= runs[medal] != NULL;
    }
    for (unsigned medal = 0; !has_all && medal < RACER_MEDAL_COUNT; medal++) {
        g_clear_pointer(&runs[medal], run_unref);
    }
    return has_all;
}

bool racer_medals(Course *course, Run *runs[RACER_MEDAL_COUNT]) {
    return racer_kept_medals(course, runs) || racer_make_medals(course, runs);
}
