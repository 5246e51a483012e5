/* The race itself, from the wait for the first key until the results come up. */
#include "game/race/race_event.h"
#include "game/race/touch_buttons.h"
#include "game/screens/emotes.h"
#include "game/screens/heat.h"
#include "game/screens/start_card.h"
#include "view/scene_layout.h"

enum {
    LINGER_US = 700000, /* on the end of a run, before the next screen */
    /* Thumbs that still drum on the buttons would press whatever came up under them. */
    THUMBS_REST_US = 400000,
    MAX_LINGER_US = 2 * SECOND_US,
    ROOM_GUARD_US = SECOND_US,
    TEACH_TICKS = 6 * SIM_TICKS_PER_SECOND,
    BADGE_LIFT = 84,           /* px, clear of the hints for the keys and the next to beat */
    SECOND_PRESS_US = 1500000, /* of retry, which a long run needs */
};

typedef struct {
    Screen screen;
    Race *race;
    bool newcomer;
    bool upright;       /* the canvas, in the last frame */
    int64_t touched_us; /* when a finger last landed */
    Heat heat;
    int64_t retry_until_us; /* a press of retry before then is the second */
} PlayScreen;

static bool can_pause(const Race *race) {
    return race->attempt.phase == RACE_RUNNING && !race_is_in_room(race) &&
           !race_is_timed_by_server(race);
}

static void retry_if_meant(PlayScreen *play) {
    Ui *ui = play->screen.ui;
    Race *race = play->race;
    uint32_t played = recorder_state(race->attempt.recorder)->tick - race->plan.from_tick;
    if (race->attempt.phase == RACE_RUNNING && played >= RACE_LONG_RUN_TICKS &&
        ui->now_us >= play->retry_until_us) {
        play->retry_until_us = ui->now_us + SECOND_PRESS_US;
        ui_play_sound(ui, SOUND_MENU_BACK);
    } else {
        play->retry_until_us = 0;
        race_retry(race);
    }
}

static bool act(Screen *screen, Actions actions) {
    Race *race = ((PlayScreen *)screen)->race;
    RacePhase phase = race->attempt.phase;
    if (actions & ACTION_RETRY) {
        retry_if_meant((PlayScreen *)screen);
    } else if (!(actions & ACTION_PAUSE)) {
        return true;
    } else if (phase == RACE_OVER && !race_is_in_room(race)) {
        results_screen_open(screen);
    } else if (phase == RACE_READY && (actions & ACTION_BACK) && !race_is_in_room(race)) {
        screen_close(screen);
    } else {
        pause_screen_open(screen);
    }
    return true;
}

static bool handle(Screen *screen, const AppEvent *event) {
    bool lost_control = event->kind == APP_EVENT_FOCUS_LOST ||
                        (event->kind == APP_EVENT_PAD_REMOVED && screen->ui->controls.using_pad);
    const Race *race = ((PlayScreen *)screen)->race;
    /* Even a daily: it stops counting, which is better than to play on unseen. */
    bool unseen = event->kind == APP_EVENT_HIDDEN && race->attempt.phase == RACE_RUNNING;
    if ((lost_control && can_pause(race)) || unseen) {
        pause_screen_open(screen);
    }
    if (event->kind == APP_EVENT_TOUCH && event->down) {
        ((PlayScreen *)screen)->touched_us = screen->ui->now_us;
    }
    Actions touched = touch_buttons_handle(screen->ui, event);
    return touched ? act(screen, touched) : emotes_handle(screen, event);
}

static bool has_lingered(const PlayScreen *play, int64_t over_us) {
    return play->screen.ui->now_us >=
           CLAMP(play->touched_us + THUMBS_REST_US, over_us + LINGER_US, over_us + MAX_LINGER_US);
}

/* A room does not wait for a player who has opened a menu. */
static void update_always(Screen *screen) {
    PlayScreen *play = (PlayScreen *)screen;
    if (race_is_in_room(play->race)) {
        heat_update(&play->heat, play->race);
    }
    if (race_is_out_of_time(play->race) && has_lingered(play, play->race->plan.ends_us)) {
        screen->parent->guarded_until_us = screen->ui->now_us + ROOM_GUARD_US;
        screen_close(screen);
    }
}

static bool is_upright(const Canvas *canvas) {
    return canvas->height > canvas->width;
}

static void update(Screen *screen) {
    PlayScreen *play = (PlayScreen *)screen;
    Race *race = play->race;
    bool turned = screen->ui->canvas.touch && play->upright != is_upright(&screen->ui->canvas);
    play->upright = is_upright(&screen->ui->canvas);
    if (turned && can_pause(race)) {
        pause_screen_open(screen); /* the buttons are no longer under the thumbs */
        return;
    }
    if (race_is_in_room(race)) {
        return;
    }
    race_update(race);
    ui_redraw_in(screen->ui, 0);
    const Run *run = race->attempt.run;
    if (run &&
        (run->content.claim.end == END_STOPPED || has_lingered(play, race->attempt.over_us))) {
        results_screen_open(screen);
    }
}

static void resume(Screen *screen) {
    ((PlayScreen *)screen)->upright = is_upright(&screen->ui->canvas);
    race_resume(((PlayScreen *)screen)->race);
}

static const char *jump_words(const Race *race) {
    bool twice = sim_movement(&race->plan.choice.course->sim)->jumps > 1;
    return twice ? "Jump, and again in the air" : "Jump";
}

static void draw_key_hints(const Race *race, DrawList *list, const SceneLayout *layout) {
    const Hint hints[] = {
        {ui_format_binding(race->services->ui, BINDING_LEFT, "|"), "Left"},
        {ui_format_binding(race->services->ui, BINDING_RIGHT, "|"), "Right"},
        {ui_format_binding(race->services->ui, BINDING_JUMP, "|"), jump_words(race)},
    };
    if (list->canvas.compact) {
        /* With no room for them below the route, they go before they can hide it. */
        float y = layout->stacked ? layout->left_thumb.y + 40 : rect_bottom(layout->card) + 22;
        if (layout->stacked || race->attempt.phase == RACE_READY) {
            widget_hints(list, y, ALIGN_CENTER, hints, 2);
            widget_hints(list, y + WIDGET_HINTS_HEIGHT, ALIGN_CENTER, &hints[2], 1);
        }
        return;
    }
    /* A heat's clock keeps its place, at the left. */
    widget_hints(list, VIEW_HEIGHT - 16, race_is_in_room(race) ? ALIGN_RIGHT : ALIGN_CENTER, hints,
                 COUNT_OF(hints));
}

/* Its text is NULL if there is nothing to say. */
static SummaryLine badge_of(const PlayScreen *play, bool brief) {
    const Race *race = play->race;
    const char *text = NULL;
    Color color = COLOR_MUTED;
    if (play->screen.ui->now_us < play->retry_until_us) {
        text = "ONCE MORE TO RETRY";
        color = COLOR_ACCENT;
    } else if (race->plan.takes_over) {
        text = "PRACTICE";
    } else if (race->plan.is_lesson) {
        text = "LESSON · PAUSE TO SKIP";
    } else if (race_why_not_counting(race)) {
        text = brief || race->attempt.purpose == RUN_EVENT ? "NO LONGER COUNTS"
                                                           : "NO LONGER COUNTS FOR THE DAILY";
        color = COLOR_WARNING;
    } else if (race->attempt.purpose == RUN_DAILY) {
        bool practice = services_are_solo(race->services);
        text = practice ? "DAILY · PRACTICE" : "DAILY · LIVE";
        color = practice ? COLOR_MUTED : COLOR_GOOD;
    } else if (race->plan.choice.event_board[0]) {
        return race_event_badge(race);
    } else if (course_choice_is_public_daily(race->services, race->plan.choice)) {
        text = "DAILY · NO BOARD";
    } else if (race->plan.choice.day != CHOICE_NOT_DAILY) {
        text = brief ? "DAILY HAS CLOSED" : "THIS DAILY HAS CLOSED · OPEN BOARD ONLY";
        color = COLOR_WARNING;
    }
    return (SummaryLine){.text = text, .color = color};
}

/* It is lifted clear of the keys' hints, and then keeps to the side where the runner does not
 * start. */
static void draw_badge(const PlayScreen *play, DrawList *list, Rect line, bool teaches) {
    SummaryLine badge = badge_of(play, list->canvas.compact);
    const Level *level = play->race->plan.choice.course->sim.level;
    bool lifted = teaches && !list->canvas.compact && !race_is_in_room(play->race);
    bool right = lifted && level && level->plan.start_x_px < level->plan.width_px / 2;
    if (badge.text) {
        widget_badge(list, right ? rect_right(line) : line.x,
                     rect_middle_y(line) - (lifted ? BADGE_LIFT : 0),
                     right ? ALIGN_RIGHT : ALIGN_LEFT, badge.text, badge.color);
    }
}

static void draw(Screen *screen, DrawList *list) {
    const PlayScreen *play = (PlayScreen *)screen;
    Race *race = play->race;
    Scene scene = race_scene(race);
    scene_draw(list, &scene);
    if (screen_top(screen->stack) != screen) {
        return;
    }
    scene_draw_hud(list, &scene);
    SceneLayout layout = scene_layout(&list->canvas);
    RacePhase phase = race->attempt.phase;
    bool teaches = phase == RACE_READY || race->plan.is_lesson ||
                   (play->newcomer && scene.state->tick < TEACH_TICKS);
    draw_badge(play, list, layout.badges, teaches);
    /* Someone who has just retried knows what to do, and wants to see the tower. */
    if (race_is_in_room(race)) {
        heat_draw(race, list, &layout);
    } else if (phase == RACE_READY && race->retries == 0) {
        layout.card.h = start_card_draw(race, list, layout.card) - layout.card.y;
    }
    if (list->canvas.touch && screen->ui->controls.using_touch) {
        touch_buttons_draw(screen->ui, list, teaches ? jump_words(race) : "Jump");
    } else if (teaches) {
        draw_key_hints(race, list, &layout);
    }
}

static const char *describe(Screen *screen) {
    return heat_describe(((PlayScreen *)screen)->race);
}

static void clear(Screen *screen) {
    race_free(((PlayScreen *)screen)->race);
}

static const ScreenType type = {"Play",           sizeof(PlayScreen),
                                .handle = handle, .act = act,
                                .resume = resume, .update_always = update_always,
                                .update = update, .draw = draw,
                                .clear = clear,   .describe = describe};

void play_screen_open(Screen *asker, RacePlan plan) {
    Screen *before = screen_find(asker->stack, &type);
    if (before) {
        race_stop(((PlayScreen *)before)->race);
        screen_close(before);
    }
    PlayScreen *play = screen_open(asker->stack, &type, asker->services);
    play->newcomer = replay_list_count(asker->services->profile->replays) == 0;
    play->race = race_new(asker->services, plan);
}

Race *play_screen_race(const ScreenStack *stack) {
    const PlayScreen *play = (PlayScreen *)screen_find(stack, &type);
    return play ? play->race : NULL;
}

void play_screen_open_course(Screen *asker, CourseChoice choice) {
    play_screen_open(asker, (RacePlan){.choice = choice});
}

void play_screen_retry(Screen *above) {
    race_retry(play_screen_race(above->stack));
    screen_close(above);
}

void play_screen_leave(Screen *above) {
    screen_close(above->parent);
}
