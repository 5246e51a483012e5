/* The medal runs: played afresh, or kept in the program. */

#include "base/embedded.h"
#include "files/ghost_file.h"
#include "replay/recorder.h"
#include "route/hands.h"
#include "route/racer.h"

extern const EmbeddedFile route_kept_medals[];

enum {
    PAR_TRIES = 4,
    PACE_TRIES = 12
};

typedef struct {
    unsigned skill;
    uint32_t slower_percent; /* than the next better run, which for gold is a flawless one */
} Pace;

/* Bronze takes the safe route at leisure, silver takes it cleanly, and gold takes the risks. */
static const Pace PACES[RACER_MEDAL_COUNT] = {{2, 35}, {6, 20}, {9, 4}};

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
        RELEASE(*kept, run_unref);
        *kept = run_ref(run);
    }
}

static Run *play_par(Course *course, const Solution *solution) {
    Run *best = NULL;
    for (uint64_t seed = 0; seed < PAR_TRIES; seed++) {
        AUTO(Run)
        run = hands_play(course, solution, sure_hands(RACER_MAX_SKILL), seed, SIM_MAX_TICKS);
        keep_nearer(&best, run, 0);
    }
    return best;
}

/* The same keys after a wait, where the start lets a runner wait. Otherwise the run itself. */
static Run *delayed(Run *run, uint32_t ticks) {
    AUTO(Recorder) recorder = recorder_new(run->course, ORIGIN_BOT);
    recorder_hold(recorder, KEYS_NONE, ticks, NULL);
    recorder_feed(recorder, run->content.inputs, SIM_MAX_TICKS);
    return recorder_state(recorder)->end == END_GOAL ? recorder_run(recorder, NULL) : run_ref(run);
}

/* Lengthens or shortens its stops to come near its pace. */
static Run *play_paced(const Solution *solution, Pace pace, Run *better) {
    uint32_t gap = ticks_of(better) * pace.slower_percent / 100 + 1;
    uint32_t aim = ticks_of(better) + gap;
    Hands hands = sure_hands(pace.skill);
    Run *nearest = NULL;
    for (uint64_t seed = 0; seed < PACE_TRIES; seed++) {
        AUTO(Run) run = hands_play(better->course, solution, hands, seed, SIM_MAX_TICKS);
        if (ticks_of(run) >= aim - gap / 2 && run->content.claim.end == END_GOAL) {
            keep_nearer(&nearest, run, aim);
        }
        hands.stop_ticks += (ticks_of(run) < aim ? 1 : -1) * hands.stop_ticks / 5;
    }
    return nearest ? nearest : delayed(better, gap);
}

bool racer_make_medals(Course *course, Run *runs[RACER_MEDAL_COUNT]) {
    Daring daring = hands_of_skill(RACER_MAX_SKILL).daring;
    AUTO_CLEAR(Solution) solution = solution_find(&course->sim, daring, ROUTE_DEFAULT_BUDGET);
    bool found = solution.verdict == ROUTE_FOUND;
    AUTO(Run) par = play_par(course, &solution);
    Run *better = par;
    for (unsigned medal = RACER_MEDAL_COUNT; medal-- > 0;) {
        if (found && hands_of_skill(PACES[medal].skill).daring != daring) {
            daring = hands_of_skill(PACES[medal].skill).daring;
            solution_clear(&solution);
            solution = solution_find(&course->sim, daring, ROUTE_DEFAULT_BUDGET);
        }
        runs[medal] = found ? play_paced(&solution, PACES[medal], better) : run_ref(par);
        better = runs[medal];
    }
    return found;
}

char *racer_medal_file_name(const Course *course, unsigned medal) {
    return text_format("%s-%u.ghost", course->record.level_name, RACER_MEDAL_COUNT - medal);
}

static Run *load_kept(const Course *course, unsigned medal) {
    AUTO_FREE char *name = racer_medal_file_name(course, medal);
    const EmbeddedFile *file = embedded_find(route_kept_medals, name);
    AUTO(Run) run = file ? ghost_file_decode(file->data, file->size, NULL) : NULL;
    return run && course_equal(run->course, course) ? TAKE(run) : NULL;
}

bool racer_kept_medals(const Course *course, Run *runs[RACER_MEDAL_COUNT]) {
    bool has_all = true;
    for (unsigned medal = 0; medal < RACER_MEDAL_COUNT; medal++) {
        runs[medal] = load_kept(course, medal);
        has_all &= runs[medal] != NULL;
    }
    for (unsigned medal = 0; !has_all && medal < RACER_MEDAL_COUNT; medal++) {
        RELEASE(runs[medal], run_unref);
    }
    return has_all;
}

bool racer_medals(Course *course, Run *runs[RACER_MEDAL_COUNT]) {
    return racer_kept_medals(course, runs) || racer_make_medals(course, runs);
}
