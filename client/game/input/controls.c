#include "game/input/controls.h"

#include "base/macros.h"

enum {
    DIRECTIONS = KEYS_LEFT | KEYS_RIGHT,
    REPEAT_DELAY_US = 350000,
    REPEAT_PERIOD_US = 70000,
    REPEATING_ACTIONS = ACTIONS_MOVE | ACTION_PAGE_UP | ACTION_PAGE_DOWN | ACTION_ERASE,
    /* Release is nearer the middle than press, so that a stick at the limit cannot flutter. */
    STICK_PRESS = 14000,
    STICK_RELEASE = 10000,
};

typedef struct {
    Actions actions;
    SimKeys keys;
} InputMeaning;

static const Actions key_actions[SCANCODE_COUNT] = {
    [SCANCODE_UP] = ACTION_UP,
    [SCANCODE_DOWN] = ACTION_DOWN,
    [SCANCODE_LEFT] = ACTION_LEFT,
    [SCANCODE_RIGHT] = ACTION_RIGHT,
    [SCANCODE_W] = ACTION_UP | ACTION_LETTER,
    [SCANCODE_S] = ACTION_DOWN | ACTION_LETTER,
    [SCANCODE_A] = ACTION_LEFT | ACTION_LETTER,
    [SCANCODE_D] = ACTION_RIGHT | ACTION_LETTER,
    [SCANCODE_SPACE] = ACTION_CONFIRM | ACTION_LETTER,
    [SCANCODE_ENTER] = ACTION_CONFIRM,
    [SCANCODE_PAD_ENTER] = ACTION_CONFIRM,
    [SCANCODE_ESCAPE] = ACTION_BACK | ACTION_PAUSE,
    [SCANCODE_V] = ACTION_WATCH | ACTION_LETTER,
    [SCANCODE_T] = ACTION_TAKE_OVER | ACTION_LETTER,
    [SCANCODE_C] = ACTION_COPY | ACTION_LETTER,
    [SCANCODE_TAB] = ACTION_NEXT,
    [SCANCODE_PAGE_UP] = ACTION_PAGE_UP,
    [SCANCODE_PAGE_DOWN] = ACTION_PAGE_DOWN,
    [SCANCODE_HOME] = ACTION_FIRST,
    [SCANCODE_END] = ACTION_LAST,
    [SCANCODE_F3] = ACTION_DEBUG,
    [SCANCODE_F11] = ACTION_FULLSCREEN,
    [SCANCODE_BACKSPACE] = ACTION_ERASE,
    [SCANCODE_BUTTON + PAD_A] = ACTION_CONFIRM,
    [SCANCODE_BUTTON + PAD_B] = ACTION_BACK,
    [SCANCODE_BUTTON + PAD_X] = ACTION_WATCH | ACTION_NEXT | ACTION_ERASE,
    [SCANCODE_BUTTON + PAD_Y] = ACTION_TAKE_OVER,
    [SCANCODE_BUTTON + PAD_BACK] = ACTION_DEBUG,
    [SCANCODE_BUTTON + PAD_START] = ACTION_PAUSE,
    [SCANCODE_BUTTON + PAD_LEFT_SHOULDER] = ACTION_PAGE_UP,
    [SCANCODE_BUTTON + PAD_RIGHT_SHOULDER] = ACTION_PAGE_DOWN | ACTION_COPY,
    [SCANCODE_BUTTON + PAD_UP] = ACTION_UP,
    [SCANCODE_BUTTON + PAD_DOWN] = ACTION_DOWN,
    [SCANCODE_BUTTON + PAD_LEFT] = ACTION_LEFT,
    [SCANCODE_BUTTON + PAD_RIGHT] = ACTION_RIGHT,
};

static const InputMeaning binding_meanings[BINDING_COUNT + 1] = {
    [BINDING_LEFT] = {.keys = KEYS_LEFT},        [BINDING_RIGHT] = {.keys = KEYS_RIGHT},
    [BINDING_JUMP] = {.keys = KEYS_JUMP},        [BINDING_RETRY] = {.actions = ACTION_RETRY},
    [BINDING_PAUSE] = {.actions = ACTION_PAUSE},
};

Scancode controls_key_for(const Controls *controls, Action action) {
    Scancode key = controls->using_pad ? SCANCODE_BUTTON : SCANCODE_NONE;
    while (key + 1 < SCANCODE_COUNT && !(key_actions[key] & action)) {
        key++;
    }
    return key;
}

static bool same_source(InputSource a, InputSource b) {
    return a.code == b.code && a.pad == b.pad && a.stick == b.stick && a.finger == b.finger;
}

/* The count if it is not held. */
static size_t find_held(const Controls *controls, InputSource which) {
    size_t i = 0;
    while (i < controls->held_count && !same_source(controls->held[i].which, which)) {
        i++;
    }
    return i;
}

static bool is_held(const Controls *controls, InputSource which) {
    return find_held(controls, which) < controls->held_count;
}

static InputMeaning meaning_of(const Controls *controls, InputSource which) {
    if (which.code == SCANCODE_V &&
        (is_held(controls, (InputSource){.code = SCANCODE_LEFT_CTRL}) ||
         is_held(controls, (InputSource){.code = SCANCODE_RIGHT_CTRL}))) {
        return (InputMeaning){.actions = ACTION_PASTE};
    }
    /* The stick works as the d-pad does before any rebinding. */
    Settings usual = settings_default();
    InputMeaning meaning = binding_meanings[settings_binding_of(
        which.stick ? &usual : controls->settings, which.code)];
    meaning.actions |= which.code < SCANCODE_COUNT ? key_actions[which.code] : 0;
    if (meaning.keys) {
        meaning.actions &= ~(Actions)ACTION_COPY; /* or a late jump would replace the clipboard */
    }
    return meaning;
}

static void hold(Controls *controls, InputSource which, SimKeys keys) {
    controls->held[controls->held_count].which = which;
    controls->held[controls->held_count++].keys = keys;
    controls->tapped |= keys & DIRECTIONS;
    controls->newest = keys & DIRECTIONS ? keys : controls->newest;
    controls->waiting_jumps += keys == KEYS_JUMP;
}

static Actions press(Controls *controls, InputSource which, int64_t now_us) {
    if (is_held(controls, which) || controls->held_count == CONTROLS_MAX_HELD) {
        return 0;
    }
    InputMeaning meaning = meaning_of(controls, which);
    hold(controls, which, meaning.keys);
    controls->using_pad = scancode_controller(which.code) == CONTROLLER_PAD;
    /* A phone's keyboard sends Enter and Backspace, and its owner has no other keys. */
    controls->using_touch &=
        !controls->using_pad && !meaning.keys && !(meaning.actions & ACTIONS_MOVE);

    Actions repeating = meaning.actions & REPEATING_ACTIONS;
    controls->repeating = repeating ? repeating | (meaning.actions & ACTION_LETTER) : 0;
    controls->repeater = which;
    controls->repeat_us = now_us + REPEAT_DELAY_US;
    return meaning.actions;
}

static void release_at(Controls *controls, size_t index) {
    if (same_source(controls->held[index].which, controls->repeater)) {
        controls->repeating = 0;
    }
    controls->held[index] = controls->held[--controls->held_count];
}

static Actions set_source(Controls *controls, InputSource which, bool down, int64_t now_us) {
    if (down) {
        return press(controls, which, now_us);
    }
    if (is_held(controls, which)) {
        release_at(controls, find_held(controls, which));
    }
    return 0;
}

static Actions move_stick(Controls *controls, const AppEvent *event, int64_t now_us) {
    const int32_t tilts[] = {-event->y, event->y, -event->x, event->x};
    Actions actions = 0;
    for (unsigned way = 0; way < COUNT_OF(tilts); way++) {
        InputSource which = {scancode_of_button(PAD_UP + way), event->pad, .stick = true};
        int32_t threshold = is_held(controls, which) ? STICK_RELEASE : STICK_PRESS;
        actions |= set_source(controls, which, tilts[way] > threshold, now_us);
    }
    return actions;
}

SimKeys controls_key_of_finger(const Controls *controls, int32_t finger) {
    for (size_t i = 0; i < controls->held_count; i++) {
        if (controls->held[i].which.finger && controls->held[i].which.pad == finger) {
            return (SimKeys)controls->held[i].which.code;
        }
    }
    return KEYS_NONE;
}

void controls_move_finger(Controls *controls, int32_t finger, SimKeys key) {
    InputSource which = {controls_key_of_finger(controls, finger), finger, .finger = true};
    set_source(controls, which, false, 0);
    which.code = key;
    if (key != KEYS_NONE && controls->held_count < CONTROLS_MAX_HELD) {
        hold(controls, which, key);
    }
}

/* No release will come for what was held on a pad that is gone, or in a window that was left. */
static void release_lost(Controls *controls, const AppEvent *event) {
    for (size_t i = controls->held_count; i-- > 0;) {
        InputSource which = controls->held[i].which;
        if (event->kind == APP_EVENT_FOCUS_LOST ||
            (scancode_controller(which.code) == CONTROLLER_PAD && which.pad == event->pad)) {
            release_at(controls, i);
        }
    }
}

Actions controls_handle(Controls *controls, const AppEvent *event, int64_t now_us) {
    switch (event->kind) {
    case APP_EVENT_KEY:
        return set_source(controls, (InputSource){.code = event->key}, event->down, now_us);
    case APP_EVENT_PAD_BUTTON:
        return set_source(controls,
                          (InputSource){scancode_of_button(event->button), .pad = event->pad},
                          event->down, now_us);
    case APP_EVENT_PAD_STICK:
        return move_stick(controls, event, now_us);
    case APP_EVENT_TOUCH:
    case APP_EVENT_TOUCH_CANCEL:
        controls_move_finger(controls, event->finger, KEYS_NONE);
        controls->using_touch = true;
        controls->using_pad = false;
        return 0;
    case APP_EVENT_PAD_REMOVED:
    case APP_EVENT_FOCUS_LOST:
        release_lost(controls, event);
        return 0;
    default:
        return 0;
    }
}

Actions controls_repeat(Controls *controls, int64_t now_us) {
    if (now_us < controls->repeat_us) {
        return 0;
    }
    controls->repeat_us = now_us + REPEAT_PERIOD_US;
    return controls->repeating;
}

void controls_stop_repeating(Controls *controls) {
    controls->repeating = 0;
}

SimKeys controls_held_keys(const Controls *controls) {
    SimKeys keys = KEYS_NONE;
    for (size_t i = 0; i < controls->held_count; i++) {
        keys |= controls->held[i].keys;
    }
    return keys;
}

bool controls_has_keys(const Controls *controls) {
    return controls_held_keys(controls) || controls->tapped || controls->waiting_jumps;
}

SimKeys controls_take_keys(Controls *controls) {
    SimKeys keys = controls_held_keys(controls) | controls->tapped;
    controls->tapped = KEYS_NONE;
    if ((keys & DIRECTIONS) == DIRECTIONS) {
        keys = (SimKeys)((keys & ~DIRECTIONS) | controls->newest);
    }
    if (controls->waiting_jumps > 0) {
        /* The rules see a press only after a tick with the key up. */
        bool fresh = !(controls->last_keys & KEYS_JUMP);
        keys = (SimKeys)(fresh ? keys | KEYS_JUMP : keys & ~KEYS_JUMP);
        controls->waiting_jumps -= fresh;
    }
    controls->last_keys = keys;
    return keys;
}

void controls_forget_presses(Controls *controls) {
    for (size_t i = 0; i < controls->held_count; i++) {
        controls->held[i].keys &= DIRECTIONS;
    }
    controls->tapped = KEYS_NONE;
    controls->waiting_jumps = 0;
    controls_stop_repeating(controls);
}
