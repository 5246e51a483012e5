#include "game/app/app.h"

#include "base/macros.h"
#include "game/app/launch.h"
#include "game/app/screens.h"
#include "game/online/room.h"
#include "net/profile_folder.h"

enum {
    BUSY_SLEEP_MS = 15, /* while a worker has a job, or a key is repeating */
    MAX_SLEEP_MS = 1000,
};

static const char *server_to_join(App *app, const AppOptions *options) {
    const char *saved = app->settings->server;
    if (options->server || options->host || !*saved) {
        return options->server;
    }
    ServerName name;
    AUTO(Error) error = NULL;
    if (!server_name_parse(&name, saved, &error)) {
        app_say(app, ICON_WARNING, "settings.ini: %s", error->message);
        return NULL;
    }
    return saved;
}

static void go_online(App *app, const AppOptions *options) {
    if (options->name) {
        text_store(app->settings->name, RUN_PLAYER_SIZE, options->name);
        profile_save_settings(app->profile);
    }
    app->online = online_new(&(OnlineConfig){
        .folder = app->profile->folder,
        .server = server_to_join(app, options),
        .name = app->settings->name[0] ? app->settings->name : NULL,
        .server_program = options->server_program,
        .host_address = options->host_address,
        .wake = options->desktop.wake,
    });
    if (options->host) {
        online_set_hosting(app->online, true);
    }
    online_update(app->online, app->now_us);
}

/* Only now that the server has told the course can the guests be checked against it. */
static void play_served(Screen *asker, Contest contest) {
    for (guint i = 0; i < asker->app->guests->len; i++) {
        const Run *guest = asker->app->guests->pdata[i];
        if (!course_equal(guest->course, contest.course)) {
            app_say(asker->app, ICON_WARNING, "%s was run on %s, so it cannot race here",
                    guest->player, guest->course->name);
        }
    }
    play_contest(asker, contest);
}

static void open_first_screens(App *app, const AppOptions *options, const Launch *launch) {
    title_open(app);
    if (options->course) {
        contest_remember_word(app, options->course);
    }
    if (launch->run) {
        viewer_open(app, launch->run);
    } else if (launch->course) {
        play_contest(screen_top(app), contest_open(launch->course));
    } else if (options->course) {
        wait_for_course(app, options->course, play_served, NULL);
    } else if (options->host) {
        friends_open(app);
    }
    for (size_t i = 0; i < launch->notes.count; i++) {
        app_say(app, ICON_WARNING, "%s", launch->notes.items[i]);
    }
}

App *app_new(const AppOptions *options, int64_t now_us, Error **error) {
    AUTO_CLEAR(Launch) launch = {0};
    AUTO_FREE char *folder = profile_folder_path(options->profile);
    Profile *profile = launch_read(&launch, options, error) ? profile_open(folder, error) : NULL;
    if (!profile) {
        return NULL;
    }
    App *app = memory_new(App, 1);
    *app = (App){.profile = profile,
                 .settings = &profile->settings,
                 .medals = medal_case_new(),
                 .guests = g_ptr_array_ref(launch.guests),
                 .desktop = options->desktop,
                 .controls.settings = &profile->settings,
                 .screens = g_ptr_array_new(),
                 .closed = g_ptr_array_new(),
                 .events = g_array_new(FALSE, FALSE, sizeof(AppEvent)),
                 .event_texts = g_string_chunk_new(256),
                 .texts = g_string_chunk_new(4096),
                 .now_us = now_us,
                 .changed = true};
    go_online(app, options);
    app->keeper = keeper_new(profile, app->online);
    open_first_screens(app, options, &launch);
    return app;
}

void app_free(App *app) {
    app->quit = true;
    screen_close(app->screens->pdata[0]);
    screens_free_closed(app);
    keeper_free(app->keeper);
    online_free(app->online);
    medal_case_free(app->medals);
    profile_free(app->profile);
    RELEASE(app->watched, course_unref);
    g_ptr_array_unref(app->guests);
    g_ptr_array_unref(app->screens);
    g_ptr_array_unref(app->closed);
    g_array_unref(app->events);
    g_string_chunk_free(app->event_texts);
    g_string_chunk_free(app->texts);
    free(app);
}

typedef struct {
    App *app;
    char *path;
    Run *run;
    Error *error;
} Drop;

static void read_dropped(void *data) {
    Drop *drop = data;
    drop->run = launch_load_run(drop->path, &drop->error);
}

static void show_dropped(void *data) {
    AUTO_FREE Drop *drop = data;
    AUTO(Run) run = drop->run;
    AUTO(Error) error = drop->error;
    App *app = drop->app;
    free(drop->path);
    if (!run) {
        app_say(app, ICON_WARNING, "%s", error->message);
    } else if (online_room(app->online) ||
               (app->race && app->race->attempt.phase == RACE_RUNNING)) {
        app_say(app, ICON_WARNING, "Finish this race before opening a replay.");
    } else if (!app->quit) {
        viewer_open(app, run);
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
    Actions actions = controls_handle(&app->controls, event, app->now_us);
    app->changed = true;
    if (event->kind == APP_EVENT_QUIT) {
        app->quit = true;
    } else if (event->kind == APP_EVENT_FILE_DROPPED) {
        Drop drop = {app, .path = text_copy(event->text)};
        worker_add(app->profile->disk, read_dropped, show_dropped, memory_copy(&drop, sizeof drop));
    } else if (actions & ACTION_FULLSCREEN) {
        app->settings->fullscreen ^= true;
        profile_save_settings(app->profile);
    } else {
        screens_handle(app, event, actions);
    }
}

/* Events wait for the update, which knows the time: the last one may be a long sleep ago. */
void app_handle(App *app, const AppEvent *event) {
    AppEvent kept = *event;
    kept.text = event->text ? g_string_chunk_insert(app->event_texts, event->text) : NULL;
    g_array_append_val(app->events, kept);
}

static void dispatch_events(App *app) {
    for (guint i = 0; i < app->events->len; i++) {
        dispatch(app, &g_array_index(app->events, AppEvent, i));
        screens_free_closed(app);
    }
    g_array_set_size(app->events, 0);
    g_string_chunk_clear(app->event_texts);
    Actions repeated = controls_repeat(&app->controls, app->now_us);
    if (repeated) {
        screens_handle(app, NULL, repeated);
        app->changed = true;
    }
}

/* The server sends the live runners of one course: the room's, or the one being raced. */
static void choose_watched(App *app) {
    const OnlineRoom *room = online_room(app->online);
    Course *course = room ? room->course : app->race ? app->race->plan.contest.course : NULL;
    if (course && app->watched ? course_equal(course, app->watched) : course == app->watched) {
        return;
    }
    RELEASE(app->watched, course_unref);
    app->watched = course ? course_ref(course) : NULL;
    online_watch(app->online, app->watched);
}

static void poll_background(App *app) {
    app->changed |= online_update(app->online, app->now_us);
    app->changed |= worker_poll(app->profile->disk);
    app->changed |= medal_case_update(app->medals);
    keeper_update(app->keeper);
    news_update(app);
}

static unsigned sleep_ms(const App *app) {
    bool busy = worker_is_busy(app->profile->disk) || medal_case_is_busy(app->medals) ||
                app->controls.repeating;
    int64_t ms = MIN(app->redraw_us - app->now_us, MAX_SLEEP_MS * INT64_C(1000));
    ms = MIN((ms + 999) / 1000, busy ? BUSY_SLEEP_MS : MAX_SLEEP_MS);
    return (unsigned)MAX(MIN(ms, online_wait_ms(app->online)), ms > 0);
}

static const char *window_title(App *app) {
    Screen *top = screen_top(app);
    if (!top->parent) {
        return "Ghostclimb";
    }
    const char *more = top->type->describe ? top->type->describe(top) : NULL;
    return app_format(app, "%s%s%s - Ghostclimb", top->type->name, more ? ": " : "",
                      more ? more : "");
}

AppFrame app_update(App *app, int64_t now_us) {
    app->now_us = now_us;
    bool redraw_due = now_us >= app->redraw_us;
    g_string_chunk_clear(app->texts);
    app->redraw_us = INT64_MAX;
    dispatch_events(app);
    poll_background(app);
    choose_watched(app);
    screens_update(app);
    screens_free_closed(app);
    int64_t toast_us = toasts_expire(&app->toasts, now_us);
    app->redraw_us = MIN(app->redraw_us, toast_us);

    const Screen *top = screen_top(app);
    AppFrame frame = {.sounds = app->sounds,
                      .volume_percent = app->settings->volume,
                      .fullscreen = app->settings->fullscreen,
                      .typing = top->type->typing,
                      .hide_pointer = !top->type->lay_out,
                      .quit = app->quit,
                      .title = window_title(app),
                      .sleep_ms = sleep_ms(app),
                      .changed = app->changed || redraw_due || app->redraw_us <= now_us};
    app->sounds = 0;
    app->changed = false;
    return frame;
}

void app_draw(App *app, DrawList *list) {
    screens_draw(app, list);
    news_draw(app, list);
    toasts_draw(&app->toasts, list,
                screen_top(app)->type->lay_out ? TOASTS_OVER_HINTS : TOASTS_UNDER_HUD);
}
