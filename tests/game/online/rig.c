#include "rig.h"

#include "bot/bot.h"
#include "desktop/platform/desktop.h"
#include "support/scratch.h"

#include <signal.h>

int rig_setup(void **state) {
    Rig *rig = *state = g_new0(Rig, 1);
    rig->folder = scratch_new();
    rig->course = course_new_climb(MODE_CLASSIC, 7);
    return 0;
}

int rig_teardown(void **state) {
    Rig *rig = *state;
    for (size_t i = 0; i < RIG_GAMES; i++) {
        game_close(&rig->games[i]);
    }
    if (rig->server.pid) {
        rig_stop_server(rig, SIGTERM);
    }
    course_unref(rig->course);
    scratch_free(rig->folder);
    g_free(rig);
    return 0;
}

void rig_start_server(Rig *rig, const char *data, const char *const *settings) {
    AUTO_FREE char *path = g_build_filename(rig->folder, data, NULL);
    rig->server = server_process_start(path, rig->server.address.port, settings);
}

void rig_stop_server(Rig *rig, int signal) {
    server_process_stop(&rig->server, signal);
    rig->server.pid = 0;
}

Game *rig_open_game(Rig *rig, const char *profile, const char *server) {
    Game *game = rig->games;
    while (game->online) {
        assert_true(++game < rig->games + RIG_GAMES);
    }
    game->folder = g_build_filename(rig->folder, profile, NULL);
    DesktopConfig config = {game->folder, SERVER_PROGRAM, .host_address = "127.0.0.1:0"};
    game->platform = desktop_open(&config, NULL);
    game->profile = profile_new(game->platform, &game->queue);
    game->online = online_new(game->platform, &game->queue, game->profile->runs, profile);
    assert_true(connection_choose_server(game->online->connection, server, NULL));
    return game;
}

Game *rig_join(Rig *rig, const char *profile, const char *server) {
    Game *game = rig_open_game(rig, profile, server);
    RIG_UNTIL(rig, game_status(game)->state == ONLINE_CONNECTED);
    return game;
}

static void forget_run(Game *game) {
    RELEASE(game->recorder, recorder_free);
    RELEASE(game->script, run_unref);
    RELEASE(game->played, run_unref);
}

void game_close(Game *game) {
    RELEASE(game->online, online_free);
    RELEASE(game->profile, profile_free);
    RELEASE(game->platform, desktop_close);
    notices_clear(&game->queue);
    forget_run(game);
    g_free(game->folder);
    *game = (Game){0};
}

Run *rig_make_run(Course *course, uint64_t variant, uint32_t ticks) {
    AUTO(Run) bots = bot_play(course, (BotStyle){BOT_MAX_SKILL, variant, ticks});
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    recorder_feed(recorder, bots->content.inputs, ticks);
    return recorder_run(recorder, NULL);
}

void game_play(Game *game, Course *course, RunPurpose purpose, uint64_t variant, uint32_t ticks,
               double speed) {
    forget_run(game);
    game->script = rig_make_run(course, variant, ticks);
    game->recorder = recorder_new(course, ORIGIN_PLAYED);
    game->unplayed = game->script->content.inputs;
    game->span_played = 0;
    game->started_us = g_get_monotonic_time();
    game->speed = speed;
    run_store_begin(game->profile->runs, course, ORIGIN_PLAYED, (Inputs){0});
    run_stream_start(game->online->stream, course, ORIGIN_PLAYED, purpose);
}

void game_submit(Game *game, Run *run) {
    run_store_finish(game->profile->runs, run);
    uploader_expect(game->online->uploader, run, 0);
}

uint32_t game_tick(const Game *game) {
    return game->recorder ? recorder_state(game->recorder)->tick
                          : game->played->content.claim.ticks;
}

static void play_due_ticks(Game *game, int64_t now_us) {
    double due =
        (double)(now_us - game->started_us) * game->speed * SIM_TICKS_PER_SECOND / G_USEC_PER_SEC;
    while (game->unplayed.count > 0 && game_tick(game) + 1 <= due) {
        Span span = game->unplayed.spans[0];
        recorder_hold(game->recorder, span_keys(span), 1, NULL);
        run_store_record(game->profile->runs, span_keys(span));
        run_stream_keys(game->online->stream, span_keys(span));
        if (++game->span_played == span_ticks(span)) {
            game->unplayed = (Inputs){game->unplayed.spans + 1, game->unplayed.count - 1};
            game->span_played = 0;
        }
    }
    if (game->unplayed.count == 0) {
        game->played = recorder_run(game->recorder, NULL);
        RELEASE(game->recorder, recorder_free);
        run_store_finish(game->profile->runs, game->played);
        run_stream_finish(game->online->stream, game->played);
    }
}

static void take_notice(Game *game, const Notice *notice) {
    game->notices[notice->kind]++;
    MESSAGE_SET_TEXT(game->text[notice->kind], notice->text);
    if (notice->kind == NOTICE_VERDICT) {
        game->verdict = notice->verdict;
        game->verdicts[notice->verdict.status]++;
    } else if (notice->kind == NOTICE_DAILY_VERDICT) {
        game->daily_verdict = notice->verdict;
    }
}

static void update_game(Game *game, int64_t now_us) {
    const GamePlatform *platform = game->platform;
    if (game->recorder) {
        play_due_ticks(game, now_us);
    }
    for (const PlatformEvent *event; (event = platform->next_event(platform->context));) {
        profile_handle(game->profile, event);
        online_handle(game->online, event, now_us);
    }
    run_store_update(game->profile->runs, now_us);
    online_update(game->online, now_us);
    for (const Notice *notice; (notice = notices_next(&game->queue));) {
        take_notice(game, notice);
    }
}

void rig_turn(Rig *rig) {
    g_usleep(4000);
    for (Game *game = rig->games; game < rig->games + RIG_GAMES; game++) {
        if (game->online) {
            update_game(game, g_get_monotonic_time());
        }
    }
}

OnlineQuery *rig_answer(Rig *rig, OnlineQuery *query) {
    RIG_UNTIL(rig, query->state != QUERY_WAITING);
    assert_string_equal(query->why.detail, "");
    return query;
}

BoardRow rig_own_row(Rig *rig, Game *game, const char *board) {
    AUTO(OnlineQuery) query =
        rig_answer(rig, queries_ask_board_around_me(game->online->queries, board, 9));
    for (size_t i = 0; i < query->board.count; i++) {
        if (query->board.rows[i].mine) {
            return query->board.rows[i];
        }
    }
    return (BoardRow){0};
}

unsigned game_count_journals(const Game *game) {
    AUTO_FREE char *path = g_build_filename(game->folder, "journal", NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    unsigned count = 0;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        count += g_str_has_suffix(name, ".journal") ? 1 : 0;
    }
    return count;
}
