/* The game as a player meets it, with no window: events and time go in; a picture, sounds and
 * wishes for the window come out.
 *
 * One thread calls all of this. No call but app_new() and app_free() waits for a disk or the
 * network. Times are microseconds of g_get_monotonic_time(). A frame is: app_handle() for each
 * event, app_update(), app_draw(), then a wait of at most AppFrame.sleep_ms for the next event. */
#pragma once

#include "base/error.h"
#include "game/app/event.h"
#include "view/draw.h"

typedef struct App App;

enum {
    APP_KEY_LABEL_SIZE = 32
};

/* What only the window system can do. Any function may be NULL. */
typedef struct {
    /* What is printed on the key at this place: "Q" for SCANCODE_A on AZERTY. */
    void (*label_key)(Scancode key, char label[APP_KEY_LABEL_SIZE]);
    void (*copy_text)(const char *text);
    char *(*paste_text)(void); /* for free() */
    /* Ends the wait between frames. It is called on other threads, with NULL. */
    void (*wake)(void *unused);
} AppDesktop;

/* The command line. Each string may be NULL. */
typedef struct {
    const char *run; /* opens the viewer */
    const char *course;
    const char *server;
    const char *profile;
    const char *name;
    char **ghosts; /* ends with NULL */
    bool host;     /* for friends, from the start */
    /* For tests: see OnlineConfig. */
    const char *server_program, *host_address;
    AppDesktop desktop;
} AppOptions;

typedef struct {
    uint32_t sounds; /* to start now: a bit for each of the view's sounds */
    unsigned volume_percent;
    bool fullscreen;
    bool typing;       /* a text field has the focus, so APP_EVENT_TEXT is wanted */
    bool hide_pointer; /* while climbing */
    bool quit;
    const char *title; /* of the window: it names the screen. Valid until the next call */
    unsigned sleep_ms; /* 0 while anything moves: draw at the display's rate */
    bool changed;      /* if false, the last picture still stands and need not be drawn again */
} AppFrame;

App *app_new(const AppOptions *options, int64_t now_us, Error **error);
/* Saves any run in progress, and waits for the disk. */
void app_free(App *app);
DEFINE_AUTO(App, app_free)

void app_handle(App *app, const AppEvent *event);
AppFrame app_update(App *app, int64_t now_us);
/* Adds the picture to an empty list, which knows the canvas's size. */
void app_draw(App *app, DrawList *list);

/* Adds the picture of one tick of the run in a file, with any `ghosts` beside it. It needs no App,
 * and touches no profile or server. */
bool app_draw_still(const char *path, char **ghosts, uint32_t tick, DrawList *list, Error **error);
