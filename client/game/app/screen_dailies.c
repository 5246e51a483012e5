/* The days of the past year, each leading to its daily's board. */
#include "base/macros.h"
#include "game/app/rows.h"
#include "game/app/screens.h"

enum {
    DAYS_LISTED = 366,
    ROWS_SHOWN = 11
};

typedef struct {
    Screen screen;
    int32_t yesterday;
    Rows rows;
} Dailies;

static Rect panel(void) {
    return screen_panel(460, 500);
}

static void open_day(Screen *screen, int id) {
    (void)id;
    const Dailies *dailies = (Dailies *)screen;
    int32_t day = dailies->yesterday - (int32_t)dailies->rows.cursor;
    wait_for_contest(screen->app, online_ask_daily(screen->app->online, day), true, board_open);
}

static void lay_out(Screen *screen, Menu *menu) {
    const Entry buttons[] = {
        {.item.label = "See the board", .mouse_only = true, .choose = open_day},
        {.item.label = "Back", .mouse_only = true, .choose = screen_choose_close},
    };
    menu_add_row(menu, screen_foot(panel()), buttons, COUNT_OF(buttons));
    hint_plain_menu(screen->app, menu);
}

static bool handle(Screen *screen, const AppEvent *event) {
    if (rows_point(&((Dailies *)screen)->rows, event)) {
        open_day(screen, 0);
    }
    return false;
}

static bool act(Screen *screen, Actions actions) {
    if (actions & ACTION_CONFIRM) {
        open_day(screen, 0);
    }
    return rows_act(&((Dailies *)screen)->rows, screen->app, actions);
}

static void draw(Screen *screen, DrawList *list) {
    const Dailies *dailies = (Dailies *)screen;
    scene_draw_backdrop(list, SCENERY_SKY, false);
    widget_panel(list, panel(), "Past dailies");
    rows_draw_frame(&dailies->rows, list, &(Cell){.text = "DAY (UTC)"}, 1);
    for (size_t i = dailies->rows.first; i < rows_end(&dailies->rows); i++) {
        int32_t day = dailies->yesterday - (int32_t)i;
        Cell cell = {.text = contest_date(screen->app, day, "%A %-d %B %Y")};
        rows_draw_row(&dailies->rows, list, i, &cell, 1, 0);
    }
}

void dailies_open(App *app) {
    static const ScreenType type = {"Past dailies",   sizeof(Dailies), .lay_out = lay_out,
                                    .handle = handle, .act = act,      .draw = draw};
    const OnlineDaily *today = online_daily(app->online);
    Dailies *dailies = screen_open(app, &type);
    Rect inside = screen_inside(panel());
    dailies->yesterday = (today ? today->day : contest_local_day()) - 1;
    dailies->rows.rect =
        (Rect){inside.x, inside.y + 24, inside.w - 10, ROWS_SHOWN * WIDGET_ROW_HEIGHT};
    rows_set_count(&dailies->rows, DAYS_LISTED);
}
