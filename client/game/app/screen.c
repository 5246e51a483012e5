#include "game/app/screen.h"

#include "base/macros.h"

Screen *screen_top(const App *app) {
    return app->screens->len > 0 ? app->screens->pdata[app->screens->len - 1] : NULL;
}

Screen *screen_find(const App *app, const ScreenType *type) {
    Screen *screen = screen_top(app);
    while (screen && screen->type != type) {
        screen = screen->parent;
    }
    return screen;
}

/* A key that is still down was meant for the screen before. */
static void note_change(App *app) {
    controls_stop_repeating(&app->controls);
    app->changed = true;
}

void *screen_open(App *app, const ScreenType *type) {
    Screen *screen = memory_alloc(MAX(type->size, sizeof(Screen)));
    *screen = (Screen){.type = type, .app = app, .parent = screen_top(app)};
    g_ptr_array_add(app->screens, screen);
    note_change(app);
    return screen;
}

static void close_from(App *app, guint depth) {
    if (depth >= app->screens->len) {
        return;
    }
    while (app->screens->len > depth) {
        g_ptr_array_add(app->closed, g_ptr_array_steal_index(app->screens, app->screens->len - 1));
    }
    note_change(app);
    Screen *top = screen_top(app);
    if (top && top->type->uncover) {
        top->type->uncover(top);
    }
}

void screen_close(Screen *screen) {
    guint depth;
    if (g_ptr_array_find(screen->app->screens, screen, &depth)) {
        close_from(screen->app, depth);
    }
}

void screen_close_above(Screen *screen) {
    guint depth;
    if (g_ptr_array_find(screen->app->screens, screen, &depth)) {
        close_from(screen->app, depth + 1);
    }
}

void screen_choose_close(Screen *screen, int id) {
    (void)id;
    screen_close(screen);
}

void screens_free_closed(App *app) {
    while (app->closed->len > 0) {
        AUTO_FREE Screen *screen = g_ptr_array_steal_index(app->closed, 0);
        if (screen->type->clear) {
            screen->type->clear(screen);
        }
    }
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

static void lay_out(Screen *screen, Menu *menu) {
    menu->count = menu->hint_count = 0;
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
    if (screen->type->act && screen->type->act(screen, actions)) {
        return;
    }
    if ((actions & ACTION_BACK) && screen->parent) {
        app_play_sound(screen->app, SOUND_MENU_BACK);
        screen_close(screen);
        return;
    }
    Menu menu;
    lay_out(screen, &menu);
    screen->app->sounds |= menu_act(&menu, screen, actions);
}

void screens_handle(App *app, const AppEvent *event, Actions actions) {
    Screen *screen = screen_top(app);
    if (event && screen->type->handle && screen->type->handle(screen, event)) {
        return;
    }
    if (event && (event->kind == APP_EVENT_POINTER || event->kind == APP_EVENT_POINTER_MOVE)) {
        Menu menu;
        lay_out(screen, &menu);
        app->sounds |= menu_point(&menu, screen, event);
    } else if (actions) {
        act(screen, actions);
    }
}

void screens_update(App *app) {
    for (guint i = 0; i < app->screens->len; i++) {
        Screen *screen = app->screens->pdata[i];
        if (screen->type->mind) {
            screen->type->mind(screen);
        }
    }
    /* One that comes to the top has its first update before it is first drawn. */
    for (Screen *screen = NULL; screen != screen_top(app);) {
        screen = screen_top(app);
        if (screen->type->update) {
            screen->type->update(screen);
        }
    }
}

void screens_draw(App *app, DrawList *list) {
    Screen *top = screen_top(app)->unseen ? screen_top(app)->parent : screen_top(app);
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
    lay_out(top, &menu);
    menu_draw(&menu, top, list);
}
