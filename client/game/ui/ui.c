#include "game/ui/ui.h"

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
                   .ghost_opacity = (float)ui->settings->ghost_opacity / 100,
                   .reduced_motion = ui->settings->reduced_motion};
}
