/* The sprites as textures. Each is enlarged and flipped once, when first wanted, so that drawing it
 * is a plain copy: that keeps its pixels steady as it moves, and the software renderer quick. */
#pragma once

#include "base/embedded.h"

#include <SDL.h>
#include <stdbool.h>

typedef struct Atlas Atlas;

typedef struct {
    SDL_Texture *texture;
    int width, height; /* rounded up, so that tiles leave no gaps */
} Picture;

Atlas *atlas_new(SDL_Renderer *renderer);
void atlas_free(Atlas *atlas);

/* Drops all textures. New ones have `scale` real pixels to a logical one. */
void atlas_reset(Atlas *atlas, float scale);

Picture atlas_get(Atlas *atlas, unsigned sprite, bool flipped);

/* One of the game's own PNG files, as ARGB8888. For SDL_FreeSurface(). */
SDL_Surface *atlas_decode(const EmbeddedFile *png);
