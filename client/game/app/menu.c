#include "game/app/menu.h"

#include "base/macros.h"
#include "game/app/screen.h"

#include <assert.h>
#include <math.h>

enum {
    SLIDER_STEP = 5,
    BUTTON_GAP = 8,
    /* An entry straight ahead is preferred to a nearer one off to the side. */
    SIDEWAYS_COST = 1000,
};

void menu_add(Menu *menu, Entry entry) {
    assert(menu->count < MENU_MAX_ENTRIES);
    if (entry.rect.w == 0) {
        bool tall = entry.kind == ENTRY_ITEM && entry.item.detail;
        entry.rect = menu->column;
        entry.rect.h = tall ? (float)MENU_TALL_HEIGHT : (float)WIDGET_ITEM_HEIGHT;
        menu->column.y += entry.rect.h + MENU_GAP;
    }
    menu->entries[menu->count++] = entry;
}

void menu_add_row(Menu *menu, Rect row, const Entry *entries, size_t count) {
    size_t shown = 0;
    for (size_t i = 0; i < count; i++) {
        shown += entries[i].item.label != NULL;
    }
    row.w = (row.w + BUTTON_GAP) / (float)shown - BUTTON_GAP;
    for (size_t i = 0; i < count; i++) {
        Entry entry = entries[i];
        if (entry.item.label) {
            entry.rect = row;
            menu_add(menu, entry);
            row.x += row.w + BUTTON_GAP;
        }
    }
}

void menu_hint(Menu *menu, const char *keys, const char *action) {
    assert(menu->hint_count < MENU_MAX_HINTS);
    menu->hints[menu->hint_count++] = (Hint){keys, action};
}

static bool takes_focus(const Entry *entry) {
    return !entry->mouse_only && !(entry->flags & WIDGET_DISABLED);
}

/* The entry at the screen's focus, or the next that can have it, or NULL. */
static const Entry *focused(const Menu *menu, const Screen *screen) {
    for (size_t i = 0; i < menu->count; i++) {
        const Entry *entry =
            &menu->entries[(MIN(screen->focus, menu->count - 1) + i) % menu->count];
        if (takes_focus(entry)) {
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

static uint32_t move_focus(const Menu *menu, Screen *screen, const Entry *from, Actions way) {
    bool across = way & (ACTION_LEFT | ACTION_RIGHT);
    float sign = way & (ACTION_DOWN | ACTION_RIGHT) ? 1 : -1;
    float nearest = INFINITY;
    for (size_t i = 0; i < menu->count; i++) {
        const Entry *to = &menu->entries[i];
        float far = across ? distance(transposed(from->rect), transposed(to->rect), sign)
                           : distance(from->rect, to->rect, sign);
        if (takes_focus(to) && far < nearest) {
            nearest = far;
            screen->focus = i;
        }
    }
    return isinf(nearest) ? 0 : sound_bit(SOUND_MENU_MOVE);
}

static uint32_t step_entry(const Entry *entry, Screen *screen, int step) {
    if (entry->slide) {
        int percent = (int)entry->percent + step * SLIDER_STEP;
        entry->slide(screen, (unsigned)CLAMP(percent, 0, 100));
    } else {
        entry->change(screen, step);
    }
    return sound_bit(SOUND_MENU_MOVE);
}

static uint32_t choose(const Entry *entry, Screen *screen) {
    if (entry->choose) {
        entry->choose(screen, entry->id);
        return sound_bit(SOUND_MENU_CONFIRM);
    }
    return entry->change ? step_entry(entry, screen, 1) : 0;
}

uint32_t menu_act(const Menu *menu, Screen *screen, Actions actions) {
    const Entry *entry = focused(menu, screen);
    if (!entry) {
        return 0;
    }
    if (actions & ACTION_CONFIRM) {
        return choose(entry, screen);
    }
    if ((actions & (ACTION_LEFT | ACTION_RIGHT)) && (entry->change || entry->slide)) {
        return step_entry(entry, screen, actions & ACTION_LEFT ? -1 : 1);
    }
    Actions way = actions & ACTIONS_MOVE;
    return way ? move_focus(menu, screen, entry, way) : 0;
}

static uint32_t drag(const Entry *entry, Screen *screen, const AppEvent *event) {
    Rect track = widget_slider_track(entry->rect);
    float along = CLAMP(((float)event->x - track.x) / track.w, 0, 1);
    unsigned percent = (unsigned)(along * 100 / SLIDER_STEP + 0.5F) * SLIDER_STEP;
    if (percent == entry->percent) {
        return 0;
    }
    entry->slide(screen, percent);
    return sound_bit(SOUND_MENU_MOVE);
}

static const Entry *entry_at(const Menu *menu, const AppEvent *event) {
    for (const Entry *entry = menu->entries; entry < menu->entries + menu->count; entry++) {
        if (!(entry->flags & WIDGET_DISABLED) &&
            rect_contains(entry->rect, (float)event->x, (float)event->y)) {
            return entry;
        }
    }
    return NULL;
}

uint32_t menu_point(const Menu *menu, Screen *screen, const AppEvent *event) {
    bool click = event->kind == APP_EVENT_POINTER && event->down;
    screen->dragging &= event->kind == APP_EVENT_POINTER_MOVE;
    const Entry *entry = screen->dragging ? focused(menu, screen) : entry_at(menu, event);
    screen->hovered = entry ? (size_t)(entry - menu->entries) + 1 : 0;
    if (!entry) {
        return 0;
    }
    if (takes_focus(entry)) {
        screen->focus = screen->hovered - 1;
    }
    if (entry->slide) {
        screen->dragging |= click && (float)event->x >= widget_slider_track(entry->rect).x - 16;
        return screen->dragging ? drag(entry, screen, event) : 0;
    }
    return click ? choose(entry, screen) : 0;
}

static void draw_entry(const Entry *entry, unsigned flags, DrawList *list) {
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

void menu_draw(const Menu *menu, const Screen *screen, DrawList *list) {
    const Entry *focus = focused(menu, screen);
    for (size_t i = 0; i < menu->count; i++) {
        const Entry *entry = &menu->entries[i];
        bool lit = entry == focus || (entry->mouse_only && screen->hovered == i + 1);
        draw_entry(entry, entry->flags | (lit ? WIDGET_FOCUSED : 0), list);
    }
    if (menu->hint_count > 0) {
        widget_hint_bar(list, menu->hints, menu->hint_count);
    }
}
