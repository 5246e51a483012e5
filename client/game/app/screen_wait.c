/* Waits for the server's answer, saying why it is late, and lets the player give up. */
#include "game/app/screens.h"
#include "os/unicode.h"
#include "replay/course_spec.h"

/* An answer that comes sooner than this needs no dialog to flash up. */
enum {
    UNSEEN_US = 200000
};

typedef struct {
    Screen screen;
    int64_t opened_us;
    OnlineQuery *query;
    bool daily;
    ContestChosen chosen;
    void (*arrived)(Screen *asker, Run *run);
} Wait;

static Rect panel(void) {
    return screen_panel(560, 250);
}

static const char *failure_of(const Wait *wait) {
    const OnlineQuery *query = wait->query;
    if (query->state == QUERY_FAILED) {
        return query->why.detail;
    }
    bool no_run = query->state == QUERY_DONE && wait->arrived && query->ghosts->len == 0;
    return no_run ? "The server no longer has that run." : NULL;
}

static void lay_out(Screen *screen, Menu *menu) {
    const char *label = failure_of((Wait *)screen) ? "Back" : "Cancel";
    /* The key that chose to wait may be pressed twice, and must not cancel it. */
    menu_add(menu, (Entry){.rect = screen_foot(panel()),
                           .item.label = label,
                           .mouse_only = !failure_of((Wait *)screen),
                           .choose = screen_choose_close});
    menu_hint(menu, hint_for_action(screen->app, ACTION_BACK), label);
}

static void update(Screen *screen) {
    const Wait *wait = (Wait *)screen;
    const OnlineQuery *query = wait->query;
    int64_t unseen_us = wait->opened_us + UNSEEN_US - screen->app->now_us;
    screen->unseen = unseen_us > 0 && !failure_of(wait);
    if (screen->unseen) {
        app_redraw_in(screen->app, unseen_us);
    }
    if (query->state != QUERY_DONE || failure_of(wait)) {
        return;
    }
    screen_close(screen);
    if (wait->arrived) {
        wait->arrived(screen->parent, g_array_index(query->ghosts, OnlineGhost, 0).run);
    } else {
        wait->chosen(screen->parent,
                     (Contest){query->course, wait->daily ? query->day : CONTEST_OPEN});
    }
}

static void draw(Screen *screen, DrawList *list) {
    const char *failure = failure_of((Wait *)screen);
    Rect inside = screen_inside(panel());
    widget_panel(list, panel(), failure ? "That did not work" : "One moment");
    draw_paragraph(list, inside.x, inside.y, failure ? failure : news_why_waiting(screen->app),
                   (TextStyle){.color = COLOR_PALE, .max_width = inside.w});
}

static void clear(Screen *screen) {
    online_query_free(((Wait *)screen)->query);
}

static Wait *open_wait(App *app, OnlineQuery *query) {
    static const ScreenType type = {"Waiting",    sizeof(Wait),       .overlay = true,
                                    .calm = true, .lay_out = lay_out, .update = update,
                                    .draw = draw, .clear = clear};
    Wait *wait = screen_open(app, &type);
    wait->query = query;
    wait->opened_us = app->now_us;
    return wait;
}

void wait_for_contest(App *app, OnlineQuery *query, bool daily, ContestChosen chosen) {
    Wait *wait = open_wait(app, query);
    wait->daily = daily;
    wait->chosen = chosen;
}

void wait_for_run(App *app, OnlineQuery *query, void (*arrived)(Screen *asker, Run *run)) {
    open_wait(app, query)->arrived = arrived;
}

bool wait_for_course(App *app, const char *text, ContestChosen chosen, Error **error) {
    CourseSpec spec;
    if (!course_spec_parse(&spec, text, unicode_fold, error)) {
        return false;
    }
    const OnlineDaily *today = online_daily(app->online);
    if (spec.kind != SPEC_DAILY) {
        wait_for_contest(app, online_ask_course(app->online, text), false, chosen);
    } else if (spec.day == DAY_TODAY && today) {
        chosen(screen_top(app), (Contest){today->course, today->day});
    } else {
        wait_for_contest(app, online_ask_daily(app->online, spec.day), true, chosen);
    }
    return true;
}
