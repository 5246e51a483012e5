/* The choice of course: towers, and levels with their medals. */

#include "game/screens/links.h"
#include "levels/builtin.h"

#include <string.h>

enum {
    LEVELS_PER_PAGE = 9,
    LEVELS_PER_SCROLL = 40, /* a compact page scrolls, so it turns less often */
};

typedef struct {
    Screen screen;
    const char *title;
    bool with_daily;
    CourseChosen chosen;
    Course **built_in;   /* an array */
    OnlineQuery *served; /* the server's own levels, which are listed after them */
    size_t page;
} CoursesScreen;

static void choose_course(Screen *screen, Course *course) {
    ((CoursesScreen *)screen)->chosen(screen, course_choice_of(course));
}

static void choose_featured(Screen *screen, int mode) {
    AUTO(Course) course = course_choice_new_featured(screen->services, (SimMode)mode);
    choose_course(screen, course);
}

static void choose_random(Screen *screen, int mode) {
    AUTO(Course) course = course_choice_new_random(screen->services, (SimMode)mode);
    choose_course(screen, course);
}

static void choose_daily(Screen *screen) {
    wait_for_daily(screen, DAY_TODAY, ((CoursesScreen *)screen)->chosen);
}

static bool enter_seed(void *context, const char *text, Error **error) {
    Screen *screen = context;
    CourseSpec spec;
    AUTO_FREE char *name = text_format("%s%s", strchr(text, ':') ? "" : "ascent:", text);
    AUTO(Course) course = course_choice_parse(screen->services, &spec, name, error)
                              ? course_spec_find(&spec, error)
                              : NULL;
    if (course) {
        course_choice_remember_word(screen->services, name);
        choose_course(screen, course);
    }
    return course != NULL;
}

static void ask_seed(Screen *screen) {
    prompt_open(screen->stack,
                (Prompt){"Type a seed",
                         "Any number or word is a tower, the same for everybody. For another "
                         "mode, put rush: or classic: in front.",
                         "", COURSE_NAME_SIZE, enter_seed},
                screen);
}

static size_t level_count(const CoursesScreen *courses) {
    return arrlenu(courses->built_in) + arrlenu(courses->served->levels);
}

static size_t page_size(const CoursesScreen *courses) {
    return courses->screen.ui->canvas.compact ? LEVELS_PER_SCROLL : LEVELS_PER_PAGE;
}

static size_t page_count(const CoursesScreen *courses) {
    return (level_count(courses) + page_size(courses) - 1) / page_size(courses);
}

static const LevelEntry *served_level(const CoursesScreen *courses, size_t index) {
    return &courses->served->levels[index - arrlenu(courses->built_in)];
}

static void choose_level(Screen *screen, int index) {
    CoursesScreen *courses = (CoursesScreen *)screen;
    if ((size_t)index < arrlenu(courses->built_in)) {
        choose_course(screen, courses->built_in[index]);
    } else {
        link_open_course(screen, served_level(courses, (size_t)index)->course, courses->chosen);
    }
}

static void turn_page(Screen *screen, int step) {
    CoursesScreen *courses = (CoursesScreen *)screen;
    size_t pages = MAX(page_count(courses), 1);
    courses->page = (courses->page + (step > 0 ? 1 : pages - 1)) % pages;
}

/* Only a course that has a best needs its medals, so a new player's menu waits for no bots. */
static MenuItem with_best(const Screen *screen, Course *course, MenuItem item) {
    const Run *best = replay_list_best(screen->services->profile->replays, course);
    if (best) {
        item.value = ui_format_run(screen->ui, best);
        item.icon = medals_icon(medal_cache_judge(screen->services->medals, best));
    }
    return item;
}

static MenuItem level_item(const CoursesScreen *courses, size_t index) {
    if (index < arrlenu(courses->built_in)) {
        const BuiltinLevel *level = level_builtin_at(index);
        MenuItem item = {ICON_NO_MEDAL, level->title,
                         .detail = courses->screen.ui->canvas.compact ? level->blurb : NULL};
        return with_best(&courses->screen, courses->built_in[index], item);
    }
    const LevelEntry *level = served_level(courses, index);
    const char *name = course_choice_credit(courses->screen.ui, level->title, level->author);
    return (MenuItem){.icon = ICON_FLAG, .label = name};
}

static void lay_out_towers(const Screen *screen, Menu *menu) {
    bool with_daily = ((const CoursesScreen *)screen)->with_daily;
    static const MenuEntry dailies[] = {
        {.item = {.icon = ICON_CLOCK, "Daily climb", "Today's tower, live runs only"},
         .choose = choose_daily},
        {.item = {ICON_CLOCK, .label = "Past dailies"}, .choose = dailies_screen_open},
    };
    static const MenuEntry randoms[] = {
        {.item = {ICON_DICE, .label = "Random ascent"},
         .id = MODE_ASCENT,
         .choose_id = choose_random},
        {.item = {ICON_DICE, .label = "Random rush"}, .id = MODE_RUSH, .choose_id = choose_random},
        {.item = {ICON_DICE, .label = "Random classic"},
         .id = MODE_CLASSIC,
         .choose_id = choose_random},
    };
    static const MenuEntry featured[] = {
        {.item = {.icon = ICON_TOWER, "This week's ascent", "Run, kick and outclimb the tide"},
         .id = MODE_ASCENT},
        {.item = {.icon = ICON_TOWER, "This week's rush", "One speed, and a rising tide"},
         .id = MODE_RUSH},
        {.item = {.icon = ICON_TOWER, "This week's classic", "No tide. Just don't fall"},
         .id = MODE_CLASSIC},
    };
    menu_add_all(menu, dailies, with_daily ? COUNT_OF(dailies) : 0);
    for (size_t i = 0; i < COUNT_OF(featured); i++) {
        AUTO(Course) course = course_choice_new_featured(screen->services, (SimMode)featured[i].id);
        menu_add(menu, (MenuEntry){.item = with_best(screen, course, featured[i].item),
                                   .id = featured[i].id,
                                   .choose_id = choose_featured});
    }
    menu_add_all(menu, randoms, with_daily ? 0 : COUNT_OF(randoms));
    menu_add(menu, (MenuEntry){.item = {ICON_TOWER, .label = "Type a seed…"}, .choose = ask_seed});
}

/* What the level with the focus is about, in the room under the towers. */
static void draw_blurb(Screen *screen, DrawList *list, Rect rect) {
    Menu menu;
    screen_lay_out(screen, &menu);
    const MenuEntry *entry = menu_focused(&menu);
    const BuiltinLevel *level = level_builtin_at((size_t)entry->id);
    if (entry->choose_id == choose_level && level) {
        draw_paragraph(list, rect.x, rect.y, level->blurb,
                       (TextStyle){TEXT_SMALL, COLOR_ACCENT, .max_width = rect.w});
    }
}

static void lay_out(Screen *screen, Menu *menu) {
    CoursesScreen *courses = (CoursesScreen *)screen;
    const TextStyle heading = {TEXT_SMALL, .color = COLOR_MUTED};
    size_t pages = MAX(page_count(courses), 1);
    courses->page = MIN(courses->page, pages - 1);
    menu->title = courses->title;
    menu_add_text(menu, "TOWERS · highest wins", heading);
    lay_out_towers(screen, menu);
    if (!screen->ui->canvas.compact) {
        menu_add_picture(menu, 0, draw_blurb);
    }
    const MenuEntry buttons[] = {
        MENU_BACK,
        {.item = {.label = pages > 1 ? "More levels" : NULL,
                  .value = ui_format(screen->ui, "%zu of %zu", courses->page + 1, pages),
                  .arrows = true},
         .change = turn_page},
    };
    menu_add_buttons(menu, buttons, COUNT_OF(buttons));
    menu_next_column(menu);
    menu_add_text(menu, "LEVELS · fastest wins", heading);
    size_t first = courses->page * page_size(courses);
    for (size_t i = first; i < MIN(first + page_size(courses), level_count(courses)); i++) {
        menu_add(
            menu,
            (MenuEntry){.item = level_item(courses, i), .id = (int)i, .choose_id = choose_level});
    }
}

static void clear(Screen *screen) {
    CoursesScreen *courses = (CoursesScreen *)screen;
    for (size_t i = 0; i < arrlenu(courses->built_in); i++) {
        course_unref(courses->built_in[i]);
    }
    arrfree(courses->built_in);
    online_query_free(courses->served);
}

void courses_screen_open(Screen *asker, const char *title, bool with_daily, CourseChosen chosen) {
    static const ScreenType type = {"Courses",
                                    sizeof(CoursesScreen),
                                    .width = 760,
                                    .height = 544,
                                    .interruptible = true,
                                    .lay_out = lay_out,
                                    .scenery = SCENERY_GREEN,
                                    .clear = clear};
    CoursesScreen *courses = screen_open(asker->stack, &type, asker->services);
    courses->title = title;
    courses->with_daily = with_daily;
    courses->chosen = chosen;
    courses->served = queries_ask_levels(asker->services->online->queries);
    const BuiltinLevel *level;
    for (size_t i = 0; (level = level_builtin_at(i)); i++) {
        arrput(courses->built_in, course_new_builtin(level->name));
    }
}
