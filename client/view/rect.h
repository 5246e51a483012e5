/* A rectangle by its top left corner and its size, with y down. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    float x, y, w, h;
} Rect;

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

static inline bool rect_contains(Rect rect, float x, float y) {
    return x >= rect.x && x < rect.x + rect.w && y >= rect.y && y < rect.y + rect.h;
}

static inline Rect rect_inset(Rect rect, float dx, float dy) {
    return (Rect){rect.x + dx, rect.y + dy, rect.w - 2 * dx, rect.h - 2 * dy};
}
