#include "desktop/sdl/sprite_cache.h"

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

/* The software renderer tints slowly, and many ghosts use one tint a thousand times a frame. */
typedef struct {
    SpriteTexture plain, tinted;
    Color baked, wanted;
    unsigned streak;
} CachedSprite;

struct SpriteCache {
    SDL_Renderer *renderer;
    SDL_Surface *art; /* has a palette, whose first colour is clear */
    float scale;
    CachedSprite sprites[SPRITE_COUNT * 2]; /* each sprite, and then its mirror image */
};

SDL_Surface *sprite_decode_png(const EmbeddedFile *png) {
    if (!(IMG_Init(IMG_INIT_PNG) & IMG_INIT_PNG)) {
        g_error("SDL_image cannot read PNG: %s", IMG_GetError());
    }
    SDL_Surface *surface =
        IMG_LoadTyped_RW(SDL_RWFromConstMem(png->data, (int)png->size), 1, "PNG");
    g_assert(surface);
    return surface;
}

SpriteCache *sprite_cache_new(SDL_Renderer *renderer) {
    SpriteCache *cache = memory_new(SpriteCache, 1);
    cache->renderer = renderer;
    cache->art = sprite_decode_png(assets_sprites());
    g_assert(cache->art->format->BitsPerPixel == 8);
    cache->scale = 1;
    return cache;
}

void sprite_cache_reset(SpriteCache *cache, float scale) {
    for (size_t i = 0; i < COUNT_OF(cache->sprites); i++) {
        RELEASE(cache->sprites[i].plain.texture, SDL_DestroyTexture);
        RELEASE(cache->sprites[i].tinted.texture, SDL_DestroyTexture);
    }
    cache->scale = scale;
}

void sprite_cache_free(SpriteCache *cache) {
    sprite_cache_reset(cache, 1);
    SDL_FreeSurface(cache->art);
    free(cache);
}

/* Which of `count` pixels of art lies under the middle of each of `size` real ones. */
static int *samples_of(int count, int size, bool backwards) {
    int *samples = g_new(int, (gsize)size);
    for (int i = 0; i < size; i++) {
        samples[backwards ? size - 1 - i : i] = (2 * i + 1) * count / (2 * size);
    }
    return samples;
}

/* As ARGB8888. */
static uint32_t multiply(SDL_Color color, Color tint) {
    return tint << 24 | color.r * (tint >> 24) / 255 << 16 |
           color.g * (tint >> 16 & 0xFFU) / 255 << 8 | color.b * (tint >> 8 & 0xFFU) / 255;
}

static SpriteTexture enlarge(const SpriteCache *cache, const SpriteFrame *frame, bool flipped,
                             Color tint) {
    float scale = SPRITE_SCALE * cache->scale;
    int width = (int)ceilf((float)frame->width * scale);
    int height = (int)ceilf((float)frame->height * scale);
    AUTO_FREE int *columns = samples_of(frame->width, width, flipped);
    AUTO_FREE int *rows = samples_of(frame->height, height, false);
    AUTO_FREE uint32_t *pixels = g_new(uint32_t, (gsize)width * (gsize)height);
    const SDL_Palette *palette = cache->art->format->palette;
    uint32_t colors[256] = {0};
    for (int i = 1; i < palette->ncolors; i++) {
        colors[i] = multiply(palette->colors[i], tint);
    }
    const uint8_t *source = cache->art->pixels;
    for (int y = 0; y < height; y++) {
        const uint8_t *line = source + (frame->y + rows[y]) * cache->art->pitch + frame->x;
        for (int x = 0; x < width; x++) {
            pixels[y * width + x] = colors[line[columns[x]]];
        }
    }
    bool opaque = frame->opaque && (tint & 0xFFU) == 0xFFU;
    Uint32 format = opaque ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888;
    SDL_Texture *texture =
        SDL_CreateTexture(cache->renderer, format, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(texture, NULL, pixels, width * 4);
    SDL_SetTextureBlendMode(texture, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    return (SpriteTexture){texture, width, height, COLOR_WHITE};
}

SpriteTexture sprite_cache_get(SpriteCache *cache, unsigned sprite, bool flipped, Color tint) {
    CachedSprite *cached = &cache->sprites[2 * sprite + flipped];
    cached->streak = tint == cached->wanted ? MIN(cached->streak + 1, TINT_STREAK) : 1;
    cached->wanted = tint;
    if (cached->tinted.texture && tint == cached->baked) {
        return cached->tinted;
    }
    if (tint != COLOR_WHITE && cached->streak == TINT_STREAK) {
        RELEASE(cached->tinted.texture, SDL_DestroyTexture);
        cached->tinted = enlarge(cache, &sprite_frames[sprite], flipped, tint);
        cached->baked = tint;
        return cached->tinted;
    }
    if (!cached->plain.texture) {
        cached->plain = enlarge(cache, &sprite_frames[sprite], flipped, COLOR_WHITE);
    }
    cached->plain.tint = tint;
    return cached->plain;
}
