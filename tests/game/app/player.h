/* Plays the real game with no window, against its real solo server: presses keys, moves a mouse,
 * and reads the words in the picture. The clock is the test's, so a run takes no real time. */
#pragma once

#include "desktop/platform/desktop.h"
#include "desktop/startup/startup.h"
#include "game/screens/screens.h"
#include "support/check.h"

#include <glib.h>

typedef struct {
    char *folder;
    /* Change these three before a start. */
    CommandLine command;
    DesktopConfig desktop;
    char *(*label_key)(void *context, Scancode key);
    GamePlatform *platform;
    App *app;
    const Services *services; /* the app's */
    int64_t now_us;
    AppFrame frame;
    SoundSet heard; /* since the test last cleared it */
    DrawList *picture;
} Player;

/* With a new profile. The game is not started. */
Player *player_new(void);
void player_free(Player *player);
/* The same, as cmocka's setup and teardown. */
int player_set_up(void **state);
int player_tear_down(void **state);
#define PLAYER_TEST(name) cmocka_unit_test_setup_teardown(name, player_set_up, player_tear_down)

/* Quits first, if the game is running. `course` may be NULL. */
void player_start(Player *player, const char *course);
bool player_try_start(Player *player, Error **error);
/* Without waiting for AppFrame.quit. */
void player_quit(Player *player);
/* From the next start, the solo server cannot be found, or can again. */
void player_set_offline(Player *player, bool offline);

/* NULL unless the play screen is open. */
Race *player_race(const Player *player);

void player_frame_after(Player *player, int64_t us);
/* A frame for each tick. */
void player_idle(Player *player, unsigned ticks);
void player_send(Player *player, AppEvent event);
void player_key(Player *player, Scancode key, bool down);
/* These go down and up within one frame, and then play that frame. */
void player_tap(Player *player, Scancode key);
void player_push(Player *player, PadButton button);
void player_click_at(Player *player, float x, float y);
/* On the last text drawn that holds these words. */
void player_click(Player *player, const char *words);
/* Into a prompt, with Enter after it. */
void player_type(Player *player, const char *text);

/* Presses a run's keys, from the first that is not idle. */
void player_perform(Player *player, const Run *run);
/* A bot's keys for some seconds, then off the tower, and on to the results. */
void player_climb(Player *player, unsigned skill, unsigned seconds);

/* The last text drawn that holds the words, or NULL. */
const DrawCommand *player_sees(Player *player, const char *words);
/* These let real time pass, and fail the test if that is not enough. */
void player_wait_for(Player *player, const char *words);
void player_wait_with(Player *player, Player *other, const char *words);
void player_wait_until(Player *player, bool (*condition)(const Player *player));
bool player_has_saved_all(const Player *player);
void assert_sees(Player *player, const char *words);
void assert_screen(const Player *player, const char *name);

/* A bot's run, with no idle ticks in front. */
Run *player_bot_run(Course *course, unsigned skill, unsigned seconds, RunOrigin origin);
/* Saves it in the profile's folder, and returns the path. */
char *player_save(const Player *player, const Run *run, const char *name);
