/* A game's online side on a platform where nothing happens unless the test says so: the test is
 * the server and the clock, and writes to storage are never answered. */
#pragma once

#include "game/online/online.h"

typedef struct {
    GamePlatform platform;
    Notices notices;
    RunStore *runs;
    Online *online;
    int64_t now_us;
    unsigned counter; /* for task ids and randomness */
} ScriptedGame;

/* `send` gets each message that the game sends. */
void scripted_game_start(ScriptedGame *game, void (*send)(void *, const uint8_t *, size_t),
                         void *context);
void scripted_game_end(ScriptedGame *game);

void scripted_game_open_link(ScriptedGame *game);
void scripted_game_lose_link(ScriptedGame *game);
void scripted_game_receive(ScriptedGame *game, const uint8_t *data, size_t size);
/* Plays one frame, this much later. */
void scripted_game_pass(ScriptedGame *game, int64_t us);
