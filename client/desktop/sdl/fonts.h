/* Text in any script. The game's font is M PLUS 1; what it lacks comes from whichever installed
 * font fontconfig ranks next. Sizes are real pixels. One thread. */
#pragma once

#include "base/error.h"

#include <SDL.h>

typedef struct Fonts Fonts;

Fonts *fonts_new(Error **error);
void fonts_free(Fonts *fonts);
DEFINE_AUTO(Fonts, fonts_free)

/* Closes the fonts opened so far, once their sizes will not be wanted again. */
void fonts_forget_sizes(Fonts *fonts);

int fonts_width(Fonts *fonts, const char *text, int size);

/* White on clear, with its baseline `*ascent` from the top. NULL if there is nothing to see. */
SDL_Surface *fonts_render(Fonts *fonts, const char *text, int size, int *ascent);
