/* What a screen shows and offers, worked by keys, pad, mouse and finger alike.
 *
 * A screen lists its entries afresh whenever they are needed, so all that lasts is the cursor. It
 * says what it has, from the top down, and page.h finds each a place on the present canvas.
 * Directions move the focus to the nearest entry that way. */
#pragma once

#include "game/ui/gesture.h"
#include "game/ui/table_view.h"

typedef enum {
    ENTRY_ITEM,
    ENTRY_SLIDER,
    ENTRY_FIELD, /* its text is the item's value, and its placeholder the detail */
    ENTRY_TAB,
    ENTRY_TEXT,    /* the label as a paragraph, with the detail as a caption over it */
    ENTRY_STAT,    /* the value in large type, under the label */
    ENTRY_PICTURE, /* whatever draw() draws */
    ENTRY_TABLE,   /* the menu's `table`, as the screen's TableView has it scrolled */
} MenuEntryKind;

typedef enum {
    AREA_NONE, /* the screen has given the entry a rect */
    AREA_FIRST_COLUMN,
    AREA_SECOND_COLUMN,
    AREA_BUTTONS,
    AREA_TITLE,
} MenuArea;

typedef void (*MenuPicture)(Screen *screen, DrawList *list, Rect rect);

typedef struct {
    MenuEntryKind kind;
    unsigned flags; /* the widget's */
    Rect rect;      /* left empty on a page */
    MenuItem item;
    TextStyle style; /* of a text; a stat has only its colour */
    int id;          /* for choose_id(), which several entries may share */

    float height;   /* a control's, or the least of any other entry; 0 for what suits it */
    float gap;      /* above it, to set it apart */
    float share;    /* of a line's width; 0 is 1 */
    bool stretches; /* it takes the height that is left over */
    bool goes_back; /* so a compact page has it in the corner of its title bar */

    /* Set by the functions that add and place it. */
    bool continues_line;
    MenuArea area;
    float scrolled; /* px by which its column has moved up */

    unsigned *percent; /* that a slider shows and sets */
    /* Each function may be NULL. With none of the first three, all but a slider is only shown. */
    void (*choose)(Screen *screen);
    void (*choose_id)(Screen *screen, int id);
    void (*change)(Screen *screen, int step); /* by left and right; choosing steps forward */
    MenuPicture draw;
} MenuEntry;

enum {
    MENU_MAX_ENTRIES = 64,
    MENU_MAX_HINTS = 8,
    MENU_GAP = 4,
    MENU_BUTTON_GAP = 8,
};

typedef struct {
    size_t focus;   /* an index into the entries */
    size_t hovered; /* one more than such an index, or 0 */
    bool dragging;
    float scroll;       /* px of the columns that are hidden above */
    bool follows_focus; /* keys moved it last, so the scrolling keeps it in view */
    Gesture gesture;
} MenuCursor;

typedef struct {
    Ui *ui;
    Screen *screen; /* only handed to the entries' functions */
    MenuCursor *cursor;
    bool can_go_back;
    bool touch; /* it is being worked by finger, so it shows no keys */

    /* A screen may set these three. */
    const char *title;
    bool mouse_only; /* the screen has other keys for its entries, so none takes the focus */
    bool at_top;     /* of a compact canvas, to stay clear of a phone's keyboard */

    MenuEntry entries[MENU_MAX_ENTRIES];
    size_t count;
    bool in_second_column;
    TableContent table;
    Hint hints[MENU_MAX_HINTS];
    size_t hint_count;

    /* Set by page_place(). */
    Rect panel;
    Rect body;      /* what shows of the columns */
    float overflow; /* px by which they are taller than that */
} Menu;

/* Each on a line of its own. */
void menu_add(Menu *menu, MenuEntry entry);
void menu_add_text(Menu *menu, const char *text, TextStyle style);
/* A paragraph, unless it is NULL, under a small caption. COLOR_ACCENT makes it large. */
void menu_add_fact(Menu *menu, const char *caption, const char *text, Color color);
void menu_add_picture(Menu *menu, float height, MenuPicture draw);
void menu_add_table(Menu *menu, TableContent table);
/* What follows goes beside what came before, or under it where there is no room. */
void menu_next_column(Menu *menu);

/* These four leave out entries with no label. */
void menu_add_all(Menu *menu, const MenuEntry *entries, size_t count);
/* Side by side, on as few lines as they fit. */
void menu_add_line(Menu *menu, const MenuEntry *entries, size_t count);
/* At the foot, where they never scroll away. The first is the main one, and goes under a thumb. */
void menu_add_buttons(Menu *menu, const MenuEntry *entries, size_t count);
/* For a screen that is not a page: they share the row's width. */
void menu_add_row(Menu *menu, Rect row, const MenuEntry *entries, size_t count);

/* These add to the bar that says what to press. */
void menu_hint(Menu *menu, const char *keys, const char *words);
void menu_hint_action(Menu *menu, Action action, const char *words);
void menu_hint_binding(Menu *menu, Binding binding, const char *words);
/* Move, choose and back. A page that names no keys gets these. */
void menu_hint_usual(Menu *menu);

bool menu_entry_is_control(const MenuEntry *entry);
bool menu_entry_scrolls(const MenuEntry *entry);
/* The first such entry, or NULL. */
const MenuEntry *menu_find(const Menu *menu, MenuEntryKind kind);
const MenuEntry *menu_find_in(const Menu *menu, MenuArea area);
/* The entry at the focus, or the next that can have it, or NULL. */
const MenuEntry *menu_focused(const Menu *menu);
/* The control that shows there and is not disabled, or NULL. */
const MenuEntry *menu_entry_at(const Menu *menu, float x, float y);

/* Down the columns. False if they are at that end already. */
bool menu_scroll(const Menu *menu, float px);
/* These three may call an entry's function. */
void menu_act(const Menu *menu, Actions actions);
void menu_point(const Menu *menu, const AppEvent *event);
void menu_touch(const Menu *menu, GestureKind kind);
