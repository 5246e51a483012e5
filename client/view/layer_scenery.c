/* A zone's scenery: layers that scroll slower the further back they are, and the walls. */
#include "view/layers.h"

enum {
    FAR_PERCENT = 12,
    COLUMN_PERCENT = 32,
    PROP_PERCENT = 55,
    COLUMN_SPACING = 560,
    COLUMN_X = 80,
    PROP_CELL = 440, /* each square of this size may hold a prop */
    MOTE_COUNT = 22,
    FITTING_FRAMES = SPRITE_FITTING_FRAMES / THEME_COUNT,
};

static const struct {
    Color mote, trim;
} themes[THEME_COUNT] = {
    {COLOR_STONE, COLOR_STONE}, {COLOR_LIME, COLOR_FERN},    {COLOR_ORANGE, COLOR_WOOD},
    {COLOR_ROSE, COLOR_STONE},  {COLOR_ICE, COLOR_BLUE},     {COLOR_CREAM, COLOR_MIST},
    {COLOR_SAND, COLOR_RUST},   {COLOR_ORANGE, COLOR_STONE}, {COLOR_LILAC, COLOR_FERN},
    {COLOR_WHITE, COLOR_AZURE}, {COLOR_MIST, COLOR_VIOLET},  {COLOR_MIST, COLOR_STONE},
    {COLOR_CREAM, COLOR_SAND},
};

static void draw_far(DrawList *list, const Camera *camera, Theme theme, Rect area) {
    unsigned sprite = SPRITE_FAR + theme;
    draw_tiled(list, sprite, area, camera_pattern_x(camera, (int)sprite_width(sprite)),
               camera_pattern_y(camera, (int)sprite_height(sprite)) - 60);
}

/* Each column has a fitting on every other length of it, out of step with its neighbours. */
static void draw_columns(DrawList *list, const Camera *camera, Theme theme, Rect area) {
    unsigned sprite = SPRITE_COLUMN + theme;
    int length = (int)sprite_height(sprite);
    float left = camera_pattern_x(camera, 2 * COLUMN_SPACING) + COLUMN_X;
    float top = camera_pattern_y(camera, 2 * length);
    for (int column = -1; column < 5; column++) {
        float x = left + (float)(column * COLUMN_SPACING);
        for (int row = -4; row * length < VIEW_HEIGHT; row++) {
            Rect piece = {x, top + (float)(row * length), sprite_width(sprite), (float)length};
            if (!rect_overlaps(rect_inset(piece, -8, 0), area)) {
                continue;
            }
            draw_sprite(list, sprite, piece.x, piece.y, COLOR_WHITE);
            if ((row + column) % 2 == 0) {
                unsigned frame = (camera->clock / 9 + (column % 2 != 0)) % FITTING_FRAMES;
                draw_sprite_centred(list, SPRITE_FITTING + theme * FITTING_FRAMES + frame,
                                    rect_middle_x(piece), piece.y + 60, COLOR_WHITE);
            }
        }
    }
}

static void draw_props(DrawList *list, const Camera *camera, Theme theme, Rect area) {
    unsigned sprite = SPRITE_PROP + theme;
    int64_t first_column = floor_div(camera->corner.x, SIM_PX(PROP_CELL)) - 1;
    int64_t first_row = floor_div(camera->corner.y, SIM_PX(PROP_CELL)) - 1;
    for (int64_t row = first_row; row <= first_row + 3; row++) {
        for (int64_t column = first_column; column <= first_column + 4; column++) {
            uint32_t cell = noise((uint32_t)column, (uint32_t)row);
            Rect rect = {0, 0, sprite_width(sprite), sprite_height(sprite)};
            rect.x = camera_x(camera, column * SIM_PX(PROP_CELL)) +
                     (PROP_CELL - rect.w) * noise_fraction(cell, 0);
            rect.y = camera_y(camera, row * SIM_PX(PROP_CELL)) +
                     (PROP_CELL - rect.h) * noise_fraction(cell, 1);
            if ((row + column) % 2 != 0 && rect_overlaps(rect, area)) {
                draw_sprite(list, sprite, rect.x, rect.y, COLOR_WHITE);
            }
        }
    }
}

/* Dust, fireflies or sparks, drifting up. */
static void draw_motes(DrawList *list, const Camera *camera, Theme theme) {
    enum {
        FIELD_WIDTH = VIEW_WIDTH + 2 * VIEW_MAX_MARGIN
    };
    Rect frame = draw_bounds(list);
    for (uint32_t mote = 0; mote < MOTE_COUNT; mote++) {
        Camera own = camera_parallax(camera, 60 + (int)mote);
        own.corner.x += noise(mote, 0) % SIM_PX(FIELD_WIDTH);
        own.corner.y +=
            noise(mote, 1) % SIM_PX((int64_t)frame.h) - (int64_t)own.clock * (90 + 8 * mote);
        float x = camera_pattern_x(&own, FIELD_WIDTH) + FIELD_WIDTH - VIEW_MAX_MARGIN;
        float size = mote % 3 == 0 ? 4 : 2;
        Rect rect = {x + 12 * oscillate(own.clock + 40 * mote, 400),
                     frame.y + camera_pattern_y(&own, (int)frame.h), size, size};
        float glow = 0.4F + 0.3F * oscillate(own.clock + 31 * mote, 150);
        draw_fill(list, rect, color_fade(themes[theme].mote, glow));
    }
}

/* `outwards` is -1 for the wall on the left of `edge`, and 1 for the one on its right. */
static void draw_wall(DrawList *list, const Camera *camera, Theme theme, Rect wall,
                      float outwards) {
    if (wall.w <= 0) {
        return;
    }
    unsigned sprite = SPRITE_WALL + theme;
    float edge = outwards < 0 ? rect_right(wall) : wall.x;
    draw_clip(list, wall);
    draw_tiled(list, sprite, wall, edge, camera_pattern_y(camera, (int)sprite_height(sprite)));
    const struct {
        float width;
        Color color;
    } trims[] = {{10, COLOR_INK}, {8, themes[theme].trim}, {2, COLOR_INK}};
    for (size_t i = 0; i < COUNT_OF(trims); i++) {
        float x = edge + fminf(0, outwards * trims[i].width);
        draw_fill(list, (Rect){x, wall.y, trims[i].width, wall.h}, trims[i].color);
    }
}

void scenery_draw(DrawList *list, const Camera *camera, Theme theme, Rect band, Rect room) {
    float left = fmaxf(band.x, room.x);
    float right = fminf(rect_right(band), rect_right(room));
    Rect area = {left, band.y, right - left, band.h};
    Camera far = camera_parallax(camera, FAR_PERCENT);
    Camera columns = camera_parallax(camera, COLUMN_PERCENT);
    Camera props = camera_parallax(camera, PROP_PERCENT);
    draw_clip(list, area);
    draw_far(list, &far, theme, area);
    draw_columns(list, &columns, theme, area);
    draw_props(list, &props, theme, area);
    if (!camera->reduced_motion) {
        draw_motes(list, camera, theme);
    }
    draw_wall(list, camera, theme, (Rect){band.x, band.y, left - band.x, band.h}, -1);
    draw_wall(list, camera, theme, (Rect){right, band.y, rect_right(band) - right, band.h}, 1);
    draw_clip(list, draw_bounds(list));
}
