/* After a run: what it achieved, what the server made of it, and the way to another go. */
#include "base/macros.h"
#include "game/app/chart.h"
#include "game/app/outcome.h"
#include "game/app/screens.h"
#include "levels/builtin.h"

#include <string.h>

enum {
    /* The last desperate jumps of a run must not work the menu. */
    DEAF_US = 300000,
    /* After this the race behind stands still, and the game sleeps. */
    SETTLE_US = 1500000,
    STAT_HEIGHT = 64,
    REMARK_HEIGHT = 34,
};

typedef struct {
    Screen screen;
    int64_t opened_us;
    Chart chart;
} Results;

static Rect panel(void) {
    return screen_panel(720, 528);
}

static void retry(Screen *screen, int id) {
    (void)id;
    race_retry(screen->app->race);
    screen_close(screen);
}

static void watch(Screen *screen, int id) {
    (void)id;
    viewer_open(screen->app, screen->app->race->attempt.run);
}

static void open_board(Screen *screen, int id) {
    (void)id;
    board_open(screen, screen->app->race->plan.contest);
}

static const BuiltinLevel *level_after(const Course *course) {
    const BuiltinLevel *level;
    for (size_t i = 0; (level = level_builtin_at(i)); i++) {
        if (strcmp(level->name, course->record.level_name) == 0) {
            return level_builtin_at(i + 1);
        }
    }
    return NULL;
}

static void move_on(Screen *screen, int id) {
    (void)id;
    const Course *last = screen->app->race->plan.contest.course;
    AUTO(Course)
    course = last->sim.level ? course_new_builtin(level_after(last)->name)
                             : contest_new_random(last->sim.mode);
    play_contest(screen, contest_open(course));
}

static void leave(Screen *screen, int id) {
    (void)id;
    screen_close(screen->parent);
}

static void lay_out(Screen *screen, Menu *menu) {
    App *app = screen->app;
    const Course *course = app->race->plan.contest.course;
    const char *onward = !course->sim.level    ? "New tower"
                         : level_after(course) ? "Next level"
                                               : NULL;
    const Entry buttons[] = {
        {.item.label = "Retry", .choose = retry},      {.item.label = "Watch", .choose = watch},
        {.item.label = "Board", .choose = open_board}, {.item.label = onward, .choose = move_on},
        {.item.label = "Leave", .choose = leave},
    };
    menu_add_row(menu, screen_foot(panel()), buttons, COUNT_OF(buttons));
    menu_hint(menu, hint_for_binding(app, BINDING_RETRY), "Retry");
    menu_hint(menu, hint_for_action(app, ACTION_WATCH), "Watch");
    menu_hint(menu, hint_for_action(app, ACTION_CONFIRM), "Choose");
    menu_hint(menu, hint_for_action(app, ACTION_BACK), "Leave");
}

static bool act(Screen *screen, Actions actions) {
    App *app = screen->app;
    bool escape = (actions & ACTION_BACK) && (actions & ACTION_PAUSE);
    if (actions & ACTION_RETRY) {
        retry(screen, 0);
    } else if (app->now_us < ((Results *)screen)->opened_us + DEAF_US && !escape &&
               app->race->attempt.run->content.claim.end != END_STOPPED) {
        return true;
    } else if (actions & ACTION_WATCH) {
        watch(screen, 0);
    } else if (actions & ACTION_BACK) {
        leave(screen, 0);
    }
    return screen_top(app) != screen;
}

static void update(Screen *screen) {
    if (screen->app->now_us < ((Results *)screen)->opened_us + SETTLE_US) {
        race_update(screen->app->race);
        app_redraw_in(screen->app, 0);
    }
}

static const Run *best_now(const Race *race) {
    return race_set_a_best(race) ? race->attempt.run : race->attempt.best;
}

static const char *rank_text(const Race *race) {
    const Verdict *verdict = outcome_ranking(race);
    return verdict ? app_format(race->app, "%u of %u", verdict->rank, verdict->total) : "–";
}

static void draw_medal(const Race *race, DrawList *list, Rect box) {
    const Run *run = race->attempt.run;
    const Medals *medals = medal_case_find(race->app->medals, run->course);
    unsigned earned = race->plan.takes_over ? 0 : medals_earned(medals, run);
    widget_stat(list, box, "MEDAL", earned ? medal_title((Medal)(earned - 1)) : "–", COLOR_TEXT);
    if (earned) {
        widget_icon(list, medals_icon(earned), box.x + box.w - 20, box.y + 18, 1);
    }
}

static void draw_stats(const Race *race, DrawList *list, Rect box) {
    App *app = race->app;
    const Run *run = race->attempt.run;
    const Run *best = best_now(race);
    box.w = (box.w - 3 * MENU_GAP) / 4;
    widget_stat(list, box, run->course->sim.level ? "TIME" : "HEIGHT",
                app_format_result(app, &run->content.claim, run->course), COLOR_ACCENT);
    box.x += box.w + MENU_GAP;
    widget_stat(list, box, "BEST",
                best ? app_format_result(app, &best->content.claim, run->course) : "–",
                best == run ? COLOR_GOOD : COLOR_TEXT);
    box.x += box.w + MENU_GAP;
    widget_stat(list, box, race->attempt.purpose == RUN_DAILY ? "DAILY RANK" : "RANK",
                rank_text(race), COLOR_TEXT);
    box.x += box.w + MENU_GAP;
    draw_medal(race, list, box);
}

static void draw_remark(DrawList *list, Rect line, Remark remark) {
    if (!remark.text) {
        return;
    }
    TextStyle style = {TEXT_SMALL, remark.color, .max_width = line.w - 36};
    float middle = line.y + line.h / 2;
    widget_icon(list, remark.icon, line.x + 14, middle, 1);
    draw_paragraph(list, line.x + 36, middle - draw_paragraph_height(list, remark.text, style) / 2,
                   remark.text, style);
}

static void draw(Screen *screen, DrawList *list) {
    const Race *race = screen->app->race;
    const Chart *chart = &((Results *)screen)->chart;
    widget_panel(list, panel(),
                 app_format(screen->app, "%s · %s", outcome_headline(race),
                            contest_title(screen->app, race->plan.contest)));
    Rect room = screen_inside(panel());
    draw_stats(race, list, (Rect){room.x, room.y - 6, room.w, STAT_HEIGHT});
    Rect line = {room.x, room.y + STAT_HEIGHT + 2, room.w, REMARK_HEIGHT};
    draw_remark(list, line, outcome_verdict(race));
    line.y += REMARK_HEIGHT;
    draw_remark(list, line, outcome_next_goal(race, best_now(race)));
    line.y += REMARK_HEIGHT + 6;
    line.h = screen_foot(panel()).y - line.y - 12;
    widget_chart(list, line, chart->lines, chart->count, chart->unit);
}

static const char *describe(Screen *screen) {
    const Race *race = screen->app->race;
    const Run *run = race->attempt.run;
    const char *result = app_format_result(screen->app, &run->content.claim, run->course);
    return outcome_ranking(race) ? app_format(screen->app, "%s, rank %s", result, rank_text(race))
                                 : result;
}

void results_open(App *app) {
    static const ScreenType type = {"Results",          sizeof(Results),     .overlay = true,
                                    .lay_out = lay_out, .act = act,          .update = update,
                                    .draw = draw,       .describe = describe};
    Results *results = screen_open(app, &type);
    results->opened_us = app->now_us;
    chart_plot(&results->chart, app->race->attempt.run, app->race->pack);
}
