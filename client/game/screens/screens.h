/* Every screen, by the call that opens it on top of the stack. Each has a file of its own.
 *
 * A screen takes its Services from the `asker`, the screen that opens it. */
#pragma once

#include "game/race/race.h"
#include "game/ui/dialogs.h"

typedef void (*CourseChosen)(Screen *asker, CourseChoice choice);

Screen *title_screen_open(ScreenStack *stack, const Services *services);

/* False in a copy of the game that can never reach one, whose screens leave out what needs it. */
static inline bool screen_has_server(const Screen *screen) {
    return screen->services->online->status->state != ONLINE_NO_SERVER;
}

/* NULL unless the player is in one. */
static inline const OnlineRoom *screen_room(const Screen *screen) {
    return room_client_room(screen->services->online->room);
}

static inline const OnlineDevices *screen_devices(const Screen *screen) {
    return device_client_view(screen->services->online->devices);
}

/* The choice of course. It stays open under whatever `chosen` opens. */
void courses_screen_open(Screen *asker, const char *title, bool with_daily, CourseChosen chosen);

/* Replaces any race that is open, and the screens above it. */
void play_screen_open(Screen *asker, RacePlan plan);
void play_screen_open_course(Screen *asker, CourseChoice choice);
/* NULL unless the play screen is open. */
Race *play_screen_race(const ScreenStack *stack);
/* For a screen that stands right on the play screen. */
void play_screen_retry(Screen *above);
void play_screen_leave(Screen *above);
/* These two go over the play screen. */
void pause_screen_open(Screen *asker);
void results_screen_open(Screen *asker);

void board_screen_open(Screen *asker, CourseChoice choice);
/* With `run` NULL, only the name can be reported. */
void report_screen_open(Screen *asker, const char *name, const RunId *run);
void report_screen_ask_name(Screen *asker);
void dailies_screen_open(Screen *asker);
void progress_screen_open(Screen *asker);
void looks_screen_open(Screen *asker);
void replays_screen_open(Screen *asker);
void viewer_screen_open(Screen *asker, Run *run);

void settings_screen_open(Screen *asker);
void keys_screen_open(Screen *asker);
void devices_screen_open(Screen *asker);
void device_list_screen_open(Screen *asker);
/* `verb` is one that makes a code. The list of devices must be known. */
void code_screen_open(Screen *asker, DeviceVerb verb);
void friends_screen_open(Screen *asker);
/* Does nothing if it is open already. */
void room_screen_open(ScreenStack *stack, const Services *services);
/* The members of a room by rank, with their wins: "Ada 3, Bo 1". It lasts as ui_format()'s does. */
const char *room_score_text(Ui *ui, const OnlineRoom *room);
/* Of the match that the room has just ended. */
void podium_screen_open(Screen *asker, const OnlineRoom *room);
void open_rooms_screen_open(Screen *asker);
/* Of the room's heat. */
void spectate_screen_open(Screen *asker, Course *course);
/* Of whoever is on a course outside rooms, as a link names it. `runner` may be "". */
void spectate_screen_open_link(Screen *asker, const char *course, const char *runner);
/* NULL unless that screen is open, and has its course. */
Course *spectate_screen_course(const ScreenStack *stack);

/* These take the query, and wait for its answer where the player can see why and give up. */
void wait_for_course(Screen *asker, OnlineQuery *query, CourseChosen chosen); /* may be NULL */
void wait_for_run(Screen *asker, OnlineQuery *query, void (*arrived)(Screen *asker, Run *run));
/* Likewise for a day, or DAY_TODAY. To play it, a game that is offline takes the public daily. */
void wait_for_daily(Screen *asker, int32_t day, CourseChosen chosen);
bool wait_is_open(const ScreenStack *stack);
/* Why an answer has not come, or why its query failed. It lasts as ui_format()'s text does. `query`
 * may be NULL. */
const char *wait_explain(const Screen *screen, const OnlineQuery *query);
