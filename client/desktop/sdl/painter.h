/* Carries out draw lists on an SDL renderer, at the full resolution of its output. One thread. */
#pragma once

#include "base/error.h"
#include "desktop/sdl/viewport.h"

typedef struct Painter Painter;

/* Borrows the renderer, which must outlive it. */
Painter *painter_new(SDL_Renderer *renderer, Error **error);
void painter_free(Painter *painter);
DEFINE_AUTO(Painter, painter_free)

/* Returns an empty list that suits the output's size, to be filled before painter_paint(). */
DrawList *painter_begin(Painter *painter);
/* Does not present. */
void painter_paint(Painter *painter);

/* After the renderer has lost them. */
void painter_forget_textures(Painter *painter);
