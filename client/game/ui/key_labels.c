#include "game/ui/key_labels.h"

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

static const char *label_of(Ui *ui, Scancode key) {
    AUTO_FREE char *label = NULL;
    char name[SCANCODE_NAME_SIZE];
    if (key == SCANCODE_ESCAPE) {
        return "Esc";
    }
    if (ui->platform->label_key && key != SCANCODE_ENTER &&
        scancode_device(key) == DEVICE_KEYBOARD) {
        label = ui->platform->label_key(ui->platform->context, key);
    }
    return ui_format(ui, "%s",
                     label && label[0] && label[0] != '|' ? label : scancode_name(key, name));
}

const char *key_labels_of_binding(Ui *ui, Binding binding, const char *separator) {
    const Scancode *keys =
        ui->settings->keys[ui->controls.using_pad ? DEVICE_PAD : DEVICE_KEYBOARD][binding];
    const char *text = label_of(ui, keys[0]);
    for (size_t i = 1; i < BINDING_MAX_KEYS && keys[i]; i++) {
        text = ui_format(ui, "%s%s%s", text, separator, label_of(ui, keys[i]));
    }
    return text;
}

const char *key_label_of_action(Ui *ui, Action action) {
    size_t i = 0;
    while (action_keys[i].action != action) {
        i++;
        assert(i < COUNT_OF(action_keys));
    }
    return label_of(ui, ui->controls.using_pad ? scancode_of_button(action_keys[i].button)
                                               : action_keys[i].key);
}
