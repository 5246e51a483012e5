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
    *screen =
        (Screen){type,     stack->ui,         stack,
                 services, screen_top(stack), .panel = screen_panel(type->width, type->height)};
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

Rect screen_panel(float width, float height) {
    int top = (int)(VIEW_HEIGHT - WIDGET_HINTS_HEIGHT - height) / 2;
    return (Rect){(VIEW_WIDTH - width) / 2, (float)top, width, height};
}

Rect screen_inside(Rect panel) {
    panel.y += WIDGET_TITLE_HEIGHT;
    panel.h -= WIDGET_TITLE_HEIGHT;
    return rect_inset(panel, WIDGET_PADDING, WIDGET_PADDING);
}

Rect screen_foot(Rect panel) {
    Rect inside = screen_inside(panel);
    return (Rect){inside.x, inside.y + inside.h - WIDGET_ITEM_HEIGHT, inside.w, WIDGET_ITEM_HEIGHT};
}

void screen_draw_page(const Screen *screen, DrawList *list, Scenery scenery, const char *title) {
    scene_draw_menu_backdrop(list, scenery, false);
    widget_panel(list, screen->panel, title);
}

void screen_lay_out(Screen *screen, Menu *menu) {
    *menu = (Menu){screen->ui, screen, &screen->cursor, .can_go_back = screen->parent != NULL};
    if (screen->type->lay_out) {
        screen->type->lay_out(screen, menu);
    }
}

/* Whatever a key is bound to, it still works a menu. */
static Actions for_menu(Actions actions) {
    if (actions & (ACTIONS_MOVE | ACTION_CONFIRM)) {
        return actions & ~(Actions)(ACTION_RETRY | ACTION_PAUSE);
    }
    return actions & ACTION_BACK ? actions & ~(Actions)ACTION_RETRY : actions;
}

static void act(Screen *screen, Actions actions) {
    actions = screen->type->lay_out ? for_menu(actions) : actions;
    if ((screen->type->act && screen->type->act(screen, actions)) ||
        (screen->type->open_row && table_view_act(&screen->table, screen->ui, actions))) {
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

void screen_stack_handle(ScreenStack *stack, const AppEvent *event, Actions actions) {
    Screen *screen = screen_top(stack);
    if (event && screen->type->handle && screen->type->handle(screen, event)) {
        return;
    }
    if (event && screen->type->open_row && table_view_point(&screen->table, event)) {
        screen->type->open_row(screen);
    }
    if (event && (event->kind == APP_EVENT_POINTER || event->kind == APP_EVENT_POINTER_MOVE)) {
        Menu menu;
        screen_lay_out(screen, &menu);
        menu_point(&menu, event);
    } else if (actions) {
        act(screen, actions);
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
        if (screen->type->update) {
            screen->type->update(screen);
        }
    }
}

void screen_stack_draw(const ScreenStack *stack, DrawList *list) {
    Screen *top = screen_top(stack)->hidden ? screen_top(stack)->parent : screen_top(stack);
    Screen *ground = top;
    while (ground->type->overlay) {
        ground = ground->parent;
    }
    ground->type->draw(ground, list);
    if (top != ground) {
        widget_dim(list);
        top->type->draw(top, list);
    }
    Menu menu;
    screen_lay_out(top, &menu);
    menu_draw(&menu, list);
}
