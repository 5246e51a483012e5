/* What can be chosen on a screen, worked by keys, pad and mouse alike.
 *
 * A screen lays its menu out afresh whenever it is needed, so a menu holds no state but is handed
 * the index that has the focus. Directions move the focus to the nearest entry that way. */
#pragma once

#include "game/app/controls.h"
#include "view/widgets.h"

typedef struct Screen Screen;

typedef enum {
    ENTRY_ITEM,
    ENTRY_SLIDER,
    ENTRY_FIELD,
    ENTRY_TAB
} EntryKind;

typedef void (*EntryChoose)(Screen *screen, int id);

typedef struct {
    EntryKind kind;
    Rect rect;
    MenuItem item;    /* a field's text is the value, and its placeholder the detail */
    unsigned flags;   /* the widget's */
    unsigned percent; /* of a slider */
    bool mouse_only;  /* the keys have another way to do it */
    int id;           /* for the functions, each of which may be NULL */
    EntryChoose choose;
    void (*change)(Screen *screen, int step); /* by left and right; choosing steps forward */
    void (*slide)(Screen *screen, unsigned percent);
} Entry;

enum {
    MENU_MAX_ENTRIES = 64,
    MENU_MAX_HINTS = 8,
    MENU_GAP = 4,
    MENU_LINE = WIDGET_ITEM_HEIGHT + MENU_GAP,
    MENU_TALL_HEIGHT = 56, /* of an item with a detail */
};

typedef struct {
    Entry entries[MENU_MAX_ENTRIES];
    size_t count;
    Rect column; /* entries with no rect of their own go down from its top */
    Hint hints[MENU_MAX_HINTS];
    size_t hint_count;
} Menu;

void menu_add(Menu *menu, Entry entry);
/* Buttons side by side, sharing the width of `row`. Those with no label are left out. */
void menu_add_row(Menu *menu, Rect row, const Entry *entries, size_t count);
void menu_hint(Menu *menu, const char *keys, const char *action);

/* These two return the sound to make, as a SoundSet. An entry's function may have been called. */
uint32_t menu_act(const Menu *menu, Screen *screen, Actions actions);
uint32_t menu_point(const Menu *menu, Screen *screen, const AppEvent *event);

void menu_draw(const Menu *menu, const Screen *screen, DrawList *list);
