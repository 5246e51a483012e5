/* From a canvas's logical pixels to those of its display, in SDL's types. */
#pragma once

#include "view/draw.h"

#include <SDL.h>
#include <math.h>

static inline SDL_FPoint viewport_point(const Canvas *canvas, float x, float y) {
    return (SDL_FPoint){canvas->x + x * canvas->scale, canvas->y + y * canvas->scale};
}

/* Rounds each edge by itself, so that neighbours meet with no gap or overlap. */
static inline SDL_Rect viewport_rect(const Canvas *canvas, Rect rect) {
    SDL_FPoint start = viewport_point(canvas, rect.x, rect.y);
    SDL_FPoint end = viewport_point(canvas, rect.x + rect.w, rect.y + rect.h);
    int x = (int)floorf(start.x + 0.5F);
    int y = (int)floorf(start.y + 0.5F);
    return (SDL_Rect){x, y, (int)floorf(end.x + 0.5F) - x, (int)floorf(end.y + 0.5F) - y};
}
