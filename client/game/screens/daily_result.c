#include "game/screens/daily_result.h"

#include "game/race/awards.h"
#include "game/screens/links.h"

/* Only a shared server's daily needs that server. Any other is a tower that every game has. */
static const char *way_to_play(const Screen *screen, const Race *race) {
    Ui *ui = screen->ui;
    const char *link = link_to_run(screen);
    const char *game = link_to_game(screen);
    const char *tower = race->plan.choice.course->name;
    if (link) {
        return link;
    }
    if (!game && ui->platform->link_base) {
        /* On a static host the game is the folder's own page. */
        game =
            ui_format(ui, "%s%s", ui->platform->link_base, screen_has_server(screen) ? "play" : "");
    }
    if (game) {
        bool is_live = race->attempt.purpose == RUN_DAILY;
        return ui_format(ui, "%s?course=%s", game,
                         is_live ? course_choice_board(ui, race->plan.choice) : tower);
    }
    return ui_format(ui, "Play it: ghostclimb --course %s", tower);
}

void daily_result_copy(Screen *screen) {
    Ui *ui = screen->ui;
    const Race *race = play_screen_race(screen->stack);
    const Run *run = race->attempt.run;
    const Verdict *ranking = race_ranking(race);
    bool is_ranked =
        ranking && race->attempt.purpose == RUN_DAILY && !services_are_solo(screen->services);
    unsigned earned = medal_cache_judge(screen->services->medals, run);
    unsigned streak = awards_streak(screen->services);
    const char *text =
        ui_format(ui, "Ghostclimb daily %s: %s", ui_format_day(ui, race->plan.choice.day, "%F"),
                  ui_format_run(ui, run));
    if (earned > 0) {
        text = ui_format(ui, "%s, %s", text, medal_title((Medal)(earned - 1)));
    }
    /* The rank is that of the day's best, which a lesser run must not borrow. */
    if (is_ranked && ranking->status != VERDICT_NOT_BEST && !race_why_not_counting(race)) {
        text = ui_format(ui, "%s, rank %u of %u", text, ranking->rank, ranking->total);
    }
    if (streak > 1) {
        text = ui_format(ui, "%s, %u-day streak", text, streak);
    }
    ui_copy(ui, ui_format(ui, "%s. %s", text, way_to_play(screen, race)));
}
