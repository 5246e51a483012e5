/* A key's place on the keyboard, whatever is printed on it. These are USB HID usage ids, as SDL's
 * scancodes are. Places are named after the key that a US keyboard has there. A pad's buttons have
 * codes too, past those of the keys, so that both are bound in one way. */
#pragma once

#include <stdint.h>

typedef uint16_t Scancode;

/* In the order of SDL_GameControllerButton. */
typedef enum {
    PAD_A,
    PAD_B,
    PAD_X,
    PAD_Y,
    PAD_BACK,
    PAD_GUIDE,
    PAD_START,
    PAD_LEFT_STICK,
    PAD_RIGHT_STICK,
    PAD_LEFT_SHOULDER,
    PAD_RIGHT_SHOULDER,
    PAD_UP,
    PAD_DOWN,
    PAD_LEFT,
    PAD_RIGHT,
    PAD_BUTTON_COUNT
} PadButton;

enum {
    SCANCODE_NONE = 0,
    SCANCODE_A = 4,
    SCANCODE_C = 6,
    SCANCODE_D = 7,
    SCANCODE_P = 19,
    SCANCODE_R = 21,
    SCANCODE_S = 22,
    SCANCODE_T = 23,
    SCANCODE_V = 25,
    SCANCODE_W = 26,
    SCANCODE_1 = 30,
    SCANCODE_ENTER = 40,
    SCANCODE_ESCAPE = 41,
    SCANCODE_BACKSPACE = 42,
    SCANCODE_TAB = 43,
    SCANCODE_SPACE = 44,
    SCANCODE_F3 = 60,
    SCANCODE_F11 = 68,
    SCANCODE_HOME = 74,
    SCANCODE_PAGE_UP = 75,
    SCANCODE_END = 77,
    SCANCODE_PAGE_DOWN = 78,
    SCANCODE_RIGHT = 79,
    SCANCODE_LEFT = 80,
    SCANCODE_DOWN = 81,
    SCANCODE_UP = 82,
    SCANCODE_PAD_ENTER = 88,
    SCANCODE_LEFT_CTRL = 224,
    SCANCODE_RIGHT_CTRL = 228,
    SCANCODE_BUTTON = 512, /* plus a PadButton */
    SCANCODE_COUNT = SCANCODE_BUTTON + PAD_BUTTON_COUNT,
};

enum {
    SCANCODE_NAME_SIZE = 32
};

typedef enum {
    CONTROLLER_KEYBOARD,
    CONTROLLER_PAD,
    CONTROLLER_COUNT
} Controller;

static inline Controller scancode_controller(Scancode key) {
    return key < SCANCODE_BUTTON ? CONTROLLER_KEYBOARD : CONTROLLER_PAD;
}

static inline Scancode scancode_of_button(PadButton button) {
    return (Scancode)(SCANCODE_BUTTON + button);
}

/* "A", "Space", or "Key135" for a place with no name. Returns `name`. */
const char *scancode_name(Scancode key, char name[SCANCODE_NAME_SIZE]);
/* Among the controller's, in any case. SCANCODE_NONE if there is no such name. */
Scancode scancode_from_name(Controller controller, const char *name);
