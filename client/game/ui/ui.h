/* What any part of the game may do to the present frame: read its time and the controls, make text
 * for it, play a sound, show a message, ask for another frame. It knows no screen, race or server.
 */
#pragma once

#include "base/array.h"
#include "base/macros.h"
#include "game/input/controls.h"
#include "game/platform.h"
#include "game/ui/toasts.h"
#include "view/scene.h"
#include "view/sound.h"

enum {
    SECOND_US = 1000000
};

typedef struct {
    const GamePlatform *platform;
    Settings *settings; /* the profile's */
    Canvas canvas;
    Controls controls;
    Toasts toasts;
    TextList texts; /* that ui_format() has made in this frame */
    int64_t now_us;
    int64_t redraw_us; /* when the picture next changes by itself */
    SoundSet sounds;
    bool changed; /* in this frame, by input or by an answer from a server or a job */
    bool quit;
} Ui;

/* These return text that lasts until the next frame begins. */
const char *ui_format(Ui *ui, const char *format, ...) PRINTF_LIKE(2, 3);
const char *ui_printable(Ui *ui, const char *text); /* see text_printable() */
/* A height or a time, whichever the course is ranked by. */
const char *ui_format_result(Ui *ui, const RunResult *result, const Course *course);
/* The same of a run, or NULL for NULL. */
const char *ui_format_run(Ui *ui, const Run *run);
/* A Unix time, or a day since 1970-01-01, in UTC. The format is strftime()'s. */
const char *ui_format_time(Ui *ui, int64_t time_s, const char *format);
const char *ui_format_day(Ui *ui, int32_t day, const char *format);
/* What to press, as it is printed on the keyboard or pad that was last used. */
const char *ui_format_binding(Ui *ui, Binding binding, const char *separator);
const char *ui_format_action(Ui *ui, Action action);

/* Rounded up, and 0 once that monotonic time has come. */
int ui_seconds_until(const Ui *ui, int64_t time_us);
/* Shows a message for a few seconds, over any screen. */
void ui_say(Ui *ui, Icon icon, const char *format, ...) PRINTF_LIKE(3, 4);
void ui_play_sound(Ui *ui, Sound sound);
void ui_copy(Ui *ui, const char *text);

/* Asks for a new picture after this long; 0 keeps it moving. It holds for one frame. */
void ui_redraw_in(Ui *ui, int64_t delay_us);

/* A scene with the player's settings, for the caller to fill. */
Scene ui_scene(const Ui *ui, const Course *course);
