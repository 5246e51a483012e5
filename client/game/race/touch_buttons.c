#include "game/race/touch_buttons.h"

#include "view/scene_layout.h"

enum {
    GAP = 6,
    STICKINESS = 5, /* how far into the next button a finger goes before it leaves its own */
    SINK = 4,       /* of a button that is held */
};

static SimKeys key_at(const SceneLayout *layout, float x) {
    if (x >= (rect_right(layout->left_thumb) + layout->right_thumb.x) / 2) {
        return KEYS_JUMP;
    }
    return x < rect_middle_x(layout->left_thumb) ? KEYS_LEFT : KEYS_RIGHT;
}

Actions touch_buttons_handle(Ui *ui, const AppEvent *event) {
    bool lands = event->kind == APP_EVENT_TOUCH && event->down;
    if (!ui->canvas.touch || (!lands && event->kind != APP_EVENT_TOUCH_MOVE)) {
        return 0;
    }
    SceneLayout layout = scene_layout(&ui->canvas);
    float x = (float)event->x;
    float y = (float)event->y;
    if (lands && rect_contains(rect_inset(layout.pause, -GAP / 2.0F, -GAP), x, y)) {
        return ACTION_PAUSE;
    }
    if (lands && rect_contains(rect_inset(layout.retry, -GAP / 2.0F, -GAP), x, y)) {
        return ACTION_RETRY;
    }
    SimKeys held = controls_key_of_finger(&ui->controls, event->finger);
    bool reaches = held || y > rect_bottom(layout.ladder);
    if (reaches && key_at(&layout, x - STICKINESS) != held &&
        key_at(&layout, x + STICKINESS) != held) {
        controls_move_finger(&ui->controls, event->finger, key_at(&layout, x));
    }
    return 0;
}

/* Returns its face. */
static Rect draw_button(DrawList *list, Rect rect, bool held) {
    Rect face = {rect.x, rect.y + (held ? SINK : 0), rect.w, rect.h - SINK};
    draw_plate(list, (Rect){rect.x, rect.y + SINK, rect.w, face.h}, COLOR_INK);
    draw_plate(list, face, held ? COLOR_GOLD : COLOR_SLATE);
    draw_rim(list, face, held ? COLOR_CREAM : COLOR_STONE);
    return face;
}

static void draw_key(DrawList *list, Rect rect, Direction direction, bool held, const char *words) {
    Rect face = draw_button(list, rect, held);
    Color color = held ? COLOR_INK : COLOR_PALE;
    TextStyle style = {TEXT_SMALL, color, ALIGN_CENTER, .max_width = face.w - 2 * GAP};
    unsigned arrow = SPRITE_ARROW + direction;
    Rect sign = {0, 0, 2 * sprite_width(arrow), 2 * sprite_height(arrow)};
    sign.x = rect_middle_x(face) - sign.w / 2;
    sign.y = rect_middle_y(face) - sign.h / 2;
    if (words) {
        sign.y = fminf(sign.y, rect_bottom(face) - draw_paragraph_height(list, words, style) -
                                   sign.h - 2 * GAP);
    }
    draw_sprite_in(list, arrow, sign, color, false);
    if (words) {
        draw_paragraph(list, rect_middle_x(face), rect_bottom(sign) + GAP, words, style);
    }
}

static void draw_command(DrawList *list, Rect rect, const char *label) {
    Rect face = draw_button(list, rect, false);
    draw_text(list, rect_middle_x(face), rect_middle_y(face), label,
              (TextStyle){TEXT_SMALL, COLOR_PALE, .align = ALIGN_CENTER});
}

void touch_buttons_draw(const Ui *ui, DrawList *list, const char *jump_words) {
    SceneLayout layout = scene_layout(&ui->canvas);
    SimKeys held = controls_held_keys(&ui->controls);
    Rect half = layout.left_thumb;
    half.w = (half.w - GAP) / 2;
    draw_key(list, half, DIRECTION_LEFT, held & KEYS_LEFT, NULL);
    half.x += half.w + GAP;
    draw_key(list, half, DIRECTION_RIGHT, held & KEYS_RIGHT, NULL);
    draw_key(list, layout.right_thumb, DIRECTION_UP, held & KEYS_JUMP, jump_words);
    draw_command(list, layout.pause, "Pause");
    draw_command(list, layout.retry, "Retry");
}
