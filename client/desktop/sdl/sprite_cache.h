/* The sprites as textures. Each is enlarged and flipped once, when first wanted, so that drawing it
 * is a plain copy: that keeps its pixels steady as it moves, and the software renderer quick. */
#pragma once

#include "base/embedded.h"
#include "view/palette.h"

#include <SDL.h>
#include <stdbool.h>

typedef struct SpriteCache SpriteCache;

typedef struct {
    SDL_Texture *texture;
    int width, height; /* rounded up, so that tiles leave no gaps */
    Color tint;        /* what is still to be applied */
} SpriteTexture;

SpriteCache *sprite_cache_new(SDL_Renderer *renderer);
void sprite_cache_free(SpriteCache *cache);

/* Drops all textures. New ones have `scale` real pixels to a logical one. */
void sprite_cache_reset(SpriteCache *cache, float scale);

/* Valid until the next call. */
SpriteTexture sprite_cache_get(SpriteCache *cache, unsigned sprite, bool flipped, Color tint);

/* One of the game's own PNG files. For SDL_FreeSurface(). */
SDL_Surface *sprite_decode_png(const EmbeddedFile *png);
