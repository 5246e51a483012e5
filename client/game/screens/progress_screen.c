/* The player's totals, and each course's best and medal. It fetches the bests of their other
 * devices, whose medals then count here too. */
#include "game/race/awards.h"
#include "game/screens/screens.h"
#include "levels/builtin.h"

enum {
    LEAST_FULL_HEIGHT = 340 /* a lower canvas gives the table the room of some totals */
};

typedef struct {
    Screen screen;
    Course **courses;  /* an array: the built-in levels, then all else that has a best */
    size_t best_count; /* that it was made from */
    OnlineQuery *stored;
    size_t stored_seen;
} ProgressScreen;

static void clear_courses(ProgressScreen *progress) {
    for (size_t i = 0; i < arrlenu(progress->courses); i++) {
        course_unref(progress->courses[i]);
    }
    arrfree(progress->courses);
}

static void clear(Screen *screen) {
    clear_courses((ProgressScreen *)screen);
    online_query_free(((ProgressScreen *)screen)->stored);
}

static void keep_stored_bests(ProgressScreen *progress) {
    const Profile *profile = progress->screen.services->profile;
    const OnlineGhost *ghosts = progress->stored->ghosts;
    while (profile->replays->loaded && progress->stored_seen < arrlenu(ghosts)) {
        run_store_keep_if_best(profile->runs, ghosts[progress->stored_seen++].run);
    }
}

static void list_course(ProgressScreen *progress, Course *course) {
    for (size_t i = 0; i < arrlenu(progress->courses) && course->sim.level; i++) {
        if (course_equal(progress->courses[i], course)) {
            return;
        }
    }
    arrput(progress->courses, course_ref(course));
}

static void update(Screen *screen) {
    ProgressScreen *progress = (ProgressScreen *)screen;
    keep_stored_bests(progress);
    const CourseBest *bests = screen->services->profile->replays->bests;
    if (progress->courses && progress->best_count == shlenu(bests)) {
        return;
    }
    clear_courses(progress);
    progress->best_count = shlenu(bests);
    for (size_t i = 0; level_builtin_at(i); i++) {
        arrput(progress->courses, course_new_builtin(level_builtin_at(i)->name));
    }
    for (size_t i = shlenu(bests); i-- > 0;) {
        list_course(progress, bests[i].value->course);
    }
    table_view_set_count(&screen->table, arrlenu(progress->courses));
}

static void play(Screen *screen) {
    Course *course = ((ProgressScreen *)screen)->courses[screen->table.cursor];
    play_screen_open_course(screen, course_choice_of(course));
}

static bool fill_row(Screen *screen, size_t index, TableCell *cells) {
    Profile *profile = screen->services->profile;
    Course *course = ((ProgressScreen *)screen)->courses[index];
    const Run *best = replay_list_best(profile->replays, course);
    unsigned earned = MIN(progress_award(&profile->progress, course).earned, MEDAL_COUNT);
    cells[0].text = course_choice_title(screen->services, course_choice_of(course));
    cells[1].text = best ? ui_format_run(screen->ui, best) : "–";
    cells[2].text = earned ? medal_title((Medal)(earned - 1)) : NULL;
    cells[2].icon = medals_icon(earned);
    return false;
}

static MenuEntry count_entry(Ui *ui, const char *label, unsigned count) {
    return (MenuEntry){ENTRY_STAT, .item = {.label = label, .value = ui_format(ui, "%u", count)}};
}

static void lay_out_totals(const Screen *screen, Menu *menu) {
    Ui *ui = screen->ui;
    const Profile *profile = screen->services->profile;
    const CourseBest *bests = profile->replays->bests;
    int32_t highest_px = 0;
    for (size_t i = 0; i < shlenu(bests); i++) {
        const Run *run = bests[i].value;
        highest_px = MAX(highest_px, run->course->sim.level ? 0 : run->content.claim.height_px);
    }
    MenuEntry totals[] = {
        count_entry(ui, "MEDALS", progress_count_medals(&profile->progress)),
        count_entry(ui, "STREAK", awards_streak(screen->services)),
        count_entry(ui, "BEST STREAK", day_set_longest(&profile->progress.days)),
        {ENTRY_STAT,
         .item = {.label = "HIGHEST", .value = ui_format(ui, "%d m", highest_px / 100)}},
    };
    totals[0].style.color = COLOR_ACCENT;
    menu_add_line(menu, totals, ui->canvas.height >= LEAST_FULL_HEIGHT ? COUNT_OF(totals) : 2);
}

static void draw_medal_counts(Screen *screen, DrawList *list, Rect rect) {
    float step = rect.w / MEDAL_COUNT;
    float y = rect.y + rect.h / 2;
    for (unsigned earned = 1; earned <= MEDAL_COUNT; earned++) {
        float x = rect.x + ((float)earned - 0.5F) * step;
        widget_icon(list, medals_icon(earned), x - 16, y);
        draw_formatted(list, x + 2, y, (TextStyle){.size = TEXT_ROW}, "%u",
                       progress_count_courses(&screen->services->profile->progress, earned));
    }
}

static void lay_out(Screen *screen, Menu *menu) {
    lay_out_totals(screen, menu);
    if (screen->ui->canvas.height >= LEAST_FULL_HEIGHT) {
        menu_add_picture(menu, WIDGET_ROW_HEIGHT, draw_medal_counts);
    }
    TableContent table = {{{.text = "COURSE"},
                           {.text = "BEST", .width = 120, .align = ALIGN_RIGHT, .lesser = 1},
                           {.text = "MEDAL", .width = 130}},
                          3,
                          .fill_row = fill_row};
    menu_add_table(menu, table);
    const MenuEntry buttons[] = {
        {.item.label = "Play it", .choose = play},
        {.item.label = "Looks", .choose = looks_screen_open},
        MENU_BACK,
    };
    menu_add_buttons(menu, buttons, COUNT_OF(buttons));
    menu_hint(menu, "Up|Down", "Course");
    menu_hint(menu, "Left|Right", "Action");
    menu_hint_action(menu, ACTION_CONFIRM, "Choose");
    menu_hint_action(menu, ACTION_BACK, "Back");
}

void progress_screen_open(Screen *asker) {
    static const ScreenType type = {
        "Progress",       sizeof(ProgressScreen), .width = 720,
        .height = 540,    .lay_out = lay_out,     .open_row = play,
        .update = update, .clear = clear,         .scenery = SCENERY_SKY};
    ProgressScreen *progress = screen_open(asker->stack, &type, asker->services);
    progress->stored = queries_ask_own_bests(asker->services->online->queries);
    update(&progress->screen); /* a second press may come in the same frame */
}
