#include "desktop/sdl/painter.h"

#include "base/macros.h"
#include "desktop/sdl/sprite_cache.h"
#include "desktop/sdl/text_cache.h"

#include <math.h>

#define HALF_CAP_HEIGHT 0.37F /* of the font's size */

struct Painter {
    SDL_Renderer *renderer;
    SpriteCache *sprites;
    TextCache *texts;
    Canvas viewport; /* the list's canvas, on real pixels */
    DrawList list;
};

Painter *painter_new(SDL_Renderer *renderer, Error **error) {
    TextCache *texts = text_cache_new(renderer, error);
    if (!texts) {
        return NULL;
    }
    Painter *painter = memory_new(Painter, 1);
    painter->renderer = renderer;
    painter->texts = texts;
    painter->sprites = sprite_cache_new(renderer);
    return painter;
}

void painter_free(Painter *painter) {
    sprite_cache_free(painter->sprites);
    text_cache_free(painter->texts);
    free(painter);
}

void painter_forget_textures(Painter *painter) {
    sprite_cache_reset(painter->sprites, painter->viewport.scale);
    text_cache_clear(painter->texts);
}

static int font_size(const Painter *painter, float size) {
    return (int)fmaxf(roundf(size * painter->viewport.scale), 1);
}

static float measure(void *data, const char *text, float size) {
    Painter *painter = data;
    int width = text_cache_width(painter->texts, text, font_size(painter, size));
    return (float)width / painter->viewport.scale;
}

DrawList *painter_begin_on(Painter *painter, Canvas canvas, float density) {
    float last_scale = painter->viewport.scale;
    painter->viewport = canvas;
    painter->viewport.x *= density;
    painter->viewport.y *= density;
    painter->viewport.scale *= density;
    if (painter->viewport.scale != last_scale) {
        painter_forget_textures(painter);
    }
    text_cache_evict(painter->texts);
    draw_begin(&painter->list, canvas, (TextRuler){measure, painter});
    return &painter->list;
}

DrawList *painter_begin(Painter *painter) {
    SDL_Point size = {0};
    SDL_GetRendererOutputSize(painter->renderer, &size.x, &size.y);
    return painter_begin_on(painter, canvas_fit_whole((float)size.x, (float)size.y), 1);
}

static SDL_FPoint viewport_point(const Canvas *canvas, float x, float y) {
    return (SDL_FPoint){canvas->x + x * canvas->scale, canvas->y + y * canvas->scale};
}

SDL_Rect viewport_rect(const Canvas *canvas, Rect rect) {
    SDL_FPoint start = viewport_point(canvas, rect.x, rect.y);
    SDL_FPoint end = viewport_point(canvas, rect.x + rect.w, rect.y + rect.h);
    int x = (int)floorf(start.x + 0.5F);
    int y = (int)floorf(start.y + 0.5F);
    return (SDL_Rect){x, y, (int)floorf(end.x + 0.5F) - x, (int)floorf(end.y + 0.5F) - y};
}

static SDL_Color unpack(Color color) {
    return (SDL_Color){(Uint8)(color >> 24), (Uint8)(color >> 16), (Uint8)(color >> 8),
                       (Uint8)color};
}

static void use_color(const Painter *painter, Color color) {
    SDL_Color parts = unpack(color);
    SDL_SetRenderDrawBlendMode(painter->renderer,
                               parts.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(painter->renderer, parts.r, parts.g, parts.b, parts.a);
}

static void copy(const Painter *painter, SDL_Texture *texture, SDL_Rect place, Color tint) {
    SDL_Color parts = unpack(tint);
    SDL_SetTextureColorMod(texture, parts.r, parts.g, parts.b);
    SDL_SetTextureAlphaMod(texture, parts.a);
    SDL_RenderCopy(painter->renderer, texture, NULL, &place);
}

static void paint_fill(const Painter *painter, const DrawCommand *command) {
    SDL_Rect place = viewport_rect(&painter->viewport, command->rect);
    if (!SDL_RectEmpty(&place)) {
        use_color(painter, command->color);
        SDL_RenderFillRect(painter->renderer, &place);
    }
}

static void paint_sprite(const Painter *painter, const DrawCommand *command) {
    SpriteTexture picture =
        sprite_cache_get(painter->sprites, command->sprite, command->flipped, command->color);
    SDL_Rect place = viewport_rect(&painter->viewport, command->rect);
    if (command->rect.w == sprite_width(command->sprite) &&
        command->rect.h == sprite_height(command->sprite)) {
        place.w = picture.width;
        place.h = picture.height;
    }
    copy(painter, picture.texture, place, picture.tint);
}

static void paint_line(const Painter *painter, const DrawCommand *command) {
    static const int triangles[] = {0, 1, 2, 2, 1, 3};
    Rect span = command->rect;
    float length = fmaxf(hypotf(span.w, span.h), 0.01F);
    SDL_Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        float along = i < 2 ? 0 : 1;
        float aside = (i % 2 ? 1.0F : -1.0F) / length;
        SDL_FPoint point =
            viewport_point(&painter->viewport, span.x + along * span.w + aside * span.h,
                           span.y + along * span.h - aside * span.w);
        corners[i] = (SDL_Vertex){.position = point, .color = unpack(command->color)};
    }
    use_color(painter, command->color);
    SDL_RenderGeometry(painter->renderer, NULL, corners, 4, triangles, COUNT_OF(triangles));
}

static void paint_text(const Painter *painter, const DrawCommand *command) {
    Rect rect = command->rect;
    const TextTexture *image = text_cache_get(painter->texts, draw_text_of(&painter->list, command),
                                              font_size(painter, rect.h));
    rect.y += rect.h * HALF_CAP_HEIGHT;
    SDL_Rect baseline = viewport_rect(&painter->viewport, rect);
    if (image->texture) {
        SDL_Rect place = {baseline.x, baseline.y - image->ascent, image->width, image->height};
        copy(painter, image->texture, place, command->color);
    }
}

static void paint_clip(const Painter *painter, const DrawCommand *command) {
    SDL_Rect frame = viewport_rect(&painter->viewport, draw_bounds(&painter->list));
    SDL_Rect wanted = viewport_rect(&painter->viewport, command->rect);
    SDL_Rect both = {0};
    if (!SDL_IntersectRect(&frame, &wanted, &both)) {
        both = (SDL_Rect){-1, -1, 1, 1}; /* to some renderers, an empty clip means none */
    }
    SDL_RenderSetClipRect(painter->renderer, &both);
}

void painter_paint(Painter *painter) {
    static void (*const paint[])(const Painter *, const DrawCommand *) = {
        [DRAW_FILL] = paint_fill, [DRAW_SPRITE] = paint_sprite, [DRAW_LINE] = paint_line,
        [DRAW_TEXT] = paint_text, [DRAW_CLIP] = paint_clip,
    };
    const DrawList *list = &painter->list;
    use_color(painter, COLOR_INK);
    SDL_RenderClear(painter->renderer);
    paint_clip(painter, &(DrawCommand){.rect = draw_bounds(list)});
    for (uint32_t i = 0; i < list->count; i++) {
        paint[list->commands[i].kind](painter, &list->commands[i]);
    }
}
