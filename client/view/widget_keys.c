/* Key caps, and the rows of hints that are made of them. */
#include "view/widgets.h"

#include <string.h>

enum {
    CAP_HEIGHT = 24,
    CAP_GAP = 3,
    ACTION_GAP = 4,
    PLATE_MARGIN = 12,
    HINT_GAP = 20,
};

/* The sprite that stands for a key, or 0 if its name is written. */
static unsigned arrow_of(const char *key) {
    static const char *const names[] = {"Up", "Right", "Down", "Left"};
    for (unsigned direction = 0; direction < COUNT_OF(names); direction++) {
        if (strcmp(key, names[direction]) == 0) {
            return SPRITE_ARROW + direction;
        }
    }
    return 0;
}

static float cap_width(const DrawList *list, const char *key) {
    return arrow_of(key) ? CAP_HEIGHT
                         : fmaxf(CAP_HEIGHT, draw_text_width(list, key, TEXT_SMALL) + 12);
}

/* Starts at x, centred on y, and returns its width. */
static float draw_cap(DrawList *list, float x, float y, const char *key, bool held) {
    Rect base = {x, y - CAP_HEIGHT / 2.0F, cap_width(list, key), CAP_HEIGHT};
    Rect face = {base.x, base.y + (held ? 2 : 0), base.w, base.h - 4};
    draw_plate(list, (Rect){base.x, base.y + 4, base.w, base.h - 4},
               held ? COLOR_RUST : COLOR_STONE);
    draw_plate(list, face, held ? COLOR_GOLD : COLOR_PALE);
    if (arrow_of(key)) {
        draw_sprite_centred(list, arrow_of(key), rect_middle_x(face), rect_middle_y(face),
                            COLOR_INK);
    } else {
        draw_text(list, rect_middle_x(face), rect_middle_y(face), key,
                  (TextStyle){TEXT_SMALL, COLOR_INK, .align = ALIGN_CENTER});
    }
    return base.w;
}

/* Takes the first of "A|D" off its front. */
static char *take_key(const char **keys) {
    size_t size = strcspn(*keys, "|");
    char *key = text_format("%.*s", (int)size, *keys);
    *keys += size + ((*keys)[size] == '|');
    return key;
}

static float hint_width(const DrawList *list, Hint hint) {
    float width = ACTION_GAP + draw_text_width(list, hint.action, TEXT_SMALL);
    while (hint.keys && *hint.keys != '\0') {
        AUTO_FREE char *key = take_key(&hint.keys);
        width += cap_width(list, key) + CAP_GAP;
    }
    return width;
}

/* On a plate, or on a bar across the frame. Gaps shrink, and then the first hints are left out. */
static void draw_hints(DrawList *list, float y, Align align, const Hint *hints, size_t count,
                       bool bar) {
    if (count == 0) {
        return;
    }
    Rect back = draw_bounds(list);
    float width = 0;
    for (size_t i = 0; i < count; i++) {
        width += hint_width(list, hints[i]);
    }
    while (count > 1 && width + 4 * (float)(count + 1) > back.w) {
        width -= hint_width(list, *hints++);
        count--;
    }
    float gap = float_clamp((back.w - width) / (float)(count + 1), 4, HINT_GAP);
    width += gap * (float)(count - 1);
    float x = align == ALIGN_RIGHT ? list->canvas.width - width - PLATE_MARGIN
                                   : (list->canvas.width - width) / 2;
    back = (Rect){back.x, y - WIDGET_HINTS_HEIGHT / 2.0F, back.w, WIDGET_HINTS_HEIGHT};
    if (bar) {
        draw_fill(list, back, color_fade(COLOR_INK, 0.88F));
    } else {
        draw_plate(list, (Rect){x - PLATE_MARGIN, back.y, width + 2 * PLATE_MARGIN, back.h},
                   color_fade(COLOR_INK, 0.8F));
    }
    for (size_t i = 0; i < count; i++) {
        for (const char *keys = hints[i].keys; keys && *keys != '\0';) {
            AUTO_FREE char *key = take_key(&keys);
            x += draw_cap(list, x, y, key, false) + CAP_GAP;
        }
        x += ACTION_GAP;
        x += draw_text(list, x, y, hints[i].action, (TextStyle){TEXT_SMALL, .color = COLOR_PALE});
        x += gap;
    }
}

void widget_hints(DrawList *list, float y, Align align, const Hint *hints, size_t count) {
    draw_hints(list, y, align, hints, count, false);
}

void widget_hint_bar(DrawList *list, const Hint *hints, size_t count) {
    draw_hints(list, list->canvas.height - WIDGET_HINTS_HEIGHT / 2.0F, ALIGN_CENTER, hints, count,
               true);
}

void widget_keys_held(DrawList *list, float x, float y, SimKeys keys) {
    draw_cap(list, x + 6, y, "Left", keys & KEYS_LEFT);
    draw_cap(list, x + 36, y, "Up", keys & KEYS_JUMP);
    draw_cap(list, x + 66, y, "Right", keys & KEYS_RIGHT);
}
