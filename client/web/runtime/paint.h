/* Paints draw lists on a page's canvas, through painter.js. */
#pragma once

#include "view/draw.h"

enum {
    PAINT_MAX_TILES = 16,
    PAINT_LINES = 1024
};

/* Zeroed, it is ready. Large: keep it off the stack. */
typedef struct {
    DrawList list;
    /* Passing text to the page and measuring it are slow, and most text is the same as in the frame
     * before. So the page keeps each line under its place in this hash table. */
    struct {
        uint64_t hash; /* of its text and size, or 0 */
        float width;
    } lines[PAINT_LINES];
    size_t line_count;
} PagePainter;

/* Returns an empty list to draw into, for paint_end() to paint. */
DrawList *paint_begin(PagePainter *painter, Canvas canvas);
void paint_end(PagePainter *painter);

/* painter.js supplies the rest. The first says where logical pixels lie among CSS pixels, as a
 * Canvas does. The others take logical pixels, and UTF-8. */

/* True if the scale in device pixels has changed, and with it the widths of lines. */
bool browser_begin(float x, float y, float scale);
/* Returns its width. */
float browser_keep_line(size_t place, const char *text, float size);

/* One for each DrawKind. */
void browser_fill(float x, float y, float width, float height, Color color);
void browser_sprite(float x, float y, float width, float height, Color tint, bool flipped,
                    int sheet_x, int sheet_y, int sheet_width, int sheet_height);
/* Up to PAINT_MAX_TILES side by side, of `cycle` frames in turn, `stride` apart in the sheet. A
 * call costs more than its pixels. */
void browser_tiles(float x, float y, float width, float height, uint32_t count, uint32_t cycle,
                   int stride, int sheet_x, int sheet_y, int sheet_width, int sheet_height);
void browser_line(float x, float y, float dx, float dy, Color color);
void browser_text(float x, float y, float width, float size, Color color, size_t place);
void browser_clip(float x, float y, float width, float height);
