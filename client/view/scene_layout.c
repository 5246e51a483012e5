#include "view/scene_layout.h"

#include "view/maths.h"

enum {
    /* Over the world. */
    INSET = 10,
    BLOCK_WIDTH = 184,
    SCORE_HEIGHT = 46,
    GAPS_HEIGHT = 56,
    ALL_GAPS_HEIGHT = 82, /* with the next to beat as well as the pick-ups */
    LADDER_HEIGHT = 108,
    CARD_WIDTH = 388,
    CARD_HEIGHT = 104,
    BADGE_HEIGHT = 24,
    /* Around it. */
    PAD = 6,
    BUTTON_WIDTH = 60,
    BUTTON_LINE = CANVAS_MIN_TARGET + 2 * PAD,
    MIN_SIDE = 2 * BUTTON_WIDTH + 3 * PAD,
    MAX_SIDE = BLOCK_WIDTH + 2 * PAD,
    MIN_HEAD = BUTTON_LINE + GAPS_HEIGHT + 2 * PAD + 4,
    MAX_HEAD = BUTTON_LINE + LADDER_HEIGHT + PAD,
    MIN_THUMB = 3 * CANVAS_MIN_TARGET + 2 * PAD,
    MAX_THUMB = 170,
    MIN_FOOT = MIN_THUMB + BADGE_HEIGHT + 3 * PAD,
    MAX_THUMB_WIDTH = 260,
    THUMB_GAP = 18,
    BARE_SCORE_WIDTH = 96,
    SKY = 200, /* px above a runner's view in which a tower is built already */
};

/* In a wide window the HUD's two blocks move off the shaft. */
static SceneLayout overlaid(const Canvas *canvas) {
    float out = fminf(-canvas->bounds.x, BLOCK_WIDTH + 3 * INSET);
    return (SceneLayout){
        .route = canvas->bounds,
        .zoom = 1,
        .score = {INSET - out, INSET, BLOCK_WIDTH, SCORE_HEIGHT},
        .gaps = {INSET - out, INSET + SCORE_HEIGHT + 2, BLOCK_WIDTH, ALL_GAPS_HEIGHT},
        .ladder = {VIEW_WIDTH - INSET - BLOCK_WIDTH, INSET, BLOCK_WIDTH + out, LADDER_HEIGHT},
        .card = {(VIEW_WIDTH - CARD_WIDTH) / 2.0F, 8, CARD_WIDTH, CARD_HEIGHT},
        .badges = {12, VIEW_HEIGHT - 32, VIEW_WIDTH - 24, BADGE_HEIGHT},
        .toasts_top = INSET + LADDER_HEIGHT};
}

/* Where there is room, it leaves the route's top edge to markers and toasts. */
static Rect card_in(Rect route) {
    float top = route.y + float_clamp(route.h - 2.5F * CARD_HEIGHT, PAD, CANVAS_MIN_TARGET);
    float width = fminf(route.w - 2 * PAD, CARD_WIDTH);
    return (Rect){rect_middle_x(route) - width / 2, top, width, CARD_HEIGHT};
}

/* Spare height goes first to the sky, then to the standings, and last to the thumbs. */
static SceneLayout stacked(float width, float height, float zoom) {
    float room = height - MIN_HEAD - MIN_FOOT;
    float route_height = fminf(room, (VIEW_HEIGHT + SKY) * zoom);
    float head = fminf(MIN_HEAD + room - route_height, MAX_HEAD);
    Rect route = {0, head, width, route_height};
    Rect badges = {PAD, rect_bottom(route) + PAD, width - 2 * PAD, BADGE_HEIGHT};
    float thumb_height = fminf(height - rect_bottom(badges) - 2 * PAD, MAX_THUMB);
    float thumb_top = (rect_bottom(badges) + height - thumb_height) / 2;
    float both = width - 2 * PAD - THUMB_GAP;
    float left = fminf(floorf(both * 0.62F), MAX_THUMB_WIDTH);
    float right = fminf(both - left, MAX_THUMB_WIDTH);
    float block = fminf((width - 3 * PAD) / 2, 1.5F * BLOCK_WIDTH);
    return (SceneLayout){
        route,
        zoom,
        .score = {(width - BLOCK_WIDTH + 2 * PAD) / 2, PAD, BLOCK_WIDTH - 2 * PAD,
                  CANVAS_MIN_TARGET},
        .gaps = {PAD, BUTTON_LINE, block, GAPS_HEIGHT},
        .ladder = {width - PAD - block, BUTTON_LINE, block, head - BUTTON_LINE - 4},
        .card = card_in(route),
        .badges = badges,
        .toasts_top = BUTTON_LINE,
        .stacked = true,
        .pause = {PAD, PAD, BUTTON_WIDTH, CANVAS_MIN_TARGET},
        .retry = {width - PAD - BUTTON_WIDTH, PAD, BUTTON_WIDTH, CANVAS_MIN_TARGET},
        .left_thumb = {PAD, thumb_top, left, thumb_height},
        .right_thumb = {width - PAD - right, thumb_top, right, thumb_height}};
}

static SceneLayout flanked(float width, float height, float zoom) {
    float route_height = fminf(height, (VIEW_HEIGHT + SKY) * zoom);
    Rect route = {(width - VIEW_WIDTH * zoom) / 2, (height - route_height) / 2, VIEW_WIDTH * zoom,
                  route_height};
    float side = fminf(route.x, MAX_SIDE) - 2 * PAD;
    float right = width - PAD - side;
    float button = (side - PAD) / 2;
    float thumb_height = float_clamp(height / 2 - 4 * PAD, MIN_THUMB, MAX_THUMB);
    float thumb_top = height - PAD - thumb_height;
    return (SceneLayout){
        route,
        zoom,
        .score = {PAD, PAD, side, CANVAS_MIN_TARGET},
        .gaps = {PAD, BUTTON_LINE, side, GAPS_HEIGHT},
        .ladder = {right, BUTTON_LINE, side, fminf(thumb_top - PAD - BUTTON_LINE, LADDER_HEIGHT)},
        .card = card_in(route),
        .badges = {route.x + PAD, rect_bottom(route) - PAD - BADGE_HEIGHT, route.w - 2 * PAD,
                   BADGE_HEIGHT},
        .toasts_top = PAD,
        .pause = {right, PAD, button, CANVAS_MIN_TARGET},
        .retry = {right + button + PAD, PAD, button, CANVAS_MIN_TARGET},
        .left_thumb = {PAD, thumb_top, side, thumb_height},
        .right_thumb = {right, thumb_top, side, thumb_height}};
}

static SceneLayout bare(float width, float height) {
    float zoom = fminf(width / VIEW_WIDTH, height / VIEW_HEIGHT);
    Rect route = {0, 0, width, fminf(height, (VIEW_HEIGHT + SKY) * zoom)};
    return (SceneLayout){route, zoom, .score = {PAD, PAD, BARE_SCORE_WIDTH, BADGE_HEIGHT},
                         .gaps = {PAD, PAD + BADGE_HEIGHT + 2, BARE_SCORE_WIDTH, GAPS_HEIGHT}};
}

SceneLayout scene_layout(const Canvas *canvas) {
    if (!canvas->compact) {
        return overlaid(canvas);
    }
    float width = canvas->width;
    float height = canvas->height;
    if (canvas->bare) {
        return bare(width, height);
    }
    float between_rows = fminf(width / VIEW_WIDTH, (height - MIN_HEAD - MIN_FOOT) / VIEW_HEIGHT);
    float between_sides = fminf((width - 2 * MIN_SIDE) / VIEW_WIDTH, height / VIEW_HEIGHT);
    return between_rows > between_sides ? stacked(width, height, between_rows)
                                        : flanked(width, height, between_sides);
}

Rect scene_layout_row(const Canvas *canvas, Thumb thumb, int row) {
    SceneLayout layout = scene_layout(canvas);
    float width = layout.stacked ? fminf((canvas->width - 3 * PAD) / 2, MAX_THUMB_WIDTH)
                                 : layout.left_thumb.w;
    return (Rect){thumb == THUMB_LEFT ? PAD : canvas->width - PAD - width,
                  canvas->height - (float)(3 - row) * (CANVAS_MIN_TARGET + PAD), width,
                  CANVAS_MIN_TARGET};
}
