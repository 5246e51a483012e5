/* The player's attempts at one course: their runner, the ghosts, and what became of the last run.
 *
 * Each attempt has a new recorder, so nothing is left of the one before. Its clock waits for the
 * first key, or in a room for the countdown. However it ends, the run is kept and handed in. */
#pragma once

#include "game/race/live_avatars.h"
#include "game/race/nearby_ghosts.h"
#include "game/race/opponents.h"
#include "game/race/tick_clock.h"
#include "replay/recorder.h"

enum {
    RACE_LONG_RUN_TICKS = 10 * SIM_TICKS_PER_SECOND /* from here on, a run is worth something */
};

typedef struct {
    CourseChoice choice;
    Run *challenger;            /* a ghost to race besides the usual ones, or NULL */
    bool takes_over;            /* for practice, as the challenger */
    uint32_t from_tick;         /* of a take-over */
    int64_t starts_us, ends_us; /* of a room's heat; both 0 outside one */
    bool is_lesson;
} RacePlan;

typedef enum {
    RACE_READY,
    RACE_RUNNING,
    RACE_OVER
} RacePhase;

typedef struct {
    bool known;
    Verdict verdict;
} RaceVerdict;

/* All that a retry starts afresh. */
typedef struct {
    RacePhase phase;
    RunPurpose purpose;
    bool on_countdown; /* it starts with a room's heat, and not at a key */
    Recorder *recorder;
    SceneAnimation animation;
    Run *best;       /* before this attempt, or NULL */
    bool celebrated; /* the new best */
    unsigned medals_cheered;
    char cheer[32];
    SceneSplit split;
    size_t place, ghost_count;
    uint32_t overtook_tick;
    bool told_not_live;
    /* Once it is over. */
    Run *run;
    int64_t over_us;
    RaceVerdict open, daily;
    bool rank_shown; /* on the results */
} Attempt;

typedef struct {
    const Services *services;
    RacePlan plan; /* holds its course, and `opponents` holds its challenger */
    GhostSet recorded;
    NearbyGhosts nearby;
    LiveAvatar live[PROTO_MAX_RACERS];
    SceneGhost *listed;               /* an array of all three, for the scene */
    SceneMark marks[MEDAL_COUNT + 2]; /* with the best and the next to beat */
    Opponents opponents;
    TickClock clock;
    Attempt attempt;
    unsigned retries;
    Run *unranked_best; /* that was retried out of before its rank came, or NULL */
} Race;

Race *race_new(const Services *services, RacePlan plan);
void race_free(Race *race);

/* Plays the ticks that are due. */
void race_update(Race *race);
void race_handle_notice(Race *race, const Notice *notice);

void race_pause(Race *race);
/* Call before updating again after any frames without. */
void race_resume(Race *race);
/* Ends a run that is under way, as it stands. */
void race_stop(Race *race);
/* Does nothing once a heat's time is up. */
void race_retry(Race *race);

/* True if the time must keep up with the server's, so the game never pauses it by itself. */
bool race_is_timed_by_server(const Race *race);
/* Why a run for a daily or a live event is not, or no longer, counting. Otherwise NULL. */
const char *race_why_not_counting(const Race *race);
bool race_set_a_best(const Race *race);
/* The verdict that has the player's rank on the board that was raced for, or NULL. */
const Verdict *race_ranking(const Race *race);

/* Valid until the race is next updated. */
Scene race_scene(Race *race);

static inline bool race_is_in_room(const Race *race) {
    return race->plan.ends_us != 0;
}

/* True after a lesson's run that reached the goal. */
static inline bool race_has_taught(const Race *race) {
    const Run *run = race->attempt.run;
    return race->plan.is_lesson && run && run->content.claim.end == END_GOAL;
}

static inline bool race_is_out_of_time(const Race *race) {
    return race_is_in_room(race) && race->services->ui->now_us >= race->plan.ends_us;
}

static inline bool race_verdict_is_verified(const RaceVerdict *heard) {
    VerdictStatus status = heard->verdict.status;
    return heard->known && status != VERDICT_REFUSED && status != VERDICT_RETRY;
}

/* What the run counts for only while it is live: "daily", "event", or NULL. */
static inline const char *attempt_contest(const Attempt *attempt) {
    return attempt->purpose == RUN_DAILY ? "daily" : attempt->purpose == RUN_EVENT ? "event" : NULL;
}

/* On the board that was raced for. */
static inline const RaceVerdict *attempt_main_verdict(const Attempt *attempt) {
    return attempt->purpose == RUN_DAILY ? &attempt->daily : &attempt->open;
}
