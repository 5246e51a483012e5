#include "desktop/sdl/lettering.h"

#include "desktop/sdl/fonts.h"

#include <glib.h>

enum {
    SPARE_LINES = 64
};

typedef struct {
    const char *text; /* owned by the lines in the table */
    int size;
    bool used, rendered;
    Letters letters;
} Line;

struct Lettering {
    SDL_Renderer *renderer;
    Fonts *fonts;
    GHashTable *lines; /* a set of Line */
    guint kept;        /* by the last sweep */
};

static guint hash_line(const void *key) {
    const Line *line = key;
    return g_str_hash(line->text) + (guint)line->size;
}

static gboolean is_same_line(const void *first, const void *second) {
    const Line *a = first;
    const Line *b = second;
    return a->size == b->size && g_str_equal(a->text, b->text);
}

static void free_line(void *key) {
    Line *line = key;
    RELEASE(line->letters.texture, SDL_DestroyTexture);
    g_free((char *)line->text);
    g_free(line);
}

Lettering *lettering_new(SDL_Renderer *renderer, Error **error) {
    Fonts *fonts = fonts_new(error);
    if (!fonts) {
        return NULL;
    }
    Lettering *lettering = g_new(Lettering, 1);
    *lettering = (Lettering){renderer, fonts,
                             g_hash_table_new_full(hash_line, is_same_line, free_line, NULL), 0};
    return lettering;
}

void lettering_free(Lettering *lettering) {
    g_hash_table_unref(lettering->lines);
    fonts_free(lettering->fonts);
    g_free(lettering);
}

/* A line is dropped if it went unused from one sweep to the next. */
static gboolean sweep_line(void *key, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *data) {
    Line *line = key;
    bool stale = !line->used;
    line->used = false;
    return stale;
}

void lettering_tidy(Lettering *lettering) {
    if (g_hash_table_size(lettering->lines) > lettering->kept + SPARE_LINES) {
        g_hash_table_foreach_remove(lettering->lines, sweep_line, NULL);
        lettering->kept = g_hash_table_size(lettering->lines);
    }
}

void lettering_forget(Lettering *lettering) {
    g_hash_table_remove_all(lettering->lines);
    lettering->kept = 0;
    fonts_forget_sizes(lettering->fonts);
}

static Line *line_of(Lettering *lettering, const char *text, int size) {
    Line *line = g_hash_table_lookup(lettering->lines, &(Line){.text = text, .size = size});
    if (!line) {
        line = g_new(Line, 1);
        *line = (Line){g_strdup(text), size,
                       .letters.width = fonts_width(lettering->fonts, text, size)};
        g_hash_table_add(lettering->lines, line);
    }
    line->used = true;
    return line;
}

int lettering_width(Lettering *lettering, const char *text, int size) {
    return line_of(lettering, text, size)->letters.width;
}

const Letters *lettering_get(Lettering *lettering, const char *text, int size) {
    Line *line = line_of(lettering, text, size);
    Letters *letters = &line->letters;
    SDL_Surface *surface =
        line->rendered ? NULL : fonts_render(lettering->fonts, text, size, &letters->ascent);
    line->rendered = true;
    if (surface) {
        letters->texture = SDL_CreateTextureFromSurface(lettering->renderer, surface);
        letters->height = surface->h;
        SDL_FreeSurface(surface);
    }
    return letters;
}
