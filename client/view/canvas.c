#include "view/canvas.h"

#include "view/draw.h"

Canvas canvas_fit_whole(float width, float height) {
    width = fmaxf(width, 1);
    height = fmaxf(height, 1);
    float scale = fminf(width / VIEW_WIDTH, height / VIEW_HEIGHT);
    float margin = float_clamp((width / scale - VIEW_WIDTH) / 2, 0, VIEW_MAX_MARGIN);
    return (Canvas){VIEW_WIDTH,
                    VIEW_HEIGHT,
                    {-margin, 0, VIEW_WIDTH + 2 * margin, VIEW_HEIGHT},
                    .x = (width - VIEW_WIDTH * scale) / 2,
                    .y = (height - VIEW_HEIGHT * scale) / 2,
                    .scale = scale};
}

static bool is_readable(Canvas canvas) {
    return canvas.scale * TEXT_SMALL >= CANVAS_MIN_TEXT;
}

Canvas canvas_fit_picture(float width, float height) {
    Canvas whole = canvas_fit_whole(width, height);
    Rect bounds = {0, 0, fmaxf(width, 1), fmaxf(height, 1)};
    return is_readable(whole) ? whole : (Canvas){bounds.w,        bounds.h,     bounds,
                                                 .compact = true, .bare = true, .scale = 1};
}

Canvas canvas_fit(Display display) {
    Canvas whole = canvas_fit_whole(display.width, display.height);
    if (!display.touch && is_readable(whole)) {
        return whole;
    }
    float left = display.unsafe.left;
    float top = display.unsafe.top;
    float width = fmaxf(display.width - left - display.unsafe.right, 1);
    float height = fmaxf(display.height - top - display.unsafe.bottom, 1);
    /* A tablet gets larger pixels, as a large window does. */
    float scale = fminf(fmaxf(fminf(width, height) / VIEW_HEIGHT, 1),
                        fminf(width / CANVAS_MIN_WIDTH, height / CANVAS_MIN_HEIGHT));
    return (Canvas){width / scale,
                    height / scale,
                    {-left / scale, -top / scale, display.width / scale, display.height / scale},
                    .compact = true,
                    .touch = display.touch,
                    .x = left,
                    .y = top,
                    .scale = scale};
}
