/* The first screen. Its first entry starts a climb. */
#include "game/screens/notifier.h"
#include "game/screens/server_news.h"

enum {
    LOGO_ROOM = 134,
    SMALL_LOGO_ROOM = 96,
    LEAST_LOGO_ROOM = 72,
    MINUTE_US = 60000000
};

typedef struct {
    Screen screen;
    Notifier *notifier;
} TitleScreen;

static void play_daily(Screen *screen) {
    wait_for_course(screen, "daily", play_screen_open_course);
}

static void play_featured(Screen *screen) {
    AUTO(Course) course = course_choice_new_featured(screen->services, MODE_RUSH);
    play_screen_open_course(screen, course_choice_of(course));
}

static void choose_course(Screen *screen) {
    courses_screen_open(screen, "Choose a course", false, play_screen_open_course);
}

static void choose_board(Screen *screen) {
    courses_screen_open(screen, "Leaderboards", true, board_screen_open);
}

static void quit(Screen *screen) {
    screen->ui->quit = true;
}

static const char *best_on(const Screen *screen, const Course *course) {
    return ui_format_run(screen->ui, replay_list_best(screen->services->profile->replays, course));
}

static MenuEntry daily_entry(const Screen *screen) {
    const Online *online = screen->services->online;
    const OnlineDaily *daily = daily_tracker_today(online->daily);
    MenuEntry entry = {.item = {.icon = ICON_CLOCK, "Daily climb", "Connecting…"},
                       .choose = play_daily};
    if (daily) {
        int minutes = (int)(MAX(daily->closes_us - screen->ui->now_us, 0) / MINUTE_US);
        entry.item.detail =
            ui_format(screen->ui, "%s%d h %02d min left",
                      daily_is_practice(online) ? "Practice · " : "", minutes / 60, minutes % 60);
        entry.item.value = best_on(screen, daily->course);
    } else if (online->status->state > ONLINE_CONNECTED) {
        AUTO(Course) course = course_new_public_daily(course_choice_today(screen->services));
        entry.item.detail = "Today's tower, with no board";
        entry.item.value = best_on(screen, course);
    }
    return entry;
}

/* For a player whose server has gone. */
static MenuEntry solo_entry(const Screen *screen) {
    const OnlineStatus *status = screen->services->online->status;
    bool stranded = status->state > ONLINE_CONNECTED && !status->solo &&
                    screen->ui->platform->network.parse_server;
    return (MenuEntry){.item = {ICON_WARNING, .label = stranded ? "Go back to solo play" : NULL},
                       .choose = notifier_leave_server};
}

static void update(Screen *screen) {
    const OnlineDaily *daily = daily_tracker_today(screen->services->online->daily);
    if (daily && daily->closes_us > screen->ui->now_us) {
        ui_redraw_in(screen->ui, (daily->closes_us - screen->ui->now_us) % MINUTE_US + 1);
    }
}

/* Who the player is and where. */
static const char *status_line(Ui *ui, const OnlineStatus *status) {
    const char *place = status->state == ONLINE_CONNECTING  ? "connecting…"
                        : status->state == ONLINE_NO_SERVER ? "playing with bots"
                        : status->state != ONLINE_CONNECTED ? "offline"
                        : status->hosting ? ui_format(ui, "hosting at %s", status->share_address)
                        : status->solo    ? "playing solo"
                                          : ui_format(ui, "on %s", status->server_name);
    const char *line = *status->name ? ui_format(ui, "%s · %s", status->name, place) : place;
    return status->unsent ? ui_format(ui, "%s · %u to send", line, status->unsent) : line;
}

static void draw_logo(Screen *screen, DrawList *list, Rect rect) {
    (void)screen;
    /* It may be wider than the column under it, where that is in the middle of the stage. */
    float beside = MAX(MIN(rect.x, list->canvas.width - rect.x - rect.w) - 8, 0);
    widget_logo(list, rect_inset(rect, -beside, 8));
}

static void draw_status(Screen *screen, DrawList *list, Rect rect) {
    widget_badge(list, list->canvas.width / 2, rect.y + rect.h / 2, ALIGN_CENTER,
                 status_line(screen->ui, screen->services->online->status), COLOR_PALE);
}

static void lay_out(Screen *screen, Menu *menu) {
    AUTO(Course) featured = course_choice_new_featured(screen->services, MODE_RUSH);
    const Canvas *canvas = &screen->ui->canvas;
    bool served = screen_has_server(screen);
    const MenuEntry climbs[] = {
        daily_entry(screen),
        {.item = {ICON_TOWER, "Quick play", "This week's rush", .value = best_on(screen, featured)},
         .choose = play_featured},
        solo_entry(screen),
    };
    const MenuEntry others[] = {
        {.item = {ICON_FLAG, .label = "Courses"}, .choose = choose_course},
        {.item = {ICON_CROWN, .label = served ? "Leaderboards" : NULL}, .choose = choose_board},
        {.item = {ICON_LIVE, .label = served ? "Race friends" : NULL},
         .choose = friends_screen_open},
        {.item = {ICON_GHOST, .label = "My replays"}, .choose = replays_screen_open},
        {.item = {ICON_GEAR, .label = "Settings"}, .choose = settings_screen_open},
        {.item = {ICON_CROSS, .label = screen->ui->platform->never_quits ? NULL : "Quit"},
         .choose = quit},
    };
    bool crowded = canvas->compact || solo_entry(screen).item.label;
    float logo = crowded ? SMALL_LOGO_ROOM : LOGO_ROOM;
    menu_add_picture(menu, server_has_news(screen) ? LEAST_LOGO_ROOM : logo, draw_logo);
    menu_add_all(menu, climbs, COUNT_OF(climbs));
    server_news_add(screen, menu);
    menu_next_column(menu);
    menu_add_all(menu, others, COUNT_OF(others));
    /* Upright, it may take two lines. */
    MenuEntry status = {ENTRY_PICTURE, .item.label = "",
                        .height = canvas->width < canvas->height ? 48 : 24, .draw = draw_status};
    menu_add_buttons(menu, &status, 1);
    menu_hint_usual(menu);
}

Screen *title_screen_open(ScreenStack *stack, const Services *services, Notifier *notifier) {
    static const ScreenType type = {
        "Title",         sizeof(TitleScreen), .interruptible = true,     .width = 384,
        .height = 548,   .bare = true,        .scenery = SCENERY_SUNSET, .lay_out = lay_out,
        .update = update};
    TitleScreen *title = screen_open(stack, &type, services);
    title->notifier = notifier;
    return &title->screen;
}

Notifier *title_screen_notifier(const ScreenStack *stack) {
    return ((TitleScreen *)stack->open[0])->notifier;
}
