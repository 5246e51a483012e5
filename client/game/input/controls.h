/* Turns keys, pads and fingers into actions for the screens, and into the keys of each tick for the
 * runner.
 *
 * A press is remembered until a tick has taken it, so no tap is too short. */
#pragma once

#include "game/input/event.h"
#include "game/profile/settings.h"

/* One key can mean several things, and each screen picks those that it knows. */
typedef enum {
    ACTION_UP = 1 << 0,
    ACTION_DOWN = 1 << 1,
    ACTION_LEFT = 1 << 2,
    ACTION_RIGHT = 1 << 3,
    ACTION_CONFIRM = 1 << 4,
    ACTION_BACK = 1 << 5,
    ACTION_RETRY = 1 << 6,
    ACTION_PAUSE = 1 << 7,
    ACTION_WATCH = 1 << 8,
    ACTION_TAKE_OVER = 1 << 9,
    ACTION_NEXT = 1 << 10, /* tab, or runner to follow */
    ACTION_PAGE_UP = 1 << 11,
    ACTION_PAGE_DOWN = 1 << 12,
    ACTION_FIRST = 1 << 13,
    ACTION_LAST = 1 << 14,
    ACTION_DEBUG = 1 << 15,
    ACTION_FULLSCREEN = 1 << 16,
    ACTION_ERASE = 1 << 17,
    ACTION_PASTE = 1 << 18,
    ACTION_COPY = 1 << 19,
    ACTION_LETTER = 1 << 20, /* comes with the others from a key that also types */
} Action;

typedef uint32_t Actions;

enum {
    ACTIONS_MOVE = ACTION_UP | ACTION_DOWN | ACTION_LEFT | ACTION_RIGHT
};

enum {
    CONTROLS_MAX_HELD = 32
};

/* A key, a button on one pad, a direction of its stick, or a finger. */
typedef struct {
    Scancode code;
    int32_t pad;
    bool stick;  /* then the code is that of the d-pad's button for that direction */
    bool finger; /* then `pad` is its number, and the code is the runner's key that it holds */
} InputSource;

typedef struct {
    const Settings *settings; /* borrowed */
    struct {
        InputSource which;
        SimKeys keys;
    } held[CONTROLS_MAX_HELD];
    size_t held_count;
    SimKeys tapped;         /* directions pressed since the last tick */
    SimKeys newest;         /* the direction that was pressed last, which wins over the other */
    unsigned waiting_jumps; /* presses that no tick has taken */
    SimKeys last_keys;
    InputSource repeater;
    Actions repeating;
    int64_t repeat_us;
    bool using_pad;   /* the last press came from one */
    bool using_touch; /* or from a finger, or none has come yet on a display that is touched */
} Controls;

/* What the event asks for, if it is a press. */
Actions controls_handle(Controls *controls, const AppEvent *event, int64_t now_us);
/* What a key that is held down asks for again by now. */
Actions controls_repeat(Controls *controls, int64_t now_us);

void controls_stop_repeating(Controls *controls);

/* The first key that asks for it in any menu, on the keyboard or pad that was last used. */
Scancode controls_key_for(const Controls *controls, Action action);

/* The finger lets go of any key that it held, and holds this one until it is lifted. */
void controls_move_finger(Controls *controls, int32_t finger, SimKeys key);
SimKeys controls_key_of_finger(const Controls *controls, int32_t finger);

SimKeys controls_held_keys(const Controls *controls);
bool controls_has_keys(const Controls *controls);
/* Call once for each tick. */
SimKeys controls_take_keys(Controls *controls);
/* Keeps the presses that worked a menu out of the run. Held directions stay held. */
void controls_forget_presses(Controls *controls);
