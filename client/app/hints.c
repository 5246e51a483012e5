#include "app/hints.h"

#include <assert.h>

static const struct {
    Action action;
    Scancode key;
    const char *button;
} action_labels[] = {
    {ACTION_CONFIRM, SCANCODE_ENTER, "A"}, {ACTION_BACK, SCANCODE_ESCAPE, "B"},
    {ACTION_WATCH, SCANCODE_V, "X"},       {ACTION_TAKE_OVER, SCANCODE_T, "Y"},
    {ACTION_NEXT, SCANCODE_TAB, "X"},      {ACTION_DEBUG, SCANCODE_F3, "Back"},
};

static const char *const binding_buttons[BINDING_COUNT] = {"Left", "Right", "A", "Y", "Start"};

const char *hint_for_key(App *app, Scancode key) {
    char label[APP_KEY_LABEL_SIZE] = "";
    char name[SCANCODE_NAME_SIZE];
    if (key == SCANCODE_ESCAPE) {
        return "Esc";
    }
    if (app->desktop.label_key && key != SCANCODE_ENTER) {
        app->desktop.label_key(key, label);
    }
    return app_format(app, "%s", label[0] && label[0] != '|' ? label : scancode_name(key, name));
}

const char *hint_for_keys(App *app, Binding binding, const char *separator) {
    const Scancode *keys = app->settings->keys[binding];
    const char *text = hint_for_key(app, keys[0]);
    for (size_t i = 1; i < BINDING_MAX_KEYS && keys[i]; i++) {
        text = app_format(app, "%s%s%s", text, separator, hint_for_key(app, keys[i]));
    }
    return text;
}

const char *hint_for_binding(App *app, Binding binding) {
    return app->controls.using_pad ? binding_buttons[binding] : hint_for_keys(app, binding, "|");
}

const char *hint_for_action(App *app, Action action) {
    size_t i = 0;
    while (action_labels[i].action != action) {
        i++;
        assert(i < G_N_ELEMENTS(action_labels));
    }
    return app->controls.using_pad ? action_labels[i].button
                                   : hint_for_key(app, action_labels[i].key);
}

void hint_plain_menu(App *app, Menu *menu) {
    menu_hint(menu, "Up|Down", "Move");
    menu_hint(menu, hint_for_action(app, ACTION_CONFIRM), "Choose");
    if (screen_top(app)->parent) {
        menu_hint(menu, hint_for_action(app, ACTION_BACK), "Back");
    }
}
