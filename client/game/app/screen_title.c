/* The first screen. Its first entry starts a climb. */
#include "base/macros.h"
#include "game/app/screens.h"

enum {
    MENU_WIDTH = 360,
    LOGO_TOP = 22,
    MINUTE_US = 60 * G_USEC_PER_SEC
};

static void play_daily(Screen *screen, int id) {
    (void)id;
    wait_for_course(screen->app, "daily", play_contest, NULL);
}

static void play_featured(Screen *screen, int id) {
    (void)id;
    AUTO(Course) course = contest_new_featured(MODE_RUSH);
    play_contest(screen, contest_open(course));
}

static void choose_course(Screen *screen, int id) {
    (void)id;
    courses_open(screen->app, "Choose a course", false, play_contest);
}

static void choose_board(Screen *screen, int id) {
    (void)id;
    courses_open(screen->app, "Leaderboards", true, board_open);
}

static void quit(App *app) {
    app->quit = true;
}

static const struct {
    MenuItem item;
    void (*open)(App *app);
} places[] = {
    {{.icon = ICON_LIVE, .label = "Race friends"}, friends_open},
    {{.icon = ICON_GHOST, .label = "My replays"}, replays_open},
    {{.icon = ICON_GEAR, .label = "Settings"}, settings_open},
    {{.icon = ICON_CROSS, .label = "Quit"}, quit},
};

static void go_to(Screen *screen, int id) {
    places[id].open(screen->app);
}

static const char *best_on(App *app, const Course *course) {
    const Run *best = library_best(app->profile->library, course);
    return best ? app_format_result(app, &best->content.claim, course) : NULL;
}

static Entry daily_entry(App *app) {
    const OnlineStatus *status = online_status(app->online);
    const OnlineDaily *daily = online_daily(app->online);
    Entry entry = {.item = {ICON_CLOCK, "Daily climb", "Connecting…"}, .choose = play_daily};
    if (status->state > ONLINE_CONNECTED) {
        entry.item.detail = "Needs the server, which is offline";
        entry.flags = WIDGET_DISABLED;
    } else if (daily) {
        int minutes = (int)(MAX(daily->closes_us - app->now_us, 0) / MINUTE_US);
        entry.item.detail = app_format(app, "%s%d h %02d min left",
                                       news_daily_is_practice(app) ? "Practice · " : "",
                                       minutes / 60, minutes % 60);
        entry.item.value = best_on(app, daily->course);
    }
    return entry;
}

static void lay_out(Screen *screen, Menu *menu) {
    App *app = screen->app;
    AUTO(Course) featured = contest_new_featured(MODE_RUSH);
    menu->column =
        (Rect){(VIEW_WIDTH - MENU_WIDTH) / 2.0F, LOGO_TOP + WIDGET_LOGO_HEIGHT + 14, MENU_WIDTH, 0};
    menu_add(menu, daily_entry(app));
    menu_add(menu,
             (Entry){.item = {ICON_TOWER, "Quick play", "This week's rush", best_on(app, featured)},
                     .choose = play_featured});
    menu_add(menu, (Entry){.item = {ICON_FLAG, "Courses"}, .choose = choose_course});
    menu_add(menu, (Entry){.item = {ICON_CROWN, "Leaderboards"}, .choose = choose_board});
    for (int i = 0; i < (int)COUNT_OF(places); i++) {
        menu_add(menu, (Entry){.item = places[i].item, .id = i, .choose = go_to});
    }
    hint_plain_menu(app, menu);
}

static void update(Screen *screen) {
    App *app = screen->app;
    const OnlineDaily *daily = online_daily(app->online);
    if (daily && daily->closes_us > app->now_us) {
        app_redraw_in(app, (daily->closes_us - app->now_us) % MINUTE_US + 1);
    }
}

static void draw(Screen *screen, DrawList *list) {
    scene_draw_backdrop(list, SCENERY_SUNSET, true);
    widget_logo(list, LOGO_TOP);
    widget_badge(list, VIEW_WIDTH / 2.0F, VIEW_HEIGHT - WIDGET_HINTS_HEIGHT - 20, ALIGN_CENTER,
                 news_whereabouts(screen->app), COLOR_PALE);
}

void title_open(App *app) {
    static const ScreenType type = {
        .name = "Title", .calm = true, .lay_out = lay_out, .update = update, .draw = draw};
    screen_open(app, &type);
}
