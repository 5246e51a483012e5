/* A frame in memory, drawn by the software renderer. It needs no display. */
#pragma once

#include "desktop/sdl/painter.h"

enum {
    OFFSCREEN_MIN_SIDE = 120,
    OFFSCREEN_MAX_SIDE = 7680
};

typedef struct {
    SDL_Surface *surface; /* RGB888 */
    SDL_Renderer *renderer;
    Painter *painter;
} Offscreen;

Offscreen *offscreen_new(int width, int height, Error **error);
void offscreen_free(Offscreen *offscreen);
DEFINE_AUTO(Offscreen, offscreen_free)

/* Paints the list from painter_begin() onto the surface. */
void offscreen_paint(Offscreen *offscreen);

/* Writes the surface as a PNG file. */
bool offscreen_save(const Offscreen *offscreen, const char *path, Error **error);
