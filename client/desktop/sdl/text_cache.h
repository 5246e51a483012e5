/* Keeps the widths and textures of the lines in use, so that each is shaped once, not each frame.
 * Sizes are real pixels. One thread. */
#pragma once

#include "base/error.h"

#include <SDL.h>

typedef struct TextCache TextCache;

typedef struct {
    SDL_Texture *texture; /* white; NULL if there is nothing to see */
    int width, height, ascent;
} TextTexture;

TextCache *text_cache_new(SDL_Renderer *renderer, Error **error);
void text_cache_free(TextCache *cache);

/* Between frames: drops the lines that have gone out of use, once there are many. */
void text_cache_evict(TextCache *cache);
void text_cache_clear(TextCache *cache);

int text_cache_width(TextCache *cache, const char *text, int size);
/* Valid until the next text_cache_evict() or text_cache_clear(). */
const TextTexture *text_cache_get(TextCache *cache, const char *text, int size);
