/* Plays the real game with no window: presses keys, moves a mouse, and reads the words in the
 * picture. Players in one world share its clock, so each frame of one is a frame of all. */
#pragma once

#include "desktop/platform/desktop.h"
#include "desktop/sdl/offscreen.h"
#include "desktop/startup/startup.h"
#include "game/screens/screens.h"
#include "platform/machine.h"

/* Keys that a player is in the middle of pressing, a tick in each frame. */
typedef struct {
    Run *run; /* NULL when there are none */
    Inputs unplayed;
    SimKeys keys;
    uint32_t ticks_left; /* of `keys` */
    bool then_falls;
    unsigned fall_ticks;
} KeyScript;

typedef struct {
    Machine *machine; /* NULL on the desktop's platform */
    char *folder;     /* real, for files that the player names; on the desktop also the profile */
    /* Change these before a start. */
    CommandLine command;
    AppOptions link; /* its course_text, ghost_id and room_code, unchecked as a browser's are */
    DesktopConfig desktop;
    char *(*label_key)(void *context, Scancode key);

    Display display; /* 800 x 600, until player_set_display() */
    GamePlatform *platform;
    App *app;
    const Services *services; /* the app's */
    int64_t desktop_now_us;
    KeyScript script;
    AppFrame frame;
    SoundSet heard;   /* since the test last cleared it */
    Offscreen *fonts; /* only to measure text with */
    DrawList *picture;
} Player;

/* On a new machine, or with NULL on the desktop's platform. The game is not started. */
Player *player_new(World *world);
void player_free(Player *player);
/* The same in a world of its own, as cmocka's setup and teardown. */
int player_set_up(void **state);
int player_tear_down(void **state);
#define PLAYER_TEST(name) cmocka_unit_test_setup_teardown(name, player_set_up, player_tear_down)

/* Quits first, if the game is running. `course` may be NULL. */
void player_start(Player *player, const char *course);
bool player_try_start(Player *player, Error **error);
/* Without waiting for AppFrame.quit. */
void player_quit(Player *player);
/* As kill -9. */
void player_kill(Player *player);
/* From the next start, the solo server cannot be started, or can again. */
void player_set_offline(Player *player, bool offline);

/* NULL unless the play screen is open. */
Race *player_race(const Player *player);

/* Lets this much pass on the player's own clock, and plays a frame. */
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
void player_perform(Player *player, Run *run);
/* A bot's keys for some seconds, then off the tower, and on to the results. */
void player_climb(Player *player, unsigned skill, unsigned seconds);
/* The same in two halves, so that other things can happen between. A room's countdown is awaited.
 */
void player_begin_climb(Player *player, unsigned skill, unsigned seconds);
void player_end_climb(Player *player);

/* Draws the frame into `picture`. */
const DrawList *player_draw(Player *player);
/* The last text drawn that holds the words, or NULL. */
const DrawCommand *player_sees(Player *player, const char *words);
bool player_sees_hat(Player *player, Look look);
/* These let time pass, and fail the test if that is not enough. */
void player_wait_for(Player *player, const char *words);
void player_wait_until(Player *player, bool (*condition)(const Player *player));
bool player_has_saved_all(const Player *player);
void assert_sees(Player *player, const char *words);
void assert_screen(const Player *player, const char *name);

/* A bot's run, with no idle ticks in front. */
Run *player_bot_run(Course *course, unsigned skill, unsigned seconds, RunOrigin origin);
/* Saves it in the profile's folder, and returns the path. */
char *player_save(const Player *player, const Run *run, const char *name);
