#include "game/profile/settings.h"

#include <string.h>

#define AT(member) offsetof(Settings, member), sizeof(((Settings *)NULL)->member)
#define KEYS(controller, binding) AT(keys[controller][binding]), SETTING_KEYS, controller

const SettingField settings_fields[] = {
    {"name", AT(name), SETTING_TEXT, 0, "Empty for a generated name"},
    {"server", AT(server), SETTING_TEXT, 0, "HOST:PORT, or empty to play solo"},
    {"volume", AT(volume), SETTING_NUMBER, 100, "0 to 100"},
    {"music", AT(music_volume), SETTING_NUMBER, 100, NULL},
    {"ghost_opacity", AT(ghost_opacity), SETTING_NUMBER, 100, NULL},
    {"crowd", AT(crowd), SETTING_NUMBER, SETTINGS_MAX_CROWD,
     "Ghosts beyond your rivals, 0 to 1000"},
    {"reduced_motion", AT(reduced_motion), SETTING_SWITCH, 0, "on or off"},
    {"fullscreen", AT(fullscreen), SETTING_SWITCH, 0, NULL},
    {"look", AT(look), SETTING_NUMBER, UINT8_MAX,
     "What the runner wears: see Progress in the game"},
    {"knows_basics", AT(knows_basics), SETTING_SWITCH, 0, "Off offers the lesson"},
    {"window_width", AT(window_width), SETTING_NUMBER, SETTINGS_MAX_WINDOW,
     "0 for a size that suits the desktop"},
    {"window_height", AT(window_height), SETTING_NUMBER, SETTINGS_MAX_WINDOW, NULL},
    {"left", KEYS(CONTROLLER_KEYBOARD, BINDING_LEFT),
     "Up to three keys each, named by their place on a US keyboard; or none"},
    {"right", KEYS(CONTROLLER_KEYBOARD, BINDING_RIGHT), NULL},
    {"jump", KEYS(CONTROLLER_KEYBOARD, BINDING_JUMP), NULL},
    {"retry", KEYS(CONTROLLER_KEYBOARD, BINDING_RETRY), NULL},
    {"pause", KEYS(CONTROLLER_KEYBOARD, BINDING_PAUSE), NULL},
    {"pad_left", KEYS(CONTROLLER_PAD, BINDING_LEFT),
     "Up to three buttons each, named by their place on an Xbox pad"},
    {"pad_right", KEYS(CONTROLLER_PAD, BINDING_RIGHT), NULL},
    {"pad_jump", KEYS(CONTROLLER_PAD, BINDING_JUMP), NULL},
    {"pad_retry", KEYS(CONTROLLER_PAD, BINDING_RETRY), NULL},
    {"pad_pause", KEYS(CONTROLLER_PAD, BINDING_PAUSE), NULL},
    {"offered", AT(offered), SETTING_TEXT, 0,
     "Servers for which you were already asked about uploading your bests"},
    {"sent_name", AT(sent_name), SETTING_TEXT, 0, "Your name as a server last heard it"},
    {0},
};

bool settings_field_allows(const SettingField *field, const void *value) {
    if (field->kind == SETTING_TEXT) {
        return memchr(value, '\0', field->size) && text_is_valid(value);
    }
    if (field->kind == SETTING_SWITCH) {
        return *(const uint8_t *)value <= 1;
    }
    if (field->kind == SETTING_NUMBER) {
        unsigned number;
        memcpy(&number, value, sizeof number);
        return number <= field->range;
    }
    Scancode keys[BINDING_MAX_KEYS];
    memcpy(keys, value, sizeof keys);
    bool allowed = true;
    for (size_t i = 0; i < BINDING_MAX_KEYS; i++) {
        bool follows_gap = i > 0 && keys[i - 1] == SCANCODE_NONE;
        allowed &= keys[i] == SCANCODE_NONE || (!follows_gap && keys[i] < SCANCODE_COUNT &&
                                                scancode_controller(keys[i]) == field->range);
    }
    return allowed;
}

Settings settings_default(void) {
    return (Settings){
        .volume = 70,
        .music_volume = 70,
        .ghost_opacity = 65,
        .keys[CONTROLLER_KEYBOARD] = {[BINDING_LEFT] = {SCANCODE_A, SCANCODE_LEFT},
                                      [BINDING_RIGHT] = {SCANCODE_D, SCANCODE_RIGHT},
                                      [BINDING_JUMP] = {SCANCODE_SPACE, SCANCODE_W, SCANCODE_UP},
                                      [BINDING_RETRY] = {SCANCODE_R},
                                      [BINDING_PAUSE] = {SCANCODE_P}},
        .keys[CONTROLLER_PAD] = {[BINDING_LEFT] = {scancode_of_button(PAD_LEFT)},
                                 [BINDING_RIGHT] = {scancode_of_button(PAD_RIGHT)},
                                 [BINDING_JUMP] = {scancode_of_button(PAD_A),
                                                   scancode_of_button(PAD_B)},
                                 [BINDING_RETRY] = {scancode_of_button(PAD_Y)},
                                 [BINDING_PAUSE] = {scancode_of_button(PAD_START)}},
    };
}

void settings_unbind(Settings *settings, Scancode key) {
    Binding holder = settings_binding_of(settings, key);
    if (holder == BINDING_COUNT) {
        return;
    }
    Scancode *keys = settings->keys[scancode_controller(key)][holder];
    size_t kept = 0;
    for (size_t i = 0; i < BINDING_MAX_KEYS; i++) {
        Scancode each = keys[i];
        keys[i] = SCANCODE_NONE;
        if (each != key) {
            keys[kept++] = each;
        }
    }
}

void settings_bind(Settings *settings, Binding binding, Scancode key) {
    Scancode *keys = settings->keys[scancode_controller(key)][binding];
    settings_unbind(settings, key);
    memmove(keys + 1, keys, (BINDING_MAX_KEYS - 1) * sizeof *keys);
    keys[0] = key;
}

Binding settings_binding_of(const Settings *settings, Scancode key) {
    for (Binding binding = 0; binding < BINDING_COUNT && key != SCANCODE_NONE; binding++) {
        for (size_t i = 0; i < BINDING_MAX_KEYS; i++) {
            if (settings->keys[scancode_controller(key)][binding][i] == key) {
                return binding;
            }
        }
    }
    return BINDING_COUNT;
}
