/* A frame as a list of commands, which SDL and a browser's canvas both know how to carry out.
 *
 * Coordinates are the logical pixels of canvas.h. All of client/view may be used on any one thread.
 */
#pragma once

#include "base/text.h"
#include "view/canvas.h"
#include "view/maths.h"
#include "view/palette.h"
#include "view/sprites.h"

enum {
    DRAW_MAX_COMMANDS = 16384,
    DRAW_MAX_TEXT = 32768,
    TEXT_LINE_SIZE = 256, /* bytes of the longest line that is drawn, with its NUL */
};

typedef enum {
    DRAW_FILL,   /* `rect` */
    DRAW_SPRITE, /* `sprite` stretched over `rect`, with its colours multiplied by `color` */
    DRAW_LINE,   /* two pixels thick, from the corner of `rect` by (w, h), which may be negative */
    DRAW_TEXT, /* one bold line that starts at rect.x, is centred on rect.y, and has size rect.h */
    DRAW_CLIP, /* later commands touch only `rect` */
} DrawKind;

typedef struct {
    uint8_t kind;    /* DrawKind */
    bool flipped;    /* a sprite, left to right */
    uint16_t sprite; /* an index into sprite_frames[]: see sprites.h */
    Color color;
    uint32_t text; /* where its UTF-8, ended by a NUL, starts in the list's `text` */
    Rect rect;
} DrawCommand;

/* Asks whoever has the fonts how wide a line is. Without `width`, widths are estimated. */
typedef struct {
    float (*width)(void *fonts, const char *text, float size);
    void *fonts;
} TextRuler;

/* Large: keep it off the stack. Commands past the limits are left out. */
typedef struct {
    Canvas canvas;
    TextRuler ruler;
    uint32_t count, text_size;
    DrawCommand commands[DRAW_MAX_COMMANDS];
    char text[DRAW_MAX_TEXT];
} DrawList;

/* Font sizes. */
enum {
    TEXT_SMALL = 14,
    TEXT_ROW = 16,
    TEXT_BODY = 18,
    TEXT_LARGE = 24,
    TEXT_TITLE = 34,
    TEXT_HUGE = 56
};

typedef enum {
    ALIGN_LEFT,
    ALIGN_CENTER,
    ALIGN_RIGHT
} Align;

/* A field left at zero means TEXT_BODY, COLOR_TEXT, ALIGN_LEFT, no limit, no shadow. */
typedef struct {
    float size;
    Color color;
    Align align;
    float max_width; /* longer text is cut, and ends in an ellipsis */
    bool shadow;     /* for text over the scene */
} TextStyle;

/* The order of SPRITE_ARROW's and SPRITE_POINTER's frames. */
typedef enum {
    DIRECTION_UP,
    DIRECTION_RIGHT,
    DIRECTION_DOWN,
    DIRECTION_LEFT,
} Direction;

/* Empties the list. */
void draw_begin(DrawList *list, Canvas canvas, TextRuler ruler);

void draw_add(DrawList *list, DrawCommand command);
/* Fades all that was added since the list had `first` commands. */
void draw_fade_since(DrawList *list, uint32_t first, float opacity);

void draw_fill(DrawList *list, Rect rect, Color color);
void draw_outline(DrawList *list, Rect rect, float thickness, Color color);
void draw_line(DrawList *list, float x0, float y0, float x1, float y1, Color color);
/* A box with its corner pixels cut off, and a line that runs around the inside of one. */
void draw_plate(DrawList *list, Rect rect, Color color);
void draw_rim(DrawList *list, Rect rect, Color color);
/* A dashed line along the top of `span`, without the dashes that would touch any of `spared`. */
void draw_dashes(DrawList *list, Rect span, Color color, const Rect *spared, size_t spared_count);
/* Clip to draw_bounds() to end it. */
void draw_clip(DrawList *list, Rect rect);

/* At the art's own size, with its top left corner at (x, y). */
void draw_sprite(DrawList *list, unsigned sprite, float x, float y, Color tint);
void draw_sprite_in(DrawList *list, unsigned sprite, Rect rect, Color tint, bool flipped);
void draw_sprite_centred(DrawList *list, unsigned sprite, float x, float y, Color tint);
/* Repeats a sprite over `area`, one copy having its corner at (x, y). Copies may overhang it. */
void draw_tiled(DrawList *list, unsigned sprite, Rect area, float x, float y);

/* Copies one line, whose middle is at `y`, and returns its width. Empty or NULL draws nothing. */
float draw_text(DrawList *list, float x, float y, const char *text, TextStyle style);
float draw_formatted(DrawList *list, float x, float y, TextStyle style, const char *format, ...)
    PRINTF_LIKE(5, 6);
/* For this and for draw_paragraph_height(), a NULL list gives an estimate. */
float draw_text_width(const DrawList *list, const char *text, float size);

/* Wraps text to style.max_width, from `top` down, and returns its height. '\n' breaks a line. */
float draw_paragraph(DrawList *list, float x, float top, const char *text, TextStyle style);
float draw_paragraph_height(const DrawList *list, const char *text, TextStyle style);
/* The offset of the UTF-8 character that holds the byte at `offset`. */
size_t draw_character_start(const char *text, size_t offset);

/* All that is painted. */
static inline Rect draw_bounds(const DrawList *list) {
    return list->canvas.bounds;
}

static inline float sprite_width(unsigned sprite) {
    return (float)(sprite_frames[sprite].width * SPRITE_SCALE);
}

static inline float sprite_height(unsigned sprite) {
    return (float)(sprite_frames[sprite].height * SPRITE_SCALE);
}

static inline const char *draw_text_of(const DrawList *list, const DrawCommand *command) {
    return list->text + command->text;
}
