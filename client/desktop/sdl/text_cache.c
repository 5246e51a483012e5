#include "desktop/sdl/text_cache.h"

#include "desktop/sdl/fonts.h"

#include <glib.h>

enum {
    SPARE_LINES = 64
};

typedef struct {
    const char *text; /* owned by the lines in the table */
    int size;
    bool used, rendered;
    TextTexture image;
} CachedLine;

struct TextCache {
    SDL_Renderer *renderer;
    Fonts *fonts;
    GHashTable *lines; /* a set of CachedLine */
    guint kept;        /* by the last sweep */
};

static guint hash_line(const void *key) {
    const CachedLine *line = key;
    return g_str_hash(line->text) + (guint)line->size;
}

static gboolean is_same_line(const void *first, const void *second) {
    const CachedLine *a = first;
    const CachedLine *b = second;
    return a->size == b->size && g_str_equal(a->text, b->text);
}

static void free_line(void *key) {
    CachedLine *line = key;
    RELEASE(line->image.texture, SDL_DestroyTexture);
    free((char *)line->text);
    free(line);
}

TextCache *text_cache_new(SDL_Renderer *renderer, Error **error) {
    Fonts *fonts = fonts_new(error);
    if (!fonts) {
        return NULL;
    }
    GHashTable *lines = g_hash_table_new_full(hash_line, is_same_line, free_line, NULL);
    return memory_copy(&(TextCache){renderer, fonts, lines, 0}, sizeof(TextCache));
}

void text_cache_free(TextCache *cache) {
    g_hash_table_unref(cache->lines);
    fonts_free(cache->fonts);
    free(cache);
}

/* A line is dropped if it went unused from one sweep to the next. */
static gboolean sweep_line(void *key, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *data) {
    CachedLine *line = key;
    bool stale = !line->used;
    line->used = false;
    return stale;
}

void text_cache_evict(TextCache *cache) {
    if (g_hash_table_size(cache->lines) > cache->kept + SPARE_LINES) {
        g_hash_table_foreach_remove(cache->lines, sweep_line, NULL);
        cache->kept = g_hash_table_size(cache->lines);
    }
}

void text_cache_clear(TextCache *cache) {
    g_hash_table_remove_all(cache->lines);
    cache->kept = 0;
    fonts_forget_sizes(cache->fonts);
}

static CachedLine *line_of(TextCache *cache, const char *text, int size) {
    CachedLine *line = g_hash_table_lookup(cache->lines, &(CachedLine){.text = text, .size = size});
    if (!line) {
        line = g_new(CachedLine, 1);
        *line = (CachedLine){text_copy(text), size,
                             .image.width = fonts_width(cache->fonts, text, size)};
        g_hash_table_add(cache->lines, line);
    }
    line->used = true;
    return line;
}

int text_cache_width(TextCache *cache, const char *text, int size) {
    return line_of(cache, text, size)->image.width;
}

const TextTexture *text_cache_get(TextCache *cache, const char *text, int size) {
    CachedLine *line = line_of(cache, text, size);
    TextTexture *image = &line->image;
    SDL_Surface *surface =
        line->rendered ? NULL : fonts_render(cache->fonts, text, size, &image->ascent);
    line->rendered = true;
    if (surface) {
        image->texture = SDL_CreateTextureFromSurface(cache->renderer, surface);
        image->height = surface->h;
        SDL_FreeSurface(surface);
    }
    return image;
}
