/* Keeps the widths and textures of the lines in use, so that each is shaped once, not each frame.
 * Sizes are real pixels. One thread. */
#pragma once

#include "base/error.h"

#include <SDL.h>

typedef struct Lettering Lettering;

typedef struct {
    SDL_Texture *texture; /* white; NULL if there is nothing to see */
    int width, height, ascent;
} Letters;

Lettering *lettering_new(SDL_Renderer *renderer, Error **error);
void lettering_free(Lettering *lettering);

/* Between frames: drops the lines that have gone out of use, once there are many. */
void lettering_tidy(Lettering *lettering);
void lettering_forget(Lettering *lettering);

int lettering_width(Lettering *lettering, const char *text, int size);
/* Valid until the next lettering_tidy() or lettering_forget(). */
const Letters *lettering_get(Lettering *lettering, const char *text, int size);
