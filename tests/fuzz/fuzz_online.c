/* The game's side of a connection, against a server that says anything. The input is messages, each
 * after its length, and a question of each kind is waiting for them. */
#include "base/macros.h"
#include "fuzz.h"
#include "game/online/scripted_game.h"

#include <assert.h>

static void check_request(void *context, const uint8_t *data, size_t size) {
    (void)context;
    Message message;
    assert(message_read_from_client(&message, data, size));
}

static void look_at(ScriptedGame *game) {
    const Online *online = game->online;
    for (const Notice *notice; (notice = notices_next(&game->notices));) {
        assert(text_is_valid(notice->text));
    }
    for (size_t slot = 0; slot < PROTO_MAX_RACERS; slot++) {
        const LiveRival *rival = live_rivals_at(online->rivals, slot);
        assert(!rival || (rival->blend >= 0 && rival->blend <= 1 &&
                          rival->state.tick - rival->previous.tick <= 1));
    }
    const OnlineRoom *room = room_client_room(online->room);
    assert(!room || room->view.count <= PROTO_MAX_RACERS);
    const OnlineDevices *devices = device_client_view(online->devices);
    assert(devices->count <= PROTO_MAX_DEVICES && text_is_valid(devices->code) &&
           text_is_valid(devices->problem));
}

static void converse(ScriptedGame *game, Course *course, ByteReader reader) {
    Online *online = game->online;
    OnlineQuery *queries[] = {
        queries_ask_board(online->queries, course->id, (AskBoard){.limit = PROTO_MAX_ROWS}),
        queries_ask_ghosts(online->queries, course, NULL, GHOSTS_TOP, 2),
        queries_ask_run(online->queries, &(RunId){{0}}),
        queries_ask_levels(online->queries),
        queries_ask_course(online->queries, "level:elsewhere"),
    };
    room_client_act(online->room, ROOM_JOIN, "ABCD");
    connection_rename(online->connection, "Ada");
    device_client_act(online->devices, (DeviceAction){.verb = DEVICES_MAKE_JOIN_CODE});
    run_stream_start(online->stream, course, ORIGIN_PLAYED, RUN_DAILY);
    for (bool well_formed = true; well_formed;) {
        size_t size = 0;
        const uint8_t *message = bytes_read_blob(&reader, PROTO_MAX_MESSAGE, &size);
        run_stream_keys(online->stream, KEYS_JUMP);
        scripted_game_pass(game, 250000);
        look_at(game);
        if (message) {
            scripted_game_receive(game, message, size);
        }
        well_formed = message && online->status->state != ONLINE_OFFLINE;
    }
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        online_query_free(queries[i]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 1);
    ScriptedGame game;
    scripted_game_start(&game, check_request, NULL);
    scripted_game_open_link(&game);
    converse(&game, course, bytes_reader(data, size));
    scripted_game_end(&game);
    return 0;
}
