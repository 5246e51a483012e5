/* The game as a player meets it, with no window: events and time go in; a picture, sounds and
 * wishes for the window come out.
 *
 * One thread calls all of this, and no call waits. A frame is: app_handle() for each event,
 * app_update(), app_draw(), then a wait of at most AppFrame.sleep_ms for the next event of the
 * player's or the platform's. */
#pragma once

#include "game/ui/screen.h"
#include "music/music.h"

typedef struct App App;

/* How to start. Each pointer may be NULL, and all are borrowed for the call. */
typedef struct {
    Run *run;        /* to watch */
    Course *course;  /* to play */
    Run *challenger; /* to race, if the run of `ghost_id` is already at hand */
    /* These three may be unchecked, as a link has them. "" counts as NULL. */
    const char *course_text; /* as it was typed. It is looked for, unless there is a `course` */
    const char *ghost_id;    /* of a run on the server, to race on its course */
    const char *room_code;   /* to join */
    /* Makes the room or the course one to watch. It names the runner to follow, or is "". */
    const char *watch;
    Run **guests;   /* an array of runs to race or watch besides */
    TextList notes; /* to show, about a map */
    const char *server;
    const char *invite; /* to it, unchecked */
    const char *name;
    bool host; /* for friends, from the start */
} AppOptions;

typedef struct {
    uint32_t sounds; /* to start now: a bit for each of the view's sounds */
    unsigned volume_percent;
    MusicMood music;
    bool fullscreen;
    unsigned window_width, window_height; /* as the player last left it, or 0 */
    bool typing;       /* a text field has the focus, so APP_EVENT_TEXT is wanted */
    Rect text_field;   /* where it is, for an input method */
    const char *typed; /* what it holds, or NULL. Valid until the next call */
    bool hide_pointer; /* while climbing */
    bool quit;         /* the player has asked to, and their runs are saved or sent, or cannot be */
    const char *title; /* of the window: it names the screen. Valid until the next call */
    const char *invitation; /* while hosting, the link for friends, likewise; or NULL */
    unsigned sleep_ms;      /* 0 while anything moves: draw at the display's rate */
    bool changed; /* if false, the last picture still stands and need not be drawn again */
} AppFrame;

/* Borrows the platform. */
App *app_new(const GamePlatform *platform, const AppOptions *options);
/* Hands any run in progress to storage. To be sure that it is safe, send APP_EVENT_QUIT first, and
 * go on until AppFrame.quit. */
void app_free(App *app);

/* Before an update, if the display may have changed. Until then, the canvas is 800 x 600. */
void app_set_canvas(App *app, Canvas canvas);
void app_handle(App *app, const AppEvent *event);
AppFrame app_update(App *app);
/* Adds the picture to an empty list, which was begun with the same canvas. */
void app_draw(App *app, DrawList *list);

/* For tests and benchmarks. */
Screen *app_top_screen(const App *app);
