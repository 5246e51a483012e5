/* The menu over a race. In a room the race goes on behind it. */
#include "game/screens/screens.h"

typedef struct {
    Screen screen;
    Race *race;
} PauseScreen;

static Race *race_of(const Screen *screen) {
    return ((const PauseScreen *)screen)->race;
}

static const char *note_of(const Race *race) {
    if (race_is_in_room(race)) {
        return "The others are not waiting for you.";
    }
    const char *why = race_why_not_counting(race);
    return why ? ui_format(race->services->ui,
                           "The rest of this run will not count for the daily: %s", why)
               : NULL;
}

static Rect panel(const Race *race) {
    float lines = race_is_in_room(race) ? 2 : 5;
    return screen_panel(380, 80 + lines * MENU_LINE + (note_of(race) ? 68.0F : 0));
}

static void retry(Screen *screen) {
    race_retry(race_of(screen));
    screen_close(screen);
}

static void end_run(Screen *screen) {
    race_stop(race_of(screen));
    screen_close(screen);
}

static void open_settings(Screen *screen) {
    const Services *services = race_of(screen)->services;
    settings_screen_open(screen->stack, services->profile, services->online->connection, NULL);
}

static void leave(Screen *screen) {
    screen_close(screen->parent);
}

static void lay_out(Screen *screen, Menu *menu) {
    const Race *race = race_of(screen);
    unsigned if_running = race->attempt.phase == RACE_RUNNING ? 0 : WIDGET_DISABLED;
    bool alone = !race_is_in_room(race);
    const MenuEntry entries[] = {
        {.item.label = "Resume", .choose = screen_close},
        {.item.label = alone ? "Retry" : NULL, .choose = retry},
        {.item.label = alone ? "End the run here" : "Give up",
         .flags = if_running,
         .choose = end_run},
        {.item.label = alone ? "Settings" : NULL, .choose = open_settings},
        {.item.label = alone ? "Leave" : NULL, .choose = leave},
    };
    menu->column = screen_inside(panel(race));
    menu_add_all(menu, entries, COUNT_OF(entries));
    if (alone) {
        menu_hint_binding(menu, BINDING_RETRY, "Retry");
    }
    menu_hint_usual(menu);
}

static bool act(Screen *screen, Actions actions) {
    if ((actions & ACTION_RETRY) && !race_is_in_room(race_of(screen))) {
        retry(screen);
    } else if (actions & ACTION_PAUSE) {
        screen_close(screen);
    }
    return screen_top(screen->stack) != screen;
}

static void update(Screen *screen) {
    if (race_of(screen)->attempt.phase == RACE_OVER) {
        screen_close(screen);
    }
}

static void draw(Screen *screen, DrawList *list) {
    const Race *race = race_of(screen);
    Rect rect = panel(race);
    widget_panel(list, rect, race_is_in_room(race) ? "Still racing" : "Paused");
    if (note_of(race)) {
        TextStyle style = {TEXT_SMALL, COLOR_WARNING, ALIGN_CENTER, rect.w - 32, false};
        draw_paragraph(list, VIEW_WIDTH / 2.0F, rect.y + rect.h - 74, note_of(race), style);
    }
}

void pause_screen_open(ScreenStack *stack, Race *race) {
    static const ScreenType type = {"Paused",           sizeof(PauseScreen), .overlay = true,
                                    .lay_out = lay_out, .act = act,          .update = update,
                                    .draw = draw};
    if (!race_is_in_room(race)) {
        race_pause(race);
    }
    PauseScreen *pause = screen_open(stack, &type, NULL);
    pause->race = race;
}
