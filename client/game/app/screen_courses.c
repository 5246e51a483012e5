/* The choice of course: towers on the left, and levels with their medals on the right. */
#include "base/macros.h"
#include "files/course_open.h"
#include "game/app/screens.h"
#include "levels/builtin.h"
#include "os/unicode.h"
#include "replay/course_spec.h"

#include <string.h>

enum {
    LEVELS_PER_PAGE = 8,
    COLUMN_GAP = 16,
    HEADING_HEIGHT = 24,
};

typedef struct {
    Screen screen;
    const char *title;
    bool with_daily;
    ContestChosen chosen;
    GPtrArray *built_in; /* Course */
    OnlineQuery *served; /* the server's own levels, which are listed after them */
    size_t page;
} Courses;

static Rect panel(void) {
    return screen_panel(760, 544);
}

static Rect column(int index) {
    Rect inside = screen_inside(panel());
    inside.w = (inside.w - COLUMN_GAP) / 2;
    inside.x += (float)index * (inside.w + COLUMN_GAP);
    inside.y += HEADING_HEIGHT;
    return inside;
}

static void choose_course(Screen *screen, Course *course) {
    ((Courses *)screen)->chosen(screen, contest_open(course));
}

static void choose_featured(Screen *screen, int mode) {
    AUTO(Course) course = contest_new_featured((SimMode)mode);
    choose_course(screen, course);
}

static void choose_random(Screen *screen, int mode) {
    AUTO(Course) course = contest_new_random((SimMode)mode);
    choose_course(screen, course);
}

static void choose_daily(Screen *screen, int id) {
    (void)id;
    wait_for_course(screen->app, "daily", ((Courses *)screen)->chosen, NULL);
}

static void choose_past_daily(Screen *screen, int id) {
    (void)id;
    dailies_open(screen->app);
}

static bool enter_seed(Screen *screen, const char *text, Error **error) {
    AUTO_FREE char *name = g_strconcat(strchr(text, ':') ? "" : "rush:", text, NULL);
    AUTO(Course) course = course_open(name, NULL, NULL, error);
    if (course) {
        contest_remember_word(screen->app, name);
        choose_course(screen, course);
    }
    return course != NULL;
}

static void ask_seed(Screen *screen, int id) {
    (void)id;
    prompt_open(screen->app,
                (Prompt){"Type a seed",
                         "Any number or word is a rush tower, the same for everybody. For one "
                         "without the tide, put classic: in front.",
                         "", COURSE_NAME_SIZE, enter_seed});
}

static size_t level_count(const Courses *courses) {
    const GPtrArray *served = courses->served->levels;
    return courses->built_in->len + (served ? served->len : 0);
}

static size_t page_count(const Courses *courses) {
    return (level_count(courses) + LEVELS_PER_PAGE - 1) / LEVELS_PER_PAGE;
}

static const char *served_id(const Courses *courses, size_t index) {
    return courses->served->levels->pdata[index - courses->built_in->len];
}

static void choose_level(Screen *screen, int index) {
    Courses *courses = (Courses *)screen;
    if ((size_t)index < courses->built_in->len) {
        choose_course(screen, courses->built_in->pdata[index]);
    } else {
        wait_for_course(screen->app, served_id(courses, (size_t)index), courses->chosen, NULL);
    }
}

static void turn_page(Screen *screen, int step) {
    Courses *courses = (Courses *)screen;
    size_t pages = page_count(courses);
    courses->page = (courses->page + (step > 0 ? 1 : pages - 1)) % pages;
}

/* Only a course that has a best needs its medals, so a new player's menu waits for no bots. */
static MenuItem with_best(App *app, Course *course, MenuItem item) {
    const Run *best = library_best(app->profile->library, course);
    if (best) {
        item.value = app_format_result(app, &best->content.claim, course);
        item.icon = medals_icon(medals_earned(medal_case_find(app->medals, course), best));
    }
    return item;
}

static MenuItem level_item(const Courses *courses, size_t index) {
    App *app = courses->screen.app;
    if (index < courses->built_in->len) {
        MenuItem item = {.icon = ICON_NO_MEDAL, .label = level_builtin_at(index)->title};
        return with_best(app, courses->built_in->pdata[index], item);
    }
    CourseSpec spec;
    const char *id = served_id(courses, index);
    const char *name = course_spec_parse(&spec, id, unicode_fold, NULL)
                           ? app_format(app, "%s", spec.level_name)
                           : id;
    return (MenuItem){.icon = ICON_FLAG, .label = name};
}

static void lay_out_towers(Courses *courses, Menu *menu) {
    static const Entry dailies[] = {
        {.item = {ICON_CLOCK, "Daily climb", "Today's tower, live runs only"},
         .choose = choose_daily},
        {.item = {ICON_CLOCK, "Past dailies"}, .choose = choose_past_daily},
    };
    static const Entry randoms[] = {
        {.item = {ICON_DICE, "Random rush"}, .id = MODE_RUSH, .choose = choose_random},
        {.item = {ICON_DICE, "Random classic"}, .id = MODE_CLASSIC, .choose = choose_random},
    };
    static const Entry featured[] = {
        {.item = {ICON_TOWER, "This week's rush", "Outclimb the rising tide"}, .id = MODE_RUSH},
        {.item = {ICON_TOWER, "This week's classic", "No tide. Just don't fall"},
         .id = MODE_CLASSIC},
    };
    menu->column = column(0);
    for (size_t i = 0; courses->with_daily && i < COUNT_OF(dailies); i++) {
        menu_add(menu, dailies[i]);
    }
    for (size_t i = 0; i < COUNT_OF(featured); i++) {
        AUTO(Course) course = contest_new_featured((SimMode)featured[i].id);
        menu_add(menu, (Entry){.item = with_best(courses->screen.app, course, featured[i].item),
                               .id = featured[i].id,
                               .choose = choose_featured});
    }
    for (size_t i = 0; !courses->with_daily && i < COUNT_OF(randoms); i++) {
        menu_add(menu, randoms[i]);
    }
    menu_add(menu, (Entry){.item = {ICON_TOWER, "Type a seed…"}, .choose = ask_seed});
}

static void lay_out(Screen *screen, Menu *menu) {
    Courses *courses = (Courses *)screen;
    lay_out_towers(courses, menu);
    Rect foot = screen_foot(panel());
    menu_add(menu, (Entry){.rect = {foot.x, foot.y, column(0).w, foot.h},
                           .item.label = "Back",
                           .choose = screen_choose_close});
    if (page_count(courses) > 1) {
        const char *page =
            app_format(screen->app, "%zu of %zu", courses->page + 1, page_count(courses));
        menu_add(menu, (Entry){.rect = {column(1).x, foot.y, column(1).w, foot.h},
                               .item = {.label = "More levels", .value = page, .arrows = true},
                               .change = turn_page});
    }
    menu->column = column(1);
    size_t first = courses->page * LEVELS_PER_PAGE;
    for (size_t i = first; i < MIN(first + LEVELS_PER_PAGE, level_count(courses)); i++) {
        menu_add(menu,
                 (Entry){.item = level_item(courses, i), .id = (int)i, .choose = choose_level});
    }
    hint_plain_menu(screen->app, menu);
}

/* What the level with the focus is about, in the room under the towers. */
static void draw_blurb(Courses *courses, DrawList *list) {
    Menu menu = {0};
    lay_out(&courses->screen, &menu);
    const Entry *entry = &menu.entries[MIN(courses->screen.focus, menu.count - 1)];
    const BuiltinLevel *level = level_builtin_at((size_t)entry->id);
    if (entry->choose == choose_level && level) {
        Rect rect = column(0);
        TextStyle style = {.color = COLOR_ACCENT, .max_width = rect.w};
        draw_text(list, rect.x, rect.y + 288, level->title, style);
        style = (TextStyle){TEXT_SMALL, COLOR_PALE, .max_width = rect.w};
        draw_paragraph(list, rect.x, rect.y + 304, level->blurb, style);
    }
}

static void draw(Screen *screen, DrawList *list) {
    Courses *courses = (Courses *)screen;
    scene_draw_backdrop(list, SCENERY_GREEN, false);
    widget_panel(list, panel(), courses->title);
    TextStyle style = {.size = TEXT_SMALL, .color = COLOR_MUTED};
    draw_text(list, column(0).x, column(0).y - 16, "TOWERS · highest wins", style);
    draw_text(list, column(1).x, column(1).y - 16, "LEVELS · fastest wins", style);
    draw_blurb(courses, list);
}

static void clear(Screen *screen) {
    Courses *courses = (Courses *)screen;
    g_ptr_array_unref(courses->built_in);
    online_query_free(courses->served);
}

void courses_open(App *app, const char *title, bool with_daily, ContestChosen chosen) {
    static const ScreenType type = {"Courses",          sizeof(Courses), .calm = true,
                                    .lay_out = lay_out, .draw = draw,    .clear = clear};
    Courses *courses = screen_open(app, &type);
    courses->title = title;
    courses->with_daily = with_daily;
    courses->chosen = chosen;
    courses->served = online_ask_levels(app->online);
    courses->built_in = g_ptr_array_new_with_free_func((GDestroyNotify)course_unref);
    const BuiltinLevel *level;
    for (size_t i = 0; (level = level_builtin_at(i)); i++) {
        g_ptr_array_add(courses->built_in, course_new_builtin(level->name));
    }
}
