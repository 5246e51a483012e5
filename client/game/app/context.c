#include "game/app/context.h"

#include "base/macros.h"

const char *app_format(App *app, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = text_format_list(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(app->texts, text);
}

const char *app_format_result(App *app, const RunResult *result, const Course *course) {
    char text[RESULT_TEXT_SIZE];
    return g_string_chunk_insert(app->texts, result_format(text, result, course->sim.mode));
}

void app_say(App *app, Icon icon, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = text_format_list(format, arguments);
    va_end(arguments);
    toasts_add(&app->toasts, icon, text, app->now_us);
    app->changed = true;
}

void app_play_sound(App *app, Sound sound) {
    app->sounds |= sound_bit(sound);
}

void app_copy(App *app, const char *text) {
    if (app->desktop.copy_text) {
        app->desktop.copy_text(text);
        app_say(app, ICON_CHECK, "Copied %s", text);
    }
}

void app_redraw_in(App *app, int64_t delay_us) {
    app->redraw_us = MIN(app->redraw_us, app->now_us + delay_us);
}

Scene app_scene(const App *app, const Course *course) {
    return (Scene){.course = &course->sim,
                   .ghost_opacity = (float)app->settings->ghost_opacity / 100,
                   .reduced_motion = app->settings->reduced_motion};
}
