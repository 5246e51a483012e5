#include "page_checks.h"

#include <string.h>

#define ELLIPSIS "…"

Screen *player_screen(const Player *player) {
    return app_top_screen(player->app);
}

Menu player_menu(const Player *player) {
    Menu menu;
    screen_lay_out(player_screen(player), &menu);
    return menu;
}

static const MenuEntry *find_control(const Menu *menu, const char *words) {
    for (const MenuEntry *entry = menu->entries; entry < menu->entries + menu->count; entry++) {
        if (menu_entry_is_control(entry) && text_starts_with(entry->item.label, words)) {
            return entry;
        }
    }
    return NULL;
}

Rect player_control_rect(const Player *player, const char *words) {
    Menu menu = player_menu(player);
    const MenuEntry *entry = find_control(&menu, words);
    if (!entry) {
        fail_msg("%s has no \"%s\"", player_screen(player)->type->name, words);
    }
    return entry ? entry->rect : (Rect){0};
}

void player_swipe(Player *player, Rect way, unsigned rest) {
    player_finger(player, 0, true, way.x, way.y);
    for (int step = 1; step <= 5; step++) {
        player_idle(player, 1);
        player_slide(player, 0, way.x + way.w * (float)step / 5, way.y + way.h * (float)step / 5);
    }
    player_idle(player, rest);
    player_finger(player, 0, false, rect_right(way), rect_bottom(way));
    player_idle(player, 1);
}

void player_drag_page(Player *player, float dy) {
    Rect body = player_menu(player).body;
    player_swipe(player, (Rect){body.x + 20, rect_middle_y(body), 0, dy}, 30);
}

void player_touch_control(Player *player, const char *words) {
    Rect rect = player_control_rect(player, words);
    Menu menu = player_menu(player);
    if (!menu_entry_at(&menu, rect_middle_x(rect), rect_middle_y(rect)) ||
        (menu_entry_scrolls(find_control(&menu, words)) &&
         !rect_contains(menu.body, rect.x, rect_middle_y(rect)))) {
        player_drag_page(player, rect_middle_y(menu.body) - rect_middle_y(rect));
        rect = player_control_rect(player, words);
    }
    player_touch_at(player, rect.x + 20, rect_middle_y(rect));
}

bool rect_encloses(Rect outer, Rect inner) {
    outer = rect_inset(outer, -0.6F, -0.6F);
    return inner.x >= outer.x && inner.y >= outer.y && rect_right(inner) <= rect_right(outer) &&
           rect_bottom(inner) <= rect_bottom(outer);
}

/* Some labels have an ellipsis of their own. */
static bool was_cut(const Menu *menu, const char *text) {
    bool cut = g_str_has_suffix(text, ELLIPSIS);
    for (const MenuEntry *entry = menu->entries; entry < menu->entries + menu->count; entry++) {
        const char *own[] = {entry->item.label, entry->item.value, entry->item.detail};
        for (size_t i = 0; i < COUNT_OF(own); i++) {
            cut &= !own[i] || strlen(text) == strlen(ELLIPSIS) || !strstr(own[i], text);
        }
    }
    return cut;
}

typedef struct {
    Rect box; /* what shows of it */
    const char *text;
} ShownText;

/* An array of the texts that no dialog has dimmed. */
static ShownText *list_texts(const DrawList *list) {
    ShownText *texts = NULL;
    Rect clip = draw_bounds(list);
    for (const DrawCommand *at = list->commands; at < list->commands + list->count; at++) {
        Rect box = {at->rect.x, at->rect.y - at->rect.h / 2, at->rect.w, at->rect.h};
        bool is_shadow = at + 1 < list->commands + list->count && at[1].kind == DRAW_TEXT &&
                         at[1].text == at->text;
        if (at->kind == DRAW_CLIP) {
            clip = at->rect;
        } else if (at->kind == DRAW_FILL && rect_encloses(at->rect, draw_bounds(list))) {
            arrfree(texts);
        } else if (at->kind == DRAW_TEXT && !is_shadow && rect_overlaps(box, clip)) {
            if (!rect_encloses(clip, draw_bounds(list))) {
                box.h = fminf(rect_bottom(box), rect_bottom(clip)) - fmaxf(box.y, clip.y);
                box.y = fmaxf(box.y, clip.y);
            }
            arrput(texts, ((ShownText){box, draw_text_of(list, at)}));
        }
    }
    return texts;
}

void assert_texts_are_whole(Player *player, const char *name) {
    const DrawList *list = player_draw(player);
    Menu menu = player_menu(player);
    AUTO_ARRAY ShownText *texts = list_texts(list);
    Rect safe = list->canvas.compact ? canvas_stage(&list->canvas) : draw_bounds(list);
    assert_true(arrlenu(texts) > 0);
    for (const ShownText *one = texts; one < texts + arrlenu(texts); one++) {
        if (was_cut(&menu, one->text) || !rect_encloses(safe, one->box)) {
            fail_msg("%s: \"%s\" is cut off", name, one->text);
        }
        if (menu.touch && (strstr(one->text, "Esc") || strstr(one->text, "Enter")) &&
            strcmp(player_screen(player)->type->name, "Keys") != 0) {
            fail_msg("%s: \"%s\" names a key", name, one->text);
        }
        for (const ShownText *other = texts; other < one; other++) {
            if (rect_overlaps(one->box, other->box)) {
                fail_msg("%s: \"%s\" overlaps \"%s\"", name, one->text, other->text);
            }
        }
    }
}

void assert_page_is_sound(Player *player, const char *name) {
    static const char *const ways_back[] = {"Back", "Leave", "Cancel", "Resume",
                                            "Stay", "No",    "OK",     "Later"};
    Menu menu = player_menu(player);
    bool has_way_back = !menu.can_go_back;
    for (size_t i = 0; i < COUNT_OF(ways_back); i++) {
        const MenuEntry *entry = find_control(&menu, ways_back[i]);
        has_way_back |= entry && (!menu_entry_scrolls(entry) || menu.cursor->scroll > 0 ||
                                  rect_encloses(menu.body, entry->rect));
    }
    if (!has_way_back) {
        fail_msg("%s shows no way back", name);
    }
    assert_true(rect_encloses(canvas_stage(&menu.ui->canvas), menu.panel));
    for (const MenuEntry *entry = menu.entries; entry < menu.entries + menu.count; entry++) {
        Rect reach = menu.body;
        reach.y -= menu.cursor->scroll;
        reach.h += menu.overflow;
        if (entry->rect.h > 0 &&
            !rect_encloses(menu_entry_scrolls(entry) ? reach : menu.panel, entry->rect)) {
            fail_msg("%s: \"%s\" is out of reach", name, entry->item.label);
        }
    }
    assert_texts_are_whole(player, name);
}
