/* Games without windows, on the real network code, and the real server for them to talk to. */
#pragma once

#include "game/online/online.h"
#include "game/profile/profile.h"
#include "load/server_process.h"
#include "replay/recorder.h"
#include "support/check.h"

enum {
    RIG_GAMES = 6,
    RIG_PATIENCE_US = 90 * G_USEC_PER_SEC /* only a hang should reach it */
};

typedef struct {
    GamePlatform *platform;
    Notices queue;
    Profile *profile;
    Online *online;
    char *folder;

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

typedef struct {
    char *folder;
    ServerProcess server; /* its pid is 0 while it is not running */
    Game games[RIG_GAMES];
    Course *course;
} Rig;

int rig_setup(void **state);
int rig_teardown(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)

/* With its data in a folder of this name. Started again, it keeps its port. */
void rig_start_server(Rig *rig, const char *data, const char *const *settings);
void rig_stop_server(Rig *rig, int signal);

/* `profile` names a folder, and `server` is NULL for solo. */
Game *rig_open_game(Rig *rig, const char *profile, const char *server);
/* The same, and waits until it is connected. */
Game *rig_join(Rig *rig, const char *profile, const char *server);
void game_close(Game *game);

/* A person's run, as far as a server can tell. Each variant plays differently. */
Run *rig_make_run(Course *course, uint64_t variant, uint32_t ticks);
/* Starts to play such a run, at this fraction of real time. It is handed in at its end. */
void game_play(Game *game, Course *course, RunPurpose purpose, uint64_t variant, uint32_t ticks,
               double speed);
/* Hands in a run that was not streamed. */
void game_submit(Game *game, Run *run);
uint32_t game_tick(const Game *game);

static inline const OnlineStatus *game_status(const Game *game) {
    return game->online->status;
}

/* A frame of each game, and a short sleep. */
void rig_turn(Rig *rig);
#define RIG_UNTIL(rig, condition)                                                                  \
    for (int64_t end_us = g_get_monotonic_time() + RIG_PATIENCE_US; !(condition); rig_turn(rig)) { \
        assert_true(g_get_monotonic_time() < end_us);                                              \
    }

/* Waits for a query to be done, and returns it. */
OnlineQuery *rig_answer(Rig *rig, OnlineQuery *query);
/* The game's own row, or one of rank 0. */
BoardRow rig_own_row(Rig *rig, Game *game, const char *board);
unsigned game_count_journals(const Game *game);
