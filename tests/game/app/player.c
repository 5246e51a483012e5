#include "player.h"

#include "files/ghost_file.h"
#include "support/scratch.h"
#include "view/sprites.h"

#include <string.h>

enum {
    DESKTOP_POLL_US = 2000,
    LONGEST_FALL_TICKS = 120 * SIM_TICKS_PER_SECOND,
};

Player *player_new(World *world) {
    Player *player = g_new0(Player, 1);
    player->machine = world ? machine_new(world) : NULL;
    player->folder = scratch_new();
    player->desktop = (DesktopConfig){player->folder, .clock_us = &player->desktop_now_us};
    player->desktop_now_us = g_get_monotonic_time();
    player->display = (Display){VIEW_WIDTH, VIEW_HEIGHT, .touch = false};
    return player;
}

void player_free(Player *player) {
    player_quit(player);
    scratch_free(player->folder);
    RELEASE(player->fonts, offscreen_free);
    g_free(player);
}

int player_set_up(void **state) {
    *state = player_new(world_new(1));
    return 0;
}

int player_tear_down(void **state) {
    World *world = ((Player *)*state)->machine->world;
    player_free(*state);
    world_free(world);
    return 0;
}

static void hold(Player *player, SimKeys keys) {
    player_key(player, SCANCODE_LEFT, keys & KEYS_LEFT);
    player_key(player, SCANCODE_RIGHT, keys & KEYS_RIGHT);
    player_key(player, SCANCODE_SPACE, keys & KEYS_JUMP);
}

static void press_next_keys(Player *player) {
    KeyScript *script = &player->script;
    const Race *race = player_race(player);
    if (!race || (race->attempt.on_countdown && race->attempt.phase == RACE_READY)) {
        return;
    }
    if (script->ticks_left == 0) {
        script->ticks_left = inputs_take(&script->unplayed, &script->keys);
    }
    if (script->ticks_left > 0) {
        script->ticks_left--;
        hold(player, script->keys);
    } else {
        assert_true(script->fall_ticks < LONGEST_FALL_TICKS);
        hold(player, script->fall_ticks++ / 240 % 2 ? KEYS_LEFT : KEYS_RIGHT);
    }
}

static bool is_script_over(const Player *player) {
    const KeyScript *script = &player->script;
    const Race *race = player_race(player);
    return !race || race->attempt.phase == RACE_OVER ||
           (!script->then_falls && script->ticks_left == 0 && script->unplayed.count == 0);
}

static void play_frame(void *context) {
    Player *player = context;
    if (player->script.run) {
        press_next_keys(player);
    }
    player->frame = app_update(player->app);
    player->heard |= player->frame.sounds;
    if (player->script.run && is_script_over(player)) {
        RELEASE(player->script.run, run_unref);
        hold(player, KEYS_NONE);
    }
}

void player_frame_after(Player *player, int64_t us) {
    if (player->machine) {
        world_pass(player->machine->world, us * 100 / player->machine->clock_percent);
    } else {
        player->desktop_now_us += us;
        play_frame(player);
    }
}

/* One frame of waiting for something. Returns the time that it took. */
static int64_t wait_a_frame(Player *player) {
    int64_t us = player->machine ? WORLD_FRAME_US : DESKTOP_POLL_US;
    if (!player->machine) {
        g_usleep(DESKTOP_POLL_US);
    }
    player_frame_after(player, us);
    return us;
}

bool player_try_start(Player *player, Error **error) {
    player_quit(player);
    AUTO_CLEAR(AppOptions) options = {0};
    if (!startup_read(&options, &player->command, error)) {
        return false;
    }
    player->platform = player->machine ? machine_open(player->machine, play_frame, player)
                                       : desktop_open(&player->desktop, error);
    if (!player->platform) {
        return false;
    }
    options.course_text = options.course_text ? options.course_text : player->link.course_text;
    options.ghost_id = player->link.ghost_id;
    options.room_code = player->link.room_code;
    options.watch = player->link.watch;
    player->platform->label_key = player->label_key;
    player->app = app_new(player->platform, &options);
    app_set_canvas(player->app, canvas_fit(player->display));
    return true;
}

static bool has_loaded(const Player *player) {
    return player->services->profile->replays->loaded;
}

void player_start(Player *player, const char *course) {
    AUTO(Error) error = NULL;
    player->command.course = course;
    player_try_start(player, &error);
    assert_no_error(error);
    player->services = app_top_screen(player->app)->stack->open[0]->services;
    player_frame_after(player, 0);
    player_wait_until(player, has_loaded);
}

void player_quit(Player *player) {
    RELEASE(player->script.run, run_unref);
    RELEASE(player->app, app_free);
    if (!player->machine) {
        RELEASE(player->platform, desktop_close);
    } else if (TAKE(player->platform)) {
        machine_close(player->machine);
    }
}

void player_kill(Player *player) {
    machine_kill(player->machine);
    player_quit(player);
}

void player_set_offline(Player *player, bool offline) {
    player->machine->lacks_solo_server = offline;
}

Race *player_race(const Player *player) {
    return play_screen_race(app_top_screen(player->app)->stack);
}

void player_idle(Player *player, unsigned ticks) {
    for (unsigned i = 0; i < ticks; i++) {
        player_frame_after(player, WORLD_FRAME_US);
    }
}

void player_send(Player *player, AppEvent event) {
    app_handle(player->app, &event);
}

void player_key(Player *player, Scancode key, bool down) {
    player_send(player, (AppEvent){APP_EVENT_KEY, down, .key = key});
}

void player_tap(Player *player, Scancode key) {
    player_key(player, key, true);
    player_key(player, key, false);
    player_idle(player, 1);
}

void player_push(Player *player, PadButton button) {
    player_send(player, (AppEvent){APP_EVENT_PAD_BUTTON, true, .button = button});
    player_send(player, (AppEvent){APP_EVENT_PAD_BUTTON, false, .button = button});
    player_idle(player, 1);
}

void player_click_at(Player *player, float x, float y) {
    player_send(player, (AppEvent){APP_EVENT_POINTER, true, .x = (int32_t)x, .y = (int32_t)y});
    player_send(player, (AppEvent){APP_EVENT_POINTER, false, .x = (int32_t)x, .y = (int32_t)y});
    player_idle(player, 1);
}

void player_click(Player *player, const char *words) {
    assert_sees(player, words);
    /* The hint bar repeats some buttons' words, and is drawn after them. */
    for (uint32_t i = player->picture->count; i-- > 0;) {
        const DrawCommand *text = &player->picture->commands[i];
        if (text->kind == DRAW_TEXT && text->rect.y < VIEW_HEIGHT - WIDGET_HINTS_HEIGHT &&
            strstr(draw_text_of(player->picture, text), words)) {
            player_click_at(player, text->rect.x + 4, text->rect.y);
            return;
        }
    }
    fail_msg("\"%s\" is only a hint", words);
}

void player_type(Player *player, const char *text) {
    assert_true(player->frame.typing);
    player_send(player, (AppEvent){APP_EVENT_TEXT, .text = text});
    player_tap(player, SCANCODE_ENTER);
}

static void begin_script(Player *player, Run *run, bool then_falls) {
    player->script = (KeyScript){run_ref(run), run->content.inputs, .then_falls = then_falls};
}

void player_perform(Player *player, Run *run) {
    begin_script(player, run, false);
    while (player->script.run) {
        player_idle(player, 1);
    }
}

Run *player_bot_run(Course *course, unsigned skill, unsigned seconds, RunOrigin origin) {
    AUTO(Run) run = bot_play(course, (BotStyle){skill, 1, seconds * SIM_TICKS_PER_SECOND});
    Inputs inputs = run->content.inputs;
    while (span_keys(inputs.spans[0]) == KEYS_NONE) {
        inputs = (Inputs){inputs.spans + 1, inputs.count - 1};
        assert_true(inputs.count > 0);
    }
    AUTO(Recorder) recorder = recorder_new(course, origin);
    recorder_feed(recorder, inputs, SIM_MAX_TICKS);
    return recorder_run(recorder, NULL);
}

void player_begin_climb(Player *player, unsigned skill, unsigned seconds) {
    Course *course = player_race(player)->plan.choice.course;
    AUTO(Run) run = player_bot_run(course, skill, seconds, ORIGIN_BOT);
    begin_script(player, run, true);
}

void player_end_climb(Player *player) {
    while (player->script.run) {
        player_idle(player, 1);
    }
    player_idle(player, 75);
}

void player_climb(Player *player, unsigned skill, unsigned seconds) {
    player_begin_climb(player, skill, seconds);
    player_end_climb(player);
}

const DrawList *player_draw(Player *player) {
    if (!player->fonts) {
        player->fonts = offscreen_new(1, 1, NULL);
        assert_non_null(player->fonts);
    }
    player->picture = painter_begin_on(player->fonts->painter, canvas_fit(player->display), 1);
    app_draw(player->app, player->picture);
    return player->picture;
}

const DrawCommand *player_sees(Player *player, const char *words) {
    const DrawList *picture = player_draw(player);
    for (uint32_t i = picture->count; i-- > 0;) {
        const DrawCommand *text = &picture->commands[i];
        if (text->kind == DRAW_TEXT && strstr(draw_text_of(picture, text), words)) {
            return text;
        }
    }
    return NULL;
}

void assert_sees(Player *player, const char *words) {
    if (player_sees(player, words)) {
        return;
    }
    for (uint32_t i = 0; i < player->picture->count; i++) {
        const DrawCommand *text = &player->picture->commands[i];
        if (text->kind == DRAW_TEXT) {
            print_error("  | %s\n", draw_text_of(player->picture, text));
        }
    }
    fail_msg("\"%s\" is not on the screen", words);
}

void player_wait_for(Player *player, const char *words) {
    for (int64_t waited_us = 0; !player_sees(player, words) && waited_us < WORLD_PATIENCE_US;) {
        waited_us += wait_a_frame(player);
    }
    assert_sees(player, words);
}

void player_wait_until(Player *player, bool (*condition)(const Player *player)) {
    for (int64_t waited_us = 0; !condition(player); waited_us += wait_a_frame(player)) {
        assert_true(waited_us < WORLD_PATIENCE_US);
    }
}

bool player_has_saved_all(const Player *player) {
    return run_store_is_settled(player->services->profile->runs);
}

bool player_sees_hat(Player *player, Look look) {
    const DrawList *picture = player_draw(player);
    bool seen = false;
    for (size_t i = 0; i < picture->count; i++) {
        const DrawCommand *command = &picture->commands[i];
        seen |= command->kind == DRAW_SPRITE && command->sprite == SPRITE_HAT + look - 1;
    }
    return seen;
}

void assert_screen(const Player *player, const char *name) {
    assert_string_equal(app_top_screen(player->app)->type->name, name);
}

char *player_save(const Player *player, const Run *run, const char *name) {
    char *path = g_build_filename(player->folder, name, NULL);
    assert_true(ghost_file_save(run, path, NULL));
    return path;
}
