#include "game.h"

#include "bot/bot.h"

void game_start(Game *game, const char *name, const char *server) {
    game->profile = profile_new(game->platform, &game->queue);
    game->online = online_new(game->platform, &game->queue, game->profile->runs, name);
    assert_true(connection_choose_server(game->online->connection, server, NULL));
}

static void forget_run(Game *game) {
    RELEASE(game->recorder, recorder_free);
    RELEASE(game->script, run_unref);
    RELEASE(game->played, run_unref);
}

void game_clear(Game *game) {
    RELEASE(game->online, online_free);
    RELEASE(game->profile, profile_free);
    notices_clear(&game->queue);
    forget_run(game);
    *game = (Game){0};
}

Run *game_make_run(Course *course, uint64_t variant, uint32_t ticks) {
    AUTO(Run) bots = bot_play(course, (BotStyle){BOT_MAX_SKILL, variant, ticks});
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    recorder_feed(recorder, bots->content.inputs, ticks);
    return recorder_run(recorder, NULL);
}

void game_play(Game *game, Course *course, RunPurpose purpose, uint64_t variant, uint32_t ticks,
               double speed) {
    forget_run(game);
    game->script = game_make_run(course, variant, ticks);
    game->recorder = recorder_new(course, ORIGIN_PLAYED);
    game->unplayed = game->script->content.inputs;
    game->span_played = 0;
    game->started_us = game_now_us(game);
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
    double due = (double)(now_us - game->started_us) * game->speed * SIM_TICKS_PER_SECOND / 1e6;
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

void game_play_frame(void *context) {
    Game *game = context;
    int64_t now_us = game_now_us(game);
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

Game *game_await_connection(Game *game) {
    GAME_UNTIL(game, game_status(game)->state == ONLINE_CONNECTED);
    return game;
}

void game_submit_and_await_verdict(Game *game, Run *run) {
    unsigned before = game->notices[NOTICE_VERDICT];
    game_submit(game, run);
    GAME_UNTIL(game, game->notices[NOTICE_VERDICT] > before);
}

OnlineQuery *game_await_answer(Game *game, OnlineQuery *query) {
    GAME_UNTIL(game, query->state != QUERY_WAITING);
    assert_string_equal(query->why.detail, "");
    return query;
}

BoardRow game_own_row(Game *game, const char *board) {
    AUTO(OnlineQuery) query =
        game_await_answer(game, queries_ask_board(game->online->queries, board,
                                                  (AskBoard){.around_me = true, .limit = 9}));
    for (size_t i = 0; i < query->board.count; i++) {
        if (query->board.rows[i].mine) {
            return query->board.rows[i];
        }
    }
    return (BoardRow){0};
}

uint32_t game_board_size(Game *game, const char *board) {
    AUTO(OnlineQuery) query =
        queries_ask_board(game->online->queries, board, (AskBoard){.limit = 1});
    return game_await_answer(game, query)->board.total;
}
