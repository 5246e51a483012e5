#include "game/profile/scancode.h"

#include "base/macros.h"
#include "base/text.h"

#include <stdio.h>

// clang-format off
static const char *const names[] = {
    [SCANCODE_A] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P",
    "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "0", "Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equals", "LeftBracket",
    "RightBracket", "Backslash", "Hash", "Semicolon", "Apostrophe", "Grave", "Comma", "Period",
    "Slash", "CapsLock", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "PrintScreen", "ScrollLock", "Pause", "Insert", "Home", "PageUp", "Delete", "End", "PageDown",
    "Right", "Left", "Down", "Up", "NumLock", "PadDivide", "PadMultiply", "PadMinus", "PadPlus",
    "PadEnter", "Pad1", "Pad2", "Pad3", "Pad4", "Pad5", "Pad6", "Pad7", "Pad8", "Pad9", "Pad0",
    "PadPeriod",
    [SCANCODE_LEFT_CTRL] = "LeftCtrl", "LeftShift", "LeftAlt", "LeftSuper", "RightCtrl",
    "RightShift", "RightAlt", "RightSuper",
    [SCANCODE_BUTTON] = "A", "B", "X", "Y", "Back", "Guide", "Start", "LS", "RS", "LB", "RB", "Up",
    "Down", "Left", "Right",
};
// clang-format on

const char *scancode_name(Scancode key, char name[SCANCODE_NAME_SIZE]) {
    if (key < COUNT_OF(names) && names[key]) {
        text_store(name, SCANCODE_NAME_SIZE, names[key]);
    } else {
        snprintf(name, SCANCODE_NAME_SIZE, "Key%u", key);
    }
    return name;
}

Scancode scancode_from_name(Controller controller, const char *name) {
    char candidate[SCANCODE_NAME_SIZE];
    for (unsigned key = SCANCODE_A; key < SCANCODE_COUNT; key++) {
        if (scancode_controller((Scancode)key) == controller &&
            text_equal_any_case(name, scancode_name((Scancode)key, candidate))) {
            return (Scancode)key;
        }
    }
    return SCANCODE_NONE;
}
