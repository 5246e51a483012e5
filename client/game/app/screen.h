/* Screens, and the stack that they stand on. The top one gets the input.
 *
 * A screen's own struct begins with a Screen. A closed screen is freed only between frames, so it
 * may close itself, and may hand what it holds to the screen that it opens next. */
#pragma once

#include "game/app/context.h"
#include "game/app/menu.h"

/* The zones whose scenery stands behind menus. */
enum {
    SCENERY_GREEN = 1,
    SCENERY_SUNSET = 3,
    SCENERY_SKY = 4
};

/* Any function may be NULL. */
typedef struct {
    const char *name; /* for the window's title */
    size_t size;      /* of its own struct, or 0 if it has none */
    bool overlay;     /* the screens under it show through */
    bool calm;        /* a question may be put over it at any time */
    bool typing;

    const char *(*describe)(Screen *screen); /* more for the title */
    void (*lay_out)(Screen *screen, Menu *menu);
    /* These two return true to keep the input from the menu. An unclaimed "back" closes it. */
    bool (*handle)(Screen *screen, const AppEvent *event);
    bool (*act)(Screen *screen, Actions actions);

    void (*uncover)(Screen *screen);              /* it is on top again */
    void (*update)(Screen *screen);               /* each frame, while it is on top */
    void (*mind)(Screen *screen);                 /* each frame, even when it is covered */
    void (*draw)(Screen *screen, DrawList *list); /* under its menu */
    void (*clear)(Screen *screen);                /* frees what it holds */
} ScreenType;

struct Screen {
    const ScreenType *type;
    App *app;
    Screen *parent; /* which was on top when this one was opened */
    size_t focus;   /* an index into its menu */
    size_t hovered; /* one more than such an index, or 0 */
    bool dragging;
    bool unseen; /* for now: the screen under it is drawn instead */
};

/* Returns the screen's own struct, zeroed. */
void *screen_open(App *app, const ScreenType *type);
/* Closes it and all above it. */
void screen_close(Screen *screen);
void screen_close_above(Screen *screen);
/* The same as screen_close(), for a menu entry. */
void screen_choose_close(Screen *screen, int id);

Screen *screen_top(const App *app);
/* NULL if none is open. */
Screen *screen_find(const App *app, const ScreenType *type);

/* A panel in the middle of the stage above the hints, and the room in it under its title. */
Rect screen_panel(float width, float height);
Rect screen_inside(Rect panel);
/* The last line of that room, for buttons. */
Rect screen_foot(Rect panel);

/* For app.c. */
void screens_handle(App *app, const AppEvent *event, Actions actions);
void screens_update(App *app);
void screens_draw(App *app, DrawList *list);
void screens_free_closed(App *app);
