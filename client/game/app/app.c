#include "game/app/app.h"

#include "game/app/mood.h"
#include "game/race/awards.h"
#include "game/screens/links.h"
#include "game/screens/notifier.h"
#include "view/scene_layout.h"

#include <string.h>

enum {
    BUSY_SLEEP_MS = 15, /* while a key is repeating, for one */
    MAX_SLEEP_MS = 1000,
    MAX_PLATFORM_EVENTS = 100, /* in a frame, so that a crowd of ghosts arrives over several */
    QUIT_PATIENCE_US = 5 * 1000 * 1000,
};

struct App {
    Ui ui;
    Services services;
    ScreenStack screens;
    Notifier notifier;
    AppEvent *events;   /* an array, until the next update. It owns their texts */
    AppEvent last_move; /* of the pointer */
    Notices notices;
    TaskId dropped_file;
    bool was_resized;   /* saved at the end, since a drag brings a new size in each frame */
    int64_t quit_by_us; /* 0 until the player quits */
};

static void go_online(App *app, const AppOptions *options) {
    Profile *profile = app->services.profile;
    Settings *settings = &profile->settings;
    if (options->name) {
        text_store(settings->name, RUN_PLAYER_SIZE, options->name);
        profile_save_settings(profile);
    }
    Online *online = online_new(app->ui.platform, &app->notices, profile->runs, settings->name);
    app->services.online = online;
    if (options->name || strcmp(settings->name, settings->sent_name) != 0) {
        connection_rename(online->connection, settings->name);
    }
    const char *saved = settings->server[0] ? settings->server : NULL;
    AUTO(Error) error = NULL;
    if (options->host) {
        connection_set_hosting(online->connection, true);
    } else if (!connection_choose_server(online->connection,
                                         options->server ? options->server : saved, &error)) {
        ui_say(&app->ui, ICON_WARNING, "%s%s",
               options->server ? "" : "settings.ini: ", error->message);
        connection_choose_server(online->connection, NULL, NULL);
    } else if (options->invite &&
               !connection_set_invite(online->connection, options->invite, &error)) {
        ui_say(&app->ui, ICON_WARNING, "%s", error->message);
    }
    online_update(online, app->ui.now_us);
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
    Screen *title = title_screen_open(&app->screens, &app->services);
    if (options->course_text) {
        course_choice_remember_word(&app->services, options->course_text);
    }
    if (options->run) {
        viewer_screen_open(title, options->run);
    } else if (options->course) {
        play_screen_open_course(title, course_choice_of(options->course));
    } else if (options->room_code && *options->room_code) {
        link_open_room(title, options->watch ? ROOM_WATCH : ROOM_JOIN, options->room_code);
    } else if (options->challenger) {
        link_race_ghost(title, options->challenger);
    } else if (options->ghost_id && *options->ghost_id) {
        link_open_ghost(title, options->ghost_id);
    } else if (options->course_text && *options->course_text && options->watch) {
        spectate_screen_open_link(title, options->course_text, options->watch);
    } else if (options->course_text && *options->course_text) {
        link_open_course(title, options->course_text, play_served);
    } else if (options->host) {
        friends_screen_open(title);
    }
    for (size_t i = 0; i < options->notes.count; i++) {
        ui_say(&app->ui, ICON_WARNING, "%s", options->notes.items[i]);
    }
}

App *app_new(const GamePlatform *platform, const AppOptions *options) {
    App *app = memory_new(App, 1);
    Profile *profile = profile_new(platform, &app->notices);
    app->ui = (Ui){platform,
                   &profile->settings,
                   canvas_fit_whole(VIEW_WIDTH, VIEW_HEIGHT),
                   .controls.settings = &profile->settings,
                   .now_us = platform->monotonic_us(platform->context),
                   .changed = true};
    app->services = (Services){&app->ui, .profile = profile, .medals = medal_cache_new(platform),
                               .notifier = &app->notifier};
    app->screens.ui = &app->ui;
    app->notifier = (Notifier){&app->screens, .services = &app->services};
    for (size_t i = 0; i < arrlenu(options->guests); i++) {
        arrput(app->services.guests, run_ref(options->guests[i]));
    }
    go_online(app, options);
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
    if (app->was_resized) {
        profile_save_settings(app->services.profile);
    }
    online_free(app->services.online);
    medal_cache_free(app->services.medals);
    profile_free(app->services.profile);
    for (size_t i = 0; i < arrlenu(app->services.guests); i++) {
        run_unref(app->services.guests[i]);
    }
    arrfree(app->services.guests);
    arrfree(app->screens.open);
    clear_events(app);
    notices_clear(&app->notices);
    text_list_clear(&app->ui.texts);
    free(app);
}

Screen *app_top_screen(const App *app) {
    return screen_top(&app->screens);
}

static void show_dropped_file(App *app, const PlatformEvent *event) {
    const Race *race = play_screen_race(&app->screens);
    if (event->error) {
        ui_say(&app->ui, ICON_WARNING, "%s", event->error->message);
    } else if (room_client_room(app->services.online->room) ||
               (race && race->attempt.phase == RACE_RUNNING)) {
        ui_say(&app->ui, ICON_WARNING, "Finish this race before opening a replay.");
    } else if (!app->ui.quit) {
        viewer_screen_open(app->screens.open[0], event->run);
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
    if (event->kind == APP_EVENT_HIDDEN) {
        run_store_flush(app->services.profile->runs);
        profile_save_settings(app->services.profile);
    }
    if (event->kind == APP_EVENT_QUIT) {
        app->ui.quit = true;
    } else if (event->kind == APP_EVENT_FILE_DROPPED) {
        app->dropped_file = app->ui.platform->open_run(app->ui.platform->context, event->text);
    } else if (event->kind == APP_EVENT_FULLSCREEN) {
        app->ui.settings->fullscreen = event->down;
    } else if (event->kind == APP_EVENT_RESIZED) {
        app->ui.settings->window_width = (unsigned)CLAMP(event->x, 0, SETTINGS_MAX_WINDOW);
        app->ui.settings->window_height = (unsigned)CLAMP(event->y, 0, SETTINGS_MAX_WINDOW);
        app->was_resized = true;
    } else if (actions & ACTION_FULLSCREEN) {
        app->ui.settings->fullscreen ^= true;
        profile_save_settings(app->services.profile);
    } else {
        screen_stack_handle(&app->screens, event, actions);
    }
}

void app_set_canvas(App *app, Canvas canvas) {
    Ui *ui = &app->ui;
    ui->changed |= canvas.width != ui->canvas.width || canvas.height != ui->canvas.height ||
                   canvas.touch != ui->canvas.touch;
    if (canvas.touch != ui->canvas.touch) {
        ui->controls.using_touch = canvas.touch;
    }
    ui->canvas = canvas;
}

/* Events wait for the update, which knows the time: the last one may be a long sleep ago. */
void app_handle(App *app, const AppEvent *event) {
    AppEvent kept = *event;
    kept.text = text_copy(event->text);
    arrput(app->events, kept);
}

static void dispatch_events(App *app) {
    for (size_t i = 0; i < arrlenu(app->events) && !app->ui.quit; i++) {
        dispatch(app, &app->events[i]);
        screen_stack_free_closed(&app->screens);
    }
    clear_events(app);
    Actions repeated = controls_repeat(&app->ui.controls, app->ui.now_us);
    if (repeated && !app->ui.quit) {
        screen_stack_handle(&app->screens, NULL, repeated);
        app->ui.changed = true;
    }
}

/* The server sends the live runners of one course: the room's, or the one being raced or watched.
 */
static void choose_watched(App *app) {
    const OnlineRoom *room = room_client_room(app->services.online->room);
    const Race *race = play_screen_race(&app->screens);
    Course *alone = race ? race->plan.choice.course : spectate_screen_course(&app->screens);
    live_rivals_watch(app->services.online->rivals, room ? room->course : alone);
}

/* Returns true if more may be waiting. */
static bool take_platform_events(App *app) {
    const GamePlatform *platform = app->ui.platform;
    for (int i = 0; i < MAX_PLATFORM_EVENTS; i++) {
        const PlatformEvent *event = platform->next_event(platform->context);
        if (!event) {
            return false;
        }
        profile_handle(app->services.profile, event);
        online_handle(app->services.online, event, app->ui.now_us);
        medal_cache_handle(app->services.medals, event);
        if (event->kind == PLATFORM_DONE && event->task == app->dropped_file) {
            show_dropped_file(app, event);
        }
        app->ui.changed = true;
    }
    return true;
}

/* A run that cannot be written is lost with the process, so the server gets time to take it. */
static bool is_ready_to_quit(App *app) {
    if (app->quit_by_us == 0) {
        app->quit_by_us = app->ui.now_us + QUIT_PATIENCE_US;
        Race *race = play_screen_race(&app->screens);
        if (race) {
            race_stop(race);
        }
        run_store_retry(app->services.profile->runs);
        connection_retry_now(app->services.online->connection);
    }
    return run_store_is_settled(app->services.profile->runs) || app->ui.now_us >= app->quit_by_us;
}

static unsigned sleep_ms(const App *app) {
    bool busy = app->ui.controls.repeating || app->ui.quit || arrlenu(app->notices.waiting) > 0;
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

AppFrame app_update(App *app) {
    int64_t now_us = app->ui.now_us = app->ui.platform->monotonic_us(app->ui.platform->context);
    bool redraw_due = now_us >= app->ui.redraw_us;
    text_list_clear(&app->ui.texts);
    app->ui.redraw_us = INT64_MAX;
    dispatch_events(app);
    bool has_more_events = take_platform_events(app);
    run_store_update(app->services.profile->runs, now_us);
    app->ui.changed |= online_update(app->services.online, now_us);
    notifier_update(&app->notifier, &app->notices);
    awards_update(&app->services);
    choose_watched(app);
    if (!app->ui.quit) {
        screen_stack_update(&app->screens);
    }
    bool quit = app->ui.quit && is_ready_to_quit(app);
    screen_stack_free_closed(&app->screens);
    int64_t toast_us = toasts_expire(&app->ui.toasts, now_us);
    app->ui.redraw_us = MIN(app->ui.redraw_us, toast_us);

    Screen *top = screen_top(&app->screens);
    AppFrame frame = {.sounds = app->ui.sounds,
                      .volume_percent = app->ui.settings->volume,
                      .music = mood_of_game(&app->screens, &app->services),
                      .fullscreen = app->ui.settings->fullscreen,
                      .window_width = app->ui.settings->window_width,
                      .window_height = app->ui.settings->window_height,
                      .typing = top->type->text_field != NULL,
                      .text_field = top->type->text_field ? top->type->text_field(top) : (Rect){0},
                      .typed = top->type->typed ? top->type->typed(top) : NULL,
                      .hide_pointer = !top->type->lay_out,
                      .quit = quit,
                      .title = window_title(app),
                      .invitation = app->services.online->status->hosting
                                        ? link_to_game(app->screens.open[0])
                                        : NULL,
                      .sleep_ms = has_more_events ? 0 : sleep_ms(app),
                      .changed = app->ui.changed || redraw_due || app->ui.redraw_us <= now_us};
    app->ui.sounds = 0;
    app->ui.changed = false;
    return frame;
}

void app_draw(App *app, DrawList *list) {
    screen_stack_draw(&app->screens, list);
    Menu menu;
    screen_lay_out(screen_top(&app->screens), &menu);
    const ScreenType *top = menu.screen->type;
    bool compact = list->canvas.compact;
    OnlineState state = app->services.online->status->state;
    SceneLayout scene = scene_layout(&list->canvas);
    /* A compact menu has no corner to spare. Those that need the server say that it is away. */
    if (state > ONLINE_CONNECTED && state != ONLINE_NO_SERVER && !(compact && top->lay_out)) {
        Rect bounds = draw_bounds(list);
        Rect line = compact ? scene.badges : (Rect){bounds.x, VIEW_HEIGHT - 30, bounds.w - 8, 24};
        widget_badge(list, line.x + line.w, line.y + line.h / 2, ALIGN_RIGHT, "OFFLINE",
                     COLOR_WARNING);
    }
    bool upwards = compact ? top->width > 0 : top->lay_out != NULL;
    Rect under_hud = {0, scene.toasts_top, list->canvas.width, 0};
    toasts_draw(&app->ui.toasts, list, upwards ? page_message_room(&menu) : under_hud, upwards);
}
