#include "web/runtime/paint.h"

#include "view/sprites.h"

#include <string.h>

/* FNV-1a. */
static uint64_t hash_of(const char *text, float size) {
    const uint64_t prime = 0x100000001b3;
    uint64_t hash = (0xcbf29ce484222325 ^ (uint64_t)(size * 64)) * prime;
    for (; *text; text++) {
        hash = (hash ^ (uint8_t)*text) * prime;
    }
    return hash;
}

static float measure(void *context, const char *text, float size) {
    PagePainter *painter = context;
    uint64_t hash = hash_of(text, size);
    size_t place = (size_t)(hash % PAINT_KNOWN_WIDTHS);
    if (painter->known[place].hash != hash) {
        painter->known[place].hash = hash;
        painter->known[place].width = browser_text_width(text, size);
    }
    return painter->known[place].width;
}

DrawList *paint_begin(PagePainter *painter, Canvas canvas) {
    if (canvas.scale != painter->list.canvas.scale) { /* fonts are fitted to whole pixels */
        memset(painter->known, 0, sizeof painter->known);
    }
    browser_begin(canvas.x, canvas.y, canvas.scale);
    draw_begin(&painter->list, canvas, (TextRuler){measure, painter});
    draw_clip(&painter->list, canvas.bounds);
    return &painter->list;
}

/* Calls the page for each command, so that no script needs to know how a list is laid out. */
static void paint_command(const DrawList *list, const DrawCommand *command) {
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
        browser_text(rect.x, rect.y, rect.h, command->color, draw_text_of(list, command));
        break;
    case DRAW_CLIP:
        browser_clip(rect.x, rect.y, rect.w, rect.h);
        break;
    }
}

void paint_end(const PagePainter *painter) {
    for (uint32_t i = 0; i < painter->list.count; i++) {
        paint_command(&painter->list, &painter->list.commands[i]);
    }
}
