/* How the view's logical pixels lie on a window's real ones. The stage always shows whole: a wide
 * window adds margins, and what is left over is black. */
#pragma once

#include "view/draw.h"

#include <SDL.h>

typedef struct {
    float scale;  /* real pixels to a logical one */
    float margin; /* for draw_begin() */
    float x, y;   /* where the stage's corner is */
} Viewport;

Viewport viewport_fit(int width, int height);

SDL_FPoint viewport_point(const Viewport *viewport, float x, float y);

/* Rounds each edge by itself, so that neighbours meet with no gap or overlap. */
SDL_Rect viewport_rect(const Viewport *viewport, Rect rect);
