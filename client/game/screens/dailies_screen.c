/* The days of the past year, each leading to its daily's board. */
#include "game/screens/screens.h"

enum {
    DAYS_LISTED = 366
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

static bool act(Screen *screen, Actions actions) {
    if (actions & ACTION_CONFIRM) {
        open_day(screen);
    }
    return actions & ACTION_CONFIRM;
}

static void draw_table(Screen *screen, DrawList *list, Rect rect) {
    (void)rect;
    const DailiesScreen *dailies = (DailiesScreen *)screen;
    table_view_draw_frame(&screen->table, list, &(TableCell){.text = "DAY (UTC)"}, 1);
    for (size_t i = table_view_first(&screen->table); i < table_view_end(&screen->table); i++) {
        int32_t day = dailies->yesterday - (int32_t)i;
        TableCell cell = {.text = course_choice_date(screen->ui, day, "%A %-d %B %Y")};
        table_view_draw_row(&screen->table, list, i, &cell, 1, 0);
    }
}

static void lay_out(Screen *screen, Menu *menu) {
    menu->mouse_only = true;
    menu_add(menu, (MenuEntry){ENTRY_TABLE, .draw = draw_table});
    const MenuEntry buttons[] = {
        {.item.label = menu->touch && screen->ui->canvas.compact ? NULL : "See the board",
         .choose = open_day},
        MENU_BACK,
    };
    menu_add_buttons(menu, buttons, COUNT_OF(buttons));
    menu_hint_usual(menu);
}

void dailies_screen_open(Screen *asker) {
    static const ScreenType type = {"Past dailies", sizeof(DailiesScreen), .width = 460,
                                    .height = 500,  .lay_out = lay_out,    .open_row = open_day,
                                    .act = act,     .scenery = SCENERY_SKY};
    const OnlineDaily *today = daily_tracker_today(asker->services->online->daily);
    DailiesScreen *dailies = screen_open(asker->stack, &type, asker->services);
    dailies->yesterday = (today ? today->day : course_choice_today(asker->services)) - 1;
    dailies->screen.table.tap_opens = true;
    table_view_set_count(&dailies->screen.table, DAYS_LISTED);
}
