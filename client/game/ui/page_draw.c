/* The half of page.h that draws. */
#include "game/ui/page.h"

#include "game/ui/screen.h"

void page_draw_panel(const Menu *menu, DrawList *list) {
    const MenuEntry *back = menu_find_in(menu, AREA_TITLE);
    widget_panel(list, menu->panel, menu->title, back ? rect_right(back->rect) - menu->panel.x : 0);
}

static void draw_entry(const Menu *menu, const MenuEntry *entry, unsigned flags, DrawList *list) {
    const MenuItem *item = &entry->item;
    switch (entry->kind) {
    case ENTRY_ITEM:
        if (entry->area == AREA_TITLE) {
            widget_back(list, entry->rect, item->label, flags);
        } else {
            widget_item(list, entry->rect, *item, flags);
        }
        break;
    case ENTRY_SLIDER:
        widget_slider(list, entry->rect, item->label, (float)*entry->percent / 100, flags);
        break;
    case ENTRY_FIELD:
        widget_field(list, entry->rect, item->label, item->value, item->detail, flags);
        break;
    case ENTRY_TAB:
        widget_tab(list, entry->rect, item->label, flags);
        break;
    case ENTRY_TEXT:
        widget_text(list, entry->rect, *item, entry->style);
        break;
    case ENTRY_STAT:
        widget_stat(list, entry->rect, *item, entry->style.color);
        break;
    case ENTRY_PICTURE:
        entry->draw(menu->screen, list, entry->rect);
        break;
    case ENTRY_TABLE:
        table_view_draw(&menu->screen->table, list, &menu->table, menu->screen);
        break;
    }
}

/* A finger has no focus: what it presses is lit, and otherwise what it is most likely to want. */
static const MenuEntry *lit_by_touch(const Menu *menu) {
    const Gesture *gesture = &menu->cursor->gesture;
    const MenuEntry *pressed =
        gesture->kind == GESTURE_PRESS ? menu_entry_at(menu, gesture->x, gesture->y) : NULL;
    if (pressed) {
        return pressed;
    }
    const MenuEntry *likely =
        menu->mouse_only ? menu_find_in(menu, AREA_BUTTONS) : menu_focused(menu);
    /* On a page that one browses and goes back from, no line is likelier than the next. */
    bool browsing = likely && likely->area != AREA_BUTTONS && menu_find_in(menu, AREA_TITLE);
    return browsing ? NULL : likely;
}

static const MenuEntry *lit_entry(const Menu *menu) {
    size_t hovered = menu->cursor->hovered;
    if (menu->touch) {
        return lit_by_touch(menu);
    }
    if (menu->mouse_only) {
        return hovered > 0 && hovered <= menu->count ? &menu->entries[hovered - 1] : NULL;
    }
    return menu_focused(menu);
}

void page_draw_entries(const Menu *menu, DrawList *list, bool controls) {
    const MenuEntry *lit = lit_entry(menu);
    for (const MenuEntry *entry = menu->entries; entry < menu->entries + menu->count; entry++) {
        bool clipped = menu->overflow > 0 && menu_entry_scrolls(entry);
        if ((!controls && menu_entry_is_control(entry)) ||
            (clipped && !rect_overlaps(entry->rect, menu->body))) {
            continue;
        }
        if (clipped) {
            draw_clip(list, menu->body);
        }
        draw_entry(menu, entry, entry->flags | (entry == lit ? WIDGET_FOCUSED : 0), list);
        if (clipped || entry->kind >= ENTRY_PICTURE) {
            draw_clip(list, draw_bounds(list));
        }
    }
    widget_scrollbar(list, menu->body, menu->cursor->scroll, menu->body.h,
                     menu->body.h + menu->overflow);
    if (controls && !menu->touch) {
        widget_hint_bar(list, menu->hints, menu->hint_count);
    }
}
