#include "game/app/hints.h"

#include "base/macros.h"

#include <assert.h>

static const struct {
    Action action;
    Scancode key;
    PadButton button;
} action_keys[] = {
    {ACTION_CONFIRM, SCANCODE_ENTER, PAD_A}, {ACTION_BACK, SCANCODE_ESCAPE, PAD_B},
    {ACTION_WATCH, SCANCODE_V, PAD_X},       {ACTION_TAKE_OVER, SCANCODE_T, PAD_Y},
    {ACTION_NEXT, SCANCODE_TAB, PAD_X},      {ACTION_DEBUG, SCANCODE_F3, PAD_BACK},
};

static const char *hint_for_key(App *app, Scancode key) {
    char label[APP_KEY_LABEL_SIZE] = "";
    char name[SCANCODE_NAME_SIZE];
    if (key == SCANCODE_ESCAPE) {
        return "Esc";
    }
    if (app->desktop.label_key && key != SCANCODE_ENTER &&
        scancode_device(key) == DEVICE_KEYBOARD) {
        app->desktop.label_key(key, label);
    }
    return app_format(app, "%s", label[0] && label[0] != '|' ? label : scancode_name(key, name));
}

const char *hint_for_keys(App *app, Binding binding, const char *separator) {
    const Scancode *keys =
        app->settings->keys[app->controls.using_pad ? DEVICE_PAD : DEVICE_KEYBOARD][binding];
    const char *text = hint_for_key(app, keys[0]);
    for (size_t i = 1; i < BINDING_MAX_KEYS && keys[i]; i++) {
        text = app_format(app, "%s%s%s", text, separator, hint_for_key(app, keys[i]));
    }
    return text;
}

const char *hint_for_binding(App *app, Binding binding) {
    return hint_for_keys(app, binding, "|");
}

const char *hint_for_action(App *app, Action action) {
    size_t i = 0;
    while (action_keys[i].action != action) {
        i++;
        assert(i < COUNT_OF(action_keys));
    }
    return hint_for_key(app, app->controls.using_pad ? scancode_of_button(action_keys[i].button)
                                                     : action_keys[i].key);
}

void hint_plain_menu(App *app, Menu *menu) {
    menu_hint(menu, "Up|Down", "Move");
    menu_hint(menu, hint_for_action(app, ACTION_CONFIRM), "Choose");
    if (screen_top(app)->parent) {
        menu_hint(menu, hint_for_action(app, ACTION_BACK), "Back");
    }
}
