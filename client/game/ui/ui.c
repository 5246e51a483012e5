#include "game/ui/ui.h"

#include "base/date.h"

#include <time.h>

const char *ui_format(Ui *ui, const char *format, ...) {
    AUTO_FREE char *text = TEXT_FORMAT_ARGUMENTS(format);
    text_list_add(&ui->texts, "%s", text);
    return ui->texts.items[ui->texts.count - 1];
}

const char *ui_printable(Ui *ui, const char *text) {
    AUTO_FREE char *printable = text_printable(text);
    return ui_format(ui, "%s", printable);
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

const char *ui_format_day(Ui *ui, int32_t day, const char *format) {
    return ui_format_time(ui, (int64_t)day * DATE_SECONDS_PER_DAY, format);
}

static const char *label_of(Ui *ui, Scancode key) {
    AUTO_FREE char *label = NULL;
    char name[SCANCODE_NAME_SIZE];
    if (key == SCANCODE_ESCAPE) {
        return "Esc";
    }
    if (ui->platform->label_key && key != SCANCODE_ENTER &&
        scancode_controller(key) == CONTROLLER_KEYBOARD) {
        label = ui->platform->label_key(ui->platform->context, key);
    }
    return ui_format(ui, "%s",
                     label && label[0] && label[0] != '|' ? label : scancode_name(key, name));
}

const char *ui_format_binding(Ui *ui, Binding binding, const char *separator) {
    const Scancode *keys =
        ui->settings->keys[ui->controls.using_pad ? CONTROLLER_PAD : CONTROLLER_KEYBOARD][binding];
    const char *text = keys[0] ? label_of(ui, keys[0]) : "No key";
    for (size_t i = 1; i < BINDING_MAX_KEYS && keys[i]; i++) {
        text = ui_format(ui, "%s%s%s", text, separator, label_of(ui, keys[i]));
    }
    return text;
}

const char *ui_format_action(Ui *ui, Action action) {
    return label_of(ui, controls_key_for(&ui->controls, action));
}

int ui_seconds_until(const Ui *ui, int64_t time_us) {
    return (int)((MAX(time_us - ui->now_us, 0) + SECOND_US - 1) / SECOND_US);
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
