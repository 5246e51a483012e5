/* What the page does for the WebAssembly module: engine.js and canvas.js supply these. Positions
 * and sizes are the logical pixels of view/draw.h, and text is UTF-8. */
#pragma once

#include "view/draw.h"

float browser_text_width(const char *text, float size);

/* One for each DrawKind. */
void browser_fill(float x, float y, float width, float height, Color color);
void browser_sprite(float x, float y, float width, float height, Color tint, bool flipped,
                    int sheet_x, int sheet_y, int sheet_width, int sheet_height);
void browser_line(float x, float y, float dx, float dy, Color color);
void browser_text(float x, float y, float size, Color color, const char *text);
void browser_clip(float x, float y, float width, float height);
