/* Screens, and the stack that they stand on. The top one gets the input.
 *
 * A screen's own struct begins with a Screen. A closed screen is freed only between frames, so it
 * may close itself, and may hand what it holds to the screen that it opens next. */
#pragma once

#include "game/ui/page.h"

/* The zones whose scenery stands behind menus. */
typedef enum {
    SCENERY_GREEN = 1,
    SCENERY_SUNSET = 3,
    SCENERY_SKY = 4
} Scenery;

/* The parts of the game behind the screens. This folder never looks inside. */
typedef struct Services Services;

/* Starts with only `ui` set. */
typedef struct {
    Ui *ui;
    Screen **open;   /* an array, from the bottom up */
    Screen **closed; /* an array of those that wait to be freed */
    bool touch;      /* Controls.using_touch, but never changing a layout under a finger */
} ScreenStack;

/* Any function may be NULL. */
typedef struct {
    const char *name; /* for the window's title, and the page's unless its menu has another */
    size_t size;      /* of its own struct, or 0 if it has none */
    /* With a width it is a page, which is placed and drawn for it. These are its PageShape. */
    float width, height;
    bool bare;
    Scenery scenery;    /* behind it, or 0 */
    bool overlay;       /* the screens under it show through */
    bool interruptible; /* a question may be put over it at any time */

    const char *(*describe)(Screen *screen); /* more for the title */
    Rect (*text_field)(Screen *screen);      /* of a screen that takes text */
    const char *(*typed)(Screen *screen);    /* what is in that field */
    void (*lay_out)(Screen *screen, Menu *menu);
    /* These two return true to keep the input from the menu. An unclaimed "back" closes it. */
    bool (*handle)(Screen *screen, const AppEvent *event);
    bool (*act)(Screen *screen, Actions actions);

    /* On a second click on a row. A screen with this has an ENTRY_TABLE, which gets input first. */
    void (*open_row)(Screen *screen);
    Actions opens_row; /* which do that too */

    void (*resume)(Screen *screen);               /* it is on top again */
    void (*update)(Screen *screen);               /* each frame, while it is on top */
    void (*update_always)(Screen *screen);        /* each frame, even when it is covered */
    void (*draw)(Screen *screen, DrawList *list); /* under its menu */
    void (*clear)(Screen *screen);                /* frees what it holds */
} ScreenType;

struct Screen {
    const ScreenType *type;
    Ui *ui;
    ScreenStack *stack;
    const Services *services; /* NULL for a screen that needs none */
    Screen *parent;           /* which was on top when this one was opened */
    MenuCursor cursor;
    TableView table;
    /* For a screen that comes up by itself after a race. Until then, the last desperate jumps do
     * not work it: it hears no finger, and no action but retry and Escape. */
    int64_t guarded_until_us;
    bool hidden; /* for now: the screen under it is drawn instead */
};

/* Returns the screen's own struct, zeroed. */
void *screen_open(ScreenStack *stack, const ScreenType *type, const Services *services);
/* Closes it and all above it. */
void screen_close(Screen *screen);
void screen_close_above(Screen *screen);

/* An entry for the way back. */
#define MENU_BACK                                                                                  \
    { .item.label = "Back", .goes_back = true, .choose = screen_close }

/* The menu as the screen would show it now. */
void screen_lay_out(Screen *screen, Menu *menu);

Screen *screen_top(const ScreenStack *stack);
/* NULL if none is open. */
Screen *screen_find(const ScreenStack *stack, const ScreenType *type);

/* `event` is NULL for a key that repeats. */
void screen_stack_handle(ScreenStack *stack, const AppEvent *event, Actions actions);
void screen_stack_update(ScreenStack *stack);
void screen_stack_draw(const ScreenStack *stack, DrawList *list);
void screen_stack_free_closed(ScreenStack *stack);
