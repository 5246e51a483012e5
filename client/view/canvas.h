/* How the game's logical pixels lie on a display of any shape.
 *
 * Screens are laid out on the stage, from (0, 0) to (width, height), with y down. In a window with
 * room, the stage is 800 x 600 and is scaled to fit. On a small display, and on any that is
 * touched, the canvas is compact: the stage has the display's own shape, and a logical pixel is at
 * least one of the display's. */
#pragma once

#include "view/rect.h"

enum {
    VIEW_WIDTH = 800, /* of a stage that is not compact, and of what a runner sees */
    VIEW_HEIGHT = 600,
    VIEW_MAX_MARGIN = 320,
    /* No stage is smaller: a display that is gets smaller logical pixels. */
    CANVAS_MIN_WIDTH = 320,
    CANVAS_MIN_HEIGHT = 280,
    /* The least that can be read, and that a finger can hit, in a display's pixels. */
    CANVAS_MIN_TEXT = 12,
    CANVAS_MIN_TARGET = 44,
};

/* In a window's or CSS pixels, of which a dense display has several real ones each. */
typedef struct {
    float width, height;
    bool touch; /* it is worked by finger: from the start on a phone, or since it was touched */
    struct {
        float top, right, bottom, left;
    } unsafe; /* under a notch, round corners or a home bar */
} Display;

typedef struct {
    float width, height; /* of the stage */
    Rect bounds; /* all that is painted: the stage, and a wide window's margins or unsafe edges */
    bool compact;
    bool touch;
    bool bare; /* compact, with no room for thumbs or standings: the page around it has those */
    /* The point (a, b) is at (x + a * scale, y + b * scale) on the display. */
    float x, y, scale;
} Canvas;

Canvas canvas_fit(Display display);
/* Never compact: for a picture, or a window that its owner can resize. What the margins leave over
 * is not painted. */
Canvas canvas_fit_whole(float width, float height);
/* For a picture in a page: whole while its text can be read, and otherwise bare. */
Canvas canvas_fit_picture(float width, float height);

static inline Rect canvas_stage(const Canvas *canvas) {
    return (Rect){0, 0, canvas->width, canvas->height};
}
