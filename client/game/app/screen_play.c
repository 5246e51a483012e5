/* The race itself, from the wait for the first key until the results come up. */
#include "base/macros.h"
#include "game/app/screens.h"
#include "game/online/room.h"

enum {
    LINGER_US = 700000, /* on the end of a run, before the next screen */
    TEACH_TICKS = 6 * SIM_TICKS_PER_SECOND,
    GO_TICKS = 40,
    BADGE_Y = VIEW_HEIGHT - 20,
};

static const Rect plate = {206, 8, VIEW_WIDTH - 2 * 206, 104};

typedef struct {
    Screen screen;
    Race *race;
    bool newcomer;
    int counted; /* the last second of a countdown that was sounded */
} Play;

static bool can_pause(const Race *race) {
    return race->attempt.phase == RACE_RUNNING && !race_is_in_room(race) &&
           !race_is_on_the_clock(race);
}

static bool handle(Screen *screen, const AppEvent *event) {
    bool lost_hold = event->kind == APP_EVENT_FOCUS_LOST ||
                     (event->kind == APP_EVENT_PAD_REMOVED && screen->app->controls.using_pad);
    if (lost_hold && can_pause(((Play *)screen)->race)) {
        pause_open(screen->app);
    }
    return false;
}

static void move_on(Screen *screen) {
    Race *race = ((Play *)screen)->race;
    if (race_is_in_room(race) && online_room(screen->app->online)) {
        screen_close(screen);
    } else {
        race->plan.starts_us = 0; /* a room that is gone has no standings to show */
        results_open(screen->app);
    }
}

static bool act(Screen *screen, Actions actions) {
    Race *race = ((Play *)screen)->race;
    RacePhase phase = race->attempt.phase;
    if ((actions & ACTION_RETRY) && !race_is_in_room(race)) {
        race_retry(race);
    } else if (!(actions & ACTION_PAUSE)) {
        return true;
    } else if (phase == RACE_OVER) {
        move_on(screen);
    } else if (phase == RACE_READY && (actions & ACTION_BACK) && !race_is_in_room(race)) {
        screen_close(screen);
    } else {
        pause_open(screen->app);
    }
    return true;
}

static int seconds_to_start(const Race *race) {
    int64_t left_us = MAX(race->plan.starts_us - race->app->now_us, 0);
    return (int)((left_us + G_USEC_PER_SEC - 1) / G_USEC_PER_SEC);
}

/* A room does not wait for a player who has opened a menu. */
static void mind(Screen *screen) {
    Play *play = (Play *)screen;
    if (!race_is_in_room(play->race)) {
        return;
    }
    int seconds = seconds_to_start(play->race);
    if (seconds != play->counted) {
        play->counted = seconds;
        app_play_sound(screen->app, seconds > 0 ? SOUND_COUNTDOWN : SOUND_GO);
    }
    race_update(play->race);
    app_redraw_in(screen->app, 0);
}

static void update(Screen *screen) {
    App *app = screen->app;
    Race *race = ((Play *)screen)->race;
    if (!race_is_in_room(race)) {
        race_update(race);
    }
    app_redraw_in(app, 0);
    const Run *run = race->attempt.run;
    if (run && (run->content.claim.end == END_STOPPED ||
                app->now_us >= race->attempt.over_us + LINGER_US)) {
        move_on(screen);
    }
}

static void uncover(Screen *screen) {
    race_resume(((Play *)screen)->race);
}

static void draw_centred(DrawList *list, float y, const char *text, float size, Color color) {
    draw_text(list, VIEW_WIDTH / 2.0F, y, text,
              (TextStyle){size, color, ALIGN_CENTER, plate.w - 12, .shadow = true});
}

static void draw_controls(const Race *race, DrawList *list) {
    App *app = race->app;
    bool twice = sim_movement(&race->plan.contest.course->sim)->jumps > 1;
    const Hint hints[] = {
        {hint_for_binding(app, BINDING_LEFT), "Left"},
        {hint_for_binding(app, BINDING_RIGHT), "Right"},
        {hint_for_binding(app, BINDING_JUMP), twice ? "Jump, and again in the air" : "Jump"},
    };
    /* Below the runner: over a level's floor, or a tower's pit. */
    bool level = race->plan.contest.course->sim.level;
    widget_hints(list, level ? VIEW_HEIGHT - 16 : VIEW_HEIGHT - 56, hints, COUNT_OF(hints));
}

static const char *aim_of(const Race *race) {
    const SimCourse *course = &race->plan.contest.course->sim;
    if (race->plan.takes_over) {
        return "You take over from here. Practice is never ranked.";
    }
    if (race->attempt.purpose == RUN_DAILY) {
        return "Outclimb the tide. Pausing ends your score.";
    }
    if (course->mode == MODE_LEVEL) {
        return course->level->coin_count > 0 ? "Take every coin, then reach the flag."
                                             : "Reach the flag as fast as you can.";
    }
    return course->mode == MODE_RUSH ? "Climb high, and stay above the tide."
                                     : "Climb as high as you can, and don't fall.";
}

/* Between the two halves of the HUD, where no runner ever waits. */
static void draw_ready(const Race *race, DrawList *list) {
    App *app = race->app;
    const char *title = contest_title(app, race->plan.contest);
    draw_fill(list, plate, color_fade(COLOR_INK, 0.8F));
    if (race_is_in_room(race)) {
        draw_centred(list, plate.y + 22, title, TEXT_BODY, COLOR_TEXT);
        draw_centred(list, plate.y + 68, app_format(app, "%d", seconds_to_start(race)), TEXT_HUGE,
                     COLOR_ACCENT);
        return;
    }
    draw_centred(list, plate.y + 24, title, TEXT_LARGE, COLOR_TEXT);
    draw_centred(list, plate.y + 53, aim_of(race), TEXT_SMALL, COLOR_PALE);
    draw_centred(list, plate.y + 83, "Move to start", TEXT_BODY, COLOR_ACCENT);
}

static void draw_badge(const Race *race, DrawList *list) {
    const char *text = NULL;
    Color color = COLOR_MUTED;
    if (race->plan.takes_over) {
        text = "PRACTICE";
    } else if (race_why_not_counting(race)) {
        text = "NO LONGER COUNTS FOR THE DAILY";
        color = COLOR_WARNING;
    } else if (race->attempt.purpose == RUN_DAILY) {
        bool practice = news_daily_is_practice(race->app);
        text = practice ? "DAILY · PRACTICE" : "DAILY · LIVE";
        color = practice ? COLOR_MUTED : COLOR_GOOD;
    } else if (race->plan.contest.day != CONTEST_OPEN) {
        text = "THIS DAILY HAS CLOSED · OPEN BOARD ONLY";
        color = COLOR_WARNING;
    }
    if (text) {
        widget_badge(list, 12, BADGE_Y, ALIGN_LEFT, text, color);
    }
}

static void draw(Screen *screen, DrawList *list) {
    const Play *play = (Play *)screen;
    Race *race = play->race;
    Scene scene = race_scene(race);
    scene_draw(list, &scene);
    if (screen_top(screen->app) != screen) {
        return;
    }
    scene_draw_hud(list, &scene);
    draw_badge(race, list);
    RacePhase phase = race->attempt.phase;
    /* Someone who has just retried knows what to do, and wants to see the tower. */
    if (phase == RACE_READY && race->retries == 0) {
        draw_ready(race, list);
    } else if (race_is_in_room(race) && scene.state->tick < GO_TICKS) {
        draw_centred(list, 250, "GO!", TEXT_HUGE, COLOR_GOOD);
    }
    if (phase == RACE_READY || (play->newcomer && scene.state->tick < TEACH_TICKS)) {
        draw_controls(race, list);
    }
}

static void clear(Screen *screen) {
    Race *race = ((Play *)screen)->race;
    if (screen->app->race == race) {
        screen->app->race = NULL;
    }
    race_free(race);
}

static const ScreenType type = {"Play",           sizeof(Play),       .handle = handle,
                                .act = act,       .uncover = uncover, .mind = mind,
                                .update = update, .draw = draw,       .clear = clear};

void play_open(App *app, RacePlan plan) {
    Screen *before = screen_find(app, &type);
    if (before) {
        race_stop(((Play *)before)->race);
        screen_close(before);
    }
    Play *play = screen_open(app, &type);
    play->newcomer = library_count(app->profile->library) == 0;
    play->race = app->race = race_new(app, plan);
}

void play_contest(Screen *asker, Contest contest) {
    play_open(asker->app, (RacePlan){.contest = contest});
}
