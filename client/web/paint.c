#include "web/paint.h"

#include "view/sprites.h"
#include "web/browser.h"

static float measure(void *fonts, const char *text, float size) {
    (void)fonts;
    return browser_text_width(text, size);
}

void paint_begin(DrawList *list, float aspect) {
    float margin = (aspect * VIEW_HEIGHT - VIEW_WIDTH) / 2;
    margin = margin > VIEW_MAX_MARGIN ? VIEW_MAX_MARGIN : margin;
    draw_begin(list, margin > 0 ? margin : 0, (TextRuler){measure, NULL});
}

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

void paint_list(const DrawList *list) {
    Rect bounds = draw_bounds(list);
    browser_clip(bounds.x, bounds.y, bounds.w, bounds.h);
    for (uint32_t i = 0; i < list->count; i++) {
        paint_command(list, &list->commands[i]);
    }
}
