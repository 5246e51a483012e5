#include "desktop/sdl/sheet.h"

#include "assets/assets.h"
#include "base/macros.h"
#include "base/memory.h"
#include "view/sprites.h"

#include <SDL_image.h>
#include <glib.h>
#include <math.h>

enum {
    TINT_STREAK = 8 /* a tint that is wanted this many times running gets a texture of its own */
};

/* The software renderer tints slowly, and a crowd wants one tint a thousand times a frame. */
typedef struct {
    Picture plain, tinted;
    Color baked, wanted;
    unsigned streak;
} Slot;

struct Sheet {
    SDL_Renderer *renderer;
    SDL_Surface *art;
    float scale;
    Slot slots[SPRITE_COUNT * 2]; /* each sprite, and then its mirror image */
};

SDL_Surface *sheet_decode(const EmbeddedFile *png) {
    if (!(IMG_Init(IMG_INIT_PNG) & IMG_INIT_PNG)) {
        g_error("SDL_image cannot read PNG: %s", IMG_GetError());
    }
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
    for (size_t i = 0; i < COUNT_OF(sheet->slots); i++) {
        RELEASE(sheet->slots[i].plain.texture, SDL_DestroyTexture);
        RELEASE(sheet->slots[i].tinted.texture, SDL_DestroyTexture);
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

static uint32_t multiply(uint32_t argb, Color tint) {
    uint32_t factors = tint >> 8 | tint << 24;
    uint32_t product = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        product |= (argb >> shift & 0xFFU) * (factors >> shift & 0xFFU) / 255 << shift;
    }
    return product;
}

static Picture enlarge(const Sheet *sheet, const SpriteFrame *frame, bool flipped, Color tint) {
    float scale = SPRITE_SCALE * sheet->scale;
    int width = (int)ceilf((float)frame->width * scale);
    int height = (int)ceilf((float)frame->height * scale);
    AUTO_FREE int *columns = samples_of(frame->width, width, flipped);
    AUTO_FREE int *rows = samples_of(frame->height, height, false);
    AUTO_FREE uint32_t *pixels = g_new(uint32_t, (gsize)width * (gsize)height);
    const uint32_t *source = sheet->art->pixels;
    for (int y = 0; y < height; y++) {
        const uint32_t *line = source + (frame->y + rows[y]) * (sheet->art->pitch / 4) + frame->x;
        for (int x = 0; x < width; x++) {
            pixels[y * width + x] =
                tint == COLOR_WHITE ? line[columns[x]] : multiply(line[columns[x]], tint);
        }
    }
    bool opaque = frame->opaque && (tint & 0xFFU) == 0xFFU;
    Uint32 format = opaque ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888;
    SDL_Texture *texture =
        SDL_CreateTexture(sheet->renderer, format, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(texture, NULL, pixels, width * 4);
    SDL_SetTextureBlendMode(texture, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    return (Picture){texture, width, height, COLOR_WHITE};
}

Picture sheet_get(Sheet *sheet, unsigned sprite, bool flipped, Color tint) {
    Slot *slot = &sheet->slots[2 * sprite + flipped];
    slot->streak = tint == slot->wanted ? MIN(slot->streak + 1, TINT_STREAK) : 1;
    slot->wanted = tint;
    if (slot->tinted.texture && tint == slot->baked) {
        return slot->tinted;
    }
    if (tint != COLOR_WHITE && slot->streak == TINT_STREAK) {
        RELEASE(slot->tinted.texture, SDL_DestroyTexture);
        slot->tinted = enlarge(sheet, &sprite_frames[sprite], flipped, tint);
        slot->baked = tint;
        return slot->tinted;
    }
    if (!slot->plain.texture) {
        slot->plain = enlarge(sheet, &sprite_frames[sprite], flipped, COLOR_WHITE);
    }
    slot->plain.tint = tint;
    return slot->plain;
}
