/* What can be chosen on a screen, worked by keys, pad and mouse alike.
 *
 * A screen lays its menu out afresh whenever it is needed, so all that lasts is the cursor.
 * Directions move the focus to the nearest entry that way. */
#pragma once

#include "game/ui/ui.h"

typedef struct Screen Screen;

typedef enum {
    ENTRY_ITEM,
    ENTRY_SLIDER,
    ENTRY_FIELD,
    ENTRY_TAB
} MenuEntryKind;

typedef struct {
    MenuEntryKind kind;
    Rect rect;
    unsigned flags;   /* the widget's */
    MenuItem item;    /* a field's text is the value, and its placeholder the detail */
    unsigned percent; /* of a slider */
    int id;           /* for choose_id(), which several entries may share */
    /* Each function may be NULL. */
    void (*choose)(Screen *screen);
    void (*choose_id)(Screen *screen, int id);
    void (*change)(Screen *screen, int step); /* by left and right; choosing steps forward */
    void (*slide)(Screen *screen, unsigned percent);
} MenuEntry;

enum {
    MENU_MAX_ENTRIES = 64,
    MENU_MAX_HINTS = 8,
    MENU_GAP = 4,
    MENU_LINE = WIDGET_ITEM_HEIGHT + MENU_GAP,
    MENU_TALL_HEIGHT = 56, /* of an item with a detail */
};

typedef struct {
    size_t focus;   /* an index into the entries */
    size_t hovered; /* one more than such an index, or 0 */
    bool dragging;
} MenuCursor;

typedef struct {
    Ui *ui;
    Screen *screen; /* only handed to the entries' functions */
    MenuCursor *cursor;
    bool can_go_back;
    bool mouse_only; /* the screen has other keys for its entries, so none takes the focus */
    MenuEntry entries[MENU_MAX_ENTRIES];
    size_t count;
    Rect column; /* entries with no rect of their own go down from its top */
    Hint hints[MENU_MAX_HINTS];
    size_t hint_count;
} Menu;

void menu_add(Menu *menu, MenuEntry entry);
/* These two leave out entries with no label. A row's buttons share its width. */
void menu_add_all(Menu *menu, const MenuEntry *entries, size_t count);
void menu_add_row(Menu *menu, Rect row, const MenuEntry *entries, size_t count);

/* These add to the bar that says what to press. */
void menu_hint(Menu *menu, const char *keys, const char *words);
void menu_hint_action(Menu *menu, Action action, const char *words);
void menu_hint_binding(Menu *menu, Binding binding, const char *words);
/* Move, choose and back. */
void menu_hint_usual(Menu *menu);

/* These two may call an entry's function. */
void menu_act(const Menu *menu, Actions actions);
void menu_point(const Menu *menu, const AppEvent *event);

void menu_draw(const Menu *menu, DrawList *list);
