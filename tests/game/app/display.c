#include "display.h"

#include "desktop/sdl/offscreen.h"

#define ROUNDING 0.01F

void player_set_display(Player *player, Display display) {
    player->display = display;
    if (player->app) {
        app_set_canvas(player->app, canvas_fit(display));
        player_idle(player, 1);
    }
}

void player_finger(Player *player, int32_t finger, bool down, float x, float y) {
    player_send(player, (AppEvent){APP_EVENT_TOUCH, down, .finger = finger, .x = (int32_t)x,
                                   .y = (int32_t)y});
}

void player_slide(Player *player, int32_t finger, float x, float y) {
    player_send(player, (AppEvent){APP_EVENT_TOUCH_MOVE, .finger = finger, .x = (int32_t)x,
                                   .y = (int32_t)y});
}

void player_touch_at(Player *player, float x, float y) {
    player_finger(player, 0, true, x, y);
    player_idle(player, 1);
    player_finger(player, 0, false, x, y);
    player_idle(player, 1);
}

void player_touch(Player *player, const char *words) {
    assert_sees(player, words);
    Rect text = player_sees(player, words)->rect;
    player_touch_at(player, rect_middle_x(text), text.y);
}

static void assert_readable(const DrawList *list, const DrawCommand *text, const char *name) {
    const Canvas *canvas = &list->canvas;
    Rect safe = canvas->compact ? canvas_stage(canvas) : canvas->bounds;
    if (text->rect.h * canvas->scale < CANVAS_MIN_TEXT - ROUNDING) {
        fail_msg("%s: \"%s\" is too small", name, draw_text_of(list, text));
    }
    if (text->rect.x < safe.x - ROUNDING || rect_right(text->rect) > rect_right(safe) + ROUNDING) {
        fail_msg("%s: \"%s\" runs off the side", name, draw_text_of(list, text));
    }
}

static void assert_touchable(const Menu *menu, float scale, const char *name) {
    for (const MenuEntry *entry = menu->entries; entry < menu->entries + menu->count; entry++) {
        if (menu_entry_is_control(entry) &&
            MIN(entry->rect.w, entry->rect.h) * scale < CANVAS_MIN_TARGET - ROUNDING) {
            fail_msg("%s: \"%s\" is too small to touch", name, entry->item.label);
        }
        for (const MenuEntry *other = menu->entries; other < entry; other++) {
            bool apart =
                menu_entry_scrolls(entry) != menu_entry_scrolls(other) && menu->overflow > 0;
            if (!apart && rect_overlaps(rect_inset(entry->rect, ROUNDING, ROUNDING), other->rect)) {
                fail_msg("%s: \"%s\" overlaps \"%s\"", name, entry->item.label, other->item.label);
            }
        }
    }
}

void assert_legible(Player *player, const char *name) {
    player_photograph(player, name);
    const DrawList *list = player_draw(player);
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->commands[i].kind == DRAW_TEXT) {
            assert_readable(list, &list->commands[i], name);
        }
    }
    if (list->canvas.touch) {
        Menu menu;
        screen_lay_out(app_top_screen(player->app), &menu);
        assert_touchable(&menu, list->canvas.scale, name);
    }
}

void player_photograph(Player *player, const char *name) {
    const char *folder = g_getenv("GHOSTCLIMB_PICTURES");
    if (!folder) {
        return;
    }
    Display display = player->display;
    float density = MIN(display.width, display.height) < VIEW_HEIGHT ? 2 : 1;
    AUTO(Offscreen) frame =
        offscreen_new((int)(display.width * density), (int)(display.height * density), NULL);
    assert_non_null(frame);
    app_draw(player->app, painter_begin_on(frame->painter, canvas_fit(display), density));
    offscreen_paint(frame);
    AUTO_FREE char *path = text_format("%s/%s-%gx%g%s.png", folder, name, (double)display.width,
                                       (double)display.height, display.touch ? "-touch" : "");
    assert_true(offscreen_save(frame, path, NULL));
}
