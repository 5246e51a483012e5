/* The player's own replays, newest first, to watch or to race. */
#include "game/screens/screens.h"

#include <string.h>

enum {
    NOTE_HEIGHT = 46
};

typedef struct {
    Screen screen;
    /* As of the last frame. New replays come in at the top, and the cursor must move down too. */
    const Replay *newest; /* only compared */
    char *selected;       /* its name */
} ReplaysScreen;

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

static void save_file(Screen *screen) {
    const GamePlatform *platform = screen->ui->platform;
    platform->save_run(platform->context, selected(screen)->name, selected(screen)->run);
}

static void open_file(Screen *screen) {
    screen->ui->platform->choose_run(screen->ui->platform->context);
}

static void copy_path(Screen *screen) {
    ui_copy(screen->ui, path_of(screen->ui, selected(screen)));
}

static void update(Screen *screen) {
    ReplaysScreen *replays = (ReplaysScreen *)screen;
    const ReplayList *list = screen->services->profile->replays;
    size_t count = replay_list_count(list);
    bool has_moved = replays->newest != (count > 0 ? list->items[0] : NULL);
    table_view_set_count(&screen->table, count);
    for (size_t i = 0; i < count && has_moved && replays->selected; i++) {
        if (strcmp(list->items[i]->name, replays->selected) == 0) {
            table_view_centre_on(&screen->table, i);
        }
    }
    replays->newest = count > 0 ? list->items[0] : NULL;
    free(replays->selected);
    replays->selected = selected(screen) ? text_copy(selected(screen)->name) : NULL;
}

static void clear(Screen *screen) {
    free(((ReplaysScreen *)screen)->selected);
}

static void fill_status(TableCell *cell, const ReplayList *list, const Replay *replay) {
    const Run *run = replay->run;
    cell->color = replay->problem ? COLOR_BAD : COLOR_MUTED;
    if (replay->problem) {
        cell->text = run ? "invalid" : "unreadable";
    } else if (replay_list_best(list, run->course) == run) {
        cell->text = "best";
        cell->color = COLOR_GOOD;
    } else if (run->content.origin != ORIGIN_PLAYED) {
        cell->text = run_origin_names[run->content.origin];
    } else if (!run_beats(run, NULL)) {
        cell->text = "unfinished";
    }
}

static bool fill_row(Screen *screen, size_t index, TableCell *cells) {
    const Replay *replay = screen->services->profile->replays->items[index];
    Run *run = replay->run;
    const GamePlatform *platform = screen->ui->platform;
    int32_t offset_s = platform->utc_offset_s(platform->context, replay->time_s);
    cells[0].text = ui_format_time(screen->ui, replay->time_s + offset_s, "%-d %b %H:%M");
    cells[1].text = replay_has_usual_name(replay)
                        ? course_choice_title(screen->services, course_choice_of(run->course))
                        : ui_printable(screen->ui, replay->name);
    cells[2].text = ui_format_run(screen->ui, run);
    fill_status(&cells[3], screen->services->profile->replays, replay);
    return false;
}

/* What is wrong with the replay, or else where it is, if there is room to say. */
static MenuEntry note_entry(Ui *ui, const Replay *replay) {
    MenuEntry note = {ENTRY_TEXT, .style = {TEXT_SMALL, .color = COLOR_MUTED},
                      .height = ui->canvas.compact ? 0 : NOTE_HEIGHT};
    if (replay && (replay->problem || !ui->canvas.compact)) {
        note.item.label = ui_printable(ui, replay->problem ? replay->problem : path_of(ui, replay));
        note.style.color = replay->problem ? COLOR_BAD : COLOR_MUTED;
    }
    return note;
}

static void lay_out(Screen *screen, Menu *menu) {
    const Replay *replay = selected(screen);
    unsigned if_run = replay && replay->run ? 0 : WIDGET_DISABLED;
    const GamePlatform *platform = screen->ui->platform;
    const MenuEntry buttons[] = {
        {.item.label = "Watch", .flags = if_run, .choose = watch},
        {.item.label = "Race it",
         .flags = replay && !replay->problem ? 0 : WIDGET_DISABLED,
         .choose = race},
        {.item.label = platform->save_run ? NULL : "Copy its path",
         .flags = replay ? 0 : WIDGET_DISABLED,
         .choose = copy_path},
        {.item.label = platform->save_run ? "Save as a file" : NULL,
         .flags = if_run,
         .choose = save_file},
        {.item.label = platform->choose_run ? "Open a file…" : NULL, .choose = open_file},
        MENU_BACK,
    };
    bool loaded = screen->services->profile->replays->loaded;
    TableContent table = {{{.text = "WHEN", .width = 150, .lesser = 1},
                           {.text = "COURSE"},
                           {.text = "RESULT", .width = 120, .align = ALIGN_RIGHT},
                           {.width = 140, .align = ALIGN_RIGHT, .lesser = 2}},
                          4,
                          fill_row,
                          loaded ? "Every run that you play is kept here." : "Reading…"};
    menu_add_table(menu, table);
    menu_add(menu, note_entry(screen->ui, replay));
    menu_add_buttons(menu, buttons, COUNT_OF(buttons));
    menu_hint(menu, "Up|Down", "Replay");
    menu_hint(menu, "Left|Right", "Action");
    menu_hint_action(menu, ACTION_CONFIRM, "Choose");
    menu_hint_action(menu, ACTION_BACK, "Back");
}

void replays_screen_open(Screen *asker) {
    static const ScreenType type = {"My replays",
                                    sizeof(ReplaysScreen),
                                    .clear = clear,
                                    .width = 720,
                                    .height = 520,
                                    .lay_out = lay_out,
                                    .open_row = watch,
                                    .opens_row = ACTION_WATCH,
                                    .update_always = update,
                                    .scenery = SCENERY_SUNSET};
    screen_open(asker->stack, &type, asker->services);
}
