#include "web/runtime/paint.h"

#include "base/macros.h"
#include "view/sprites.h"

#include <math.h>
#include <string.h>

enum {
    MAX_TILE_WIDTH = 64 /* of a sprite that the page keeps a row of */
};

/* FNV-1a. */
static uint64_t hash_of(const char *text, float size) {
    const uint64_t prime = 0x100000001b3;
    uint64_t hash = (0xcbf29ce484222325 ^ (uint64_t)(size * 64)) * prime;
    for (; *text; text++) {
        hash = (hash ^ (uint8_t)*text) * prime;
    }
    return hash | 1;
}

static void forget_lines(PagePainter *painter) {
    memset(painter->lines, 0, sizeof painter->lines);
    painter->line_count = 0;
}

/* The place holds this line until the next call. */
static size_t place_of_line(PagePainter *painter, const char *text, float size) {
    if (painter->line_count == PAINT_LINES * 3 / 4) {
        forget_lines(painter);
    }
    uint64_t hash = hash_of(text, size);
    size_t place = (size_t)(hash / 2 % PAINT_LINES);
    while (painter->lines[place].hash != hash && painter->lines[place].hash != 0) {
        place = (place + 1) % PAINT_LINES;
    }
    if (painter->lines[place].hash == 0) {
        painter->lines[place].hash = hash;
        painter->lines[place].width = browser_keep_line(place, text, size);
        painter->line_count++;
    }
    return place;
}

static float measure(void *context, const char *text, float size) {
    PagePainter *painter = context;
    return painter->lines[place_of_line(painter, text, size)].width;
}

DrawList *paint_begin(PagePainter *painter, Canvas canvas) {
    if (browser_begin(canvas.x, canvas.y, canvas.scale)) {
        forget_lines(painter);
    }
    draw_begin(&painter->list, canvas, (TextRuler){measure, painter});
    draw_clip(&painter->list, canvas.bounds);
    return &painter->list;
}

/* Calls the page for each command, so that no script needs to know how a list is laid out. */
static void paint_command(PagePainter *painter, const DrawCommand *command) {
    Rect rect = command->rect;
    const SpriteFrame *frame = &sprite_frames[command->sprite];
    switch ((DrawKind)command->kind) {
    case DRAW_FILL:
        browser_fill(rect.x, rect.y, rect.w, rect.h, command->color);
        break;
    case DRAW_SPRITE:
        browser_sprite(rect.x, rect.y, rect.w, rect.h, command->color, command->flipped, frame->x,
                       frame->y, frame->width, frame->height);
        break;
    case DRAW_LINE:
        browser_line(rect.x, rect.y, rect.w, rect.h, command->color);
        break;
    case DRAW_TEXT:
        browser_text(rect.x, rect.y, rect.w, rect.h, command->color,
                     place_of_line(painter, draw_text_of(&painter->list, command), rect.h));
        break;
    case DRAW_CLIP:
        browser_clip(rect.x, rect.y, rect.w, rect.h);
        break;
    }
}

static bool is_tile(const DrawCommand *command) {
    return command->kind == DRAW_SPRITE && command->color == COLOR_WHITE && !command->flipped &&
           sprite_frames[command->sprite].width <= MAX_TILE_WIDTH;
}

static bool is_beside(const DrawCommand *tile, const DrawCommand *next) {
    return is_tile(next) && next->rect.y == tile->rect.y && next->rect.w == tile->rect.w &&
           next->rect.h == tile->rect.h && fabsf(next->rect.x - rect_right(tile->rect)) < 0.01F;
}

/* A row of tiles goes through `cycle` frames that are evenly spaced in the sheet, and repeats. */
typedef struct {
    uint32_t count, cycle;
} TileRow;

static int stride_of(const DrawCommand *first) {
    return sprite_frames[first[1].sprite].x - sprite_frames[first->sprite].x;
}

/* Its count is 1 if no row starts at this command. */
static TileRow find_row(const DrawCommand *first, uint32_t most) {
    const SpriteFrame *start = &sprite_frames[first->sprite];
    TileRow row = {1, 1};
    for (; is_tile(first) && row.count < most; row.count++) {
        const DrawCommand *next = &first[row.count];
        const SpriteFrame *frame = &sprite_frames[next->sprite];
        bool repeats = next->sprite == first[row.count % row.cycle].sprite;
        bool extends = row.count == row.cycle && frame->y == start->y &&
                       frame->width == start->width && frame->height == start->height &&
                       frame->x == start->x + (int)row.cycle * stride_of(first);
        if (!is_beside(next - 1, next) || !(repeats || extends)) {
            break;
        }
        row.cycle += !repeats;
    }
    return row;
}

void paint_end(PagePainter *painter) {
    const DrawList *list = &painter->list;
    for (uint32_t i = 0; i < list->count;) {
        const DrawCommand *command = &list->commands[i];
        const SpriteFrame *frame = &sprite_frames[command->sprite];
        Rect rect = command->rect;
        TileRow row = find_row(command, MIN(list->count - i, PAINT_MAX_TILES));
        if (row.count == 1) {
            paint_command(painter, command);
        } else {
            browser_tiles(rect.x, rect.y, rect.w * (float)row.count, rect.h, row.count, row.cycle,
                          stride_of(command), frame->x, frame->y, frame->width, frame->height);
        }
        i += row.count;
    }
}
