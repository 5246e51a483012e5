/* One event: its countdown, its courses and who leads. */
#include "game/screens/event_screens.h"

#include "game/screens/links.h"

#include <string.h>

enum {
    LEADERS = 3
};

typedef struct {
    Screen screen;
    char name[EVENT_NAME_SIZE];
    OnlineQuery *shown, *coming;
    int64_t shown_us;    /* when that came */
    int64_t news_us;     /* the tracker's `heard_us` at the last question */
    uint32_t goes_on_to; /* the number of a linked course, or 0 */
    uint32_t chosen;     /* the number of the course that is being fetched */
} EventScreen;

static const StandingsPage *page_of(const EventScreen *event) {
    return event->shown && event->shown->state == QUERY_DONE ? &event->shown->standings : NULL;
}

static void ask(Screen *screen) {
    EventScreen *event = (EventScreen *)screen;
    const Online *online = screen->services->online;
    online_query_free(event->coming);
    event->coming = queries_ask_standings(online->queries, event->name, false, LEADERS);
    event->news_us = online->events.heard_us;
}

static CourseChoice for_event(const Screen *screen, CourseChoice choice) {
    const EventScreen *event = (EventScreen *)screen;
    if (choice.day == CHOICE_NOT_DAILY) {
        event_board_name(choice.event_board, page_of(event)->event.name, event->chosen);
    }
    return choice;
}

static void play(Screen *screen, CourseChoice choice) {
    play_screen_open_course(screen, for_event(screen, choice));
}

static void show_board(Screen *screen, CourseChoice choice) {
    board_screen_open(screen, for_event(screen, choice));
}

/* A daily goes by its date, as only then do its runs count for it. */
static const char *course_at(const Screen *screen, const StandingsPage *page, size_t index) {
    const char *date = strchr(page->event.name, '-');
    return page->event.kind == EVENT_KIND_DAILY && date
               ? ui_format(screen->ui, "daily:%s", date + 1)
               : page->courses[index].course;
}

static void fetch_course(Screen *screen, int index, CourseChosen chosen) {
    EventScreen *event = (EventScreen *)screen;
    event->chosen = (uint32_t)index + 1;
    link_open_course(screen, course_at(screen, &event->shown->standings, (size_t)index), chosen);
}

static void choose_play(Screen *screen, int index) {
    fetch_course(screen, index, play);
}

static void choose_board(Screen *screen, int index) {
    fetch_course(screen, index, show_board);
}

static void open_standings(Screen *screen) {
    standings_screen_open(screen, &page_of((EventScreen *)screen)->event);
}

static void update(Screen *screen) {
    EventScreen *event = (EventScreen *)screen;
    if (event->news_us != screen->services->online->events.heard_us) {
        ask(screen);
    }
    if (!event->coming || event->coming->state == QUERY_WAITING) {
        return;
    }
    online_query_free(event->shown);
    event->shown = TAKE(event->coming);
    event->shown_us = screen->ui->now_us;
    screen->ui->changed = true;
    const StandingsPage *page = page_of(event);
    for (size_t i = 0; page && i < page->course_count; i++) {
        course_choice_remember_word(screen->services, page->courses[i].course);
    }
    uint32_t number = event->goes_on_to;
    event->goes_on_to = 0;
    if (page && page->event.phase != EVENT_PHASE_UPCOMING && number > 0 &&
        number <= page->course_count) {
        choose_play(screen, (int)number - 1);
    }
}

static const char *title_of(const Screen *screen, const char *id) {
    CourseSpec spec;
    if (!course_choice_parse(screen->services, &spec, id, NULL)) {
        return *id ? id : "Secret until the start";
    }
    AUTO(Course) course = course_spec_find(&spec, NULL);
    return ui_format(screen->ui, "%s",
                     course ? course_choice_title(screen->services, course_choice_of(course))
                     : spec.kind == SPEC_LEVEL ? spec.level_name
                                               : "The daily tower");
}

static void add_course(const Screen *screen, Menu *menu, const StandingsPage *page, size_t index) {
    const EventCourse *course = &page->courses[index];
    const char *id = course_at(screen, page, index);
    const MenuEntry line[] = {
        {.flags = *id ? 0 : WIDGET_DISABLED,
         .item = {text_starts_with(id, "level:") ? ICON_FLAG : ICON_TOWER, title_of(screen, id),
                  .value =
                      course->own_place ? ui_format(screen->ui, "#%u", course->own_place) : NULL},
         .id = (int)index,
         .share = 3,
         .choose_id = choose_play},
        {.item.label = page->event.phase == EVENT_PHASE_UPCOMING ? NULL : "Board",
         .id = (int)index,
         .choose_id = choose_board},
    };
    menu_add_line(menu, line, COUNT_OF(line));
}

static const char *rules_of(const EventInfo *info) {
    if (info->kind == EVENT_KIND_SEASON) {
        return "A season adds up your points from the events that end during it.";
    }
    if (info->phase != EVENT_PHASE_OPEN) {
        return info->phase == EVENT_PHASE_UPCOMING ? "Runs count only from the start."
                                                   : "The ghosts are still there to race, for fun.";
    }
    return info->live_only
               ? "Your best run on each course earns points. Only live play counts: stay "
                 "connected, and do not pause."
               : "Your best run on each course earns points.";
}

static void add_leaders(Ui *ui, Menu *menu, const StandingsPage *page) {
    for (const StandingRow *row = page->rows; row < page->rows + MIN(page->count, LEADERS); row++) {
        const char *text =
            ui_format(ui, "%s · %u%s", row->name, row->points, row->held ? " · held" : "");
        menu_add(menu, (MenuEntry){ENTRY_TEXT,
                                   .item = {(Icon)(ICON_GOLD - (row - page->rows)), .label = text},
                                   .style.color = COLOR_PALE});
    }
    if (page->own_rank > 0) {
        menu_add_text(menu,
                      ui_format(ui, "You are %u of %u, with %u points.", page->own_rank,
                                page->total, page->own_points),
                      (TextStyle){.color = COLOR_GOOD});
    }
}

static void lay_out(Screen *screen, Menu *menu) {
    const EventScreen *event = (EventScreen *)screen;
    const StandingsPage *page = page_of(event);
    const MenuEntry buttons[] = {
        {.item.label = page && page->total > 0 ? "Standings" : NULL, .choose = open_standings},
        MENU_BACK,
    };
    if (page) {
        menu->title = page->event.title;
        menu_add_text(menu, events_describe_phase(screen->ui, &page->event, event->shown_us),
                      (TextStyle){TEXT_ROW, .color = COLOR_ACCENT});
        menu_add_text(menu, rules_of(&page->event), (TextStyle){TEXT_SMALL, .color = COLOR_MUTED});
        for (size_t i = 0; i < page->course_count; i++) {
            add_course(screen, menu, page, i);
        }
        add_leaders(screen->ui, menu, page);
    } else {
        menu_add_text(menu, wait_explain(screen, event->shown), (TextStyle){.color = COLOR_PALE});
    }
    menu_add_buttons(menu, buttons, COUNT_OF(buttons));
}

static void clear(Screen *screen) {
    online_query_free(((EventScreen *)screen)->shown);
    online_query_free(((EventScreen *)screen)->coming);
}

void event_screen_open(Screen *asker, const char *name, uint32_t course) {
    static const ScreenType type = {"Event",       sizeof(EventScreen),    .width = 560,
                                    .height = 520, .scenery = SCENERY_SKY, .lay_out = lay_out,
                                    .resume = ask, .update = update,       .clear = clear};
    EventScreen *event = screen_open(asker->stack, &type, asker->services);
    text_store(event->name, sizeof event->name, name);
    event->goes_on_to = course;
    ask(&event->screen);
}
