#include "game/ui/menu.h"

#include <assert.h>
#include <math.h>

enum {
    SLIDER_STEP = 5,
    TEXT_GAP = 12, /* between a control and a text under it */
    WHEEL_PX = 48,
    WRAP_COST = 4000, /* more than any page is long */
    /* An entry straight ahead is preferred to a nearer one off to the side. */
    SIDEWAYS_COST = WRAP_COST + 400,
};

void menu_add(Menu *menu, MenuEntry entry) {
    assert(menu->count < MENU_MAX_ENTRIES);
    if (entry.rect.w == 0) {
        entry.area = menu->in_second_column ? AREA_SECOND_COLUMN : AREA_FIRST_COLUMN;
    }
    const MenuEntry *above = menu->count > 0 ? &menu->entries[menu->count - 1] : NULL;
    if (entry.kind == ENTRY_TEXT && above && menu_entry_is_control(above) &&
        !above->continues_line) {
        entry.gap = MAX(entry.gap, TEXT_GAP);
    }
    menu->entries[menu->count++] = entry;
}

void menu_add_text(Menu *menu, const char *text, TextStyle style) {
    menu_add(menu, (MenuEntry){ENTRY_TEXT, .item.label = text, .style = style});
}

void menu_add_fact(Menu *menu, const char *caption, const char *text, Color color) {
    if (!text) {
        return;
    }
    menu_add_text(menu, text,
                  (TextStyle){color == COLOR_ACCENT ? TEXT_LARGE : TEXT_BODY, .color = color});
    menu->entries[menu->count - 1].item.detail = caption;
}

void menu_add_picture(Menu *menu, float height, MenuPicture draw) {
    menu_add(menu, (MenuEntry){ENTRY_PICTURE, .height = height, .draw = draw});
}

void menu_add_table(Menu *menu, TableContent table) {
    menu->table = table;
    menu_add(menu, (MenuEntry){ENTRY_TABLE, .stretches = true});
}

void menu_next_column(Menu *menu) {
    menu->in_second_column = true;
}

void menu_add_all(Menu *menu, const MenuEntry *entries, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (entries[i].item.label) {
            menu_add(menu, entries[i]);
        }
    }
}

void menu_add_line(Menu *menu, const MenuEntry *entries, size_t count) {
    size_t first = menu->count;
    menu_add_all(menu, entries, count);
    for (size_t i = first + 1; i < menu->count; i++) {
        menu->entries[i].continues_line = true;
    }
}

void menu_add_buttons(Menu *menu, const MenuEntry *entries, size_t count) {
    size_t first = menu->count;
    menu_add_all(menu, entries, count);
    for (size_t i = first; i < menu->count; i++) {
        menu->entries[i].area = AREA_BUTTONS;
    }
}

void menu_add_row(Menu *menu, Rect row, const MenuEntry *entries, size_t count) {
    size_t first = menu->count;
    menu_add_all(menu, entries, count);
    row.w = (row.w + MENU_BUTTON_GAP) / (float)(menu->count - first) - MENU_BUTTON_GAP;
    for (size_t i = first; i < menu->count; i++) {
        menu->entries[i].area = AREA_NONE;
        menu->entries[i].rect = row;
        row.x += row.w + MENU_BUTTON_GAP;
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

bool menu_entry_is_control(const MenuEntry *entry) {
    return entry->choose || entry->choose_id || entry->change || entry->percent;
}

bool menu_entry_scrolls(const MenuEntry *entry) {
    return entry->area == AREA_FIRST_COLUMN || entry->area == AREA_SECOND_COLUMN;
}

const MenuEntry *menu_find(const Menu *menu, MenuEntryKind kind) {
    for (size_t i = 0; i < menu->count; i++) {
        if (menu->entries[i].kind == kind) {
            return &menu->entries[i];
        }
    }
    return NULL;
}

const MenuEntry *menu_find_in(const Menu *menu, MenuArea area) {
    for (size_t i = 0; i < menu->count; i++) {
        if (menu->entries[i].area == area) {
            return &menu->entries[i];
        }
    }
    return NULL;
}

static bool is_enabled(const MenuEntry *entry) {
    return menu_entry_is_control(entry) && !(entry->flags & WIDGET_DISABLED);
}

static bool takes_focus(const Menu *menu, const MenuEntry *entry) {
    return !menu->mouse_only && is_enabled(entry);
}

const MenuEntry *menu_focused(const Menu *menu) {
    for (size_t i = 0; i < menu->count; i++) {
        const MenuEntry *entry =
            &menu->entries[(MIN(menu->cursor->focus, menu->count - 1) + i) % menu->count];
        if (takes_focus(menu, entry)) {
            return entry;
        }
    }
    return NULL;
}

const MenuEntry *menu_entry_at(const Menu *menu, float x, float y) {
    for (const MenuEntry *entry = menu->entries; entry < menu->entries + menu->count; entry++) {
        if (is_enabled(entry) && rect_contains(entry->rect, x, y) &&
            (!menu_entry_scrolls(entry) || rect_contains(menu->body, x, y))) {
            return entry;
        }
    }
    return NULL;
}

bool menu_scroll(const Menu *menu, float px) {
    float before = menu->cursor->scroll;
    menu->cursor->scroll = CLAMP(before + px, 0, menu->overflow);
    menu->cursor->follows_focus = false;
    return menu->cursor->scroll != before;
}

/* Where it would be if the page were tall enough not to scroll. */
static Rect unrolled(const Menu *menu, const MenuEntry *entry) {
    Rect rect = entry->rect;
    rect.y += entry->area == AREA_BUTTONS ? menu->overflow : entry->scrolled;
    return rect;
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
    return (ahead > 0 ? ahead : ahead + WRAP_COST) + aside / VIEW_WIDTH +
           (in_line ? 0 : aside + SIDEWAYS_COST);
}

static const MenuEntry *nearest(const Menu *menu, const MenuEntry *from, bool across, float sign) {
    const MenuEntry *found = NULL;
    float least = INFINITY;
    for (const MenuEntry *to = menu->entries; to < menu->entries + menu->count; to++) {
        float far = across ? distance(transposed(from->rect), transposed(to->rect), sign)
                           : distance(unrolled(menu, from), unrolled(menu, to), sign);
        bool with_title = to->area == AREA_TITLE || from->area == AREA_TITLE;
        if (with_title && !across && far > SIDEWAYS_COST) {
            far -= SIDEWAYS_COST; /* the title bar is over every column */
        }
        if (takes_focus(menu, to) && far < least) {
            least = far;
            found = to;
        }
    }
    return found;
}

static const MenuEntry *next_in_order(const Menu *menu, const MenuEntry *from, bool forward) {
    size_t at = (size_t)(from - menu->entries);
    do {
        at = (at + (forward ? 1 : menu->count - 1)) % menu->count;
    } while (!takes_focus(menu, &menu->entries[at]));
    return &menu->entries[at];
}

static void move_focus(const Menu *menu, const MenuEntry *from, Actions way) {
    bool across = way & (ACTION_LEFT | ACTION_RIGHT);
    bool forward = way & (ACTION_DOWN | ACTION_RIGHT);
    /* Left and right go through a page's buttons as if they were in one row, however they lie. */
    bool in_order = across && !menu->in_second_column && menu->ui->canvas.compact &&
                    (from->area == AREA_BUTTONS || from->area == AREA_TITLE);
    const MenuEntry *to = in_order ? next_in_order(menu, from, forward)
                                   : nearest(menu, from, across, forward ? 1 : -1);
    if (to) {
        menu->cursor->focus = (size_t)(to - menu->entries);
        ui_play_sound(menu->ui, SOUND_MENU_MOVE);
    }
    menu->cursor->follows_focus = true;
}

static void step_entry(const Menu *menu, const MenuEntry *entry, int step) {
    if (entry->percent) {
        *entry->percent = (unsigned)CLAMP((int)*entry->percent + step * SLIDER_STEP, 0, 100);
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

/* Up and down scroll a page that has nothing in its columns for the focus to lead the way. */
static bool scroll_by_key(const Menu *menu, Actions actions) {
    float px = actions & (ACTION_PAGE_UP | ACTION_PAGE_DOWN) ? menu->body.h - WHEEL_PX : WHEEL_PX;
    for (size_t i = 0; i < menu->count; i++) {
        if (menu_entry_scrolls(&menu->entries[i]) && takes_focus(menu, &menu->entries[i])) {
            actions &= ~(Actions)ACTIONS_MOVE;
        }
    }
    return ((actions & (ACTION_UP | ACTION_PAGE_UP)) && menu_scroll(menu, -px)) ||
           ((actions & (ACTION_DOWN | ACTION_PAGE_DOWN)) && menu_scroll(menu, px));
}

void menu_act(const Menu *menu, Actions actions) {
    const MenuEntry *entry = menu_focused(menu);
    if (scroll_by_key(menu, actions) || !entry) {
        return;
    }
    if (actions & ACTION_CONFIRM) {
        choose(menu, entry);
    } else if ((actions & (ACTION_LEFT | ACTION_RIGHT)) && (entry->change || entry->percent)) {
        step_entry(menu, entry, actions & ACTION_LEFT ? -1 : 1);
    } else if (actions & ACTIONS_MOVE) {
        move_focus(menu, entry, actions & ACTIONS_MOVE);
    }
}

static void drag(const Menu *menu, const MenuEntry *entry, float x) {
    Rect track = widget_slider_track(entry->rect);
    float along = CLAMP((x - track.x) / track.w, 0, 1);
    unsigned percent = (unsigned)(along * 100 / SLIDER_STEP + 0.5F) * SLIDER_STEP;
    if (percent != *entry->percent) {
        *entry->percent = percent;
        ui_play_sound(menu->ui, SOUND_MENU_MOVE);
    }
}

static bool is_on_track(const MenuEntry *entry, float x) {
    return x >= widget_slider_track(entry->rect).x - 16;
}

void menu_point(const Menu *menu, const AppEvent *event) {
    if (event->kind == APP_EVENT_WHEEL) {
        menu_scroll(menu, -(float)event->y * WHEEL_PX);
        return;
    }
    float x = (float)event->x;
    bool click = event->kind == APP_EVENT_POINTER && event->down;
    menu->cursor->dragging &= event->kind == APP_EVENT_POINTER_MOVE;
    const MenuEntry *entry =
        menu->cursor->dragging ? menu_focused(menu) : menu_entry_at(menu, x, (float)event->y);
    menu->cursor->hovered = entry ? (size_t)(entry - menu->entries) + 1 : 0;
    if (!entry) {
        return;
    }
    if (takes_focus(menu, entry)) {
        menu->cursor->focus = menu->cursor->hovered - 1;
        menu->cursor->follows_focus = false;
    }
    if (entry->percent) {
        menu->cursor->dragging |= click && is_on_track(entry, x);
        if (menu->cursor->dragging) {
            drag(menu, entry, x);
        }
    } else if (click) {
        choose(menu, entry);
    }
}

void menu_touch(const Menu *menu, GestureKind kind) {
    const Gesture *gesture = &menu->cursor->gesture;
    const MenuEntry *entry = menu_entry_at(menu, gesture->start_x, gesture->start_y);
    if (!entry) {
        return;
    }
    if (entry->percent) {
        if (kind == GESTURE_SLIDE || (kind == GESTURE_TAP && is_on_track(entry, gesture->x))) {
            drag(menu, entry, gesture->x);
        }
    } else if (kind == GESTURE_TAP && entry->change) {
        float arrow_x = widget_item_left_arrow(entry->rect, entry->item);
        step_entry(menu, entry, fabsf(gesture->x - arrow_x) <= CANVAS_MIN_TARGET * 0.6F ? -1 : 1);
    } else if (kind == GESTURE_TAP) {
        choose(menu, entry);
    }
}
