#include "game/ui/screen.h"

Screen *screen_top(const ScreenStack *stack) {
    return arrlenu(stack->open) > 0 ? arrlast(stack->open) : NULL;
}

Screen *screen_find(const ScreenStack *stack, const ScreenType *type) {
    Screen *screen = screen_top(stack);
    while (screen && screen->type != type) {
        screen = screen->parent;
    }
    return screen;
}

/* A key that is still down was meant for the screen before. */
static void note_change(Ui *ui) {
    controls_stop_repeating(&ui->controls);
    ui->changed = true;
}

void *screen_open(ScreenStack *stack, const ScreenType *type, const Services *services) {
    Screen *screen = memory_alloc(MAX(type->size, sizeof(Screen)));
    *screen = (Screen){type, stack->ui, stack, services, .parent = screen_top(stack)};
    if (screen->parent) {
        screen->parent->cursor.gesture = (Gesture){0}; /* it will not see the finger lift */
    }
    arrput(stack->open, screen);
    note_change(stack->ui);
    return screen;
}

/* The count of open screens, if this is not one of them. */
static size_t depth_of(const Screen *screen) {
    size_t depth = 0;
    while (depth < arrlenu(screen->stack->open) && screen->stack->open[depth] != screen) {
        depth++;
    }
    return depth;
}

static void close_from(ScreenStack *stack, size_t depth) {
    if (depth >= arrlenu(stack->open)) {
        return;
    }
    while (arrlenu(stack->open) > depth) {
        arrput(stack->closed, arrpop(stack->open));
    }
    note_change(stack->ui);
    Screen *top = screen_top(stack);
    if (top && top->type->resume) {
        top->type->resume(top);
    }
}

void screen_close(Screen *screen) {
    close_from(screen->stack, depth_of(screen));
}

void screen_close_above(Screen *screen) {
    close_from(screen->stack, depth_of(screen) + 1);
}

void screen_stack_free_closed(ScreenStack *stack) {
    for (size_t i = 0; i < arrlenu(stack->closed); i++) {
        AUTO_FREE Screen *screen = stack->closed[i];
        if (screen->type->clear) {
            screen->type->clear(screen);
        }
    }
    arrfree(stack->closed);
}

void screen_lay_out(Screen *screen, Menu *menu) {
    const ScreenType *type = screen->type;
    *menu = (Menu){screen->ui,
                   screen,
                   &screen->cursor,
                   .can_go_back = screen->parent != NULL,
                   .touch = screen->stack->touch,
                   .title = type->name};
    if (type->lay_out) {
        type->lay_out(screen, menu);
    }
    if (type->width > 0) {
        if (menu->hint_count == 0) {
            menu_hint_usual(menu);
        }
        page_place(menu, (PageShape){type->width, type->height, type->bare});
    }
    const MenuEntry *table = menu_find(menu, ENTRY_TABLE);
    if (table) {
        Rect room = table->rect;
        room.h = MIN(room.h, rect_bottom(menu->body) - room.y);
        table_view_place(&screen->table, &screen->ui->canvas, room);
    }
}

/* Whatever a key is bound to, it still works a menu. */
static Actions for_menu(Actions actions) {
    if (actions & (ACTIONS_MOVE | ACTION_CONFIRM)) {
        return actions & ~(Actions)(ACTION_RETRY | ACTION_PAUSE);
    }
    return actions & ACTION_BACK ? actions & ~(Actions)ACTION_RETRY : actions;
}

static bool is_guarded(const Screen *screen) {
    return screen->ui->now_us < screen->guarded_until_us;
}

static void act(Screen *screen, Actions actions) {
    actions = screen->type->lay_out ? for_menu(actions) : actions;
    bool is_escape = (actions & ACTION_BACK) && (actions & ACTION_PAUSE);
    if (is_guarded(screen) && !(actions & ACTION_RETRY) && !is_escape) {
        return;
    }
    if ((screen->type->act && screen->type->act(screen, actions)) ||
        (screen->type->open_row && table_view_act(&screen->table, screen->ui, actions))) {
        return;
    }
    if (screen->type->open_row && (actions & screen->type->opens_row)) {
        screen->type->open_row(screen);
        return;
    }
    if ((actions & ACTION_BACK) && screen->parent) {
        ui_play_sound(screen->ui, SOUND_MENU_BACK);
        screen_close(screen);
        return;
    }
    Menu menu;
    screen_lay_out(screen, &menu);
    menu_act(&menu, actions);
}

static void point(Screen *screen, const AppEvent *event, GestureKind kind) {
    const Gesture *gesture = &screen->cursor.gesture;
    Menu menu;
    screen_lay_out(screen, &menu);
    if (screen->type->open_row &&
        (kind == GESTURE_TAP ? table_view_tap(&screen->table, gesture->start_x, gesture->start_y)
                             : table_view_point(&screen->table, event))) {
        screen->type->open_row(screen);
    } else if (kind != GESTURE_NONE) {
        menu_touch(&menu, kind);
    } else {
        menu_point(&menu, event);
    }
}

void screen_stack_handle(ScreenStack *stack, const AppEvent *event, Actions actions) {
    Screen *screen = screen_top(stack);
    if (event && ((event->kind == APP_EVENT_TOUCH && is_guarded(screen)) ||
                  (screen->type->handle && screen->type->handle(screen, event)))) {
        return;
    }
    GestureKind gesture = event && !screen->hidden
                              ? gesture_handle(&screen->cursor.gesture, event, stack->ui->now_us)
                              : GESTURE_NONE;
    if (event &&
        (gesture == GESTURE_TAP || gesture == GESTURE_SLIDE || event->kind == APP_EVENT_POINTER ||
         event->kind == APP_EVENT_POINTER_MOVE || event->kind == APP_EVENT_WHEEL)) {
        point(screen, event, gesture);
    } else if (actions) {
        screen->cursor.gesture = (Gesture){0};
        act(screen, actions);
    }
}

/* A finger that began on a table moves that, and any other the page. */
static void scroll(Screen *screen) {
    Gesture *gesture = &screen->cursor.gesture;
    float px = gesture_take_scroll(gesture, screen->ui->now_us);
    if (px == 0 && !screen->type->open_row) {
        return;
    }
    Menu menu;
    screen_lay_out(screen, &menu); /* which also tells a table how many rows to fetch */
    bool on_table = rect_contains(screen->table.rect, gesture->start_x, gesture->start_y);
    if (px != 0 && !(on_table ? table_view_scroll(&screen->table, px) : menu_scroll(&menu, px))) {
        gesture->speed = 0;
    }
    if (px != 0 || gesture->kind == GESTURE_GLIDE) {
        ui_redraw_in(screen->ui, 0);
    }
}

void screen_stack_update(ScreenStack *stack) {
    for (size_t i = 0; i < arrlenu(stack->open); i++) {
        Screen *screen = stack->open[i];
        if (screen->type->update_always) {
            screen->type->update_always(screen);
        }
    }
    /* One that comes to the top has its first update before it is first drawn. */
    for (Screen *screen = NULL; screen != screen_top(stack);) {
        screen = screen_top(stack);
        stack->touch = screen->cursor.gesture.down ? stack->touch : stack->ui->controls.using_touch;
        scroll(screen);
        if (screen->type->update) {
            screen->type->update(screen);
        }
    }
}

/* A compact page fills too much of the stage to be seen behind a dialog. */
static void draw(Screen *screen, DrawList *list, bool on_top) {
    const ScreenType *type = screen->type;
    if (type->scenery) {
        scene_draw_menu_backdrop(list, type->scenery, type->bare);
    }
    if (type->draw) {
        type->draw(screen, list);
    }
    if (on_top || (type->width > 0 && !list->canvas.compact)) {
        Menu menu;
        screen_lay_out(screen, &menu);
        if (type->width > 0 && !type->bare) {
            page_draw_panel(&menu, list);
        }
        page_draw_entries(&menu, list, on_top);
    }
}

void screen_stack_draw(const ScreenStack *stack, DrawList *list) {
    Screen *top = screen_top(stack)->hidden ? screen_top(stack)->parent : screen_top(stack);
    Screen *ground = top;
    while (ground->type->overlay) {
        ground = ground->parent;
    }
    draw(ground, list, top == ground);
    if (top != ground) {
        widget_dim(list);
        draw(top, list, true);
    }
}
