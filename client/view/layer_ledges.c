/* Platforms of any width. Each kind has its own outline, so none is known by colour alone: a thick
 * block, a thin plank on brackets, a lift on rotors, loose chunks, a pad on coils. */
#include "view/layers.h"

enum {
    OUTLINE = SPRITE_SCALE, /* lies outside the platform's own box */
    STRIP_FRAMES = SPRITE_PLANK_FRAMES,
    CHUNK_SPACING = 17,
    COLLAPSE_TICKS = 24,
    REGROW_TICKS = 20,
    BOUNCE_TICKS = 18,
};

/* A strip's frames are a left cap, some middles, and a right cap that hides where they stop. */
static void draw_strip(DrawList *list, unsigned strip, Rect rect) {
    unsigned last = strip + STRIP_FRAMES - 1;
    Rect cap = {rect.x - OUTLINE, rect.y - OUTLINE, fminf(sprite_width(strip), rect.w),
                sprite_height(strip)};
    float step = sprite_width(strip + 1);
    float start = rect_right(cap);
    draw_sprite_in(list, strip, cap, COLOR_WHITE, false);
    for (unsigned i = 0; start + (float)(i + 1) * step <= rect_right(rect) - OUTLINE; i++) {
        unsigned middle = strip + 1 + i % (STRIP_FRAMES - 2);
        draw_sprite(list, middle, start + (float)i * step, cap.y, COLOR_WHITE);
    }
    cap.x = rect_right(rect) + OUTLINE - cap.w;
    draw_sprite_in(list, last, cap, COLOR_WHITE, false);
}

/* The left edge of the `index`th of `count` things of this width, spread from end to end. */
static float spread(Rect rect, float width, unsigned index, unsigned count) {
    return rect.x + (rect.w - width) * (count > 1 ? (float)index / (float)(count - 1) : 0.5F);
}

static void draw_pair(DrawList *list, unsigned sprite, Rect under) {
    Rect rect = {0, under.y, sprite_width(sprite), sprite_height(sprite)};
    for (unsigned side = 0; side < 2; side++) {
        rect.x = spread(under, rect.w, side, 2);
        draw_sprite_in(list, sprite, rect, COLOR_WHITE, side == 1);
    }
}

void ledge_draw_solid(DrawList *list, Rect rect, Theme theme) {
    draw_strip(list, SPRITE_SOLID + theme * STRIP_FRAMES, rect);
}

void ledge_draw_oneway(DrawList *list, Rect rect, Theme theme) {
    draw_pair(list, SPRITE_BRACKET, (Rect){rect.x + 2, rect.y + 6, rect.w - 4, 0});
    draw_strip(list, theme == THEME_CELLAR ? SPRITE_PLANK : SPRITE_SHELF + theme * STRIP_FRAMES,
               rect);
}

void ledge_draw_ice(DrawList *list, Rect rect) {
    draw_strip(list, SPRITE_ICE, rect);
}

void ledge_draw_block(DrawList *list, Rect rect, Theme theme) {
    Rect frame = draw_bounds(list);
    Rect seen = rect_overlap(rect, frame);
    if (seen.h <= 0) {
        return;
    }
    draw_fill(list, rect_inset(rect, -OUTLINE, -OUTLINE), COLOR_INK);
    draw_clip(list, seen);
    draw_tiled(list, SPRITE_BLOCK + theme, seen, rect.x, rect.y);
    draw_tiled(list, SPRITE_BLOCK_TOP + theme, (Rect){rect.x, rect.y, rect.w, 1}, rect.x, rect.y);
    draw_clip(list, frame);
}

void ledge_draw_track(DrawList *list, Rect span) {
    Color color = color_fade(COLOR_MINT, 0.3F);
    draw_fill(list, (Rect){span.x + 2, span.y + 6, span.w - 4, 2}, color);
    draw_fill(list, (Rect){span.x, span.y + 2, 2, 10}, color);
    draw_fill(list, (Rect){rect_right(span) - 2, span.y + 2, 2, 10}, color);
}

void ledge_draw_moving(DrawList *list, Rect rect, uint32_t clock) {
    unsigned rotor = SPRITE_ROTOR + clock / 4 % SPRITE_ROTOR_FRAMES;
    draw_pair(list, rotor, (Rect){rect.x, rect.y + 12, rect.w, 0});
    draw_strip(list, SPRITE_LIFT, rect);
}

void ledge_draw_spring(DrawList *list, Rect rect, uint32_t sprung_age) {
    float left = 1 - fminf((float)sprung_age / BOUNCE_TICKS, 1);
    float lift = 12 * left * oscillate(sprung_age, 12);
    Rect coil = {0, rect.y + 4 - lift, sprite_width(SPRITE_COIL), 16 + lift};
    unsigned coils = (unsigned)(rect.w / 24);
    for (unsigned i = 0; i < coils; i++) {
        coil.x = spread(rect_inset(rect, 4, 0), coil.w, i, coils);
        draw_sprite_in(list, SPRITE_COIL, coil, COLOR_WHITE, false);
    }
    draw_strip(list, SPRITE_SPRING_BASE, (Rect){rect.x + 2, rect.y + 20, rect.w - 4, 0});
    rect.y -= lift;
    draw_strip(list, SPRITE_SPRING_PAD, rect);
}

void ledge_draw_crumbling(DrawList *list, Rect rect, uint32_t wear, const Rules *rules,
                          bool reduced_motion) {
    bool gone = wear > rules->crumble_ticks;
    float fallen = gone ? (float)(wear - rules->crumble_ticks) : 0;
    float opacity = 1 - fallen / COLLAPSE_TICKS;
    if (gone) {
        draw_dashes(list, rect, color_fade(COLOR_SAND, 0.4F), NULL, 0);
    }
    if (fallen > COLLAPSE_TICKS) {
        /* Only half there until it bears weight again. */
        opacity = 0.5F - 0.5F * (float)(rules->regrow_ticks - wear) / REGROW_TICKS;
        fallen = 0;
    }
    Rect span = rect_inset(rect, -OUTLINE, -OUTLINE);
    unsigned chunks = (unsigned)(rect.w / CHUNK_SPACING) + 1;
    for (unsigned i = 0; i < chunks; i++) {
        unsigned sprite = SPRITE_CHUNK + i % SPRITE_CHUNK_FRAMES;
        float y = span.y;
        if (wear > 0 && !gone) {
            y += reduced_motion ? (float)(i % 2 * 3) : 3 * noise_fraction(i, wear / 2);
        } else if (!reduced_motion) {
            y += fallen * fallen * (0.08F + 0.1F * noise_fraction(i, 0));
        }
        draw_sprite(list, sprite, spread(span, sprite_width(sprite), i, chunks), y,
                    color_fade(COLOR_WHITE, opacity));
    }
}
