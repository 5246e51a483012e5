#include "game/profile/settings.h"

#include <string.h>

Settings settings_default(void) {
    return (Settings){
        .volume = 70,
        .ghost_opacity = 65,
        .keys[DEVICE_KEYBOARD] = {[BINDING_LEFT] = {SCANCODE_A, SCANCODE_LEFT},
                                  [BINDING_RIGHT] = {SCANCODE_D, SCANCODE_RIGHT},
                                  [BINDING_JUMP] = {SCANCODE_SPACE, SCANCODE_W, SCANCODE_UP},
                                  [BINDING_RETRY] = {SCANCODE_R},
                                  [BINDING_PAUSE] = {SCANCODE_P}},
        .keys[DEVICE_PAD] = {[BINDING_LEFT] = {scancode_of_button(PAD_LEFT)},
                             [BINDING_RIGHT] = {scancode_of_button(PAD_RIGHT)},
                             [BINDING_JUMP] = {scancode_of_button(PAD_A),
                                               scancode_of_button(PAD_B)},
                             [BINDING_RETRY] = {scancode_of_button(PAD_Y)},
                             [BINDING_PAUSE] = {scancode_of_button(PAD_START)}},
    };
}

static void remove_key(Scancode keys[BINDING_MAX_KEYS], Scancode key) {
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
    Scancode(*bindings)[BINDING_MAX_KEYS] = settings->keys[scancode_device(key)];
    Scancode *keys = bindings[binding];
    Binding holder = settings_binding_of(settings, key);
    if (holder != BINDING_COUNT) {
        remove_key(bindings[holder], key);
        if (!bindings[holder][0] && holder != binding) {
            bindings[holder][0] = keys[0];
            remove_key(keys, keys[0]);
        }
    }
    memmove(keys + 1, keys, (BINDING_MAX_KEYS - 1) * sizeof *keys);
    keys[0] = key;
}

Binding settings_binding_of(const Settings *settings, Scancode key) {
    for (Binding binding = 0; binding < BINDING_COUNT && key != SCANCODE_NONE; binding++) {
        for (size_t i = 0; i < BINDING_MAX_KEYS; i++) {
            if (settings->keys[scancode_device(key)][binding][i] == key) {
                return binding;
            }
        }
    }
    return BINDING_COUNT;
}
