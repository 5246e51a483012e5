#include "game/ui/ui.h"

#include <assert.h>
#include <time.h>

const char *ui_format(Ui *ui, const char *format, ...) {
    AUTO_FREE char *text = TEXT_FORMAT_ARGUMENTS(format);
    text_list_add(&ui->texts, "%s", text);
    return ui->texts.items[ui->texts.count - 1];
}

const char *ui_format_result(Ui *ui, const RunResult *result, const Course *course) {
    char text[RESULT_TEXT_SIZE];
    return ui_format(ui, "%s", result_format(text, result, course->sim.mode));
}

const char *ui_format_run(Ui *ui, const Run *run) {
    return run ? ui_format_result(ui, &run->content.claim, run->course) : NULL;
}

const char *ui_format_time(Ui *ui, int64_t time_s, const char *format) {
    char text[64];
    struct tm date;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    bool known = gmtime_r(&(time_t){time_s}, &date) && strftime(text, sizeof text, format, &date);
#pragma GCC diagnostic pop
    return ui_format(ui, "%s", known ? text : "?");
}

static const struct {
    Action action;
    Scancode key;
    PadButton button;
} action_keys[] = {
    {ACTION_CONFIRM, SCANCODE_ENTER, PAD_A},
    {ACTION_BACK, SCANCODE_ESCAPE, PAD_B},
    {ACTION_WATCH, SCANCODE_V, PAD_X},
    {ACTION_TAKE_OVER, SCANCODE_T, PAD_Y},
    {ACTION_NEXT, SCANCODE_TAB, PAD_X},
    {ACTION_DEBUG, SCANCODE_F3, PAD_BACK},
    {ACTION_COPY, SCANCODE_C, PAD_RIGHT_SHOULDER},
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

const char *ui_format_binding(Ui *ui, Binding binding, const char *separator) {
    const Scancode *keys =
        ui->settings->keys[ui->controls.using_pad ? DEVICE_PAD : DEVICE_KEYBOARD][binding];
    const char *text = keys[0] ? label_of(ui, keys[0]) : "No key";
    for (size_t i = 1; i < BINDING_MAX_KEYS && keys[i]; i++) {
        text = ui_format(ui, "%s%s%s", text, separator, label_of(ui, keys[i]));
    }
    return text;
}

const char *ui_format_action(Ui *ui, Action action) {
    size_t i = 0;
    while (action_keys[i].action != action) {
        i++;
        assert(i < COUNT_OF(action_keys));
    }
    return label_of(ui, ui->controls.using_pad ? scancode_of_button(action_keys[i].button)
                                               : action_keys[i].key);
}

void ui_say(Ui *ui, Icon icon, const char *format, ...) {
    AUTO_FREE char *text = TEXT_FORMAT_ARGUMENTS(format);
    toasts_add(&ui->toasts, icon, text, ui->now_us);
    ui->changed = true;
}

void ui_play_sound(Ui *ui, Sound sound) {
    ui->sounds |= sound_bit(sound);
}

void ui_copy(Ui *ui, const char *text) {
    if (ui->platform->copy_text) {
        ui->platform->copy_text(ui->platform->context, text);
        ui_say(ui, ICON_CHECK, "Copied %s", text);
    }
}

void ui_redraw_in(Ui *ui, int64_t delay_us) {
    ui->redraw_us = MIN(ui->redraw_us, ui->now_us + delay_us);
}

Scene ui_scene(const Ui *ui, const Course *course) {
    return (Scene){.course = &course->sim,
                   .hints = course->hints,
                   .ghost_opacity = (float)ui->settings->ghost_opacity / 100,
                   .look = look_of(ui->settings->look),
                   .reduced_motion = ui->settings->reduced_motion};
}
