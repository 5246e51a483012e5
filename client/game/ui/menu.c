#include "game/ui/menu.h"

#include <assert.h>
#include <math.h>

enum {
    SLIDER_STEP = 5,
    BUTTON_GAP = 8,
    /* An entry straight ahead is preferred to a nearer one off to the side. */
    SIDEWAYS_COST = 1000,
};

void menu_add(Menu *menu, MenuEntry entry) {
    assert(menu->count < MENU_MAX_ENTRIES);
    if (entry.rect.w == 0) {
        bool tall = entry.kind == ENTRY_ITEM && entry.item.detail;
        entry.rect = menu->column;
        entry.rect.h = tall ? (float)MENU_TALL_HEIGHT : (float)WIDGET_ITEM_HEIGHT;
        menu->column.y += entry.rect.h + MENU_GAP;
    }
    menu->entries[menu->count++] = entry;
}

void menu_add_all(Menu *menu, const MenuEntry *entries, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (entries[i].item.label) {
            menu_add(menu, entries[i]);
        }
    }
}

void menu_add_row(Menu *menu, Rect row, const MenuEntry *entries, size_t count) {
    size_t shown = 0;
    for (size_t i = 0; i < count; i++) {
        shown += entries[i].item.label != NULL;
    }
    row.w = (row.w + BUTTON_GAP) / (float)shown - BUTTON_GAP;
    for (size_t i = 0; i < count; i++) {
        MenuEntry entry = entries[i];
        if (entry.item.label) {
            entry.rect = row;
            menu_add(menu, entry);
            row.x += row.w + BUTTON_GAP;
        }
    }
}

void menu_hint(Menu *menu, const char *keys, const char *words) {
    assert(menu->hint_count < MENU_MAX_HINTS);
    menu->hints[menu->hint_count++] = (Hint){keys, words};
}

void menu_hint_action(Menu *menu, Action action, const char *words) {
    menu_hint(menu, ui_format_action(menu->ui, action), words);
}

void menu_hint_binding(Menu *menu, Binding binding, const char *words) {
    menu_hint(menu, ui_format_binding(menu->ui, binding, "|"), words);
}

void menu_hint_usual(Menu *menu) {
    menu_hint(menu, "Up|Down", "Move");
    menu_hint_action(menu, ACTION_CONFIRM, "Choose");
    if (menu->can_go_back) {
        menu_hint_action(menu, ACTION_BACK, "Back");
    }
}

static bool takes_focus(const Menu *menu, const MenuEntry *entry) {
    return !menu->mouse_only && !(entry->flags & WIDGET_DISABLED);
}

/* The entry at the focus, or the next that can have it, or NULL. */
static const MenuEntry *focused(const Menu *menu) {
    for (size_t i = 0; i < menu->count; i++) {
        const MenuEntry *entry =
            &menu->entries[(MIN(menu->cursor->focus, menu->count - 1) + i) % menu->count];
        if (takes_focus(menu, entry)) {
            return entry;
        }
    }
    return NULL;
}

static Rect transposed(Rect rect) {
    return (Rect){rect.y, rect.x, rect.h, rect.w};
}

/* How far down `to` is, or up with a `sign` of -1. What lies behind is reached by wrapping. */
static float distance(Rect from, Rect to, float sign) {
    float ahead = sign * (to.y + to.h / 2 - from.y - from.h / 2);
    if (fabsf(ahead) < MIN(from.h, to.h) / 2) {
        return INFINITY;
    }
    bool in_line = to.x < from.x + from.w && from.x < to.x + to.w;
    float aside = fabsf(to.x + to.w / 2 - from.x - from.w / 2);
    return (ahead > 0 ? ahead : ahead + VIEW_WIDTH * 2) + aside / VIEW_WIDTH +
           (in_line ? 0 : aside + 2 * SIDEWAYS_COST);
}

static void move_focus(const Menu *menu, const MenuEntry *from, Actions way) {
    bool across = way & (ACTION_LEFT | ACTION_RIGHT);
    float sign = way & (ACTION_DOWN | ACTION_RIGHT) ? 1 : -1;
    float nearest = INFINITY;
    for (size_t i = 0; i < menu->count; i++) {
        const MenuEntry *to = &menu->entries[i];
        float far = across ? distance(transposed(from->rect), transposed(to->rect), sign)
                           : distance(from->rect, to->rect, sign);
        if (takes_focus(menu, to) && far < nearest) {
            nearest = far;
            menu->cursor->focus = i;
            ui_play_sound(menu->ui, SOUND_MENU_MOVE);
        }
    }
}

static void step_entry(const Menu *menu, const MenuEntry *entry, int step) {
    if (entry->slide) {
        int percent = (int)entry->percent + step * SLIDER_STEP;
        entry->slide(menu->screen, (unsigned)CLAMP(percent, 0, 100));
    } else {
        entry->change(menu->screen, step);
    }
    ui_play_sound(menu->ui, SOUND_MENU_MOVE);
}

static void choose(const Menu *menu, const MenuEntry *entry) {
    if (entry->choose || entry->choose_id) {
        entry->choose ? entry->choose(menu->screen) : entry->choose_id(menu->screen, entry->id);
        ui_play_sound(menu->ui, SOUND_MENU_CONFIRM);
    } else if (entry->change) {
        step_entry(menu, entry, 1);
    }
}

void menu_act(const Menu *menu, Actions actions) {
    const MenuEntry *entry = focused(menu);
    if (!entry) {
        return;
    }
    if (actions & ACTION_CONFIRM) {
        choose(menu, entry);
    } else if ((actions & (ACTION_LEFT | ACTION_RIGHT)) && (entry->change || entry->slide)) {
        step_entry(menu, entry, actions & ACTION_LEFT ? -1 : 1);
    } else if (actions & ACTIONS_MOVE) {
        move_focus(menu, entry, actions & ACTIONS_MOVE);
    }
}

static void drag(const Menu *menu, const MenuEntry *entry, const AppEvent *event) {
    Rect track = widget_slider_track(entry->rect);
    float along = CLAMP(((float)event->x - track.x) / track.w, 0, 1);
    unsigned percent = (unsigned)(along * 100 / SLIDER_STEP + 0.5F) * SLIDER_STEP;
    if (percent != entry->percent) {
        entry->slide(menu->screen, percent);
        ui_play_sound(menu->ui, SOUND_MENU_MOVE);
    }
}

static const MenuEntry *entry_at(const Menu *menu, const AppEvent *event) {
    for (const MenuEntry *entry = menu->entries; entry < menu->entries + menu->count; entry++) {
        if (!(entry->flags & WIDGET_DISABLED) &&
            rect_contains(entry->rect, (float)event->x, (float)event->y)) {
            return entry;
        }
    }
    return NULL;
}

void menu_point(const Menu *menu, const AppEvent *event) {
    bool click = event->kind == APP_EVENT_POINTER && event->down;
    menu->cursor->dragging &= event->kind == APP_EVENT_POINTER_MOVE;
    const MenuEntry *entry = menu->cursor->dragging ? focused(menu) : entry_at(menu, event);
    menu->cursor->hovered = entry ? (size_t)(entry - menu->entries) + 1 : 0;
    if (!entry) {
        return;
    }
    if (takes_focus(menu, entry)) {
        menu->cursor->focus = menu->cursor->hovered - 1;
    }
    if (entry->slide) {
        menu->cursor->dragging |=
            click && (float)event->x >= widget_slider_track(entry->rect).x - 16;
        if (menu->cursor->dragging) {
            drag(menu, entry, event);
        }
    } else if (click) {
        choose(menu, entry);
    }
}

static void draw_entry(const MenuEntry *entry, unsigned flags, DrawList *list) {
    const MenuItem *item = &entry->item;
    switch (entry->kind) {
    case ENTRY_ITEM:
        widget_item(list, entry->rect, *item, flags);
        break;
    case ENTRY_SLIDER:
        widget_slider(list, entry->rect, item->label, (float)entry->percent / 100, flags);
        break;
    case ENTRY_FIELD:
        widget_field(list, entry->rect, item->label, item->value, item->detail, flags);
        break;
    case ENTRY_TAB:
        widget_tab(list, entry->rect, item->label, flags);
        break;
    }
}

void menu_draw(const Menu *menu, DrawList *list) {
    const MenuEntry *focus = focused(menu);
    for (size_t i = 0; i < menu->count; i++) {
        const MenuEntry *entry = &menu->entries[i];
        bool lit = entry == focus || (menu->mouse_only && menu->cursor->hovered == i + 1);
        draw_entry(entry, entry->flags | (lit ? WIDGET_FOCUSED : 0), list);
    }
    if (menu->hint_count > 0) {
        widget_hint_bar(list, menu->hints, menu->hint_count);
    }
}
