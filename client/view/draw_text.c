/* The text half of draw.h: measuring, cutting to fit, and wrapping. */
#include "view/draw.h"

#include <string.h>

#define ELLIPSIS "\xE2\x80\xA6"
#define LINE_SPACING 1.4F

typedef struct {
    char text[TEXT_LINE_SIZE];
    size_t size;
} TextLine;

size_t draw_character_start(const char *text, size_t offset) {
    while (offset > 0 && ((uint8_t)text[offset] & 0xC0U) == 0x80U) {
        offset--;
    }
    return offset;
}

float draw_text_width(const DrawList *list, const char *text, float size) {
    if (!text || *text == '\0') {
        return 0;
    }
    if (list && list->ruler.width) {
        return list->ruler.width(list->ruler.fonts, text, size);
    }
    return (float)text_char_count(text) * size * 0.58F;
}

static TextStyle with_defaults(TextStyle style) {
    style.size = style.size > 0 ? style.size : TEXT_BODY;
    style.color = style.color ? style.color : COLOR_TEXT;
    return style;
}

/* Whole characters from the first `size` bytes of a text, and then `ending`. */
static TextLine start_of(const char *text, size_t size, const char *ending) {
    TextLine line;
    text_store(line.text, size < sizeof line.text ? size + 1 : sizeof line.text, text);
    line.size = strlen(line.text);
    text_store(line.text + line.size, sizeof line.text - line.size, ending);
    line.size += strlen(line.text + line.size);
    return line;
}

static bool fits(const DrawList *list, const char *text, TextStyle style) {
    return style.max_width <= 0 || draw_text_width(list, text, style.size) <= style.max_width;
}

/* The most bytes of `text` that fit with `ending` after them. */
static size_t fitting_size(const DrawList *list, const char *text, const char *ending,
                           TextStyle style) {
    size_t low = 0;
    size_t high = start_of(text, TEXT_LINE_SIZE - sizeof ELLIPSIS, "").size;
    while (low < high) {
        size_t middle = (low + high + 1) / 2;
        TextLine tried = start_of(text, middle, ending);
        if (fits(list, tried.text, style)) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return draw_character_start(text, low);
}

static void add_line(DrawList *list, Rect rect, const TextLine *line, TextStyle style) {
    if (list->text_size + line->size >= DRAW_MAX_TEXT) {
        return;
    }
    DrawCommand command = {DRAW_TEXT, .color = style.color, .text = list->text_size, .rect = rect};
    memcpy(list->text + list->text_size, line->text, line->size + 1);
    list->text_size += (uint32_t)line->size + 1;
    if (style.shadow) {
        DrawCommand shadow = command;
        shadow.rect.y += style.size < TEXT_BODY ? 1 : style.size < TEXT_TITLE ? 2 : 3;
        shadow.color = COLOR_INK & (style.color | ~0xFFU);
        draw_add(list, shadow);
    }
    draw_add(list, command);
}

float draw_text(DrawList *list, float x, float y, const char *text, TextStyle style) {
    if (!text || *text == '\0') {
        return 0;
    }
    style = with_defaults(style);
    TextLine line = start_of(text, TEXT_LINE_SIZE, "");
    if (text[line.size] != '\0' || !fits(list, line.text, style)) {
        line = start_of(text, fitting_size(list, text, ELLIPSIS, style), ELLIPSIS);
    }
    float width = draw_text_width(list, line.text, style.size);
    float left = x - width * (float)style.align / 2;
    add_line(list, (Rect){left, y, width, style.size}, &line, style);
    return width;
}

float draw_formatted(DrawList *list, float x, float y, TextStyle style, const char *format, ...) {
    AUTO_FREE char *text = TEXT_FORMAT_ARGUMENTS(format);
    return draw_text(list, x, y, text, style);
}

/* Takes the next line of a paragraph: whole words, unless a single one is too long. */
static TextLine take_line(const DrawList *list, const char **rest, TextStyle style) {
    const char *text = *rest;
    size_t size = 0;
    for (size_t end = 0; end < TEXT_LINE_SIZE; end++) {
        bool last = text[end] == '\0' || text[end] == '\n';
        if (!last && text[end] != ' ') {
            continue;
        }
        TextLine tried = start_of(text, end, "");
        if (!fits(list, tried.text, style)) {
            break;
        }
        size = end;
        if (last) {
            break;
        }
    }
    if (size == 0 && text[0] != '\n') {
        TextLine unbroken = start_of(text, strcspn(text, "\n"), "");
        size = fitting_size(list, unbroken.text, "", style);
        while (text[size] != '\0' && draw_character_start(text, size) == 0) {
            size++; /* one character at least, or the paragraph would never end */
        }
    }
    *rest = text + size + (text[size] == ' ' || text[size] == '\n');
    return start_of(text, size, "");
}

float draw_paragraph(DrawList *list, float x, float top, const char *text, TextStyle style) {
    style = with_defaults(style);
    float step = style.size * LINE_SPACING;
    float height = 0;
    while (text && *text != '\0') {
        draw_text(list, x, top + height + step / 2, take_line(list, &text, style).text, style);
        height += step;
    }
    return height;
}

float draw_paragraph_height(const DrawList *list, const char *text, TextStyle style) {
    style = with_defaults(style);
    float height = 0;
    while (text && *text != '\0') {
        take_line(list, &text, style);
        height += style.size * LINE_SPACING;
    }
    return height;
}
