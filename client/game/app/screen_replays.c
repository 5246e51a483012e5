/* The player's own replays, newest first, to watch or to race. */
#include "base/macros.h"
#include "base/text.h"
#include "game/app/rows.h"
#include "game/app/screens.h"

enum {
    ROWS_SHOWN = 10
};

typedef struct {
    Screen screen;
    Rows rows;
} Replays;

static const Cell head[] = {
    {.text = "WHEN", .width = 150},
    {.text = "COURSE"},
    {.text = "RESULT", .width = 120, .align = ALIGN_RIGHT},
    {.width = 140, .align = ALIGN_RIGHT},
};

static Rect panel(void) {
    return screen_panel(720, 520);
}

static const Replay *selected(Screen *screen) {
    const Library *library = screen->app->profile->library;
    size_t cursor = ((Replays *)screen)->rows.cursor;
    return cursor < library_count(library) ? library_at(library, cursor) : NULL;
}

static void open_run(Screen *screen, int to_watch) {
    const Replay *replay = selected(screen);
    if (!replay || !replay->run) {
        return;
    }
    if (to_watch) {
        viewer_open(screen->app, replay->run);
    } else {
        play_open(screen->app,
                  (RacePlan){contest_open(replay->run->course), .challenger = replay->run});
    }
}

static void copy_path(Screen *screen, int id) {
    (void)id;
    if (selected(screen)) {
        app_copy(screen->app, selected(screen)->path);
    }
}

static void lay_out(Screen *screen, Menu *menu) {
    App *app = screen->app;
    const Replay *replay = selected(screen);
    unsigned if_run = replay && replay->run ? 0 : WIDGET_DISABLED;
    const Entry buttons[] = {
        {.item.label = "Watch", .flags = if_run, .id = true, .choose = open_run},
        {.item.label = "Race it",
         .flags = replay && !replay->problem ? 0 : WIDGET_DISABLED,
         .choose = open_run},
        {.item.label = "Copy its path", .flags = replay ? 0 : WIDGET_DISABLED, .choose = copy_path},
        {.item.label = "Back", .choose = screen_choose_close},
    };
    menu_add_row(menu, screen_foot(panel()), buttons, COUNT_OF(buttons));
    menu_hint(menu, "Up|Down", "Replay");
    menu_hint(menu, "Left|Right", "Action");
    menu_hint(menu, hint_for_action(app, ACTION_CONFIRM), "Choose");
    menu_hint(menu, hint_for_action(app, ACTION_BACK), "Back");
}

static bool handle(Screen *screen, const AppEvent *event) {
    if (rows_point(&((Replays *)screen)->rows, event)) {
        open_run(screen, true);
    }
    return false;
}

static bool act(Screen *screen, Actions actions) {
    if (actions & ACTION_WATCH) {
        open_run(screen, true);
    }
    return rows_act(&((Replays *)screen)->rows, screen->app, actions);
}

static void update(Screen *screen) {
    rows_set_count(&((Replays *)screen)->rows, library_count(screen->app->profile->library));
}

static Cell remark_on(const Library *library, const Replay *replay) {
    const Run *run = replay->run;
    Cell cell = head[3];
    cell.color = replay->problem ? COLOR_BAD : COLOR_MUTED;
    if (replay->problem) {
        cell.text = run ? "invalid" : "unreadable";
    } else if (library_best(library, run->course) == run) {
        cell.text = "best";
        cell.color = COLOR_GOOD;
    } else if (run->content.origin != ORIGIN_PLAYED) {
        cell.text = run_origin_names[run->content.origin];
    } else if (!run_beats(run, NULL)) {
        cell.text = "unfinished";
    }
    return cell;
}

static void draw_row(const Replays *replays, DrawList *list, size_t index) {
    App *app = replays->screen.app;
    const Replay *replay = library_at(app->profile->library, index);
    Run *run = replay->run;
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(replay->time_s);
    AUTO_FREE char *when = time ? g_date_time_format(time, "%-d %b %H:%M") : NULL;
    AUTO_FREE char *file = g_path_get_basename(replay->path);
    AUTO_FREE char *printable = text_printable(file);
    Cell cells[] = {head[0], head[1], head[2], remark_on(app->profile->library, replay)};
    cells[0].text = when;
    cells[1].text = replay->recorded ? contest_title(app, contest_open(run->course)) : printable;
    cells[2].text = run ? app_format_result(app, &run->content.claim, run->course) : NULL;
    rows_draw_row(&replays->rows, list, index, cells, COUNT_OF(cells), 0);
}

static void draw(Screen *screen, DrawList *list) {
    const Rows *rows = &((Replays *)screen)->rows;
    const Replay *replay = selected(screen);
    scene_draw_backdrop(list, SCENERY_SUNSET, false);
    widget_panel(list, panel(), "My replays");
    rows_draw_frame(rows, list, head, COUNT_OF(head));
    for (size_t i = rows->first; i < rows_end(rows); i++) {
        draw_row((Replays *)screen, list, i);
    }
    if (!replay) {
        bool loaded = library_is_loaded(screen->app->profile->library);
        rows_draw_message(rows, list,
                          loaded ? "Every run that you play is kept here." : "Reading…");
        return;
    }
    AUTO_FREE char *note = text_printable(replay->problem ? replay->problem : replay->path);
    TextStyle style = {TEXT_SMALL, replay->problem ? COLOR_BAD : COLOR_MUTED,
                       .max_width = rows->rect.w};
    Rect room = {rows->rect.x, rows->rect.y + rows->rect.h + 12, rows->rect.w, 42};
    draw_clip(list, room);
    draw_paragraph(list, room.x, room.y, note, style);
    draw_clip(list, draw_bounds(list));
}

void replays_open(App *app) {
    static const ScreenType type = {"My replays",     sizeof(Replays), .lay_out = lay_out,
                                    .handle = handle, .act = act,      .update = update,
                                    .draw = draw};
    Replays *replays = screen_open(app, &type);
    Rect inside = screen_inside(panel());
    replays->rows.rect =
        (Rect){inside.x, inside.y + 24, inside.w - 10, ROWS_SHOWN * WIDGET_ROW_HEIGHT};
}
