#include "game/app/outcome.h"

static const char *new_best(App *app, const Run *run, const Run *before) {
    const RunResult *now = &run->content.claim;
    const RunResult *was = &before->content.claim;
    char text[RESULT_TEXT_SIZE];
    if (run->course->sim.level) {
        return app_format(app, "New best by %s!",
                          result_format_time(text, was->ticks - now->ticks));
    }
    int32_t gain_px = now->height_px - was->height_px;
    return gain_px > 0 ? app_format(app, "New best by %s!", result_format_height(text, gain_px))
                       : "As high, but sooner!";
}

const char *outcome_headline(const Race *race) {
    static const char *const endings[END_COUNT] = {
        [END_STOPPED] = "Run ended", [END_FELL] = "You fell",    [END_TIDE] = "The tide got you",
        [END_GOAL] = "Finished",     [END_LIMIT] = "Time is up",
    };
    if (race_set_a_best(race) && race->attempt.best) {
        return new_best(race->app, race->attempt.run, race->attempt.best);
    }
    return endings[race->attempt.run->content.claim.end];
}

static bool was_verified(const RaceVerdict *heard) {
    VerdictStatus status = heard->verdict.status;
    return heard->known && status != VERDICT_REFUSED && status != VERDICT_RETRY;
}

const Verdict *outcome_ranking(const Race *race) {
    const Attempt *attempt = &race->attempt;
    const RaceVerdict *heard = attempt->purpose == RUN_DAILY ? &attempt->daily : &attempt->open;
    return was_verified(heard) && heard->verdict.rank > 0 ? &heard->verdict : NULL;
}

static Remark awaited(const Race *race) {
    const RaceVerdict *heard = &race->attempt.open;
    if (online_status(race->app->online)->state > ONLINE_CONNECTED) {
        return (Remark){ICON_WARNING, COLOR_WARNING,
                        "You are offline. The run is saved, and will be sent when the server is "
                        "back."};
    }
    if (online_status(race->app->online)->state == ONLINE_CONNECTING) {
        return (Remark){ICON_CLOCK, COLOR_MUTED, "The run is saved. Connecting to the server…"};
    }
    if (heard->known && heard->verdict.status == VERDICT_RETRY) {
        return (Remark){
            ICON_CLOCK, COLOR_WARNING,
            app_format(race->app, "Saved, and will be sent again: %s", heard->verdict.why.detail)};
    }
    return (Remark){ICON_CLOCK, COLOR_MUTED, "The server is checking the run…"};
}

bool outcome_has_no_board(const Verdict *verdict) {
    return g_str_equal(verdict->why.reason, "unknown_level");
}

static Remark judged(App *app, const Verdict *verdict) {
    if (outcome_has_no_board(verdict)) {
        return (Remark){ICON_FLAG, COLOR_MUTED,
                        "This server has no board for this map. The run is in My replays."};
    }
    switch (verdict->status) {
    case VERDICT_REFUSED:
        return (Remark){ICON_CROSS, COLOR_BAD, app_format(app, "Refused: %s", verdict->why.detail)};
    case VERDICT_STORED:
        return (Remark){ICON_CHECK, COLOR_GOOD, "Verified by the server, and on the board."};
    default:
        return (Remark){ICON_CHECK, COLOR_GOOD, "Verified by the server. Your best still stands."};
    }
}

static Remark cut_short(const Race *race, const char *why) {
    App *app = race->app;
    const RaceVerdict *daily = &race->attempt.daily;
    const char *text = app_format(app, "This run stopped counting for the daily: %s", why);
    if (was_verified(daily)) {
        text = app_format(app, "The daily counts the first %s: %s",
                          app_format_result(app, &daily->verdict.result, race->plan.contest.course),
                          why);
    }
    return (Remark){ICON_WARNING, COLOR_WARNING, text};
}

Remark outcome_verdict(const Race *race) {
    const Attempt *attempt = &race->attempt;
    if (keeper_is_failing(race->app->keeper) && !was_verified(&attempt->open)) {
        return (Remark){ICON_WARNING, COLOR_BAD,
                        "The run could not be saved. Make room on the disk before you quit."};
    }
    if (race->plan.takes_over) {
        return (Remark){ICON_GHOST, COLOR_MUTED, "Practice runs are kept, but never ranked."};
    }
    if (!run_is_for_ranking(attempt->run)) {
        return (Remark){ICON_FLAG, COLOR_MUTED, "Only a run that reaches the flag is ranked."};
    }
    const char *why = race_why_not_counting(race);
    if (why) {
        return cut_short(race, why);
    }
    const RaceVerdict *heard = attempt->purpose == RUN_DAILY ? &attempt->daily : &attempt->open;
    if (!heard->known || heard->verdict.status == VERDICT_RETRY) {
        return awaited(race);
    }
    return judged(race->app, &heard->verdict);
}

Remark outcome_next_goal(const Race *race, const Run *best) {
    App *app = race->app;
    Course *course = race->plan.contest.course;
    const Medals *medals = medal_case_find(app->medals, course);
    unsigned earned = medals_earned(medals, best);
    const Run *goal = medals && earned < MEDAL_COUNT ? medals->runs[earned] : NULL;
    Remark remark = {medals_icon(earned + 1), COLOR_PALE, goal ? medal_title((Medal)earned) : NULL};
    for (guint i = 0; i < race->pack->ghosts->len; i++) {
        const Ghost *ghost = race->pack->ghosts->pdata[i];
        bool person = ghost->kind == GHOST_RIVAL || ghost->kind == GHOST_LEADER;
        if (person && run_beats(ghost->run, best) && (!goal || run_beats(goal, ghost->run))) {
            goal = ghost->run;
            remark = (Remark){ICON_GHOST, COLOR_PALE, ghost->name};
        }
    }
    if (!run_beats(goal, NULL)) {
        return (Remark){0};
    }
    remark.text = app_format(app, "Next to beat: %s, %s", remark.text,
                             app_format_result(app, &goal->content.claim, course));
    return remark;
}
