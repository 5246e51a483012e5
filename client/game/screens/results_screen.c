/* After a run: what it achieved, what the server made of it, and the way to another go. */
#include "game/race/race_summary.h"
#include "game/screens/screens.h"
#include "levels/builtin.h"

enum {
    /* The last desperate jumps of a run must not work the menu. */
    IGNORE_INPUT_US = 300000,
    /* After this the race behind stands still, and the game sleeps. */
    SETTLE_US = 1500000,
    STAT_HEIGHT = 64,
    SUMMARY_HEIGHT = 34,
};

typedef struct {
    Screen screen;
    int64_t opened_us;
    RaceChart chart;
} ResultsScreen;

static void watch(Screen *screen) {
    viewer_screen_open(screen, play_screen_race(screen->stack)->attempt.run);
}

static void open_board(Screen *screen) {
    board_screen_open(screen, play_screen_race(screen->stack)->plan.choice);
}

static const BuiltinLevel *level_after(const Course *course) {
    return level_builtin_at(course_builtin_index(course) + 1);
}

static void play_next(Screen *screen) {
    const Course *last = play_screen_race(screen->stack)->plan.choice.course;
    AUTO(Course) course = last->sim.level
                              ? course_new_builtin(level_after(last)->name)
                              : course_choice_new_random(screen->services, last->sim.mode);
    play_screen_open_course(screen, course_choice_of(course));
}

static void lay_out(Screen *screen, Menu *menu) {
    const Course *course = play_screen_race(screen->stack)->plan.choice.course;
    const char *onward = !course->sim.level    ? "New tower"
                         : level_after(course) ? "Next level"
                                               : NULL;
    const MenuEntry buttons[] = {
        {.item.label = "Retry", .choose = play_screen_retry},
        {.item.label = "Watch", .choose = watch},
        {.item.label = "Board", .choose = open_board},
        {.item.label = onward, .choose = play_next},
        {.item.label = "Leave", .choose = play_screen_leave},
    };
    menu_add_row(menu, screen_foot(screen->panel), buttons, COUNT_OF(buttons));
    menu_hint_binding(menu, BINDING_RETRY, "Retry");
    menu_hint_action(menu, ACTION_WATCH, "Watch");
    menu_hint_action(menu, ACTION_CONFIRM, "Choose");
    menu_hint_action(menu, ACTION_BACK, "Leave");
}

static bool act(Screen *screen, Actions actions) {
    bool escape = (actions & ACTION_BACK) && (actions & ACTION_PAUSE);
    if (actions & ACTION_RETRY) {
        play_screen_retry(screen);
    } else if (screen->ui->now_us < ((ResultsScreen *)screen)->opened_us + IGNORE_INPUT_US &&
               !escape &&
               play_screen_race(screen->stack)->attempt.run->content.claim.end != END_STOPPED) {
        return true;
    } else if (actions & ACTION_WATCH) {
        watch(screen);
    } else if (actions & ACTION_BACK) {
        play_screen_leave(screen);
    }
    return screen_top(screen->stack) != screen;
}

static void update(Screen *screen) {
    if (screen->ui->now_us < ((ResultsScreen *)screen)->opened_us + SETTLE_US) {
        race_update(play_screen_race(screen->stack));
        ui_redraw_in(screen->ui, 0);
    }
}

static const Run *best_now(const Race *race) {
    return race_set_a_best(race) ? race->attempt.run : race->attempt.best;
}

static const char *rank_text(const Race *race) {
    const Verdict *verdict = race_summary_ranking(race);
    return verdict ? ui_format(race->services->ui, "%u of %u", verdict->rank, verdict->total) : "–";
}

static void draw_medal(const Race *race, DrawList *list, Rect box) {
    const Run *run = race->attempt.run;
    const Medals *medals = medal_cache_find(race->services->medals, run->course);
    unsigned earned = race->plan.takes_over ? 0 : medals_earned(medals, run);
    widget_stat(list, box, "MEDAL", earned ? medal_title((Medal)(earned - 1)) : "–", COLOR_TEXT);
    if (earned) {
        widget_icon(list, medals_icon(earned), box.x + box.w - 20, box.y + 18);
    }
}

static void draw_stats(const Race *race, DrawList *list, Rect box) {
    const Run *run = race->attempt.run;
    const Run *best = best_now(race);
    box.w = (box.w - 3 * MENU_GAP) / 4;
    widget_stat(list, box, run->course->sim.level ? "TIME" : "HEIGHT",
                ui_format_run(race->services->ui, run), COLOR_ACCENT);
    box.x += box.w + MENU_GAP;
    widget_stat(list, box, "BEST", best ? ui_format_run(race->services->ui, best) : "–",
                best == run ? COLOR_GOOD : COLOR_TEXT);
    box.x += box.w + MENU_GAP;
    widget_stat(list, box, race->attempt.purpose == RUN_DAILY ? "DAILY RANK" : "RANK",
                rank_text(race), COLOR_TEXT);
    box.x += box.w + MENU_GAP;
    draw_medal(race, list, box);
}

static void draw_summary_line(DrawList *list, Rect line, SummaryLine summary) {
    if (!summary.text) {
        return;
    }
    TextStyle style = {TEXT_SMALL, summary.color, .max_width = line.w - 36};
    float middle = line.y + line.h / 2;
    widget_icon(list, summary.icon, line.x + 14, middle);
    draw_paragraph(list, line.x + 36, middle - draw_paragraph_height(list, summary.text, style) / 2,
                   summary.text, style);
}

static void draw(Screen *screen, DrawList *list) {
    const Race *race = play_screen_race(screen->stack);
    const RaceChart *chart = &((ResultsScreen *)screen)->chart;
    widget_panel(list, screen->panel,
                 ui_format(screen->ui, "%s · %s", race_summary_headline(race),
                           course_choice_title(screen->services, race->plan.choice)));
    Rect room = screen_inside(screen->panel);
    draw_stats(race, list, (Rect){room.x, room.y - 6, room.w, STAT_HEIGHT});
    Rect line = {room.x, room.y + STAT_HEIGHT + 2, room.w, SUMMARY_HEIGHT};
    draw_summary_line(list, line, race_summary_verdict(race));
    line.y += SUMMARY_HEIGHT;
    draw_summary_line(list, line, race_summary_next_goal(race, best_now(race)));
    line.y += SUMMARY_HEIGHT + 6;
    line.h = screen_foot(screen->panel).y - line.y - 12;
    widget_chart(list, line, chart->lines, chart->count, chart->unit);
}

static const char *describe(Screen *screen) {
    const Race *race = play_screen_race(screen->stack);
    const Run *run = race->attempt.run;
    const char *result = ui_format_run(screen->ui, run);
    return race_summary_ranking(race)
               ? ui_format(screen->ui, "%s, rank %s", result, rank_text(race))
               : result;
}

void results_screen_open(Screen *asker) {
    static const ScreenType type = {"Results",           sizeof(ResultsScreen), .width = 720,
                                    .height = 528,       .overlay = true,       .lay_out = lay_out,
                                    .act = act,          .update = update,      .draw = draw,
                                    .describe = describe};
    const Race *race = play_screen_race(asker->stack);
    ResultsScreen *results = screen_open(asker->stack, &type, asker->services);
    results->opened_us = asker->ui->now_us;
    race_chart_plot(&results->chart, race->attempt.run, &race->recorded);
}
