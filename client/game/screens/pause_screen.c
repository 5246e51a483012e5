/* The menu over a race. In a room the race goes on behind it. */
#include "game/screens/screens.h"

static const char *note_of(const Race *race) {
    if (race_is_in_room(race)) {
        return "The others are not waiting for you.";
    }
    const char *why = race_why_not_counting(race);
    return why ? ui_format(race->services->ui,
                           "The rest of this run will not count for the daily: %s", why)
               : NULL;
}

static void end_run(Screen *screen) {
    race_stop(play_screen_race(screen->stack));
    screen_close(screen);
}

static void lay_out(Screen *screen, Menu *menu) {
    const Race *race = play_screen_race(screen->stack);
    unsigned if_running = race->attempt.phase == RACE_RUNNING ? 0 : WIDGET_DISABLED;
    bool alone = !race_is_in_room(race);
    const MenuEntry entries[] = {
        {.item.label = "Resume", .choose = screen_close},
        {.item.label = alone ? "Retry" : NULL, .choose = play_screen_retry},
        {.item.label = alone ? "End the run here" : "Give up",
         .flags = if_running,
         .choose = end_run},
        {.item.label = alone ? "Settings" : NULL, .choose = settings_screen_open},
        {.item.label = alone ? "Leave" : NULL, .choose = play_screen_leave},
    };
    menu->title = alone ? "Paused" : "Still racing";
    menu_add_all(menu, entries, COUNT_OF(entries));
    if (note_of(race)) {
        menu_add_text(menu, note_of(race),
                      (TextStyle){TEXT_SMALL, COLOR_WARNING, .align = ALIGN_CENTER});
    }
    if (alone) {
        menu_hint_binding(menu, BINDING_RETRY, "Retry");
    }
    menu_hint_usual(menu);
}

static bool act(Screen *screen, Actions actions) {
    if ((actions & ACTION_RETRY) && !race_is_in_room(play_screen_race(screen->stack))) {
        play_screen_retry(screen);
    } else if (actions & ACTION_PAUSE) {
        screen_close(screen);
    }
    return screen_top(screen->stack) != screen;
}

static void update(Screen *screen) {
    if (play_screen_race(screen->stack)->attempt.phase == RACE_OVER) {
        screen_close(screen);
    }
}

void pause_screen_open(Screen *asker) {
    static const ScreenType type = {"Paused",           .width = 380, .overlay = true,
                                    .lay_out = lay_out, .act = act,   .update = update};
    Race *race = play_screen_race(asker->stack);
    if (!race_is_in_room(race)) {
        race_pause(race);
    }
    screen_open(asker->stack, &type, asker->services);
}
