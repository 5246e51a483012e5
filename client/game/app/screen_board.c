/* A leaderboard of any length, fetched a stretch at a time as it is scrolled. */
#include "base/macros.h"
#include "game/app/rows.h"
#include "game/app/screens.h"

typedef enum {
    TAB_TOP,
    TAB_AROUND_ME
} Tab;

enum {
    ROWS_SHOWN = 10
};

typedef struct {
    Screen screen;
    Contest contest; /* held */
    Tab tab;
    Rows rows;
    OnlineQuery *shown, *coming;
    bool seeking_me; /* the coming rows are around the player's */
} Board;

static Rect panel(void) {
    return screen_panel(720, 520);
}

static const BoardRow *row_at(const Board *board, size_t index) {
    if (!board->shown || board->shown->board.count == 0) {
        return NULL;
    }
    const BoardPage *page = &board->shown->board;
    size_t first = page->rows[0].rank - 1;
    return index >= first && index - first < page->count ? &page->rows[index - first] : NULL;
}

static void show_tab(Screen *screen, int tab) {
    Board *board = (Board *)screen;
    const char *name = contest_board(screen->app, board->contest);
    board->tab = (Tab)tab;
    board->seeking_me = tab == TAB_AROUND_ME;
    online_query_free(board->coming);
    if (board->seeking_me) {
        board->coming = online_ask_board_around_me(screen->app->online, name, PROTO_MAX_ROWS);
    } else {
        board->coming = online_ask_board(screen->app->online, name, 0, PROTO_MAX_ROWS);
        rows_centre_on(&board->rows, 0);
    }
}

static void race_against(Screen *screen, Run *run) {
    Contest contest = ((Board *)screen)->contest;
    contest.course = run->course;
    play_open(screen->app, (RacePlan){contest, .challenger = run});
}

static void watch(Screen *screen, Run *run) {
    viewer_open(screen->app, run);
}

static void fetch_row(Screen *screen, int to_watch) {
    Board *board = (Board *)screen;
    const BoardRow *row = row_at(board, board->rows.cursor);
    if (row) {
        wait_for_run(screen->app, online_ask_run(screen->app->online, &row->run),
                     to_watch ? watch : race_against);
    } else if (!to_watch && board->rows.count == 0) {
        play_contest(screen, board->contest);
    }
}

static void lay_out(Screen *screen, Menu *menu) {
    App *app = screen->app;
    const Board *board = (Board *)screen;
    bool on_row = board->rows.count > 0;
    Entry tabs[] = {{.item.label = "Top", .id = TAB_TOP},
                    {.item.label = "Around me", .id = TAB_AROUND_ME}};
    for (size_t i = 0; i < COUNT_OF(tabs); i++) {
        tabs[i].kind = ENTRY_TAB;
        tabs[i].flags = board->tab == i ? WIDGET_MARKED : 0;
        tabs[i].mouse_only = true;
        tabs[i].choose = show_tab;
    }
    Rect inside = screen_inside(panel());
    menu_add_row(menu, (Rect){inside.x, inside.y - 4, 320, 36}, tabs, COUNT_OF(tabs));
    const Entry buttons[] = {
        {.item.label = on_row ? "Race this ghost" : "Play",
         .mouse_only = true,
         .choose = fetch_row},
        {.item.label = on_row ? "Watch" : NULL,
         .mouse_only = true,
         .id = true,
         .choose = fetch_row},
        {.item.label = "Back", .mouse_only = true, .choose = screen_choose_close},
    };
    menu_add_row(menu, screen_foot(panel()), buttons, COUNT_OF(buttons));
    menu_hint(menu, "Left|Right", "Top / around me");
    menu_hint(menu, hint_for_action(app, ACTION_CONFIRM), on_row ? "Race" : "Play");
    menu_hint(menu, hint_for_action(app, ACTION_WATCH), "Watch");
    menu_hint(menu, hint_for_action(app, ACTION_BACK), "Back");
}

static bool handle(Screen *screen, const AppEvent *event) {
    if (rows_point(&((Board *)screen)->rows, event)) {
        fetch_row(screen, true);
    }
    return false;
}

static bool act(Screen *screen, Actions actions) {
    if (actions & (ACTION_CONFIRM | ACTION_WATCH)) {
        app_play_sound(screen->app, SOUND_MENU_CONFIRM);
        fetch_row(screen, (actions & ACTION_WATCH) != 0);
    } else if (actions & (ACTION_LEFT | ACTION_RIGHT)) {
        app_play_sound(screen->app, SOUND_MENU_MOVE);
        show_tab(screen, actions & ACTION_LEFT ? TAB_TOP : TAB_AROUND_ME);
    } else {
        return rows_act(&((Board *)screen)->rows, screen->app, actions);
    }
    return true;
}

static void take_answer(Board *board) {
    online_query_free(board->shown);
    board->shown = TAKE(board->coming);
    const BoardPage *page = &board->shown->board;
    rows_set_count(&board->rows, page->count > 0 ? page->total : 0);
    if (board->seeking_me && page->own_rank > 0) {
        rows_centre_on(&board->rows, page->own_rank - 1);
    }
    board->seeking_me = false;
    board->screen.app->changed = true;
}

/* Asks for the rows that show, and some on either side. */
static void fetch_page(Screen *screen) {
    Board *board = (Board *)screen;
    size_t first = board->rows.first;
    size_t before = MIN(first, (PROTO_MAX_ROWS - ROWS_SHOWN) / 2);
    if (!board->coming) {
        board->coming =
            online_ask_board(screen->app->online, contest_board(screen->app, board->contest),
                             (uint32_t)(first - before), PROTO_MAX_ROWS);
    }
}

static void update(Screen *screen) {
    Board *board = (Board *)screen;
    const Rows *rows = &board->rows;
    if (board->coming && board->coming->state != QUERY_WAITING) {
        take_answer(board);
    }
    if (rows->count > 0 && !(row_at(board, rows->first) && row_at(board, rows_end(rows) - 1))) {
        fetch_page(screen);
    }
}

static void draw_row(const Board *board, DrawList *list, size_t index, const Cell head[5]) {
    App *app = board->screen.app;
    const BoardRow *row = row_at(board, index);
    char height[RESULT_TEXT_SIZE];
    char time[RESULT_TEXT_SIZE];
    Cell cells[] = {head[0], head[1], head[2], head[3], head[4]};
    cells[0].text = app_format(app, "%zu", index + 1);
    cells[1].text = row ? row->name : "…";
    cells[1].icon = index == 0 ? ICON_CROWN : ICON_NONE;
    cells[2].text = row && head[2].text ? result_format_height(height, row->height_px) : NULL;
    cells[3].text = row ? result_format_time(time, row->ticks) : NULL;
    cells[4].text = !row                           ? NULL
                    : row->origin != ORIGIN_PLAYED ? run_origin_names[row->origin]
                    : row->live                    ? "live"
                                                   : "uploaded";
    cells[4].color = COLOR_MUTED;
    rows_draw_row(&board->rows, list, index, cells, COUNT_OF(cells),
                  row && row->mine ? WIDGET_MARKED : 0);
}

static const char *why_empty(const Board *board) {
    if (!board->shown) {
        return news_why_waiting(board->screen.app);
    }
    return board->shown->state == QUERY_FAILED ? board->shown->why.detail
                                               : "Nobody is on this board yet. Be the first!";
}

static const char *standing(const Board *board) {
    App *app = board->screen.app;
    const BoardPage *page = &board->shown->board;
    return page->own_rank ? app_format(app, "You are %u of %u", page->own_rank, page->total)
                          : app_format(app, "You are not among these %u yet", page->total);
}

static void draw(Screen *screen, DrawList *list) {
    const Board *board = (Board *)screen;
    bool practice = board->contest.day != CONTEST_OPEN && news_daily_is_practice(screen->app);
    scene_draw_backdrop(list, SCENERY_SKY, false);
    widget_panel(list, panel(),
                 app_format(screen->app, "%s%s", contest_title(screen->app, board->contest),
                            practice ? " (practice)" : ""));
    const Cell head[] = {
        {.text = "RANK", .width = 96, .align = ALIGN_RIGHT},
        {.text = "NAME"},
        {board->contest.course->sim.level ? NULL : "HEIGHT", .width = 120, .align = ALIGN_RIGHT},
        {.text = "TIME", .width = 110, .align = ALIGN_RIGHT},
        {.text = "RUN", .width = 110, .align = ALIGN_RIGHT},
    };
    rows_draw_frame(&board->rows, list, head, COUNT_OF(head));
    if (board->rows.count == 0) {
        rows_draw_message(&board->rows, list, why_empty(board));
        return;
    }
    for (size_t i = board->rows.first; i < rows_end(&board->rows); i++) {
        draw_row(board, list, i, head);
    }
    Rect inside = screen_inside(panel());
    draw_text(list, inside.x + inside.w, inside.y + 14, standing(board),
              (TextStyle){.size = TEXT_SMALL, .color = COLOR_MUTED, .align = ALIGN_RIGHT});
}

static void clear(Screen *screen) {
    Board *board = (Board *)screen;
    online_query_free(board->shown);
    online_query_free(board->coming);
    course_unref(board->contest.course);
}

void board_open(Screen *asker, Contest contest) {
    static const ScreenType type = {"Leaderboard",    sizeof(Board), .lay_out = lay_out,
                                    .handle = handle, .act = act,    .uncover = fetch_page,
                                    .update = update, .draw = draw,  .clear = clear};
    Board *board = screen_open(asker->app, &type);
    Rect inside = screen_inside(panel());
    board->contest = contest_ref(contest);
    board->rows.rect =
        (Rect){inside.x, inside.y + 76, inside.w - 10, ROWS_SHOWN * WIDGET_ROW_HEIGHT};
    /* Whoever has just run wants to see where that put them. */
    show_tab(&board->screen, asker->app->race ? TAB_AROUND_ME : TAB_TOP);
}
