/* A leaderboard of any length, fetched a stretch at a time as it is scrolled. */
#include "game/screens/screens.h"

typedef struct {
    Screen screen;
    CourseChoice choice; /* held */
    bool around_me;      /* the tab */
    OnlineQuery *shown, *coming;
    bool seeking_me; /* the coming rows are around the player's */
} BoardScreen;

static const BoardRow *row_at(const BoardScreen *board, size_t index) {
    if (!board->shown || board->shown->board.count == 0) {
        return NULL;
    }
    const BoardPage *page = &board->shown->board;
    size_t first = page->rows[0].rank - 1;
    return index >= first && index - first < page->count ? &page->rows[index - first] : NULL;
}

static void ask(BoardScreen *board, AskBoard rows) {
    rows.limit = PROTO_MAX_ROWS;
    online_query_free(board->coming);
    board->coming = queries_ask_board(board->screen.services->online->queries,
                                      course_choice_board(board->screen.ui, board->choice), rows);
}

static void show_tab(Screen *screen, int around_me) {
    BoardScreen *board = (BoardScreen *)screen;
    board->around_me = board->seeking_me = around_me;
    ask(board, (AskBoard){.around_me = around_me});
    if (!around_me) {
        table_view_centre_on(&screen->table, 0);
    }
}

static void race_against(Screen *screen, Run *run) {
    CourseChoice choice = ((BoardScreen *)screen)->choice;
    choice.course = run->course;
    play_screen_open(screen, (RacePlan){choice, .challenger = run});
}

static void fetch_row(Screen *screen, int to_watch) {
    const BoardScreen *board = (BoardScreen *)screen;
    const BoardRow *row = row_at(board, screen->table.cursor);
    if (row) {
        wait_for_run(screen, queries_ask_run(screen->services->online->queries, &row->run),
                     to_watch ? viewer_screen_open : race_against);
    } else if (!to_watch && screen->table.count == 0) {
        play_screen_open_course(screen, board->choice);
    }
}

static void watch_row(Screen *screen) {
    fetch_row(screen, true);
}

/* The row at the cursor, if it is another player's. */
static const BoardRow *row_to_report(const BoardScreen *board) {
    const BoardRow *row = row_at(board, board->screen.table.cursor);
    return row && !row->mine && !services_are_solo(board->screen.services) ? row : NULL;
}

static void report_row(Screen *screen) {
    const BoardRow *row = row_to_report((BoardScreen *)screen);
    if (row) {
        report_screen_open(screen, row->name, &row->run);
    }
}

static bool act(Screen *screen, Actions actions) {
    if (actions & (ACTION_CONFIRM | ACTION_WATCH)) {
        ui_play_sound(screen->ui, SOUND_MENU_CONFIRM);
        fetch_row(screen, (actions & ACTION_WATCH) != 0);
    } else if (actions & ACTION_TAKE_OVER) {
        report_row(screen);
    } else if (actions & (ACTION_LEFT | ACTION_RIGHT)) {
        ui_play_sound(screen->ui, SOUND_MENU_MOVE);
        show_tab(screen, !(actions & ACTION_LEFT));
    } else {
        return false;
    }
    return true;
}

static void take_answer(BoardScreen *board) {
    online_query_free(board->shown);
    board->shown = TAKE(board->coming);
    const BoardPage *page = &board->shown->board;
    table_view_set_count(&board->screen.table, page->count > 0 ? page->total : 0);
    if (board->seeking_me && page->own_rank > 0) {
        table_view_centre_on(&board->screen.table, page->own_rank - 1);
    }
    board->seeking_me = false;
    board->screen.ui->changed = true;
}

/* Asks for the rows that show, and some on either side. */
static void fetch_page(Screen *screen) {
    BoardScreen *board = (BoardScreen *)screen;
    size_t first = table_view_first(&screen->table);
    size_t shown = MIN(table_view_end(&screen->table) - first, PROTO_MAX_ROWS);
    size_t before = MIN(first, (PROTO_MAX_ROWS - shown) / 2);
    if (!board->coming) {
        ask(board, (AskBoard){.offset = (uint32_t)(first - before)});
    }
}

static void update(Screen *screen) {
    BoardScreen *board = (BoardScreen *)screen;
    const TableView *table = &screen->table;
    if (board->coming && board->coming->state != QUERY_WAITING) {
        take_answer(board);
    }
    if (table->count > 0 &&
        !(row_at(board, table_view_first(table)) && row_at(board, table_view_end(table) - 1))) {
        fetch_page(screen);
    }
}

static bool fill_row(Screen *screen, size_t index, TableCell *cells) {
    const BoardScreen *board = (BoardScreen *)screen;
    const BoardRow *row = row_at(board, index);
    cells[0].text = ui_format(screen->ui, "%zu", index + 1);
    cells[1].text = row ? row->name : "…";
    cells[1].icon = index == 0 ? ICON_CROWN : ICON_NONE;
    if (!row) {
        return false;
    }
    char text[RESULT_TEXT_SIZE];
    if (!board->choice.course->sim.level) {
        cells[2].text = ui_format(screen->ui, "%s", result_format_height(text, row->height_px));
    }
    cells[3].text = ui_format(screen->ui, "%s", result_format_time(text, row->ticks));
    const char *arrival = row->live ? "live" : "uploaded";
    cells[4].text = row->origin == ORIGIN_PLAYED ? arrival : run_origin_names[row->origin];
    cells[4].color = COLOR_MUTED;
    return row->mine;
}

static const char *why_empty(const BoardScreen *board) {
    return board->shown && board->shown->state == QUERY_DONE
               ? "Nobody is on this board yet. Be the first!"
               : wait_explain(&board->screen, board->shown);
}

static const char *standing(const BoardScreen *board) {
    const BoardPage *page = &board->shown->board;
    return page->own_rank
               ? ui_format(board->screen.ui, "You are %u of %u", page->own_rank, page->total)
               : ui_format(board->screen.ui, "%u ranked, but not you yet", page->total);
}

static void add_table(const BoardScreen *board, Menu *menu) {
    bool short_ranks = menu->ui->canvas.compact && board->screen.table.count < 10000;
    bool level = board->choice.course->sim.level;
    TableContent table = {
        {
            {.text = "RANK", .width = short_ranks ? 72 : 96, .align = ALIGN_RIGHT},
            {.text = "NAME"},
            {level ? NULL : "HEIGHT", .width = 120, .align = ALIGN_RIGHT, .lesser = level ? 3 : 0},
            {.text = "TIME", .width = 110, .align = ALIGN_RIGHT, .lesser = !level},
            {.text = "RUN", .width = 110, .align = ALIGN_RIGHT, .lesser = 2},
        },
        5,
        fill_row,
        why_empty(board)};
    menu_add_table(menu, table);
}

static void lay_out(Screen *screen, Menu *menu) {
    const BoardScreen *board = (BoardScreen *)screen;
    menu->mouse_only = true;
    bool on_row = screen->table.count > 0;
    bool practice = board->choice.day != CHOICE_NOT_DAILY && services_are_solo(screen->services);
    menu->title =
        ui_format(screen->ui, "%s%s", course_choice_title(screen->services, board->choice),
                  practice                       ? " (practice)"
                  : board->choice.event_board[0] ? " (event)"
                                                 : "");
    float tab_height = screen->ui->canvas.compact ? 0 : 36;
    MenuEntry line[] = {
        {ENTRY_TAB, .item.label = "Top", .height = tab_height, .choose_id = show_tab},
        {ENTRY_TAB, .item.label = "Around me", .id = true, .height = tab_height,
         .choose_id = show_tab},
        {ENTRY_TEXT, .item.label = on_row ? standing(board) : "", .share = 2.3F,
         .style = {TEXT_SMALL, COLOR_MUTED, .align = ALIGN_RIGHT}},
    };
    line[board->around_me].flags = WIDGET_MARKED;
    menu_add_line(menu, line, COUNT_OF(line));
    add_table(board, menu);
    const MenuEntry buttons[] = {
        {.item.label = on_row ? "Race this ghost" : "Play", .choose_id = fetch_row},
        {.item.label = on_row ? "Watch" : NULL, .id = true, .choose_id = fetch_row},
        {.item.label = on_row && !services_are_solo(screen->services) ? "Report" : NULL,
         .flags = row_to_report(board) ? 0 : WIDGET_DISABLED,
         .choose = report_row},
        MENU_BACK,
    };
    menu_add_buttons(menu, buttons, COUNT_OF(buttons));
    menu_hint(menu, "Left|Right", "Top / around me");
    menu_hint_action(menu, ACTION_CONFIRM, on_row ? "Race" : "Play");
    menu_hint_action(menu, ACTION_WATCH, "Watch");
    if (row_to_report(board)) {
        menu_hint_action(menu, ACTION_TAKE_OVER, "Report");
    }
    menu_hint_action(menu, ACTION_BACK, "Back");
}

static void clear(Screen *screen) {
    BoardScreen *board = (BoardScreen *)screen;
    online_query_free(board->shown);
    online_query_free(board->coming);
    course_unref(board->choice.course);
}

void board_screen_open(Screen *asker, CourseChoice choice) {
    static const ScreenType type = {
        "Leaderboard",      sizeof(BoardScreen),    .width = 720,  .height = 520,
        .lay_out = lay_out, .open_row = watch_row,  .act = act,    .resume = fetch_page,
        .update = update,   .scenery = SCENERY_SKY, .clear = clear};
    BoardScreen *board = screen_open(asker->stack, &type, asker->services);
    board->choice = course_choice_ref(choice);
    /* Whoever has just run wants to see where that put them. */
    show_tab(&board->screen, play_screen_race(asker->stack) != NULL);
}
