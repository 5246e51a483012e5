/* The first screen. Its first entry starts a climb. */
#include "game/screens/screens.h"

enum {
    MENU_WIDTH = 360,
    LOGO_TOP = 22,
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
    const OnlineStatus *status = screen->services->online->status;
    const OnlineDaily *daily = daily_tracker_today(screen->services->online->daily);
    MenuEntry entry = {.item = {.icon = ICON_CLOCK, "Daily climb", "Connecting…"},
                       .choose = play_daily};
    if (status->state > ONLINE_CONNECTED) {
        entry.item.detail = "Needs the server, which is offline";
        entry.flags = WIDGET_DISABLED;
    } else if (daily) {
        int minutes = (int)(MAX(daily->closes_us - screen->ui->now_us, 0) / MINUTE_US);
        entry.item.detail =
            ui_format(screen->ui, "%s%d h %02d min left",
                      daily_is_practice(screen->services->online) ? "Practice · " : "",
                      minutes / 60, minutes % 60);
        entry.item.value = best_on(screen, daily->course);
    }
    return entry;
}

static void lay_out(Screen *screen, Menu *menu) {
    AUTO(Course) featured = course_choice_new_featured(screen->services, MODE_RUSH);
    menu->column =
        (Rect){(VIEW_WIDTH - MENU_WIDTH) / 2.0F, LOGO_TOP + WIDGET_LOGO_HEIGHT + 14, MENU_WIDTH, 0};
    const MenuEntry entries[] = {
        daily_entry(screen),
        {.item = {ICON_TOWER, "Quick play", "This week's rush", .value = best_on(screen, featured)},
         .choose = play_featured},
        {.item = {ICON_FLAG, .label = "Courses"}, .choose = choose_course},
        {.item = {ICON_CROWN, .label = "Leaderboards"}, .choose = choose_board},
        {.item = {ICON_LIVE, .label = "Race friends"}, .choose = friends_screen_open},
        {.item = {ICON_GHOST, .label = "My replays"}, .choose = replays_screen_open},
        {.item = {ICON_GEAR, .label = "Settings"}, .choose = settings_screen_open},
        {.item = {ICON_CROSS, .label = "Quit"}, .choose = quit},
    };
    menu_add_all(menu, entries, COUNT_OF(entries));
    menu_hint_usual(menu);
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
                        : status->state != ONLINE_CONNECTED ? "offline"
                        : status->hosting ? ui_format(ui, "hosting at %s", status->share_address)
                        : status->solo    ? "playing solo"
                                          : ui_format(ui, "on %s", status->server_name);
    const char *line = *status->name ? ui_format(ui, "%s · %s", status->name, place) : place;
    return status->unsent ? ui_format(ui, "%s · %u to send", line, status->unsent) : line;
}

static void draw(Screen *screen, DrawList *list) {
    scene_draw_menu_backdrop(list, SCENERY_SUNSET, true);
    widget_logo(list, LOGO_TOP);
    widget_badge(list, VIEW_WIDTH / 2.0F, VIEW_HEIGHT - WIDGET_HINTS_HEIGHT - 20, ALIGN_CENTER,
                 status_line(screen->ui, screen->services->online->status), COLOR_PALE);
}

Screen *title_screen_open(ScreenStack *stack, const Services *services, Notifier *notifier) {
    static const ScreenType type = {
        "Title",          sizeof(TitleScreen), .interruptible = true, .lay_out = lay_out,
        .update = update, .draw = draw};
    TitleScreen *title = screen_open(stack, &type, services);
    title->notifier = notifier;
    return &title->screen;
}

Notifier *title_screen_notifier(const ScreenStack *stack) {
    return ((TitleScreen *)stack->open[0])->notifier;
}
