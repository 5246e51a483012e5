/* The pieces that screens are laid out from. They only draw: focus, scrolling and hit testing are
 * the caller's, with rect_contains(). Text is cut to fit, and may be NULL. */
#pragma once

#include "sim/sim.h"
#include "view/draw.h"
#include "view/looks.h"

/* Heights that suit the widgets, on a canvas that is not compact. */
enum {
    WIDGET_ITEM_HEIGHT = 40,  /* items, buttons, fields; leave 4 between them */
    WIDGET_ROW_HEIGHT = 30,   /* table rows */
    WIDGET_TITLE_HEIGHT = 52, /* what a title takes from its panel */
    WIDGET_PADDING = 16,
    WIDGET_HINTS_HEIGHT = 36,
};

/* Flags. */
enum {
    WIDGET_FOCUSED = 1,
    WIDGET_DISABLED = 2,
    WIDGET_MARKED = 4, /* the player's own row, the open tab, a field being edited */
};

typedef enum {
    ICON_NONE,
    ICON_NO_MEDAL,
    ICON_BRONZE,
    ICON_SILVER,
    ICON_GOLD,
    ICON_DIAMOND,
    ICON_GHOST,
    ICON_CROWN,
    ICON_CHECK,
    ICON_CROSS,
    ICON_WARNING,
    ICON_CLOCK,
    ICON_LIVE,
    ICON_BOT,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_TOWER,
    ICON_FLAG,
    ICON_GEAR,
    ICON_DICE,
    ICON_COUNT,
} Icon;

/* Large enough for a finger on a compact canvas. */
static inline float widget_control_height(const Canvas *canvas) {
    return canvas->compact ? (float)CANVAS_MIN_TARGET : (float)WIDGET_ITEM_HEIGHT;
}

static inline float widget_row_height(const Canvas *canvas) {
    return canvas->compact ? (float)CANVAS_MIN_TARGET : (float)WIDGET_ROW_HEIGHT;
}

/* As draw_text(), but it tries smaller type before it cuts. */
float widget_label(DrawList *list, float x, float y, const char *text, TextStyle style);
/* A paragraph, halfway down `rect`, likewise. */
void widget_paragraph(DrawList *list, Rect rect, const char *text, TextStyle style);

/* Centred on (x, y). It is 24 px across. */
void widget_icon(DrawList *list, Icon icon, float x, float y);
/* The runner in a look, centred on (x, y) in a square of 48 px. It is in shadow while locked. */
void widget_look(DrawList *list, Look look, float x, float y, bool locked);
/* Centred in `rect`, and made smaller if it must be. */
void widget_logo(DrawList *list, Rect rect);
/* Darkens the whole frame, under a dialog. */
void widget_dim(DrawList *list);
/* The title keeps `indent` px clear on its left. */
void widget_panel(DrawList *list, Rect rect, const char *title, float indent);

/* A line of a menu. With no `value`, `detail` or icon, the label is centred, as on a button. */
typedef struct {
    Icon icon;
    const char *label;
    const char *detail; /* smaller, under the label */
    const char *value;  /* on the right */
    bool arrows;        /* around the value, which left and right change */
} MenuItem;

void widget_item(DrawList *list, Rect rect, MenuItem item, unsigned flags);
/* Returns the height that it needs. A value with no room beside the label becomes the detail. */
float widget_item_fit(const Canvas *canvas, MenuItem *item, float width);
/* About where that is, across. */
float widget_item_left_arrow(Rect rect, MenuItem item);
/* A small button with an arrow over its label. */
void widget_back(DrawList *list, Rect rect, const char *label, unsigned flags);
void widget_tab(DrawList *list, Rect rect, const char *label, unsigned flags);

/* The label as a paragraph, after the icon, or under the detail as a caption. */
void widget_text(DrawList *list, Rect rect, MenuItem item, TextStyle style);
float widget_text_height(MenuItem item, TextStyle style, float width);

/* A menu line with a bar from 0 to 1, and where that bar is, for the mouse. */
void widget_slider(DrawList *list, Rect rect, const char *label, float value, unsigned flags);
Rect widget_slider_track(Rect rect);
/* A narrow one has its bar under its label. */
float widget_slider_height(const Canvas *canvas, float width);

/* A menu line with a box for text, or only the box if there is no label. While it is marked, it
 * shows the end of the text and a caret. */
void widget_field(DrawList *list, Rect rect, const char *label, const char *text,
                  const char *placeholder, unsigned flags);

typedef struct {
    const char *text;
    float width; /* 0 takes an equal share of what the others leave */
    Align align;
    Color color; /* 0 for the usual */
    Icon icon;   /* before the text */
    /* Above 0, it may give up its column for lack of room, the highest first. It then goes in small
     * type under the cell that has no width. */
    unsigned lesser;
} TableCell;

void widget_table_head(DrawList *list, Rect rect, const TableCell *cells, size_t count);
void widget_table_row(DrawList *list, Rect rect, const TableCell *cells, size_t count,
                      unsigned flags);
/* Along the right of `rect`, just outside it. Draws nothing if all rows are shown. */
void widget_scrollbar(DrawList *list, Rect rect, float first, float shown, float total);

/* A small label over a large value, centred in a box about 64 high. */
void widget_stat(DrawList *list, Rect rect, MenuItem item, Color color);

typedef struct {
    const char *keys; /* caps, parted by '|': "A|D". "Left", "Up" and the like are arrows */
    const char *action;
} Hint;

/* At y, on a plate of its own, in the middle of the stage or at its right. */
void widget_hints(DrawList *list, float y, Align align, const Hint *hints, size_t count);
/* The same, as a bar along the bottom of the frame. */
void widget_hint_bar(DrawList *list, const Hint *hints, size_t count);
/* Left, jump and right, lit while held: 96 wide from x, centred on y. */
void widget_keys_held(DrawList *list, float x, float y, SimKeys keys);

/* A message, centred along the top of `room` and wrapped to its width. */
void widget_toast(DrawList *list, Rect room, Icon icon, const char *text);
float widget_toast_height(const DrawList *list, float width, const char *text);
/* A small label on a plate, such as "OFFLINE" or "PRACTICE".  */
void widget_badge(DrawList *list, float x, float y, Align align, const char *text, Color color);

typedef struct {
    const char *name;
    Color color;
    const float *values; /* evenly spaced from the start of the run to its end */
    size_t count;        /* about 60 is plenty */
    uint32_t ticks;      /* of the run */
} ChartLine;

/* Lines against time, with axes and a legend. The first is the player's, and is drawn on top.
 * `unit` follows the numbers on the vertical axis: " m", "%". */
void widget_chart(DrawList *list, Rect rect, const ChartLine *lines, size_t count,
                  const char *unit);

/* A bar to scrub, about 20 high, that runs the whole width of `rect`. */
void widget_timeline(DrawList *list, Rect rect, uint32_t tick, uint32_t ticks, unsigned flags);
