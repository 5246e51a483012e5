/* The first screen. Its first entry starts a climb, or for a newcomer the lesson. */
#include "game/race/awards.h"
#include "game/screens/event_screens.h"
#include "game/screens/links.h"
#include "game/screens/notifier.h"

enum {
    LOGO_ROOM = 134,
    SMALL_LOGO_ROOM = 96,
    LEAST_LOGO_ROOM = 72,
    MINUTE_US = 60000000,
    RUNS_OF_A_NEWCOMER = 5,
};

typedef struct {
    Screen screen;
    bool offers_lesson; /* as the menu has it, above the daily */
} TitleScreen;

static void play_daily(Screen *screen) {
    wait_for_daily(screen, DAY_TODAY, play_screen_open_course);
}

static void end_offer_of_lesson(const Screen *screen) {
    screen->ui->settings->knows_basics = true;
    profile_save_settings(screen->services->profile);
}

static void play_lesson(Screen *screen) {
    AUTO(Course) course = course_choice_new_lesson();
    end_offer_of_lesson(screen);
    play_screen_open(screen, (RacePlan){course_choice_of(course), .is_lesson = true});
}

static void play_this_week(Screen *screen) {
    AUTO(Course) course = course_choice_new_featured(screen->services, COURSE_FEATURED_MODE);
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

/* Such as "3-day streak · ". */
static const char *streak_words(const Screen *screen) {
    unsigned streak = awards_streak(screen->services);
    if (streak == 0) {
        return services_are_solo(screen->services) ? "Practice · " : "";
    }
    return awards_has_played_today(screen->services)
               ? ui_format(screen->ui, "%u-day streak · ", streak)
               : ui_format(screen->ui, "Make it %u days · ", streak + 1);
}

static MenuEntry daily_entry(const Screen *screen) {
    const Online *online = screen->services->online;
    const OnlineDaily *daily = daily_tracker_today(online->daily);
    MenuEntry entry = {.item = {.icon = ICON_CLOCK, "Daily climb", "Connecting…"},
                       .choose = play_daily};
    if (daily) {
        int minutes = (int)(MAX(daily->closes_us - screen->ui->now_us, 0) / MINUTE_US);
        entry.item.detail = ui_format(screen->ui, "%s%d h %02d min left", streak_words(screen),
                                      minutes / 60, minutes % 60);
        entry.item.value = best_on(screen, daily->course);
    } else if (online->status->state > ONLINE_CONNECTED) {
        AUTO(Course) course = course_new_public_daily(course_choice_today(screen->services));
        entry.item.detail = awards_streak(screen->services) > 0
                                ? ui_format(screen->ui, "%sno board", streak_words(screen))
                                : "Today's tower, with no board";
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

static void play_featured(Screen *screen) {
    const char *text = screen->services->online->status->featured;
    course_choice_remember_word(screen->services, text);
    link_open_course(screen, text, play_screen_open_course);
}

static void show_message(Screen *screen) {
    const char *text = screen->services->online->status->motd;
    question_open(screen->stack, (Question){"Message of the day", text, .decline = "OK"}, NULL);
}

/* Its first words, which leave room for a second entry on the line. */
static const char *shorten(Ui *ui, const char *text, size_t most_chars) {
    const char *end = text;
    for (size_t i = 0; i < most_chars && *end; i++) {
        text_next_char(&end);
    }
    return ui_format(ui, "%.*s%s", (int)(end - text), text, *end ? "…" : "");
}

static bool has_news(const Screen *screen) {
    const OnlineStatus *status = screen->services->online->status;
    return *status->featured || *status->motd;
}

/* One line, or nothing if the server's operator has set neither. */
static void add_news(Screen *screen, Menu *menu) {
    const OnlineStatus *status = screen->services->online->status;
    size_t chars = *status->featured && *status->motd ? 10 : 28;
    const MenuEntry entries[] = {
        {.item = {ICON_FLAG, *status->featured ? "Featured" : NULL,
                  .detail = shorten(screen->ui, status->featured, chars)},
         .choose = play_featured},
        {.item = {ICON_LIVE, *status->motd ? "Message" : NULL,
                  .detail = shorten(screen->ui, status->motd, chars)},
         .choose = show_message},
    };
    menu_add_line(menu, entries, COUNT_OF(entries));
}

static void update_offer_of_lesson(TitleScreen *title) {
    Screen *screen = &title->screen;
    if (!screen->ui->settings->knows_basics &&
        replay_list_count(screen->services->profile->replays) >= RUNS_OF_A_NEWCOMER) {
        end_offer_of_lesson(screen);
    }
    if (title->offers_lesson && screen->ui->settings->knows_basics) {
        title->offers_lesson = false;
        screen->cursor.focus -= screen->cursor.focus > 1; /* the entries move up */
    }
}

static void update(Screen *screen) {
    update_offer_of_lesson((TitleScreen *)screen);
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
    AUTO(Course) featured = course_choice_new_featured(screen->services, COURSE_FEATURED_MODE);
    const Canvas *canvas = &screen->ui->canvas;
    bool served = screen_has_server(screen);
    bool offers_lesson = ((TitleScreen *)screen)->offers_lesson;
    const MenuEntry climbs[] = {
        {.item = {ICON_PLAY, .label = offers_lesson ? "New here? Take the lesson" : NULL},
         .choose = play_lesson},
        daily_entry(screen),
        {.item = {ICON_TOWER, "Quick play",
                  course_choice_title(screen->services, course_choice_of(featured)),
                  .value = best_on(screen, featured)},
         .choose = play_this_week},
        events_next_entry(screen),
        solo_entry(screen),
    };
    const MenuEntry own[] = {
        {.item = {ICON_FLAG, .label = "Courses"}, .choose = choose_course},
        {.item = {ICON_GOLD, .label = "Progress"}, .choose = progress_screen_open},
    };
    const MenuEntry boards[] = {
        {.item = {ICON_CROWN, .label = served ? "Leaderboards" : NULL},
         .share = 1.5F,
         .choose = choose_board},
        events_list_entry(screen),
    };
    const MenuEntry others[] = {
        {.item = {ICON_LIVE, .label = served ? "Race friends" : NULL},
         .choose = friends_screen_open},
        {.item = {ICON_GHOST, .label = "My replays"}, .choose = replays_screen_open},
        {.item = {ICON_GEAR, .label = "Settings"}, .choose = settings_screen_open},
        {.item = {ICON_CROSS, .label = screen->ui->platform->never_quits ? NULL : "Quit"},
         .choose = quit},
    };
    bool crowded = canvas->compact || offers_lesson || solo_entry(screen).item.label ||
                   events_next_entry(screen).item.label;
    float logo = crowded ? SMALL_LOGO_ROOM : LOGO_ROOM;
    menu_add_picture(menu, has_news(screen) ? LEAST_LOGO_ROOM : logo, draw_logo);
    menu_add_all(menu, climbs, COUNT_OF(climbs));
    add_news(screen, menu);
    menu_next_column(menu);
    (canvas->compact ? menu_add_all : menu_add_line)(menu, own, COUNT_OF(own));
    (canvas->compact ? menu_add_all : menu_add_line)(menu, boards, COUNT_OF(boards));
    menu_add_all(menu, others, COUNT_OF(others));
    /* Upright, it may take two lines. */
    MenuEntry status = {ENTRY_PICTURE, .item.label = "",
                        .height = canvas->width < canvas->height ? 48 : 24, .draw = draw_status};
    menu_add_buttons(menu, &status, 1);
}

Screen *title_screen_open(ScreenStack *stack, const Services *services) {
    static const ScreenType type = {
        "Title",         sizeof(TitleScreen), .interruptible = true,     .width = 384,
        .height = 548,   .bare = true,        .scenery = SCENERY_SUNSET, .lay_out = lay_out,
        .update = update};
    TitleScreen *title = screen_open(stack, &type, services);
    title->offers_lesson = !services->profile->settings.knows_basics;
    title->screen.cursor.focus = 1; /* past the logo */
    return &title->screen;
}
