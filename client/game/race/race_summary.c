#include "game/race/race_summary.h"

#include "game/race/awards.h"
#include "game/race/race_event.h"
#include "game/race/race_goals.h"

#include <string.h>

static const char *new_best(Ui *ui, const Run *run, const Run *before) {
    const RunResult *now = &run->content.claim;
    const RunResult *was = &before->content.claim;
    char text[RESULT_TEXT_SIZE];
    if (run->course->sim.level) {
        return ui_format(ui, "New best by %s!", result_format_time(text, was->ticks - now->ticks));
    }
    int32_t gain_px = now->height_px - was->height_px;
    return gain_px > 0 ? ui_format(ui, "New best by %s!", result_format_height(text, gain_px))
                       : "As high, but sooner!";
}

const char *race_summary_headline(const Race *race) {
    static const char *const endings[END_COUNT] = {
        [END_STOPPED] = "Run ended", [END_FELL] = "You fell",    [END_TIDE] = "The tide got you",
        [END_GOAL] = "Finished",     [END_LIMIT] = "Time is up",
    };
    if (race_has_taught(race)) {
        return "Lesson done!";
    }
    if (race_set_a_best(race) && race->attempt.best) {
        return new_best(race->services->ui, race->attempt.run, race->attempt.best);
    }
    return endings[race->attempt.run->content.claim.end];
}

static SummaryLine awaited_line(const Race *race) {
    static const SummaryLine offline = {
        ICON_WARNING, COLOR_WARNING,
        "You are offline. The run is saved, and will be sent when the server is back."};
    OnlineState state = race->services->online->status->state;
    if (state == ONLINE_NO_SERVER) {
        return (SummaryLine){ICON_CHECK, COLOR_MUTED, "The run is saved in My replays."};
    }
    if (state != ONLINE_CONNECTED) {
        SummaryLine connecting = {ICON_CLOCK, COLOR_MUTED,
                                  "The run is saved. Connecting to the server…"};
        return state == ONLINE_CONNECTING ? connecting : offline;
    }
    bool open = race->attempt.open.verdict.status == VERDICT_RETRY;
    const Verdict *verdict = open ? &race->attempt.open.verdict : &race->attempt.daily.verdict;
    if (verdict->status == VERDICT_RETRY) {
        const char *what =
            open ? "Saved, and will be sent again" : "The server cannot save the daily yet";
        return (SummaryLine){ICON_CLOCK, COLOR_WARNING,
                             ui_format(race->services->ui, "%s: %s", what, verdict->why.detail)};
    }
    return (SummaryLine){ICON_CLOCK, COLOR_MUTED, "The server is checking the run…"};
}

bool verdict_is_for_unknown_level(const Verdict *verdict) {
    return strcmp(verdict->why.reason, "unknown_level") == 0;
}

static SummaryLine verdict_line(const Services *services, const Verdict *verdict) {
    if (verdict_is_for_unknown_level(verdict)) {
        return (SummaryLine){ICON_FLAG, COLOR_MUTED,
                             "This server has no board for this map. The run is in My replays."};
    }
    switch (verdict->status) {
    case VERDICT_REFUSED:
        return (SummaryLine){ICON_CROSS, COLOR_BAD,
                             ui_format(services->ui, "Refused: %s", verdict->why.detail)};
    case VERDICT_STORED:
        return (SummaryLine){ICON_CHECK, COLOR_GOOD, "Verified by the server, and on the board."};
    default:
        return (SummaryLine){ICON_CHECK, COLOR_GOOD,
                             "Verified by the server. Your best still stands."};
    }
}

static SummaryLine cut_short_line(const Race *race, const char *why) {
    const Services *services = race->services;
    const RaceVerdict *daily = &race->attempt.daily;
    const char *text = ui_format(services->ui, "This run stopped counting for the %s: %s",
                                 attempt_contest(&race->attempt), why);
    if (race_verdict_is_verified(daily)) {
        text = ui_format(
            services->ui, "The daily counts the first %s: %s",
            ui_format_result(services->ui, &daily->verdict.result, race->plan.choice.course), why);
    }
    return (SummaryLine){ICON_WARNING, COLOR_WARNING, text};
}

SummaryLine race_summary_verdict(const Race *race) {
    const Attempt *attempt = &race->attempt;
    if (run_store_is_failing(race->services->profile->runs) &&
        !race_verdict_is_verified(&attempt->open)) {
        return (SummaryLine){ICON_WARNING, COLOR_BAD,
                             "The run could not be saved. Make room on the disk before you quit."};
    }
    if (race->plan.takes_over) {
        return (SummaryLine){ICON_GHOST, COLOR_MUTED, "Practice runs are kept, but never ranked."};
    }
    if (!run_is_for_ranking(attempt->run)) {
        return (SummaryLine){ICON_FLAG, COLOR_MUTED, "Only a run that reaches the flag is ranked."};
    }
    const char *why = race_why_not_counting(race);
    if (why) {
        return cut_short_line(race, why);
    }
    const RaceVerdict *heard = attempt_main_verdict(attempt);
    if (!heard->known || heard->verdict.status == VERDICT_RETRY) {
        return awaited_line(race);
    }
    SummaryLine of_event = race_event_summary(race);
    return of_event.text ? of_event : verdict_line(race->services, &heard->verdict);
}

SummaryLine race_summary_next_goal(const Race *race, const Run *best) {
    RaceGoal goal = race_goal_after(race, best);
    return (SummaryLine){goal.icon, COLOR_PALE, race_goal_text(race->services->ui, goal)};
}

static const char *medal_news(const Services *services, unsigned earned) {
    unsigned total = progress_count_medals(&services->profile->progress);
    Look next = awards_next_look(services);
    const char *more = next == LOOK_COUNT
                           ? ""
                           : ui_format(services->ui, ", and %u more for the next look",
                                       awards_medals_for(next) - total);
    return ui_format(services->ui, "%s medal won! You have %u%s.", medal_title((Medal)(earned - 1)),
                     total, more);
}

SummaryLine race_summary_award(const Race *race) {
    const Services *services = race->services;
    unsigned earned =
        race_set_a_best(race) ? medal_cache_judge(services->medals, race->attempt.run) : 0;
    unsigned streak = race->plan.choice.day == CHOICE_NOT_DAILY ? 0 : awards_streak(services);
    const char *days = streak > 1 ? ui_format(services->ui, "%u-day streak!", streak)
                                  : "A new tower tomorrow: come back for a streak.";
    if (earned > medal_cache_judge(services->medals, race->attempt.best)) {
        return (SummaryLine){
            medals_icon(earned), COLOR_ACCENT,
            ui_format(services->ui, "%s %s", medal_news(services, earned), streak > 1 ? days : "")};
    }
    return streak > 0 ? (SummaryLine){ICON_CLOCK, COLOR_PALE, days} : (SummaryLine){0};
}
