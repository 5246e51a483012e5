#include "player.h"

#include "files/ghost_file.h"
#include "support/scratch.h"

#include <string.h>

enum {
    TICK_US = 16667,
    POLL_US = 2000,
    PATIENCE_US = 30 * G_USEC_PER_SEC,
    LONGEST_FALL_TICKS = 120 * SIM_TICKS_PER_SECOND,
};

Player *player_new(void) {
    Player *player = g_new0(Player, 1);
    player->folder = scratch_new();
    player->command.profile = player->folder;
    player->desktop.host_address = "127.0.0.1:0";
    player->picture = g_new0(DrawList, 1);
    player_set_offline(player, false);
    return player;
}

void player_free(Player *player) {
    player_quit(player);
    scratch_free(player->folder);
    g_free(player->picture);
    g_free(player);
}

int player_set_up(void **state) {
    *state = player_new();
    return 0;
}

int player_tear_down(void **state) {
    player_free(*state);
    return 0;
}

bool player_try_start(Player *player, Error **error) {
    player_quit(player);
    AUTO_CLEAR(AppOptions) options = {0};
    if (!startup_read(&options, &player->command, error)) {
        return false;
    }
    player->now_us = g_get_monotonic_time();
    player->desktop.profile = player->command.profile;
    player->desktop.clock_us = &player->now_us;
    player->platform = desktop_open(&player->desktop, error);
    if (!player->platform) {
        return false;
    }
    player->platform->label_key = player->label_key;
    player->app = app_new(player->platform, &options);
    return true;
}

void player_start(Player *player, const char *course) {
    AUTO(Error) error = NULL;
    player->command.course = course;
    player_try_start(player, &error);
    assert_no_error(error);
    player->services = app_top_screen(player->app)->stack->open[0]->services;
    while (!player->services->profile->replays->loaded) {
        g_usleep(POLL_US);
        player_frame_after(player, 0);
    }
}

void player_quit(Player *player) {
    RELEASE(player->app, app_free);
    RELEASE(player->platform, desktop_close);
}

void player_set_offline(Player *player, bool offline) {
    player->desktop.server_program =
        offline ? BIN_FOLDER "/no-such-server" : BIN_FOLDER "/ghostclimb-server";
}

Race *player_race(const Player *player) {
    return play_screen_race(app_top_screen(player->app)->stack);
}

void player_frame_after(Player *player, int64_t us) {
    player->now_us += us;
    player->frame = app_update(player->app);
    player->heard |= player->frame.sounds;
}

void player_idle(Player *player, unsigned ticks) {
    for (unsigned i = 0; i < ticks; i++) {
        player_frame_after(player, TICK_US);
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

static void hold(Player *player, SimKeys keys) {
    player_key(player, SCANCODE_LEFT, keys & KEYS_LEFT);
    player_key(player, SCANCODE_RIGHT, keys & KEYS_RIGHT);
    player_key(player, SCANCODE_SPACE, keys & KEYS_JUMP);
}

void player_perform(Player *player, const Run *run) {
    Inputs inputs = run->content.inputs;
    SimKeys keys;
    const Attempt *attempt = &player_race(player)->attempt;
    for (uint32_t ticks; attempt->phase != RACE_OVER && (ticks = inputs_take(&inputs, &keys));) {
        hold(player, keys);
        player_idle(player, ticks);
    }
    hold(player, KEYS_NONE);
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

void player_climb(Player *player, unsigned skill, unsigned seconds) {
    Race *race = player_race(player);
    AUTO(Run) run = player_bot_run(race->plan.choice.course, skill, seconds, ORIGIN_BOT);
    player_perform(player, run);
    for (unsigned tick = 0; race->attempt.phase == RACE_RUNNING; tick++) {
        assert_true(tick < LONGEST_FALL_TICKS);
        hold(player, tick / 240 % 2 ? KEYS_LEFT : KEYS_RIGHT);
        player_idle(player, 1);
    }
    hold(player, KEYS_NONE);
    player_idle(player, 75);
}

const DrawCommand *player_sees(Player *player, const char *words) {
    DrawList *picture = player->picture;
    draw_begin(picture, 0, (TextRuler){0});
    app_draw(player->app, picture);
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

/* Returns the time that passed. */
static int64_t pass_real_time(Player *player, Player *other, int64_t *last_us) {
    g_usleep(POLL_US);
    int64_t passed_us = g_get_monotonic_time() - *last_us;
    *last_us += passed_us;
    player_frame_after(player, passed_us);
    if (other) {
        player_frame_after(other, passed_us);
    }
    return passed_us;
}

void player_wait_with(Player *player, Player *other, const char *words) {
    int64_t last_us = g_get_monotonic_time();
    for (int64_t waited_us = 0; !player_sees(player, words) && waited_us < PATIENCE_US;) {
        waited_us += pass_real_time(player, other, &last_us);
    }
    assert_sees(player, words);
}

void player_wait_until(Player *player, bool (*condition)(const Player *player)) {
    int64_t last_us = g_get_monotonic_time();
    for (int64_t waited_us = 0; !condition(player);) {
        assert_true(waited_us < PATIENCE_US);
        waited_us += pass_real_time(player, NULL, &last_us);
    }
}

bool player_has_saved_all(const Player *player) {
    return run_store_is_settled(player->services->profile->runs);
}

void player_wait_for(Player *player, const char *words) {
    player_wait_with(player, NULL, words);
}

void assert_screen(const Player *player, const char *name) {
    assert_string_equal(app_top_screen(player->app)->type->name, name);
}

char *player_save(const Player *player, const Run *run, const char *name) {
    char *path = g_build_filename(player->folder, name, NULL);
    assert_true(ghost_file_save(run, path, NULL));
    return path;
}
