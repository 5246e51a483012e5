/* The menu over a race. In a room the race goes on behind it. */
#include "game/screens/emotes.h"

static const char *note_of(const Race *race) {
    if (race_is_in_room(race)) {
        return "The clock runs on. If you give up, your best try still counts.";
    }
    const char *why = race_why_not_counting(race);
    return why ? ui_format(race->services->ui, "The rest of this run will not count for the %s: %s",
                           attempt_contest(&race->attempt), why)
               : NULL;
}

static void end_run(Screen *screen) {
    race_stop(play_screen_race(screen->stack));
    screen_close(screen);
}

static void give_up_heat(Screen *screen) {
    race_stop(play_screen_race(screen->stack));
    room_client_act(screen->services->online->room, ROOM_GIVE_UP, NULL);
    play_screen_leave(screen);
}

static void lay_out(Screen *screen, Menu *menu) {
    const Race *race = play_screen_race(screen->stack);
    unsigned if_running = race->attempt.phase == RACE_RUNNING ? 0 : WIDGET_DISABLED;
    bool alone = !race_is_in_room(race);
    const char *leave = race->plan.is_lesson ? "Skip the lesson" : "Leave";
    const MenuEntry entries[] = {
        {.item.label = "Resume", .choose = screen_close},
        {.item.label = "Retry", .choose = play_screen_retry},
        {.item.label = alone ? "End the run here" : NULL, .flags = if_running, .choose = end_run},
        {.item.label = alone ? NULL : "Give up this heat", .choose = give_up_heat},
        {.item.label = alone ? "Settings" : NULL, .choose = settings_screen_open},
        {.item.label = alone ? leave : NULL, .choose = play_screen_leave},
    };
    menu->title = alone ? "Paused" : "Still racing";
    menu_add_all(menu, entries, COUNT_OF(entries));
    emotes_add_line(screen, menu);
    if (note_of(race)) {
        menu_add_text(menu, note_of(race),
                      (TextStyle){TEXT_SMALL, COLOR_WARNING, .align = ALIGN_CENTER});
    }
    menu_hint_binding(menu, BINDING_RETRY, "Retry");
    menu_hint_usual(menu);
}

static bool act(Screen *screen, Actions actions) {
    if (actions & ACTION_RETRY) {
        play_screen_retry(screen);
    } else if (actions & ACTION_PAUSE) {
        screen_close(screen);
    }
    return screen_top(screen->stack) != screen;
}

static void update(Screen *screen) {
    const Race *race = play_screen_race(screen->stack);
    if (race->attempt.phase == RACE_OVER && !race_is_in_room(race)) {
        screen_close(screen);
    }
}

void pause_screen_open(Screen *asker) {
    static const ScreenType type = {
        "Paused",   .width = 380,    .overlay = true, .lay_out = lay_out, .handle = emotes_handle,
        .act = act, .update = update};
    Race *race = play_screen_race(asker->stack);
    if (!race_is_in_room(race)) {
        race_pause(race);
    }
    screen_open(asker->stack, &type, asker->services);
}
