/* A game's profile and online side with no screens, on either platform. A bot presses its keys. */
#pragma once

#include "game/online/online.h"
#include "game/profile/profile.h"
#include "replay/recorder.h"
#include "support/check.h"

enum {
    GAME_PATIENCE_US = 120000000 /* only a hang should reach it */
};

typedef struct {
    /* Its rig sets these three. */
    GamePlatform *platform;
    void (*pass_frame)(void *rig); /* lets a little time pass, and has each game play a frame */
    void *rig;

    Notices queue;
    Profile *profile;
    Online *online;

    /* What it has been told. */
    unsigned notices[NOTICE_TROUBLE + 1];
    char text[NOTICE_TROUBLE + 1][PROTO_DETAIL_SIZE];
    Verdict verdict, daily_verdict;
    unsigned verdicts[VERDICT_STATUS_COUNT];

    /* The run that it is playing, or last played, by pressing a bot's keys. */
    Run *script, *played;
    Recorder *recorder; /* NULL between runs */
    Inputs unplayed;
    uint32_t span_played;
    int64_t started_us;
    double speed;
} Game;

/* `server` is NULL for solo. */
void game_start(Game *game, const char *name, const char *server);
/* Takes the Game. */
void game_play_frame(void *context);
/* Zeroes it, and leaves the platform open. */
void game_clear(Game *game);

/* A person's run, as far as a server can tell. Each variant plays differently. */
Run *game_make_run(Course *course, uint64_t variant, uint32_t ticks);
/* Starts to play such a run, at this multiple of the clock's speed. It is handed in at its end. */
void game_play(Game *game, Course *course, RunPurpose purpose, uint64_t variant, uint32_t ticks,
               double speed);
/* Hands in a run that was not streamed. */
void game_submit(Game *game, Run *run);
uint32_t game_tick(const Game *game);

static inline const OnlineStatus *game_status(const Game *game) {
    return game->online->status;
}

static inline int64_t game_now_us(const Game *game) {
    return game->platform->monotonic_us(game->platform->context);
}

/* This and the rest let time pass. */
#define GAME_UNTIL(game, condition)                                                                \
    for (int64_t end_us_ = game_now_us(game) + GAME_PATIENCE_US; !(condition);                     \
         (game)->pass_frame((game)->rig)) {                                                        \
        assert_true(game_now_us(game) < end_us_);                                                  \
    }

/* Returns the game. */
Game *game_await_connection(Game *game);
void game_submit_and_await_verdict(Game *game, Run *run);
/* Returns the query, which must not fail. */
OnlineQuery *game_await_answer(Game *game, OnlineQuery *query);
/* The game's own row, or one of rank 0. */
BoardRow game_own_row(Game *game, const char *board);
uint32_t game_board_size(Game *game, const char *board);
