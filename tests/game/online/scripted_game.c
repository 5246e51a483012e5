#include "scripted_game.h"

#include "os/unicode.h"

#include <string.h>

#define UNUSED __attribute__((unused))

static void ignore_connect(UNUSED void *game, UNUSED const ServerChoice *server) {
}

static void ignore_disconnect(UNUSED void *game) {
}

static size_t no_backlog(UNUSED void *context) {
    return 0;
}

static unsigned no_round_trip(UNUSED void *game) {
    return 0;
}

static TaskId next_number(void *game) {
    return ++((ScriptedGame *)game)->counter;
}

static TaskId put_blob(void *game, UNUSED BlobSet set, UNUSED const char *name, UNUSED Blob *blob) {
    return next_number(game);
}

static TaskId put_replay(void *game, UNUSED const char *name, UNUSED Run *run) {
    return next_number(game);
}

static int64_t epoch(UNUSED void *game) {
    return 0;
}

static int32_t no_offset(UNUSED void *game, UNUSED int64_t time_s) {
    return 0;
}

static void fill_with_number(void *game, void *buffer, size_t size) {
    memset(buffer, (int)next_number(game), size);
}

void scripted_game_start(ScriptedGame *game, void (*send)(void *, const uint8_t *, size_t),
                         void *context) {
    *game = (ScriptedGame){
        .platform = {.network = {.connect = ignore_connect,
                                 .disconnect = ignore_disconnect,
                                 .link = {context, send, no_backlog},
                                 .round_trip_ms = no_round_trip},
                     .storage = {game, .put_blob = put_blob, .put_replay = put_replay},
                     .context = game,
                     .unix_time_s = epoch,
                     .utc_offset_s = no_offset,
                     .fill_random = fill_with_number,
                     .fold_word = unicode_fold}};
    game->runs = run_store_new(&game->platform, &game->notices);
    game->online = online_new(&game->platform, &game->notices, game->runs, "");
    connection_choose_server(game->online->connection, NULL, NULL);
}

void scripted_game_end(ScriptedGame *game) {
    online_free(game->online);
    run_store_free(game->runs);
    notices_clear(&game->notices);
}

static void deliver(ScriptedGame *game, PlatformEvent event) {
    online_handle(game->online, &event, game->now_us);
    platform_event_clear(&event);
}

void scripted_game_open_link(ScriptedGame *game) {
    deliver(game, (PlatformEvent){PLATFORM_LINK_OPEN, .text = text_copy("key")});
}

void scripted_game_lose_link(ScriptedGame *game) {
    deliver(game, (PlatformEvent){PLATFORM_LINK_CLOSED, .error = error_new(ERROR_NETWORK, "lost")});
}

void scripted_game_receive(ScriptedGame *game, const uint8_t *data, size_t size) {
    deliver(game, (PlatformEvent){PLATFORM_LINK_MESSAGE, .blob = blob_copy(data, size)});
}

void scripted_game_pass(ScriptedGame *game, int64_t us) {
    game->now_us += us;
    online_update(game->online, game->now_us);
}
