/* The replay viewer, from any tick of which the player can take over. */
#include "game/screens/screens.h"
#include "view/replay_player.h"
#include "view/scene_layout.h"

enum {
    SKIP_TICKS = 2 * SIM_TICKS_PER_SECOND,
    LEAP_TICKS = 15 * SIM_TICKS_PER_SECOND,
    SETTLE_TICKS = 60,
    MAX_GAP_US = 100000,
    NORMAL_SPEED = 3,
    COMPACT_BAR_HEIGHT = 48,
    BAR_HEIGHT = 76,
    BAR_TOP = VIEW_HEIGHT - WIDGET_HINTS_HEIGHT - BAR_HEIGHT,
};

static const unsigned speeds[] = {10, 25, 50, TICK_CLOCK_NORMAL_SPEED, 200, 400, 800, 1600};

typedef struct {
    Screen screen;
    ReplayPlayer player;
    TickClock clock;
    int speed; /* an index into speeds[] */
    bool paused, debug, scrubbing;
    int32_t finger; /* that scrubs */
} ViewerScreen;

static uint32_t tick_of(const ViewerScreen *viewer) {
    return replay_player_position(&viewer->player);
}

static void toggle_pause(Screen *screen) {
    ViewerScreen *viewer = (ViewerScreen *)screen;
    viewer->paused = !viewer->paused;
    viewer->clock = tick_clock_start(screen->ui->now_us);
    if (!viewer->paused && viewer->player.set.tick >= replay_player_length(&viewer->player)) {
        replay_player_seek(&viewer->player, 0, 0);
    }
}

static void change_speed(Screen *screen, int step) {
    ViewerScreen *viewer = (ViewerScreen *)screen;
    viewer->speed = CLAMP(viewer->speed + step, 0, (int)COUNT_OF(speeds) - 1);
}

static void take_over(Screen *screen) {
    ViewerScreen *viewer = (ViewerScreen *)screen;
    const RecordedGhost *ghost = replay_player_followed(&viewer->player);
    /* The last tick of a run that the game ended leaves nothing to play. */
    uint32_t tick = ghost->playback.state.tick;
    uint32_t back = sim_is_over(&ghost->playback.state) ? MIN(tick, SKIP_TICKS) : 0;
    viewer->paused = true;
    play_screen_open(screen, (RacePlan){course_choice_of(ghost->run->course), ghost->run,
                                        .takes_over = true, .from_tick = tick - back});
}

static void move(Screen *screen, int ticks) {
    ViewerScreen *viewer = (ViewerScreen *)screen;
    replay_player_seek(&viewer->player, (int64_t)tick_of(viewer) + ticks, 0);
}

static int step_of(const ViewerScreen *viewer) {
    return viewer->paused ? 1 : SKIP_TICKS;
}

static int ticks_of(const ViewerScreen *viewer, Actions actions) {
    int sign = actions & (ACTION_LEFT | ACTION_PAGE_UP | ACTION_FIRST) ? -1 : 1;
    if (actions & (ACTION_PAGE_UP | ACTION_PAGE_DOWN)) {
        return sign * LEAP_TICKS;
    }
    return sign * (actions & (ACTION_FIRST | ACTION_LAST) ? SIM_MAX_TICKS : step_of(viewer));
}

static void follow_next(Screen *screen) {
    ReplayPlayer *player = &((ViewerScreen *)screen)->player;
    size_t next = player->followed + 1;
    player->followed = next < arrlenu(player->set.ghosts) ? next : 0;
    replay_player_seek(player, player->set.tick, 0);
}

/* What the timeline and the clock lie on. */
static Rect bar_of(const Canvas *canvas) {
    if (!canvas->compact) {
        return (Rect){canvas->bounds.x, BAR_TOP, canvas->bounds.w, BAR_HEIGHT};
    }
    SceneLayout layout = scene_layout(canvas);
    float bottom =
        layout.stacked ? scene_layout_row(canvas, THUMB_LEFT, 0).y - MENU_GAP : canvas->height;
    return (Rect){layout.route.x, bottom - COMPACT_BAR_HEIGHT, layout.route.w, COMPACT_BAR_HEIGHT};
}

static Rect timeline_of(const Canvas *canvas) {
    Rect bar = bar_of(canvas);
    return canvas->compact ? (Rect){bar.x + 20, bar.y + 24, bar.w - 40, 20}
                           : (Rect){20, BAR_TOP + 8, VIEW_WIDTH - 40, 20};
}

static void lay_out_for_thumbs(const ViewerScreen *viewer, Menu *menu) {
    const Canvas *canvas = &menu->ui->canvas;
    const MenuEntry steps[] = {
        {.item.label = viewer->paused ? "‹" : "–2s", .id = -step_of(viewer), .choose_id = move},
        {.item.label = viewer->paused ? "›" : "+2s", .id = step_of(viewer), .choose_id = move},
    };
    menu_add_row(menu, scene_layout_row(canvas, THUMB_LEFT, 0), steps, COUNT_OF(steps));
    Rect slower = scene_layout_row(canvas, THUMB_RIGHT, 0);
    Rect faster = {rect_right(slower) - slower.h, slower.y, slower.h, slower.h};
    slower.w = slower.h;
    const MenuEntry buttons[] = {
        {.rect = slower, .item.label = "–", .id = -1, .choose_id = change_speed},
        {.rect = faster, .item.label = "+", .id = 1, .choose_id = change_speed},
        {.rect = scene_layout_row(canvas, THUMB_LEFT, 1),
         .item.label = viewer->paused ? "Play" : "Pause",
         .choose = toggle_pause},
        {.rect = scene_layout_row(canvas, THUMB_LEFT, 2),
         .item.label = "Back",
         .choose = screen_close},
        {.rect = scene_layout_row(canvas, THUMB_RIGHT, 1),
         .item.label = "Follow",
         .choose = follow_next,
         .flags = arrlenu(viewer->player.set.ghosts) > 1 ? 0 : WIDGET_DISABLED},
        {.rect = scene_layout_row(canvas, THUMB_RIGHT, 2),
         .item.label = "Take over",
         .choose = take_over},
    };
    menu_add_all(menu, buttons, COUNT_OF(buttons));
}

static void lay_out(Screen *screen, Menu *menu) {
    const ViewerScreen *viewer = (ViewerScreen *)screen;
    menu->mouse_only = true;
    if (screen->ui->canvas.compact) {
        lay_out_for_thumbs(viewer, menu);
        return;
    }
    const MenuEntry buttons[] = {
        {.rect = {20, 0, 84, 0},
         .item.label = viewer->paused ? "Play" : "Pause",
         .choose = toggle_pause},
        {.rect = {112, 0, 36, 0}, .item.label = "–", .id = -1, .choose_id = change_speed},
        {.rect = {208, 0, 36, 0}, .item.label = "+", .id = 1, .choose_id = change_speed},
        {.rect = {568, 0, 128, 0}, .item.label = "Take over", .choose = take_over},
        {.rect = {704, 0, 76, 0}, .item.label = "Back", .choose = screen_close},
    };
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        MenuEntry button = buttons[i];
        button.rect.y = BAR_TOP + 36;
        button.rect.h = 34;
        menu_add(menu, button);
    }
    menu_hint(menu, screen->ui->controls.using_pad ? "A" : "Space",
              viewer->paused ? "Play" : "Pause");
    menu_hint(menu, "Left|Right", viewer->paused ? "Step" : "Skip");
    menu_hint(menu, "Up|Down", "Speed");
    menu_hint_action(menu, ACTION_TAKE_OVER, "Take over");
    if (arrlenu(viewer->player.set.ghosts) > 1) {
        menu_hint_action(menu, ACTION_NEXT, "Follow");
    }
    menu_hint_action(menu, ACTION_DEBUG, "Debug");
}

/* The mouse, or the first finger to land on the timeline, scrubs until it lets go. */
static bool handle(Screen *screen, const AppEvent *event) {
    ViewerScreen *viewer = (ViewerScreen *)screen;
    const Canvas *canvas = &screen->ui->canvas;
    Rect timeline = timeline_of(canvas);
    bool presses = event->kind == APP_EVENT_POINTER || event->kind == APP_EVENT_TOUCH;
    bool moves = event->kind == APP_EVENT_POINTER_MOVE || event->kind == APP_EVENT_TOUCH_MOVE;
    bool is_scrubber = !viewer->scrubbing || event->finger == viewer->finger;
    if (event->kind == APP_EVENT_FOCUS_LOST ||
        (event->kind == APP_EVENT_TOUCH_CANCEL && is_scrubber)) {
        viewer->scrubbing = false;
    }
    if (!is_scrubber || (!presses && !moves)) {
        return false;
    }
    if (presses) {
        Rect target = canvas->compact ? bar_of(canvas) : rect_inset(timeline, -8, -6);
        viewer->scrubbing = event->down && rect_contains(target, (float)event->x, (float)event->y);
        viewer->finger = event->finger;
    }
    if (viewer->scrubbing) {
        double along = ((float)event->x - timeline.x) / timeline.w;
        replay_player_seek(&viewer->player,
                           (int64_t)(along * replay_player_length(&viewer->player) + 0.5), 0);
    }
    return viewer->scrubbing;
}

static bool act(Screen *screen, Actions actions) {
    ViewerScreen *viewer = (ViewerScreen *)screen;
    if (actions & ACTION_BACK) {
        return false;
    }
    if (actions & ACTION_TAKE_OVER) {
        take_over(screen);
    } else if (actions & (ACTION_CONFIRM | ACTION_PAUSE)) {
        toggle_pause(screen);
    } else if (actions & (ACTION_UP | ACTION_DOWN)) {
        change_speed(screen, actions & ACTION_UP ? 1 : -1);
    } else if (actions & ACTION_NEXT) {
        follow_next(screen);
    } else if (actions & ACTION_DEBUG) {
        viewer->debug = !viewer->debug;
    } else if (actions & (ACTION_LEFT | ACTION_RIGHT | ACTION_PAGE_UP | ACTION_PAGE_DOWN |
                          ACTION_FIRST | ACTION_LAST)) {
        move(screen, ticks_of(viewer, actions));
    }
    return true;
}

static void update(Screen *screen) {
    ViewerScreen *viewer = (ViewerScreen *)screen;
    ReplayPlayer *player = &viewer->player;
    bool playing = !viewer->paused && !viewer->scrubbing;
    unsigned speed = playing ? speeds[viewer->speed] : 0;
    for (uint32_t due = tick_clock_advance(&viewer->clock, screen->ui->now_us, speed, MAX_GAP_US);
         due > 0; due--) {
        const SimEvents *events = replay_player_step(player);
        const Playback *playback = &replay_player_followed(player)->playback;
        if (events && speed <= 2 * TICK_CLOCK_NORMAL_SPEED) {
            screen->ui->sounds |=
                sounds_of_tick(&player->animation, &playback->state, playback->course, events);
        }
    }
    if (playing) {
        viewer->paused = player->set.tick >= replay_player_length(player) + SETTLE_TICKS;
        ui_redraw_in(screen->ui, 0);
    }
}

static void draw_bar(const ViewerScreen *viewer, DrawList *list) {
    Ui *ui = viewer->screen.ui;
    Rect bar = bar_of(&list->canvas);
    Rect timeline = timeline_of(&list->canvas);
    uint32_t length = replay_player_length(&viewer->player);
    char now[RESULT_TEXT_SIZE];
    char end[RESULT_TEXT_SIZE];
    const char *clock = ui_format(ui, "%s / %s", result_format_time(now, tick_of(viewer)),
                                  result_format_time(end, length));
    const char *speed = ui_format(ui, "%g×", speeds[viewer->speed] / 100.0);
    const char *tick = ui_format(ui, "tick %u", tick_of(viewer));
    TextStyle faint = {TEXT_SMALL, .color = COLOR_MUTED};
    draw_fill(list, bar, color_fade(COLOR_INK, 0.85F));
    widget_timeline(list, timeline, tick_of(viewer), length,
                    viewer->scrubbing ? WIDGET_FOCUSED : 0);
    if (list->canvas.compact) {
        for (Thumb thumb = THUMB_LEFT; thumb <= THUMB_RIGHT; thumb++) {
            Rect rows = scene_layout_row(&list->canvas, thumb, 0);
            rows.h = list->canvas.height - rows.y - MENU_GAP;
            draw_plate(list, rect_inset(rows, -3, -3), COLOR_NIGHT); /* hides the tower's walls */
        }
        Rect row = scene_layout_row(&list->canvas, THUMB_RIGHT, 0);
        bool fits = draw_text_width(list, speed, TEXT_BODY) < row.w - 2 * row.h;
        draw_text(
            list, rect_middle_x(row), rect_middle_y(row), speed,
            (TextStyle){fits ? (float)TEXT_BODY : (float)CANVAS_MIN_TEXT, .align = ALIGN_CENTER});
        float taken =
            draw_text(list, timeline.x, bar.y + 13, clock, (TextStyle){.size = TEXT_SMALL});
        faint.align = ALIGN_RIGHT;
        faint.max_width = fmaxf(timeline.w - taken - 8, 1);
        draw_text(list, rect_right(timeline), bar.y + 13, tick, faint);
        return;
    }
    float y = BAR_TOP + 53;
    draw_text(list, 178, y, speed, (TextStyle){.align = ALIGN_CENTER});
    draw_text(list, 262, y - 8, clock, (TextStyle){.size = TEXT_SMALL});
    draw_text(list, 262, y + 9, tick, faint);
    widget_keys_held(list, 456, y,
                     replay_player_followed(&viewer->player)->playback.state.body.keys);
}

static void draw(Screen *screen, DrawList *list) {
    ViewerScreen *viewer = (ViewerScreen *)screen;
    Scene scene = ui_scene(screen->ui, viewer->player.set.course);
    replay_player_fill_scene(&viewer->player, &scene);
    scene.blend = viewer->paused || viewer->scrubbing ? 1 : tick_clock_blend(&viewer->clock);
    scene.covered =
        fmaxf(rect_bottom(scene_layout(&list->canvas).route) - bar_of(&list->canvas).y, 0);
    scene_draw(list, &scene);
    scene_draw_hud(list, &scene);
    if (viewer->debug) {
        scene_draw_debug(list, &scene);
    }
    draw_bar(viewer, list);
}

static const char *describe(Screen *screen) {
    return replay_player_followed(&((ViewerScreen *)screen)->player)->name;
}

static void clear(Screen *screen) {
    replay_player_clear(&((ViewerScreen *)screen)->player);
}

void viewer_screen_open(Screen *asker, Run *run) {
    static const ScreenType type = {"Replay",           sizeof(ViewerScreen), .describe = describe,
                                    .lay_out = lay_out, .handle = handle,     .act = act,
                                    .update = update,   .draw = draw,         .clear = clear};
    ViewerScreen *viewer = screen_open(asker->stack, &type, asker->services);
    viewer->speed = NORMAL_SPEED;
    viewer->clock = tick_clock_start(asker->ui->now_us);
    replay_player_open(&viewer->player, run, asker->services->guests);
    Run *best = replay_list_best(asker->services->profile->replays, run->course);
    if (best) {
        ghost_set_add(&viewer->player.set, best, "Your best", GHOST_OWN_BEST);
    }
    for (size_t i = 0; i < arrlenu(viewer->player.set.ghosts); i++) {
        RecordedGhost *ghost = viewer->player.set.ghosts[i];
        if (replay_list_has_own(asker->services->profile->replays, ghost->run)) {
            ghost->shown.look =
                look_of(asker->ui->settings->look); /* which a replay does not hold */
        }
    }
    /* Leaves bookmarks all the way, so that no seek of the player's is long. */
    replay_player_seek(&viewer->player, SIM_MAX_TICKS, 0);
    replay_player_seek(&viewer->player, 0, 0);
    AUTO(Error) error = NULL;
    if (!run_verify(run, &error)) {
        ui_say(asker->ui, ICON_WARNING, "This replay does not verify: %s", error->message);
    }
}
