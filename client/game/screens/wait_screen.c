/* Waits for the server's answer, saying why it is late, and lets the player give up. */
#include "game/screens/screens.h"

#include <ctype.h>

/* An answer that comes sooner than this needs no dialog to flash up. */
enum {
    HIDDEN_US = 200000
};

typedef struct {
    Screen screen;
    int64_t opened_us;
    OnlineQuery *query;
    bool is_daily;
    bool does_without; /* a server: then `day` has its public daily */
    int32_t day;
    CourseChosen chosen;
    void (*arrived)(Screen *asker, Run *run);
} WaitScreen;

static const char *failure_of(const Screen *screen, const OnlineQuery *query) {
    if (query && query->state == QUERY_FAILED) {
        const char *why = query->why.detail;
        return *why ? ui_format(screen->ui, "%c%s.", toupper((unsigned char)*why), why + 1) : why;
    }
    bool is_hopeless = (!query || query->state == QUERY_WAITING) && !screen_has_server(screen);
    return is_hopeless ? "That needs a server, and this copy of the game has none." : NULL;
}

static void lay_out(Screen *screen, Menu *menu) {
    const OnlineQuery *query = ((WaitScreen *)screen)->query;
    const char *failure = failure_of(screen, query);
    const char *label = failure ? "Back" : "Cancel";
    menu->title = failure ? "That did not work" : "One moment";
    menu_add_text(menu, wait_explain(screen, query), (TextStyle){.color = COLOR_PALE});
    /* The key that chose to wait may be pressed twice, and must not cancel it. */
    menu->mouse_only = !failure;
    menu_add_buttons(menu, &(MenuEntry){.item.label = label, .choose = screen_close}, 1);
    menu_hint_action(menu, ACTION_BACK, label);
}

static void choose_public_daily(const WaitScreen *wait) {
    Screen *asker = wait->screen.parent;
    int32_t today = course_choice_today(asker->services);
    int32_t day = wait->day == DAY_TODAY ? today : wait->day;
    AUTO(Course) course = course_new_public_daily(day);
    wait->chosen(asker, (CourseChoice){.course = course, .day = day});
}

static void update(Screen *screen) {
    const WaitScreen *wait = (WaitScreen *)screen;
    const OnlineQuery *query = wait->query;
    OnlineState state = screen->services->online->status->state;
    if (wait->does_without && (state == ONLINE_OFFLINE || state == ONLINE_NO_SERVER)) {
        screen_close(screen);
        choose_public_daily(wait);
        return;
    }
    int64_t hidden_us = wait->opened_us + HIDDEN_US - screen->ui->now_us;
    screen->hidden = hidden_us > 0 && !failure_of(screen, query);
    if (screen->hidden) {
        ui_redraw_in(screen->ui, hidden_us);
    }
    if (query->state != QUERY_DONE) {
        return;
    }
    screen_close(screen);
    if (wait->arrived) {
        wait->arrived(screen->parent, query->ghosts[0].run);
    } else if (wait->chosen) {
        wait->chosen(screen->parent,
                     (CourseChoice){.course = query->course,
                                    .day = wait->is_daily ? query->day : CHOICE_NOT_DAILY});
    }
}

const char *wait_explain(const Screen *screen, const OnlineQuery *query) {
    const OnlineStatus *status = screen->services->online->status;
    const char *failure = failure_of(screen, query);
    if (failure || status->state > ONLINE_CONNECTED) {
        return failure ? failure : ui_format(screen->ui, "You are offline: %s", status->problem);
    }
    return status->state == ONLINE_CONNECTING ? "Connecting to the server…" : "Asking the server…";
}

static void clear(Screen *screen) {
    online_query_free(((WaitScreen *)screen)->query);
}

static const ScreenType type = {"Waiting",          sizeof(WaitScreen), .width = 560,
                                .height = 250,      .overlay = true,    .interruptible = true,
                                .lay_out = lay_out, .update = update,   .clear = clear};

bool wait_is_open(const ScreenStack *stack) {
    return screen_find(stack, &type) != NULL;
}

static WaitScreen *open_wait(Screen *asker, OnlineQuery *query) {
    WaitScreen *wait = screen_open(asker->stack, &type, asker->services);
    wait->query = query;
    wait->opened_us = asker->ui->now_us;
    return wait;
}

void wait_for_course(Screen *asker, OnlineQuery *query, CourseChosen chosen) {
    open_wait(asker, query)->chosen = chosen;
}

void wait_for_run(Screen *asker, OnlineQuery *query, void (*arrived)(Screen *asker, Run *run)) {
    open_wait(asker, query)->arrived = arrived;
}

void wait_for_daily(Screen *asker, int32_t day, CourseChosen chosen) {
    const OnlineDaily *today = daily_tracker_today(asker->services->online->daily);
    if (day == DAY_TODAY && today) {
        chosen(asker, (CourseChoice){.course = today->course, .day = today->day});
        return;
    }
    WaitScreen *wait = open_wait(asker, queries_ask_daily(asker->services->online->queries, day));
    wait->chosen = chosen;
    wait->is_daily = true;
    wait->does_without = chosen != board_screen_open && day <= course_choice_today(asker->services);
    wait->day = day;
}
