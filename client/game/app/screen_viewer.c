/* The replay viewer, from any tick of which the player can take over. */
#include "base/macros.h"
#include "game/app/reel.h"
#include "game/app/screens.h"

enum {
    SKIP_TICKS = 2 * SIM_TICKS_PER_SECOND,
    LEAP_TICKS = 15 * SIM_TICKS_PER_SECOND,
    SETTLE_TICKS = 60,
    MAX_GAP_US = 100000,
    NORMAL_SPEED = 3,
    BAR_HEIGHT = 76,
    BAR_TOP = VIEW_HEIGHT - WIDGET_HINTS_HEIGHT - BAR_HEIGHT,
};

static const unsigned speeds[] = {10, 25, 50, CLOCK_NORMAL_SPEED, 200, 400, 800, 1600};
static const Rect timeline = {20, BAR_TOP + 8, VIEW_WIDTH - 40, 20};

typedef struct {
    Screen screen;
    Reel reel;
    TickClock clock;
    int speed; /* an index into speeds[] */
    bool paused, debug, scrubbing;
} Viewer;

static uint32_t tick_of(const Viewer *viewer) {
    return reel_ghost(&viewer->reel)->playback.state.tick;
}

static void toggle_pause(Screen *screen, int id) {
    (void)id;
    Viewer *viewer = (Viewer *)screen;
    viewer->paused = !viewer->paused;
    viewer->clock = clock_start(screen->app->now_us);
    if (!viewer->paused && viewer->reel.pack->tick >= reel_length(&viewer->reel)) {
        reel_seek(&viewer->reel, 0);
    }
}

static void change_speed(Screen *screen, int step) {
    Viewer *viewer = (Viewer *)screen;
    viewer->speed = CLAMP(viewer->speed + step, 0, (int)COUNT_OF(speeds) - 1);
}

static void take_over(Screen *screen, int id) {
    (void)id;
    Viewer *viewer = (Viewer *)screen;
    const Ghost *ghost = reel_ghost(&viewer->reel);
    /* The last tick of a run that the game ended leaves nothing to play. */
    uint32_t tick = tick_of(viewer);
    uint32_t back = sim_is_over(&ghost->playback.state) ? MIN(tick, SKIP_TICKS) : 0;
    viewer->paused = true;
    play_open(screen->app, (RacePlan){contest_open(ghost->run->course), ghost->run,
                                      .takes_over = true, .from_tick = tick - back});
}

static void lay_out(Screen *screen, Menu *menu) {
    App *app = screen->app;
    const Viewer *viewer = (Viewer *)screen;
    const Entry buttons[] = {
        {.rect = {20, 0, 84, 0},
         .item.label = viewer->paused ? "Play" : "Pause",
         .choose = toggle_pause},
        {.rect = {112, 0, 36, 0}, .item.label = "–", .id = -1, .choose = change_speed},
        {.rect = {208, 0, 36, 0}, .item.label = "+", .id = 1, .choose = change_speed},
        {.rect = {568, 0, 128, 0}, .item.label = "Take over", .choose = take_over},
        {.rect = {704, 0, 76, 0}, .item.label = "Back", .choose = screen_choose_close},
    };
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        Entry button = buttons[i];
        button.rect.y = BAR_TOP + 36;
        button.rect.h = 34;
        button.mouse_only = true;
        menu_add(menu, button);
    }
    menu_hint(menu, app->controls.using_pad ? "A" : "Space", viewer->paused ? "Play" : "Pause");
    menu_hint(menu, "Left|Right", viewer->paused ? "Step" : "Skip");
    menu_hint(menu, "Up|Down", "Speed");
    menu_hint(menu, hint_for_action(app, ACTION_TAKE_OVER), "Take over");
    if (viewer->reel.pack->ghosts->len > 1) {
        menu_hint(menu, hint_for_action(app, ACTION_NEXT), "Follow");
    }
    menu_hint(menu, hint_for_action(app, ACTION_DEBUG), "Debug");
}

static bool handle(Screen *screen, const AppEvent *event) {
    Viewer *viewer = (Viewer *)screen;
    if (event->kind == APP_EVENT_POINTER) {
        viewer->scrubbing = event->down && rect_contains(rect_inset(timeline, -8, -6),
                                                         (float)event->x, (float)event->y);
    } else if (event->kind != APP_EVENT_POINTER_MOVE) {
        return false;
    }
    if (viewer->scrubbing) {
        double along = ((float)event->x - timeline.x) / timeline.w;
        reel_seek(&viewer->reel, (int64_t)(along * reel_length(&viewer->reel) + 0.5));
    }
    return viewer->scrubbing;
}

static void move(Viewer *viewer, Actions actions) {
    int64_t sign = actions & (ACTION_LEFT | ACTION_PAGE_UP | ACTION_FIRST) ? -1 : 1;
    int64_t ticks = viewer->paused ? 1 : SKIP_TICKS;
    if (actions & (ACTION_PAGE_UP | ACTION_PAGE_DOWN)) {
        ticks = LEAP_TICKS;
    } else if (actions & (ACTION_FIRST | ACTION_LAST)) {
        ticks = SIM_MAX_TICKS;
    }
    reel_seek(&viewer->reel, tick_of(viewer) + sign * ticks);
}

static bool act(Screen *screen, Actions actions) {
    Viewer *viewer = (Viewer *)screen;
    if (actions & ACTION_BACK) {
        return false;
    }
    if (actions & ACTION_TAKE_OVER) {
        take_over(screen, 0);
    } else if (actions & (ACTION_CONFIRM | ACTION_PAUSE)) {
        toggle_pause(screen, 0);
    } else if (actions & (ACTION_UP | ACTION_DOWN)) {
        change_speed(screen, actions & ACTION_UP ? 1 : -1);
    } else if (actions & ACTION_NEXT) {
        reel_follow_next(&viewer->reel);
    } else if (actions & ACTION_DEBUG) {
        viewer->debug = !viewer->debug;
    } else if (actions & (ACTION_LEFT | ACTION_RIGHT | ACTION_PAGE_UP | ACTION_PAGE_DOWN |
                          ACTION_FIRST | ACTION_LAST)) {
        move(viewer, actions);
    }
    return true;
}

static void update(Screen *screen) {
    App *app = screen->app;
    Viewer *viewer = (Viewer *)screen;
    Reel *reel = &viewer->reel;
    bool playing = !viewer->paused && !viewer->scrubbing;
    unsigned speed = playing ? speeds[viewer->speed] : 0;
    for (uint32_t due = clock_advance(&viewer->clock, app->now_us, speed, MAX_GAP_US); due > 0;
         due--) {
        reel_step(reel);
        const Ghost *ghost = reel_ghost(reel);
        if (speed <= 2 * CLOCK_NORMAL_SPEED && ghost->playback.state.tick == reel->pack->tick) {
            app->sounds |=
                sounds_of_tick(&ghost->playback.state, ghost->playback.course, &ghost->events);
        }
    }
    if (playing) {
        viewer->paused = reel->pack->tick >= reel_length(reel) + SETTLE_TICKS;
        app_redraw_in(app, 0);
    }
}

static void draw_bar(const Viewer *viewer, DrawList *list) {
    App *app = viewer->screen.app;
    Rect bounds = draw_bounds(list);
    uint32_t length = reel_length(&viewer->reel);
    float y = BAR_TOP + 53;
    char now[RESULT_TEXT_SIZE];
    char end[RESULT_TEXT_SIZE];
    draw_fill(list, (Rect){bounds.x, BAR_TOP, bounds.w, BAR_HEIGHT}, color_fade(COLOR_INK, 0.85F));
    widget_timeline(list, timeline, tick_of(viewer), length,
                    viewer->scrubbing ? WIDGET_FOCUSED : 0);
    draw_text(list, 178, y, app_format(app, "%g×", speeds[viewer->speed] / 100.0),
              (TextStyle){.align = ALIGN_CENTER});
    draw_text(list, 262, y - 8,
              app_format(app, "%s / %s", result_format_time(now, tick_of(viewer)),
                         result_format_time(end, length)),
              (TextStyle){.size = TEXT_SMALL});
    draw_text(list, 262, y + 9, app_format(app, "tick %u", tick_of(viewer)),
              (TextStyle){.size = TEXT_SMALL, .color = COLOR_MUTED});
    widget_keys_held(list, 456, y, reel_ghost(&viewer->reel)->playback.state.body.keys);
}

static void draw(Screen *screen, DrawList *list) {
    Viewer *viewer = (Viewer *)screen;
    Scene scene = app_scene(screen->app, viewer->reel.pack->course);
    reel_fill_scene(&viewer->reel, &scene);
    scene.blend = viewer->paused || viewer->scrubbing ? 1 : clock_blend(&viewer->clock);
    scene.covered = VIEW_HEIGHT - BAR_TOP;
    scene_draw(list, &scene);
    scene_draw_hud(list, &scene);
    if (viewer->debug) {
        scene_draw_debug(list, &scene);
    }
    draw_bar(viewer, list);
}

static const char *describe(Screen *screen) {
    return reel_ghost(&((Viewer *)screen)->reel)->name;
}

static void clear(Screen *screen) {
    reel_clear(&((Viewer *)screen)->reel);
}

void viewer_open(App *app, Run *run) {
    static const ScreenType type = {"Replay",           sizeof(Viewer),   .describe = describe,
                                    .lay_out = lay_out, .handle = handle, .act = act,
                                    .update = update,   .draw = draw,     .clear = clear};
    Viewer *viewer = screen_open(app, &type);
    viewer->speed = NORMAL_SPEED;
    viewer->clock = clock_start(app->now_us);
    reel_init(&viewer->reel, run, app->guests);
    Run *best = library_best(app->profile->library, run->course);
    if (best) {
        pack_add(viewer->reel.pack, best, "Your best", GHOST_OWN_BEST);
    }
    AUTO(Error) error = NULL;
    if (!run_verify(run, &error)) {
        app_say(app, ICON_WARNING, "This replay does not verify: %s", error->message);
    }
}
