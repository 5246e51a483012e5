/* What the screens share: the inside of an App, and the small things that any of them may ask. */
#pragma once

#include "game/app/app.h"
#include "game/app/controls.h"
#include "game/app/keeper.h"
#include "game/app/medals.h"
#include "game/app/news.h"
#include "game/app/toasts.h"
#include "view/scene.h"
#include "view/sound.h"

#include <glib.h>

typedef struct Race Race;

struct App {
    Profile *profile;
    Settings *settings; /* the profile's */
    Online *online;
    Keeper *keeper;
    MedalCase *medals;
    GPtrArray *guests; /* runs from --ghost, raced whenever their course is */
    AppDesktop desktop;
    Controls controls;
    GArray *events; /* AppEvent, until the next update */
    GStringChunk *event_texts;
    AppEvent last_move; /* of the pointer */

    GPtrArray *screens; /* a stack, with the title at the bottom */
    GPtrArray *closed;  /* screens that wait to be freed, as their code may still be running */
    Race *race;         /* the play screen's, or NULL */
    Course *watched;    /* whose live runners the server is sending */
    News news;
    Toasts toasts;
    GStringChunk *texts;

    int64_t now_us;
    int64_t redraw_us; /* when the picture next changes by itself */
    SoundSet sounds;
    bool changed; /* in this frame, by input or by news from a server or a worker */
    bool quit;
};

/* Text that lasts until the next app_update(). */
const char *app_format(App *app, const char *format, ...) PRINTF_LIKE(2, 3);
/* A height or a time, whichever the course is ranked by. Lasts as long. */
const char *app_format_result(App *app, const RunResult *result, const Course *course);

/* Shows a message for a few seconds, over any screen. */
void app_say(App *app, Icon icon, const char *format, ...) PRINTF_LIKE(3, 4);
void app_play_sound(App *app, Sound sound);
void app_copy(App *app, const char *text);

/* Asks for a new picture after this long; 0 keeps it moving. It holds for one frame. */
void app_redraw_in(App *app, int64_t delay_us);

/* A scene with the player's settings, for the caller to fill. */
Scene app_scene(const App *app, const Course *course);
