/* Where the parts of a race go on a canvas.
 *
 * On a stage of 800 x 600 the world fills the frame, and the rest is laid over it. On a compact one
 * the world is scaled so that the whole shaft shows, and the HUD and the thumbs get room of their
 * own: above and below it, or to its sides, whichever leaves it larger. */
#pragma once

#include "view/canvas.h"

typedef struct {
    Rect route;  /* where runners are seen */
    float zoom;  /* logical pixels to one of a tower's */
    Rect score;  /* the height or time */
    Rect gaps;   /* room for the pick-ups and the gap to a rival */
    Rect ladder; /* room for the standings */
    Rect card;   /* what is said before the start */
    Rect badges; /* one line */
    float toasts_top;

    /* Only on a compact canvas. None of them overlaps the route. */
    bool stacked; /* the HUD is above it, and the thumbs below */
    Rect pause, retry;
    Rect left_thumb, right_thumb;
} SceneLayout;

SceneLayout scene_layout(const Canvas *canvas);

typedef enum {
    THUMB_LEFT,
    THUMB_RIGHT
} Thumb;

/* On a compact canvas: one of three rows for buttons under a thumb, from 0 at the top. */
Rect scene_layout_row(const Canvas *canvas, Thumb thumb, int row);
