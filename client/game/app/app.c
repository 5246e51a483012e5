#include "game/app/app.h"

#include "game/online/room.h"
#include "game/screens/notifier.h"
#include "net/profile_folder.h"

enum {
    BUSY_SLEEP_MS = 15, /* while a worker has a job, or a key is repeating */
    MAX_SLEEP_MS = 1000,
};

struct App {
    Ui ui;
    Services services;
    ScreenStack screens;
    Notifier notifier;
    AppEvent *events;   /* an array, until the next update. It owns their texts */
    AppEvent last_move; /* of the pointer */
    Course *watched;    /* whose live runners the server is sending */
    Run *(*load_run)(const char *path, Error **error);
};

static const char *server_to_join(App *app, const AppOptions *options) {
    const char *saved = app->ui.settings->server;
    if (options->server || options->host || !*saved) {
        return options->server;
    }
    ServerName name;
    AUTO(Error) error = NULL;
    if (!server_name_parse(&name, saved, &error)) {
        ui_say(&app->ui, ICON_WARNING, "settings.ini: %s", error->message);
        return NULL;
    }
    return saved;
}

static void go_online(App *app, const AppOptions *options) {
    if (options->name) {
        text_store(app->ui.settings->name, RUN_PLAYER_SIZE, options->name);
        profile_save_settings(app->services.profile);
    }
    app->services.online = online_new(&(OnlineConfig){
        .folder = app->services.profile->folder,
        .server = server_to_join(app, options),
        .name = app->ui.settings->name[0] ? app->ui.settings->name : NULL,
        .server_program = options->server_program,
        .host_address = options->host_address,
        .wake = options->desktop.wake,
    });
    if (options->host) {
        online_set_hosting(app->services.online, true);
    }
    online_update(app->services.online, app->ui.now_us);
}

/* Only now that the server has told the course can the guests be checked against it. */
static void play_served(Screen *asker, CourseChoice choice) {
    for (size_t i = 0; i < arrlenu(asker->services->guests); i++) {
        const Run *guest = asker->services->guests[i];
        if (!course_equal(guest->course, choice.course)) {
            ui_say(asker->ui, ICON_WARNING, "%s was run on %s, so it cannot race here",
                   guest->player, guest->course->name);
        }
    }
    play_screen_open_course(asker, choice);
}

static void open_first_screens(App *app, const AppOptions *options) {
    Screen *title = title_screen_open(&app->screens, &app->services, &app->notifier);
    if (options->course_text) {
        course_choice_remember_word(&app->services, options->course_text);
    }
    if (options->run) {
        viewer_screen_open(title, options->run);
    } else if (options->course) {
        play_screen_open_course(title, course_choice_of(options->course));
    } else if (options->course_text) {
        wait_for_course(title, options->course_text, play_served);
    } else if (options->host) {
        friends_screen_open(title, &app->notifier);
    }
    for (size_t i = 0; i < options->notes.count; i++) {
        ui_say(&app->ui, ICON_WARNING, "%s", options->notes.items[i]);
    }
}

App *app_new(const AppOptions *options, int64_t now_us, Error **error) {
    AUTO_FREE char *folder = profile_folder_path(options->profile);
    Profile *profile = profile_open(folder, error);
    if (!profile) {
        return NULL;
    }
    App *app = memory_new(App, 1);
    app->ui = (Ui){options->desktop, &profile->settings, .controls.settings = &profile->settings,
                   .now_us = now_us, .changed = true};
    app->services = (Services){&app->ui, .profile = profile, .medals = medal_cache_new()};
    app->screens.ui = &app->ui;
    app->notifier = (Notifier){&app->screens, .services = &app->services};
    app->load_run = options->load_run;
    for (size_t i = 0; i < arrlenu(options->guests); i++) {
        arrput(app->services.guests, run_ref(options->guests[i]));
    }
    go_online(app, options);
    app->services.keeper = keeper_new(profile, app->services.online);
    open_first_screens(app, options);
    return app;
}

static void clear_events(App *app) {
    for (size_t i = 0; i < arrlenu(app->events); i++) {
        free((char *)app->events[i].text);
    }
    arrfree(app->events);
}

void app_free(App *app) {
    app->ui.quit = true;
    screen_close(app->screens.open[0]);
    screen_stack_free_closed(&app->screens);
    keeper_free(app->services.keeper);
    online_free(app->services.online);
    medal_cache_free(app->services.medals);
    profile_free(app->services.profile);
    RELEASE(app->watched, course_unref);
    for (size_t i = 0; i < arrlenu(app->services.guests); i++) {
        run_unref(app->services.guests[i]);
    }
    arrfree(app->services.guests);
    arrfree(app->screens.open);
    clear_events(app);
    text_list_clear(&app->ui.texts);
    free(app);
}

Screen *app_top_screen(const App *app) {
    return screen_top(&app->screens);
}

typedef struct {
    App *app;
    char *path;
    Run *run;
    Error *error;
} DroppedFile;

static void read_dropped(void *data) {
    DroppedFile *drop = data;
    drop->run = drop->app->load_run(drop->path, &drop->error);
}

static void show_dropped(void *data) {
    AUTO_FREE DroppedFile *drop = data;
    AUTO(Run) run = drop->run;
    AUTO(Error) error = drop->error;
    App *app = drop->app;
    const Race *race = play_screen_race(&app->screens);
    free(drop->path);
    if (!run) {
        ui_say(&app->ui, ICON_WARNING, "%s", error->message);
    } else if (online_room(app->services.online) || (race && race->attempt.phase == RACE_RUNNING)) {
        ui_say(&app->ui, ICON_WARNING, "Finish this race before opening a replay.");
    } else if (!app->ui.quit) {
        viewer_screen_open(app->screens.open[0], run);
    }
}

/* A window that opens under a resting pointer is told where it is, which chooses nothing. */
static bool is_resting_pointer(App *app, const AppEvent *event) {
    if (event->kind != APP_EVENT_POINTER_MOVE) {
        return false;
    }
    AppEvent last = app->last_move;
    app->last_move = *event;
    return last.kind != event->kind || (last.x == event->x && last.y == event->y);
}

static void dispatch(App *app, const AppEvent *event) {
    if (is_resting_pointer(app, event)) {
        return;
    }
    Actions actions = controls_handle(&app->ui.controls, event, app->ui.now_us);
    app->ui.changed = true;
    if (event->kind == APP_EVENT_QUIT) {
        app->ui.quit = true;
    } else if (event->kind == APP_EVENT_FILE_DROPPED) {
        DroppedFile drop = {app, .path = text_copy(event->text)};
        worker_add(app->services.profile->disk, read_dropped, show_dropped,
                   memory_copy(&drop, sizeof drop));
    } else if (actions & ACTION_FULLSCREEN) {
        app->ui.settings->fullscreen ^= true;
        profile_save_settings(app->services.profile);
    } else {
        screen_stack_handle(&app->screens, event, actions);
    }
}

/* Events wait for the update, which knows the time: the last one may be a long sleep ago. */
void app_handle(App *app, const AppEvent *event) {
    AppEvent kept = *event;
    kept.text = text_copy(event->text);
    arrput(app->events, kept);
}

static void dispatch_events(App *app) {
    for (size_t i = 0; i < arrlenu(app->events); i++) {
        dispatch(app, &app->events[i]);
        screen_stack_free_closed(&app->screens);
    }
    clear_events(app);
    Actions repeated = controls_repeat(&app->ui.controls, app->ui.now_us);
    if (repeated) {
        screen_stack_handle(&app->screens, NULL, repeated);
        app->ui.changed = true;
    }
}

/* The server sends the live runners of one course: the room's, or the one being raced. */
static void choose_watched(App *app) {
    const OnlineRoom *room = online_room(app->services.online);
    const Race *race = play_screen_race(&app->screens);
    Course *course = room ? room->course : race ? race->plan.choice.course : NULL;
    if (course && app->watched ? course_equal(course, app->watched) : course == app->watched) {
        return;
    }
    RELEASE(app->watched, course_unref);
    app->watched = course ? course_ref(course) : NULL;
    online_watch(app->services.online, app->watched);
}

static void poll_background(App *app) {
    app->ui.changed |= online_update(app->services.online, app->ui.now_us);
    app->ui.changed |= worker_poll(app->services.profile->disk);
    app->ui.changed |= medal_cache_update(app->services.medals);
    keeper_update(app->services.keeper);
    notifier_update(&app->notifier);
}

static unsigned sleep_ms(const App *app) {
    bool busy = worker_is_busy(app->services.profile->disk) ||
                medal_cache_is_busy(app->services.medals) || app->ui.controls.repeating;
    int64_t ms = MIN(app->ui.redraw_us - app->ui.now_us, MAX_SLEEP_MS * INT64_C(1000));
    ms = MIN((ms + 999) / 1000, busy ? BUSY_SLEEP_MS : MAX_SLEEP_MS);
    return (unsigned)MAX(MIN(ms, online_wait_ms(app->services.online)), ms > 0);
}

static const char *window_title(App *app) {
    Screen *top = screen_top(&app->screens);
    if (!top->parent) {
        return "Ghostclimb";
    }
    const char *more = top->type->describe ? top->type->describe(top) : NULL;
    return ui_format(&app->ui, "%s%s%s - Ghostclimb", top->type->name, more ? ": " : "",
                     more ? more : "");
}

AppFrame app_update(App *app, int64_t now_us) {
    app->ui.now_us = now_us;
    bool redraw_due = now_us >= app->ui.redraw_us;
    text_list_clear(&app->ui.texts);
    app->ui.redraw_us = INT64_MAX;
    dispatch_events(app);
    poll_background(app);
    choose_watched(app);
    screen_stack_update(&app->screens);
    screen_stack_free_closed(&app->screens);
    int64_t toast_us = toasts_expire(&app->ui.toasts, now_us);
    app->ui.redraw_us = MIN(app->ui.redraw_us, toast_us);

    Screen *top = screen_top(&app->screens);
    AppFrame frame = {.sounds = app->ui.sounds,
                      .volume_percent = app->ui.settings->volume,
                      .fullscreen = app->ui.settings->fullscreen,
                      .typing = top->type->text_field != NULL,
                      .text_field = top->type->text_field ? top->type->text_field(top) : (Rect){0},
                      .hide_pointer = !top->type->lay_out,
                      .quit = app->ui.quit,
                      .title = window_title(app),
                      .sleep_ms = sleep_ms(app),
                      .changed = app->ui.changed || redraw_due || app->ui.redraw_us <= now_us};
    app->ui.sounds = 0;
    app->ui.changed = false;
    return frame;
}

void app_draw(App *app, DrawList *list) {
    screen_stack_draw(&app->screens, list);
    if (online_status(app->services.online)->state > ONLINE_CONNECTED) {
        Rect bounds = draw_bounds(list);
        widget_badge(list, bounds.x + bounds.w - 8, VIEW_HEIGHT - 18, ALIGN_RIGHT, "OFFLINE",
                     COLOR_WARNING);
    }
    toasts_draw(&app->ui.toasts, list,
                screen_top(&app->screens)->type->lay_out ? TOASTS_OVER_HINTS : TOASTS_UNDER_HUD);
}
