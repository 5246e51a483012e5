/* The player's own replays, newest first, to watch or to race. */
#include "game/screens/screens.h"

enum {
    ROWS_SHOWN = 10
};

static const TableCell head[] = {
    {.text = "WHEN", .width = 150},
    {.text = "COURSE"},
    {.text = "RESULT", .width = 120, .align = ALIGN_RIGHT},
    {.width = 140, .align = ALIGN_RIGHT},
};

static const Replay *selected(Screen *screen) {
    const ReplayList *list = screen->services->profile->replays;
    size_t cursor = screen->table.cursor;
    return cursor < replay_list_count(list) ? list->items[cursor] : NULL;
}

static const char *path_of(Ui *ui, const Replay *replay) {
    return ui_format(ui, "%s%s", ui->platform->storage.replay_folder, replay->name);
}

static void watch(Screen *screen) {
    const Replay *replay = selected(screen);
    if (replay && replay->run) {
        viewer_screen_open(screen, replay->run);
    }
}

static void race(Screen *screen) {
    Run *run = selected(screen)->run;
    play_screen_open(screen, (RacePlan){course_choice_of(run->course), .challenger = run});
}

static void copy_path(Screen *screen) {
    ui_copy(screen->ui, path_of(screen->ui, selected(screen)));
}

static void lay_out(Screen *screen, Menu *menu) {
    const Replay *replay = selected(screen);
    unsigned if_run = replay && replay->run ? 0 : WIDGET_DISABLED;
    const MenuEntry buttons[] = {
        {.item.label = "Watch", .flags = if_run, .choose = watch},
        {.item.label = "Race it",
         .flags = replay && !replay->problem ? 0 : WIDGET_DISABLED,
         .choose = race},
        {.item.label = "Copy its path", .flags = replay ? 0 : WIDGET_DISABLED, .choose = copy_path},
        {.item.label = "Back", .choose = screen_close},
    };
    menu_add_row(menu, screen_foot(screen->panel), buttons, COUNT_OF(buttons));
    menu_hint(menu, "Up|Down", "Replay");
    menu_hint(menu, "Left|Right", "Action");
    menu_hint_action(menu, ACTION_CONFIRM, "Choose");
    menu_hint_action(menu, ACTION_BACK, "Back");
}

static bool act(Screen *screen, Actions actions) {
    if (actions & ACTION_WATCH) {
        watch(screen);
    }
    return actions & ACTION_WATCH;
}

static void update(Screen *screen) {
    table_view_set_count(&screen->table, replay_list_count(screen->services->profile->replays));
}

static TableCell status_cell(const ReplayList *list, const Replay *replay) {
    const Run *run = replay->run;
    TableCell cell = head[3];
    cell.color = replay->problem ? COLOR_BAD : COLOR_MUTED;
    if (replay->problem) {
        cell.text = run ? "invalid" : "unreadable";
    } else if (replay_list_best(list, run->course) == run) {
        cell.text = "best";
        cell.color = COLOR_GOOD;
    } else if (run->content.origin != ORIGIN_PLAYED) {
        cell.text = run_origin_names[run->content.origin];
    } else if (!run_beats(run, NULL)) {
        cell.text = "unfinished";
    }
    return cell;
}

static void draw_row(const Screen *screen, DrawList *list, size_t index) {
    const Replay *replay = screen->services->profile->replays->items[index];
    Run *run = replay->run;
    const GamePlatform *platform = screen->ui->platform;
    int32_t offset_s = platform->utc_offset_s(platform->context, replay->time_s);
    AUTO_FREE char *printable = text_printable(replay->name);
    TableCell cells[] = {head[0], head[1], head[2],
                         status_cell(screen->services->profile->replays, replay)};
    cells[0].text = ui_format_time(screen->ui, replay->time_s + offset_s, "%-d %b %H:%M");
    cells[1].text = replay_has_usual_name(replay)
                        ? course_choice_title(screen->services, course_choice_of(run->course))
                        : printable;
    cells[2].text = ui_format_run(screen->ui, run);
    table_view_draw_row(&screen->table, list, index, cells, COUNT_OF(cells), 0);
}

static void draw(Screen *screen, DrawList *list) {
    const TableView *table = &screen->table;
    const Replay *replay = selected(screen);
    screen_draw_page(screen, list, SCENERY_SUNSET, "My replays");
    table_view_draw_frame(table, list, head, COUNT_OF(head));
    for (size_t i = table->first; i < table_view_end(table); i++) {
        draw_row(screen, list, i);
    }
    if (!replay) {
        bool loaded = screen->services->profile->replays->loaded;
        table_view_draw_message(table, list,
                                loaded ? "Every run that you play is kept here." : "Reading…");
        return;
    }
    AUTO_FREE char *note =
        text_printable(replay->problem ? replay->problem : path_of(screen->ui, replay));
    TextStyle style = {TEXT_SMALL, replay->problem ? COLOR_BAD : COLOR_MUTED,
                       .max_width = table->rect.w};
    Rect room = {table->rect.x, table->rect.y + table->rect.h + 12, table->rect.w, 42};
    draw_clip(list, room);
    draw_paragraph(list, room.x, room.y, note, style);
    draw_clip(list, draw_bounds(list));
}

void replays_screen_open(Screen *asker) {
    static const ScreenType type = {"My replays",       .width = 720,      .height = 520,
                                    .lay_out = lay_out, .open_row = watch, .act = act,
                                    .update = update,   .draw = draw};
    Screen *replays = screen_open(asker->stack, &type, asker->services);
    replays->table = table_view_in(screen_inside(replays->panel), 24, ROWS_SHOWN);
}
