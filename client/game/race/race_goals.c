#include "game/race/race_goals.h"

static const SimState *runner_of(const Race *race) {
    return recorder_state(race->attempt.recorder);
}

static const BotRuns *medals_of(const Race *race) {
    const Run *best = race->attempt.best;
    int32_t height_px = MAX(runner_of(race)->height_px, best ? best->content.claim.height_px : 0);
    return medal_cache_find(race->services->medals, race->plan.choice.course, height_px);
}

static bool is_passed(const Race *race, const Run *run) {
    return race->attempt.phase == RACE_RUNNING && !run->course->sim.level &&
           runner_of(race)->height_px > run->content.claim.height_px;
}

static void consider(const Race *race, const Run *best, RaceGoal *goal, RaceGoal other) {
    if (run_beats(other.run, best) && !is_passed(race, other.run) &&
        (!goal->run || run_beats(goal->run, other.run))) {
        *goal = other;
    }
}

static void consider_players(const Race *race, const Run *best, RaceGoal *goal,
                             const GhostSet *set) {
    for (size_t i = 0; i < arrlenu(set->ghosts); i++) {
        const RecordedGhost *ghost = set->ghosts[i];
        if (ghost->shown.kind == GHOST_RIVAL || ghost->shown.kind == GHOST_LEADER ||
            ghost->shown.kind == GHOST_NEARBY) {
            consider(race, best, goal, (RaceGoal){ghost->run, ghost->name, ICON_GHOST});
        }
    }
}

RaceGoal race_goal_after(const Race *race, const Run *best) {
    RaceGoal goal = {0};
    const BotRuns *medals = medals_of(race);
    consider_players(race, best, &goal, &race->recorded);
    consider_players(race, best, &goal, &race->nearby.pool);
    for (Medal medal = 0; medal < medals->count; medal++) {
        consider(race, best, &goal,
                 (RaceGoal){medals->runs[medal], medal_title(medal), medals_icon(medal + 1)});
    }
    if (!goal.run && best && !is_passed(race, best)) {
        goal = (RaceGoal){best, "Your best", ICON_CROWN};
    }
    return goal;
}

const char *race_goal_text(Ui *ui, RaceGoal goal) {
    return goal.run ? ui_format(ui, "Next to beat: %s, %s", goal.name, ui_format_run(ui, goal.run))
                    : NULL;
}

static void add_mark(Race *race, Scene *scene, const Run *run, const char *name, GhostKind kind) {
    race->marks[scene->mark_count++] = (SceneMark){run->content.claim.height_px, name, kind};
}

void race_goals_show(Race *race, Scene *scene) {
    const Attempt *attempt = &race->attempt;
    RaceGoal goal = race_goal_after(race, attempt->best);
    scene->goal = (SceneGoal){goal.name, goal.run ? &goal.run->content.claim : NULL};
    scene->split = attempt->split;
    if (scene->course->level) {
        return;
    }
    scene->marks = race->marks;
    const BotRuns *medals = medals_of(race);
    for (Medal medal = 0; medal < medals->count; medal++) {
        add_mark(race, scene, medals->runs[medal], medal_title(medal),
                 (GhostKind)(GHOST_BRONZE + medal));
    }
    if (attempt->best) {
        add_mark(race, scene, attempt->best, "Your best", GHOST_OWN_BEST);
    }
    if (goal.icon == ICON_GHOST) {
        add_mark(race, scene, goal.run, goal.name, GHOST_RIVAL);
    }
}

/* 0 if it never gets there. */
static uint32_t tick_at_height(const Run *run, int32_t height_px) {
    if (!run || run->content.claim.height_px < height_px) {
        return 0;
    }
    Playback playback;
    playback_start(&playback, &run->course->sim, run->content.inputs);
    while (playback.state.height_px < height_px && playback_step(&playback, NULL)) {
    }
    return playback.state.tick;
}

/* Against the player's best, or in a zone that is new to them, against the next to beat. */
static void take_split(Race *race) {
    Attempt *attempt = &race->attempt;
    const SimCourse *course = &race->plan.choice.course->sim;
    int32_t from_px = course->rules->towers[course->mode].zones[attempt->animation.zone].from_px;
    RaceGoal other = {attempt->best, .name = "your best"};
    if (!other.run || other.run->content.claim.height_px < from_px) {
        other = race_goal_after(race, attempt->best);
    }
    attempt->split = (SceneSplit){attempt->animation.zone, runner_of(race)->tick,
                                  .other_tick = tick_at_height(other.run, from_px)};
    text_store(attempt->split.other, sizeof attempt->split.other, other.run ? other.name : "");
}

/* A tower's are won as their lines are crossed, and a level's at the goal. */
static unsigned medals_reached(const Race *race) {
    if (race->attempt.run || race->plan.choice.course->sim.level) {
        return medal_cache_judge(race->services->medals, race->attempt.run);
    }
    const BotRuns *medals = medals_of(race);
    unsigned reached = 0;
    while (reached < medals->count && is_passed(race, medals->runs[reached])) {
        reached++;
    }
    return reached;
}

const char *race_goals_step(Race *race) {
    Attempt *attempt = &race->attempt;
    if (attempt->animation.zone > attempt->split.zone && attempt->animation.zone_age == 0) {
        take_split(race);
    }
    unsigned reached = medals_reached(race);
    if (reached <= attempt->medals_cheered) {
        return NULL;
    }
    attempt->medals_cheered = reached;
    bool is_new = reached > medal_cache_judge(race->services->medals, attempt->best);
    return is_new ? medal_title(reached - 1) : NULL;
}
