/* After a run: what it achieved, what the server made of it, and the way to another go. */
#include "game/race/race_event.h"
#include "game/screens/daily_result.h"
#include "game/screens/links.h"
#include "levels/builtin.h"

enum {
    GUARD_US = 300000,
    /* After this the race behind stands still, and the game sleeps. */
    SETTLE_US = 1500000,
    LEAST_CHART_HEIGHT = 96,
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

static void play_daily(Screen *screen) {
    Screen *title = screen->stack->open[0];
    screen_close_above(title);
    wait_for_daily(title, DAY_TODAY, play_screen_open_course);
}

static bool is_daily(const Screen *screen) {
    return play_screen_race(screen->stack)->plan.choice.day != CHOICE_NOT_DAILY;
}

static void copy(Screen *screen) {
    (is_daily(screen) ? daily_result_copy : link_copy_run)(screen);
}

static bool act(Screen *screen, Actions actions) {
    if (actions & ACTION_RETRY) {
        play_screen_retry(screen);
    } else if (actions & ACTION_WATCH) {
        watch(screen);
    } else if (actions & ACTION_COPY) {
        copy(screen);
    } else if (actions & ACTION_BACK) {
        play_screen_leave(screen);
    }
    return screen_top(screen->stack) != screen;
}

static void update(Screen *screen) {
    Race *race = play_screen_race(screen->stack);
    if (screen->ui->now_us < ((ResultsScreen *)screen)->opened_us + SETTLE_US) {
        race_update(race);
        ui_redraw_in(screen->ui, 0);
    } else {
        race->attempt.rank_shown = race_ranking(race) || !screen_has_server(screen);
    }
}

static const Run *best_now(const Race *race) {
    return race_set_a_best(race) ? race->attempt.run : race->attempt.best;
}

static const char *rank_text(const Race *race) {
    const Verdict *verdict = race_ranking(race);
    return verdict ? ui_format(race->services->ui, "%u of %u", verdict->rank, verdict->total) : "–";
}

static void lay_out_stats(const Race *race, Menu *menu) {
    Ui *ui = race->services->ui;
    const Run *run = race->attempt.run;
    const Run *best = best_now(race);
    unsigned earned = race->plan.takes_over ? 0 : medal_cache_judge(race->services->medals, run);
    const MenuEntry stats[] = {
        {ENTRY_STAT,
         .item = {.label = run->course->sim.level ? "TIME" : "HEIGHT",
                  .value = ui_format_run(ui, run)},
         .style.color = COLOR_ACCENT},
        {ENTRY_STAT, .item = {.label = "BEST", .value = best ? ui_format_run(ui, best) : "–"},
         .style.color = best == run ? COLOR_GOOD : COLOR_TEXT},
        {ENTRY_STAT, .item = {.label = race->attempt.purpose == RUN_DAILY ? "DAILY RANK"
                                       : race_event_has_counted(race)     ? "EVENT RANK"
                                                                          : "RANK",
                              .value = rank_text(race)}},
        {ENTRY_STAT, .item = {earned ? medals_icon(earned) : ICON_NONE, "MEDAL",
                              .value = earned ? medal_title((Medal)(earned - 1)) : "–"}},
    };
    menu_add_line(menu, stats, COUNT_OF(stats));
}

/* Where there is room, it keeps it while it has no text, so that the chart stays put. */
static MenuEntry summary_entry(SummaryLine summary, bool compact) {
    return (MenuEntry){ENTRY_TEXT, .item = {summary.icon, .label = summary.text},
                       .style = {TEXT_SMALL, .color = summary.color},
                       .height = summary.text || !compact ? WIDGET_ROW_HEIGHT : 0};
}

static void draw_chart(Screen *screen, DrawList *list, Rect rect) {
    const RaceChart *chart = &((ResultsScreen *)screen)->chart;
    rect.h -= screen->ui->canvas.compact ? 0 : 8;
    widget_chart(list, rect, chart->lines, chart->count, chart->unit);
}

static void lay_out(Screen *screen, Menu *menu) {
    const Race *race = play_screen_race(screen->stack);
    const Course *course = race->plan.choice.course;
    menu->title = ui_format(screen->ui, "%s · %s", race_summary_headline(race),
                            course_choice_title(screen->services, race->plan.choice));
    bool compact = screen->ui->canvas.compact;
    lay_out_stats(race, menu);
    menu_add(menu, summary_entry(race_summary_award(race), compact));
    menu_add(menu, summary_entry(race_summary_verdict(race), compact));
    menu_add(menu, summary_entry(race_summary_next_goal(race, best_now(race)), compact));
    menu_add(menu, (MenuEntry){ENTRY_PICTURE, .height = LEAST_CHART_HEIGHT, .stretches = true,
                               .draw = draw_chart});
    const char *onward = !course->sim.level    ? "New tower"
                         : level_after(course) ? "Next level"
                                               : NULL;
    bool served = screen_has_server(screen);
    bool has_learnt = race_has_taught(race);
    const char *sharing = is_daily(screen)        ? "Copy result"
                          : served && !has_learnt ? "Copy link"
                                                  : NULL;
    const MenuEntry buttons[] = {
        {.item.label = has_learnt ? "Climb the daily" : NULL, .choose = play_daily},
        {.item.label = "Retry", .choose = play_screen_retry},
        {.item.label = "Watch", .choose = watch},
        {.item.label = served && !has_learnt ? "Board" : NULL, .choose = open_board},
        {.item.label = sharing, .choose = copy},
        {.item.label = onward, .choose = play_next},
        {.item.label = "Leave", .goes_back = true, .choose = play_screen_leave},
    };
    menu_add_buttons(menu, buttons, COUNT_OF(buttons));
    menu_hint_binding(menu, BINDING_RETRY, "Retry");
    menu_hint_action(menu, ACTION_WATCH, "Watch");
    if (sharing) {
        menu_hint_action(menu, ACTION_COPY, sharing);
    }
    menu_hint_action(menu, ACTION_CONFIRM, "Choose");
    menu_hint_action(menu, ACTION_BACK, "Leave");
}

static const char *describe(Screen *screen) {
    const Race *race = play_screen_race(screen->stack);
    const Run *run = race->attempt.run;
    const char *result = ui_format_run(screen->ui, run);
    return race_ranking(race) ? ui_format(screen->ui, "%s, rank %s", result, rank_text(race))
                              : result;
}

/* A copied result is long, and would hide the ledges or the menu that come next. */
static void clear(Screen *screen) {
    toasts_withdraw(&screen->ui->toasts, "Copied ");
}

void results_screen_open(Screen *asker) {
    static const ScreenType type = {"Results",     sizeof(ResultsScreen), .width = 720,
                                    .height = 528, .overlay = true,       .lay_out = lay_out,
                                    .act = act,    .update = update,      .describe = describe,
                                    .clear = clear};
    const Race *race = play_screen_race(asker->stack);
    ResultsScreen *results = screen_open(asker->stack, &type, asker->services);
    results->opened_us = asker->ui->now_us;
    if (race->attempt.run->content.claim.end != END_STOPPED) {
        results->screen.guarded_until_us = asker->ui->now_us + GUARD_US;
    }
    race_chart_plot(&results->chart, race->attempt.run, &race->recorded);
}
