#include "sdl/sheet.h"

#include "assets/assets.h"
#include "view/sprites.h"

#include <SDL_image.h>
#include <glib.h>
#include <math.h>

struct Sheet {
    SDL_Renderer *renderer;
    SDL_Surface *art;
    float scale;
    Picture pictures[SPRITE_COUNT][2];
};

SDL_Surface *sheet_decode(const EmbeddedFile *png) {
    SDL_Surface *decoded =
        IMG_LoadTyped_RW(SDL_RWFromConstMem(png->data, (int)png->size), 1, "PNG");
    SDL_Surface *surface = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_ARGB8888, 0);
    SDL_FreeSurface(decoded);
    g_assert(surface);
    return surface;
}

Sheet *sheet_new(SDL_Renderer *renderer) {
    Sheet *sheet = g_new0(Sheet, 1);
    sheet->renderer = renderer;
    sheet->art = sheet_decode(assets_sprites());
    sheet->scale = 1;
    return sheet;
}

void sheet_reset(Sheet *sheet, float scale) {
    for (unsigned sprite = 0; sprite < SPRITE_COUNT; sprite++) {
        g_clear_pointer(&sheet->pictures[sprite][false].texture, SDL_DestroyTexture);
        g_clear_pointer(&sheet->pictures[sprite][true].texture, SDL_DestroyTexture);
    }
    sheet->scale = scale;
}

void sheet_free(Sheet *sheet) {
    sheet_reset(sheet, 1);
    SDL_FreeSurface(sheet->art);
    g_free(sheet);
}

/* Which of `count` pixels of art lies under the middle of each of `size` real ones. */
static int *samples_of(int count, int size, bool backwards) {
    int *samples = g_new(int, (gsize)size);
    for (int i = 0; i < size; i++) {
        samples[backwards ? size - 1 - i : i] = (2 * i + 1) * count / (2 * size);
    }
    return samples;
}

static Picture enlarge(const Sheet *sheet, const SpriteFrame *frame, bool flipped) {
    float scale = SPRITE_SCALE * sheet->scale;
    int width = (int)ceilf((float)frame->width * scale);
    int height = (int)ceilf((float)frame->height * scale);
    g_autofree int *columns = samples_of(frame->width, width, flipped);
    g_autofree int *rows = samples_of(frame->height, height, false);
    g_autofree uint32_t *pixels = g_new(uint32_t, (gsize)width * (gsize)height);
    const uint32_t *source = sheet->art->pixels;
    for (int y = 0; y < height; y++) {
        const uint32_t *line = source + (frame->y + rows[y]) * (sheet->art->pitch / 4) + frame->x;
        for (int x = 0; x < width; x++) {
            pixels[y * width + x] = line[columns[x]];
        }
    }
    Uint32 format = frame->opaque ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888;
    SDL_Texture *texture =
        SDL_CreateTexture(sheet->renderer, format, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(texture, NULL, pixels, width * 4);
    SDL_SetTextureBlendMode(texture, frame->opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    return (Picture){texture, width, height};
}

Picture sheet_get(Sheet *sheet, unsigned sprite, bool flipped) {
    Picture *picture = &sheet->pictures[sprite][flipped];
    if (!picture->texture) {
        *picture = enlarge(sheet, &sprite_frames[sprite], flipped);
    }
    return *picture;
}
