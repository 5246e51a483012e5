/* The days of the past year, each leading to its daily's board. */
#include "game/screens/screens.h"

enum {
    DAYS_LISTED = 366
};

typedef struct {
    Screen screen;
    int32_t yesterday;
} DailiesScreen;

static int32_t day_at(const Screen *screen, size_t index) {
    return ((const DailiesScreen *)screen)->yesterday - (int32_t)index;
}

static void open_day(Screen *screen) {
    wait_for_daily(screen, day_at(screen, screen->table.cursor), board_screen_open);
}

static bool fill_row(Screen *screen, size_t index, TableCell *cells) {
    cells[0].text = ui_format_day(screen->ui, day_at(screen, index), "%A %-d %B %Y");
    return false;
}

static void lay_out(Screen *screen, Menu *menu) {
    menu->mouse_only = true;
    menu_add_table(menu, (TableContent){{{.text = "DAY (UTC)"}}, 1, .fill_row = fill_row});
    const MenuEntry buttons[] = {
        {.item.label = menu->touch && screen->ui->canvas.compact ? NULL : "See the board",
         .choose = open_day},
        MENU_BACK,
    };
    menu_add_buttons(menu, buttons, COUNT_OF(buttons));
}

void dailies_screen_open(Screen *asker) {
    static const ScreenType type = {"Past dailies",
                                    sizeof(DailiesScreen),
                                    .width = 460,
                                    .height = 500,
                                    .lay_out = lay_out,
                                    .open_row = open_day,
                                    .opens_row = ACTION_CONFIRM,
                                    .scenery = SCENERY_SKY};
    DailiesScreen *dailies = screen_open(asker->stack, &type, asker->services);
    dailies->yesterday = course_choice_daily_day(asker->services) - 1;
    dailies->screen.table.tap_opens = true;
    table_view_set_count(&dailies->screen.table, DAYS_LISTED);
}
