/* An event's overall standings: the top hundred, or the hundred around the player. */
#include "game/screens/event_screens.h"

typedef struct {
    Screen screen;
    EventInfo event;
    bool around_me;
    OnlineQuery *query;
    bool has_answer;
} StandingsScreen;

static void show_tab(Screen *screen, int around_me) {
    StandingsScreen *standings = (StandingsScreen *)screen;
    online_query_free(standings->query);
    standings->query = queries_ask_standings(screen->services->online->queries,
                                             standings->event.name, around_me, PROTO_MAX_ROWS);
    standings->around_me = around_me;
    standings->has_answer = false;
    table_view_set_count(&screen->table, 0);
}

static bool act(Screen *screen, Actions actions) {
    bool turns = actions & (ACTION_LEFT | ACTION_RIGHT);
    if (turns) {
        ui_play_sound(screen->ui, SOUND_MENU_MOVE);
        show_tab(screen, (actions & ACTION_RIGHT) != 0);
    }
    return turns;
}

static void update(Screen *screen) {
    StandingsScreen *standings = (StandingsScreen *)screen;
    const StandingsPage *page = &standings->query->standings;
    if (standings->has_answer || standings->query->state == QUERY_WAITING) {
        return;
    }
    standings->has_answer = screen->ui->changed = true;
    table_view_set_count(&screen->table, page->count);
    for (size_t i = 0; standings->around_me && i < page->count; i++) {
        if (page->rows[i].rank == page->own_rank) {
            table_view_centre_on(&screen->table, i);
        }
    }
}

static bool fill_row(Screen *screen, size_t index, TableCell *cells) {
    const StandingsPage *page = &((StandingsScreen *)screen)->query->standings;
    const StandingRow *row = &page->rows[index];
    cells[0].text = ui_format(screen->ui, "%u", row->rank);
    cells[1].text = row->name;
    cells[1].icon = row->rank == 1 ? ICON_CROWN : ICON_NONE;
    cells[2].text = row->held ? "held" : NULL;
    cells[3].text = ui_format(screen->ui, "%u", row->points);
    return row->rank == page->own_rank;
}

static void lay_out(Screen *screen, Menu *menu) {
    const StandingsScreen *standings = (StandingsScreen *)screen;
    menu->mouse_only = true;
    menu->title = standings->event.title;
    MenuEntry tabs[] = {
        {ENTRY_TAB, .item.label = "Top", .choose_id = show_tab},
        {ENTRY_TAB, .item.label = "Around me", .id = true, .choose_id = show_tab},
    };
    tabs[standings->around_me].flags = WIDGET_MARKED;
    menu_add_line(menu, tabs, COUNT_OF(tabs));
    const OnlineQuery *query = standings->query;
    TableContent table = {{{.text = "RANK", .width = 72, .align = ALIGN_RIGHT},
                           {.text = "NAME"},
                           {.width = 70, .align = ALIGN_RIGHT, .color = COLOR_WARNING, .lesser = 1},
                           {.text = "POINTS", .width = 90, .align = ALIGN_RIGHT}},
                          4,
                          fill_row,
                          query->state == QUERY_DONE ? "Nobody has points."
                                                     : wait_explain(screen, query)};
    menu_add_table(menu, table);
    menu_add_buttons(menu, &(MenuEntry)MENU_BACK, 1);
    menu_hint(menu, "Left|Right", "Top / around me");
    menu_hint_action(menu, ACTION_BACK, "Back");
}

/* A row is a player, and has no one run to open. */
static void ignore_row(Screen *screen) {
    (void)screen;
}

static void clear(Screen *screen) {
    online_query_free(((StandingsScreen *)screen)->query);
}

void standings_screen_open(Screen *asker, const EventInfo *event) {
    static const ScreenType type = {"Standings",   sizeof(StandingsScreen), .width = 560,
                                    .height = 520, .scenery = SCENERY_SKY,  .lay_out = lay_out,
                                    .act = act,    .open_row = ignore_row,  .update = update,
                                    .clear = clear};
    StandingsScreen *standings = screen_open(asker->stack, &type, asker->services);
    standings->event = *event;
    show_tab(&standings->screen, false);
}
