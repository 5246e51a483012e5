/* Carries out draw lists on an SDL renderer, at the full resolution of its output. One thread. */
#pragma once

#include "base/error.h"
#include "view/draw.h"

#include <SDL.h>

typedef struct Painter Painter;

/* Borrows the renderer, which must outlive it. */
Painter *painter_new(SDL_Renderer *renderer, Error **error);
void painter_free(Painter *painter);
DEFINE_AUTO(Painter, painter_free)

/* Returns an empty list, to be filled before painter_paint(). The output has `density` real pixels
 * to each of the display's that the canvas was fitted to. */
DrawList *painter_begin_on(Painter *painter, Canvas canvas, float density);
/* The same, with the whole stage scaled to the output. */
DrawList *painter_begin(Painter *painter);
/* Does not present. */
void painter_paint(Painter *painter);

/* After the renderer has lost them. */
void painter_forget_textures(Painter *painter);

/* From a canvas's logical pixels to its display's. Neighbours meet with no gap or overlap. */
SDL_Rect viewport_rect(const Canvas *canvas, Rect rect);
