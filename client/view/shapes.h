/* Shapes that the scene and the widgets are both made of. For use inside client/view. */
#pragma once

#include "view/draw.h"
#include "view/maths.h"
#include "view/sprites.h"

/* The order of SPRITE_ARROW's and SPRITE_POINTER's frames. */
typedef enum {
    DIRECTION_UP,
    DIRECTION_RIGHT,
    DIRECTION_DOWN,
    DIRECTION_LEFT,
} Direction;

enum {
    TEXT_LINE_SIZE = 256 /* bytes of the longest line that is drawn, with its NUL */
};

/* The offset of the UTF-8 character that holds the byte at `offset`. */
size_t draw_character_start(const char *text, size_t offset);

void draw_add(DrawList *list, DrawCommand command);

/* Fades all that was added since the list had `first` commands. */
void draw_fade_since(DrawList *list, uint32_t first, float opacity);

/* A box with its corner pixels cut off, and a line that runs around the inside of one. */
void draw_plate(DrawList *list, Rect rect, Color color);
void draw_rim(DrawList *list, Rect rect, Color color);

/* A dashed line from (x, y) to the right. */
void draw_dashes(DrawList *list, float x, float y, float width, Color color);

void draw_sprite_centred(DrawList *list, unsigned sprite, float x, float y, Color tint);

/* Repeats a sprite over `area`, one copy having its corner at (x, y). Copies may overhang it. */
void draw_tiled(DrawList *list, unsigned sprite, Rect area, float x, float y);

static inline float sprite_width(unsigned sprite) {
    return (float)(sprite_frames[sprite].width * SPRITE_SCALE);
}

static inline float sprite_height(unsigned sprite) {
    return (float)(sprite_frames[sprite].height * SPRITE_SCALE);
}

static inline float rect_right(Rect rect) {
    return rect.x + rect.w;
}

static inline float rect_bottom(Rect rect) {
    return rect.y + rect.h;
}

static inline float rect_middle_x(Rect rect) {
    return rect.x + rect.w / 2;
}

static inline float rect_middle_y(Rect rect) {
    return rect.y + rect.h / 2;
}

static inline bool rect_overlaps(Rect a, Rect b) {
    return a.x < rect_right(b) && b.x < rect_right(a) && a.y < rect_bottom(b) &&
           b.y < rect_bottom(a);
}

/* Of no size if they do not. */
static inline Rect rect_overlap(Rect a, Rect b) {
    float x = fmaxf(a.x, b.x);
    float y = fmaxf(a.y, b.y);
    return (Rect){x, y, fmaxf(fminf(rect_right(a), rect_right(b)) - x, 0),
                  fmaxf(fminf(rect_bottom(a), rect_bottom(b)) - y, 0)};
}
