/* The days of the past year, each leading to its daily's board. */
#include "game/screens/screens.h"

enum {
    DAYS_LISTED = 366,
    ROWS_SHOWN = 11
};

typedef struct {
    Screen screen;
    int32_t yesterday;
} DailiesScreen;

static void open_day(Screen *screen) {
    const DailiesScreen *dailies = (DailiesScreen *)screen;
    int32_t day = dailies->yesterday - (int32_t)screen->table.cursor;
    wait_for_choice(screen, queries_ask_daily(screen->services->online->queries, day), true,
                    board_screen_open);
}

static void lay_out(Screen *screen, Menu *menu) {
    menu->mouse_only = true;
    const MenuEntry buttons[] = {
        {.item.label = "See the board", .choose = open_day},
        {.item.label = "Back", .choose = screen_close},
    };
    menu_add_row(menu, screen_foot(screen->panel), buttons, COUNT_OF(buttons));
    menu_hint_usual(menu);
}

static bool act(Screen *screen, Actions actions) {
    if (actions & ACTION_CONFIRM) {
        open_day(screen);
    }
    return actions & ACTION_CONFIRM;
}

static void draw(Screen *screen, DrawList *list) {
    const DailiesScreen *dailies = (DailiesScreen *)screen;
    screen_draw_page(screen, list, SCENERY_SKY, "Past dailies");
    table_view_draw_frame(&screen->table, list, &(TableCell){.text = "DAY (UTC)"}, 1);
    for (size_t i = screen->table.first; i < table_view_end(&screen->table); i++) {
        int32_t day = dailies->yesterday - (int32_t)i;
        TableCell cell = {.text = course_choice_date(screen->ui, day, "%A %-d %B %Y")};
        table_view_draw_row(&screen->table, list, i, &cell, 1, 0);
    }
}

void dailies_screen_open(Screen *asker) {
    static const ScreenType type = {"Past dailies", sizeof(DailiesScreen), .width = 460,
                                    .height = 500,  .lay_out = lay_out,    .open_row = open_day,
                                    .act = act,     .draw = draw};
    const OnlineDaily *today = daily_tracker_today(asker->services->online->daily);
    DailiesScreen *dailies = screen_open(asker->stack, &type, asker->services);
    dailies->yesterday = (today ? today->day : course_choice_today(asker->services)) - 1;
    dailies->screen.table = table_view_in(screen_inside(dailies->screen.panel), 24, ROWS_SHOWN);
    table_view_set_count(&dailies->screen.table, DAYS_LISTED);
}
