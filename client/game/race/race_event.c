#include "game/race/race_event.h"

#include <string.h>

static const EventInfo *event_of(const Race *race, const char *board) {
    return event_tracker_find_board(&race->services->online->events, board);
}

bool race_event_is_live(const Race *race) {
    const EventInfo *event = event_of(race, race->plan.choice.event_board);
    return event && event->phase == EVENT_PHASE_OPEN && event->live_only;
}

static bool is_for_raced_event(const Race *race, const Verdict *verdict) {
    return verdict->event_rank > 0 &&
           strcmp(verdict->event_board, race->plan.choice.event_board) == 0;
}

Verdict race_event_rank_verdict(const Race *race, Verdict verdict) {
    if (is_for_raced_event(race, &verdict)) {
        verdict.rank = verdict.event_rank;
        verdict.total = verdict.event_total;
    }
    return verdict;
}

bool race_event_has_counted(const Race *race) {
    return is_for_raced_event(race, &race->attempt.open.verdict);
}

SummaryLine race_event_badge(const Race *race) {
    const EventInfo *event = event_of(race, race->plan.choice.event_board);
    if (!event) {
        return (SummaryLine){0};
    }
    if (event->phase != EVENT_PHASE_OPEN) {
        return (SummaryLine){.color = COLOR_WARNING,
                             .text = event->phase == EVENT_PHASE_UPCOMING ? "EVENT NOT YET ON"
                                                                          : "EVENT IS OVER"};
    }
    return (SummaryLine){.color = COLOR_GOOD, .text = event->live_only ? "EVENT · LIVE" : "EVENT"};
}

SummaryLine race_event_summary(const Race *race) {
    Ui *ui = race->services->ui;
    const Verdict *verdict = &race->attempt.open.verdict;
    const EventInfo *taker = event_of(race, verdict->event_board);
    if (taker) {
        return (SummaryLine){ICON_CROWN, COLOR_GOOD,
                             ui_format(ui, "Verified. %s: rank %u of %u on this course.",
                                       taker->title, verdict->event_rank, verdict->event_total)};
    }
    const EventInfo *event = event_of(race, race->plan.choice.event_board);
    if (!event || !race_verdict_is_verified(&race->attempt.open)) {
        return (SummaryLine){0};
    }
    const char *why =
        event->phase == EVENT_PHASE_UPCOMING ? "has not started, so this was practice"
        : event->phase > EVENT_PHASE_OPEN    ? "is over, and counts only what was played by its end"
        : event->live_only                   ? "counts only what the server saw played live"
                           : "does not count this run, which is from before its start";
    return (SummaryLine){ICON_WARNING, COLOR_WARNING,
                         ui_format(ui, "Verified. %s %s.", event->title, why)};
}
