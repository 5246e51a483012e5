/* The days of the past year, each leading to its daily's board. */
#include "game/screens/screens.h"
#include "game/ui/table_view.h"

enum {
    DAYS_LISTED = 366,
    ROWS_SHOWN = 11
};

typedef struct {
    Screen screen;
    int32_t yesterday;
    TableView table;
} DailiesScreen;

static Rect panel(void) {
    return screen_panel(460, 500);
}

static void open_day(Screen *screen, int id) {
    (void)id;
    const DailiesScreen *dailies = (DailiesScreen *)screen;
    int32_t day = dailies->yesterday - (int32_t)dailies->table.cursor;
    wait_for_choice(screen, queries_ask_daily(screen->services->online->queries, day), true,
                    board_screen_open);
}

static void lay_out(Screen *screen, Menu *menu) {
    (void)screen;
    const MenuEntry buttons[] = {
        {.item.label = "See the board", .mouse_only = true, .choose = open_day},
        {.item.label = "Back", .mouse_only = true, .choose = screen_choose_close},
    };
    menu_add_row(menu, screen_foot(panel()), buttons, COUNT_OF(buttons));
    menu_hint_usual(menu);
}

static bool handle(Screen *screen, const AppEvent *event) {
    if (table_view_point(&((DailiesScreen *)screen)->table, event)) {
        open_day(screen, 0);
    }
    return false;
}

static bool act(Screen *screen, Actions actions) {
    if (actions & ACTION_CONFIRM) {
        open_day(screen, 0);
    }
    return table_view_act(&((DailiesScreen *)screen)->table, screen->ui, actions);
}

static void draw(Screen *screen, DrawList *list) {
    const DailiesScreen *dailies = (DailiesScreen *)screen;
    scene_draw_menu_backdrop(list, SCENERY_SKY, false);
    widget_panel(list, panel(), "Past dailies");
    table_view_draw_frame(&dailies->table, list, &(TableCell){.text = "DAY (UTC)"}, 1);
    for (size_t i = dailies->table.first; i < table_view_end(&dailies->table); i++) {
        int32_t day = dailies->yesterday - (int32_t)i;
        TableCell cell = {.text = course_choice_date(screen->ui, day, "%A %-d %B %Y")};
        table_view_draw_row(&dailies->table, list, i, &cell, 1, 0);
    }
}

void dailies_screen_open(Screen *asker) {
    static const ScreenType type = {"Past dailies",     sizeof(DailiesScreen),
                                    .lay_out = lay_out, .handle = handle,
                                    .act = act,         .draw = draw};
    const OnlineDaily *today = daily_tracker_today(asker->services->online->daily);
    DailiesScreen *dailies = screen_open(asker->stack, &type, asker->services);
    Rect inside = screen_inside(panel());
    dailies->yesterday = (today ? today->day : course_choice_today(asker->services)) - 1;
    dailies->table.rect =
        (Rect){inside.x, inside.y + 24, inside.w - 10, ROWS_SHOWN * WIDGET_ROW_HEIGHT};
    table_view_set_count(&dailies->table, DAYS_LISTED);
}
