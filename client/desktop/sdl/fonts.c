#include "desktop/sdl/fonts.h"

#include "base/macros.h"
#include "desktop/sdl/text_runs.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <math.h>

#define FONT_PATTERN "M PLUS 1,Noto Sans,sans-serif:bold:scalable=true:color=false"

struct Fonts {
    FcConfig *config;
    FcFontSet *faces; /* the best first */
    GHashTable *open; /* TTF_Font by face and size */
};

/* A stretch of a line in one font. */
typedef struct {
    TTF_Font *font;
    double scale; /* from what the font draws to the size that was asked for */
    char *text;
    TextRun run;
} FontSpan;

static void close_font(void *font) {
    TTF_CloseFont(font);
}

Fonts *fonts_new(Error **error) {
    if (TTF_Init() != 0) {
        return error_null(error, ERROR_IO, "cannot draw text: %s", TTF_GetError());
    }
    AUTO(Fonts) fonts = memory_new(Fonts, 1);
    fonts->open = g_hash_table_new_full(NULL, NULL, NULL, close_font);
    fonts->config = FcInitLoadConfigAndFonts();
    FcPattern *pattern = FcNameParse((const FcChar8 *)FONT_PATTERN);
    FcConfigSubstitute(fonts->config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultNoMatch;
    fonts->faces = FcFontSort(fonts->config, pattern, FcFalse, NULL, &result);
    FcPatternDestroy(pattern);
    if (!fonts->faces || fonts->faces->nfont == 0) {
        return error_null(error, ERROR_IO, "no font is installed: install fonts-mplus");
    }
    return TAKE(fonts);
}

void fonts_free(Fonts *fonts) {
    if (fonts->faces) {
        FcFontSetDestroy(fonts->faces);
    }
    FcConfigDestroy(fonts->config);
    g_hash_table_unref(fonts->open);
    TTF_Quit();
    free(fonts);
}

void fonts_forget_sizes(Fonts *fonts) {
    g_hash_table_remove_all(fonts->open);
}

/* NULL if the file cannot be used. */
static TTF_Font *font_of(Fonts *fonts, int face, int size) {
    void *key = GINT_TO_POINTER(size * fonts->faces->nfont + face);
    TTF_Font *font = g_hash_table_lookup(fonts->open, key);
    FcChar8 *path = NULL;
    int index = 0;
    if (font || FcPatternGetString(fonts->faces->fonts[face], FC_FILE, 0, &path) != FcResultMatch) {
        return font;
    }
    FcPatternGetInteger(fonts->faces->fonts[face], FC_INDEX, 0, &index);
    font = TTF_OpenFontIndex((const char *)path, size, index);
    if (font) {
        TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
        g_hash_table_insert(fonts->open, key, font);
    }
    return font;
}

/* A font of bitmaps, as colour emoji are, draws at its own size, whatever it was opened with.
 * SDL_ttf takes that number as an index among the font's sizes, and stops at the last. */
static double scale_of(const FcPattern *face, int size) {
    FcBool has_outlines = FcTrue;
    FcPatternGetBool(face, FC_OUTLINE, 0, &has_outlines);
    double own_size = size;
    for (int i = 0; !has_outlines && i <= size; i++) {
        FcPatternGetDouble(face, FC_PIXEL_SIZE, i, &own_size);
    }
    return size / own_size;
}

/* Joiners and variation selectors steer the shaping, and need no glyph. */
static bool is_unseen(gunichar character) {
    return g_unichar_type(character) == G_UNICODE_FORMAT || (character & ~0xFU) == 0xFE00;
}

/* The best face that has all of the text or, failing that, the longest start of it. */
static int face_for(const Fonts *fonts, const gunichar *text, int length, int *covered) {
    int best = 0;
    *covered = 0;
    for (int face = 0; face < fonts->faces->nfont && *covered < length; face++) {
        FcCharSet *characters = NULL;
        FcPatternGetCharSet(fonts->faces->fonts[face], FC_CHARSET, 0, &characters);
        int count = 0;
        while (count < length &&
               (FcCharSetHasChar(characters, text[count]) || is_unseen(text[count]))) {
            count++;
        }
        if (count > *covered) {
            best = face;
            *covered = count;
        }
    }
    *covered = MAX(*covered, 1); /* no font has it, so it shows as a box */
    return best;
}

static void clear_span(void *span) {
    free(((FontSpan *)span)->text);
}

static void add_spans(Fonts *fonts, GArray *spans, const gunichar *text, TextRun run, int size) {
    guint first = spans->len;
    for (int done = 0, covered = 0; done < run.length; done += covered) {
        const gunichar *rest = text + run.start + done;
        int face = face_for(fonts, rest, run.length - done, &covered);
        TTF_Font *font = font_of(fonts, face, size);
        if (font) {
            FontSpan span = {font, scale_of(fonts->faces->fonts[face], size),
                             g_ucs4_to_utf8(rest, covered, NULL, NULL, NULL), run};
            g_array_insert_val(spans, run.right_to_left ? first : spans->len, span);
        }
    }
}

/* An array of FontSpan, from left to right. */
static GArray *spans_of(Fonts *fonts, const char *text, int size) {
    AUTO_FREE char *valid = g_utf8_make_valid(text, -1);
    glong length = 0;
    AUTO_FREE gunichar *characters = g_utf8_to_ucs4_fast(valid, -1, &length);
    g_autoptr(GArray) runs = text_runs_of(characters, (int)length);
    GArray *spans = g_array_new(false, false, sizeof(FontSpan));
    g_array_set_clear_func(spans, clear_span);
    for (guint i = 0; i < runs->len; i++) {
        add_spans(fonts, spans, characters, g_array_index(runs, TextRun, i), size);
    }
    return spans;
}

static int scaled(const FontSpan *span, int length) {
    return (int)lround(length * span->scale);
}

/* Sets the font up to shape this span, and returns its width. */
static int prepare_span(const FontSpan *span) {
    guint32 tag = g_unicode_script_to_iso15924(span->run.script);
    const char script[] = {(char)(tag >> 24), (char)(tag >> 16), (char)(tag >> 8), (char)tag, 0};
    int width = 0;
    TTF_SetFontScriptName(span->font, script);
    TTF_SetFontDirection(span->font,
                         span->run.right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    TTF_SizeUTF8(span->font, span->text, &width, NULL);
    return scaled(span, width);
}

static int width_of(const GArray *spans) {
    int width = 0;
    for (guint i = 0; i < spans->len; i++) {
        width += prepare_span(&g_array_index(spans, FontSpan, i));
    }
    return width;
}

int fonts_width(Fonts *fonts, const char *text, int size) {
    g_autoptr(GArray) spans = spans_of(fonts, text, size);
    return width_of(spans);
}

/* It shrinks by at most half at a time, as one step would pass over most of the pixels. */
static SDL_Surface *render_span(const FontSpan *span) {
    SDL_Surface *part =
        TTF_RenderUTF8_Blended(span->font, span->text, (SDL_Color){255, 255, 255, 255});
    SDL_Point size = {part ? scaled(span, part->w) : 0, part ? scaled(span, part->h) : 0};
    while (part && (part->w != size.x || part->h != size.y)) {
        SDL_Surface *larger = part;
        part = SDL_CreateRGBSurfaceWithFormat(
            0, MAX(size.x, larger->w / 2), MAX(size.y, larger->h / 2), 32, larger->format->format);
        if (part) {
            SDL_SoftStretchLinear(larger, NULL, part, NULL);
        }
        SDL_FreeSurface(larger);
    }
    return part;
}

SDL_Surface *fonts_render(Fonts *fonts, const char *text, int size, int *ascent) {
    g_autoptr(GArray) spans = spans_of(fonts, text, size);
    int width = width_of(spans);
    if (width == 0) {
        return NULL;
    }
    /* A fixed height cuts off stacked accents, which could cover other lines. */
    *ascent = size * 9 / 8;
    SDL_Surface *line =
        SDL_CreateRGBSurfaceWithFormat(0, width, size * 3 / 2, 32, SDL_PIXELFORMAT_ARGB8888);
    for (guint i = 0, x = 0; line && i < spans->len; i++) {
        const FontSpan *span = &g_array_index(spans, FontSpan, i);
        SDL_Rect place = {(int)x, *ascent - scaled(span, TTF_FontAscent(span->font)), 0, 0};
        x += (guint)prepare_span(span);
        SDL_Surface *part = render_span(span);
        SDL_SetSurfaceBlendMode(part, SDL_BLENDMODE_NONE);
        SDL_BlitSurface(part, NULL, line, &place);
        SDL_FreeSurface(part);
    }
    return line;
}
