/* What a player did, in terms that need no window system. */
#pragma once

#include "game/profile/scancode.h"

#include <stdbool.h>

typedef enum {
    APP_EVENT_KEY,       /* key, down. Leave out the system's repeats: the app makes its own */
    APP_EVENT_TEXT,      /* text */
    APP_EVENT_COMPOSING, /* text: what an input method has so far, or "" when it is done */
    APP_EVENT_EDITED, /* text: all that a platform's own field now holds, in place of those two */
    APP_EVENT_PAD_BUTTON,   /* pad, button, down */
    APP_EVENT_PAD_STICK,    /* pad, and the left stick's x and y, -32768 to 32767 with y down */
    APP_EVENT_PAD_REMOVED,  /* pad */
    APP_EVENT_POINTER_MOVE, /* x, y in the draw list's coordinates */
    APP_EVENT_POINTER,      /* the main button: x, y, down */
    APP_EVENT_WHEEL,        /* y, in notches away from the player */
    APP_EVENT_TOUCH,        /* finger, x, y, down. A finger sends no pointer events */
    APP_EVENT_TOUCH_MOVE,   /* finger, x, y */
    APP_EVENT_TOUCH_CANCEL, /* finger: the system took it over, so it is up and chose nothing */
    APP_EVENT_FOCUS_LOST,
    APP_EVENT_HIDDEN, /* after FOCUS_LOST: it cannot be seen, and may be stopped with no warning */
    APP_EVENT_FULLSCREEN,   /* down: whether it now is, as the platform has the last word */
    APP_EVENT_EXPOSED,      /* the window was resized or uncovered, or lost its textures */
    APP_EVENT_RESIZED,      /* x, y: the size that the player gave the window, to be kept */
    APP_EVENT_FILE_DROPPED, /* text: its path */
    APP_EVENT_QUIT,
} AppEventKind;

typedef struct {
    AppEventKind kind;
    bool down;
    Scancode key;
    int32_t pad; /* any number that stays the same while it is plugged in */
    PadButton button;
    int32_t finger; /* any number that stays the same while it is down */
    int32_t x, y;
    const char *text; /* UTF-8, borrowed for the call */
} AppEvent;
