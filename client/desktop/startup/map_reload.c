#include "desktop/startup/map_reload.h"

#include "files/map_file.h"
#include "files/map_watch.h"
#include "game/screens/screens.h"
#include "os/cli.h"
#include "os/unicode.h"

#include <string.h>

struct MapReload {
    char *path;
    MapWatch *watch;
    Course *course; /* the last version that could be read */
    int64_t next_poll_us;
};

static void print_and_shorten(TextList *notes) {
    for (size_t i = 0; i < notes->count; i++) {
        cli_say("note: %s", notes->items[i]);
    }
    while (notes->count >= TOASTS_MAX) {
        free(notes->items[--notes->count]);
    }
}

MapReload *map_reload_new(AppOptions *options) {
    CourseSpec spec;
    if (!options->course || !options->course_text ||
        !course_spec_parse(&spec, options->course_text, unicode_fold, NULL) ||
        spec.kind != SPEC_LEVEL_FILE) {
        return NULL;
    }
    print_and_shorten(&options->notes);
    MapReload reload = {.path = text_copy(spec.path),
                        .watch = map_watch_new(spec.path),
                        .course = course_ref(options->course)};
    return memory_copy(&reload, sizeof reload);
}

static void reopen(MapReload *reload, Screen *title) {
    AUTO_CLEAR(TextList) notes = {0};
    AUTO(Error) error = NULL;
    AUTO(Course) course = map_file_open(reload->path, NULL, &notes, &error);
    title->ui->toasts.count = 0; /* they are about the last version */
    if (!course) {
        cli_say("%s", error->message);
        ui_say(title->ui, ICON_WARNING, "%s", error->message);
        return;
    }
    if (!course_equal(course, reload->course) ||
        strcmp(course->title, reload->course->title) != 0 ||
        strcmp(course->author, reload->course->author) != 0) {
        course_unref(reload->course);
        reload->course = course_ref(course);
        play_screen_open_course(title, course_choice_of(course));
    }
    ui_say(title->ui, ICON_FLAG, "The map was read again.");
    print_and_shorten(&notes);
    for (size_t i = 0; i < notes.count; i++) {
        ui_say(title->ui, ICON_WARNING, "%s", notes.items[i]);
    }
}

bool map_reload_update(MapReload *reload, App *app) {
    Screen *title = app_top_screen(app)->stack->open[0];
    const Race *race = play_screen_race(title->stack);
    bool is_played = race && course_equal(race->plan.choice.course, reload->course) &&
                     !room_client_room(title->services->online->room);
    if (!is_played || title->ui->quit || title->ui->now_us < reload->next_poll_us) {
        return false;
    }
    reload->next_poll_us = title->ui->now_us + MAP_RELOAD_POLL_MS * INT64_C(1000);
    bool is_saved = map_watch_poll(reload->watch);
    if (is_saved) {
        reopen(reload, title);
    }
    return is_saved;
}

void map_reload_free(MapReload *reload) {
    free(reload->path);
    map_watch_free(reload->watch);
    course_unref(reload->course);
    free(reload);
}
