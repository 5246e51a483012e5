#include "desktop/sdl/viewport.h"

#include "base/macros.h"

#include <math.h>

Viewport viewport_fit(int width, int height) {
    float across = (float)MAX(width, 1);
    float down = (float)MAX(height, 1);
    float scale = fminf(across / VIEW_WIDTH, down / VIEW_HEIGHT);
    float margin = (across / scale - VIEW_WIDTH) / 2;
    return (Viewport){.scale = scale,
                      .margin = CLAMP(margin, 0, VIEW_MAX_MARGIN),
                      .x = (across - VIEW_WIDTH * scale) / 2,
                      .y = (down - VIEW_HEIGHT * scale) / 2};
}

SDL_FPoint viewport_point(const Viewport *viewport, float x, float y) {
    return (SDL_FPoint){viewport->x + x * viewport->scale, viewport->y + y * viewport->scale};
}

static int nearest(float value) {
    return (int)floorf(value + 0.5F);
}

SDL_Rect viewport_rect(const Viewport *viewport, Rect rect) {
    SDL_FPoint start = viewport_point(viewport, rect.x, rect.y);
    SDL_FPoint end = viewport_point(viewport, rect.x + rect.w, rect.y + rect.h);
    return (SDL_Rect){nearest(start.x), nearest(start.y), nearest(end.x) - nearest(start.x),
                      nearest(end.y) - nearest(start.y)};
}
