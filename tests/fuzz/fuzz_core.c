/* A few clients who may do anything, in any order, against the real core and store. Besides raw
 * bytes they can send well-formed messages, which gets the fuzzer into runs and rooms. Whatever
 * they do, each answer must parse, no memory may stay held, and an honest player must be served. */
#include "../core/runs.h"
#include "base/macros.h"
#include "fuzz.h"
#include "replay/recorder.h"

#include <stdlib.h>

enum {
    CLIENTS = 4,
    MAX_STEPS = 96,
    MAX_SPANS = 64
};

typedef struct {
    Rig *rig;
    ByteReader input;
    Client *clients[CLIENTS];
    size_t actor;
    uint8_t starts;
} Script;

static const char *const players[CLIENTS] = {"Ann", "Bob", "Cy", "Ann"};

static uint32_t pick(Script *script, size_t choices) {
    return (uint32_t)(bytes_read_uint(&script->input, 1) % choices);
}

static Client *actor(Script *script) {
    Client **client = &script->clients[script->actor];
    if (!*client || (*client)->gone) {
        *client = rig_dial(script->rig, players[script->actor],
                           script->actor < 2 ? RIG_LOOPBACK : RIG_SCHOOL);
    }
    return *client;
}

static Piece pick_bytes(Script *script, size_t most) {
    size_t size = pick(script, most + 1);
    size = MIN(size, bytes_left(&script->input));
    return (Piece){bytes_read(&script->input, size), size};
}

static Course *pick_course(Script *script) {
    switch (pick(script, 3)) {
    case 0:
        return course_new_climb(MODE_CLASSIC, 1);
    case 1:
        return course_new_climb(COURSE_FEATURED_MODE,
                                monitor_status(script->rig->server.monitor).daily.seed);
    default:
        return course_ref(catalog_at(script->rig->server.catalog, 0)->course);
    }
}

static void pick_board(Script *script, char text[COURSE_NAME_SIZE]) {
    AUTO(Course) course = pick_course(script);
    g_strlcpy(text, pick(script, 4) ? course->id : "daily", COURSE_NAME_SIZE);
}

static Run *pick_run(Script *script) {
    AUTO(Course) course = pick_course(script);
    AUTO(Recorder) recorder = recorder_new(course, pick(script, ORIGIN_COUNT));
    Piece spans = pick_bytes(script, MAX_SPANS);
    recorder_feed(recorder, (Inputs){spans.data, spans.size}, SIM_MAX_TICKS);
    return recorder_run(recorder, NULL);
}

static const RoomView *room_of(const Client *client) {
    const Received *last = client ? client_last(client, MSG_ROOM, 0) : NULL;
    return last ? &last->message.room : NULL;
}

static void send_raw(Script *script) {
    Piece bytes = pick_bytes(script, UINT8_MAX);
    if (bytes.size > 0) {
        client_send_raw(actor(script), bytes.data, bytes.size);
    }
}

static void submit(Script *script) {
    AUTO(Run) run = pick_run(script);
    session_submit(actor(script)->session, run->bytes);
}

static void play(Script *script) {
    AUTO(Run) run = pick_run(script);
    const RoomView *room = room_of(actor(script));
    LiveStart start = {.nonce = {pick(script, 4) ? ++script->starts : MAX(script->starts, 1)},
                       .origin = run->content.origin,
                       .daily = pick(script, 2),
                       .round = room && pick(script, 4) ? room->round : 0,
                       .age_ms = pick(script, 2) ? 0 : pick(script, 16) * SECOND_MS};
    client_play(actor(script), run, start, 100 << pick(script, 4) >> pick(script, 2));
}

static void end_run(Script *script) {
    session_live_end(actor(script)->session, pick(script, LIVE_ENDING_COUNT), &(RunResult){0});
}

static void act_in_room(Script *script) {
    Message message = {.type = MSG_ROOM_ACTION, .room_action.verb = pick(script, ROOM_VERB_COUNT)};
    const RoomView *room = room_of(script->clients[pick(script, CLIENTS)]);
    RoomVerb verb = message.room_action.verb;
    message.room_action.number = pick(script, PROTO_MIN_HEAT_S + 2);
    pick_board(script, message.room_action.text);
    if (room && (verb == ROOM_JOIN || verb == ROOM_WATCH)) {
        MESSAGE_SET_TEXT(message.room_action.text, room->code);
    }
    session_ask(actor(script)->session, message);
}

/* Mostly with a code or a key that some client has been given. */
static void manage_devices(Script *script) {
    DeviceAction action = {.verb = pick(script, DEVICES_VERB_COUNT)};
    const Client *other = script->clients[pick(script, CLIENTS)];
    const Received *last = other ? client_last(other, MSG_DEVICES, 0) : NULL;
    if (last && pick(script, 4)) {
        MESSAGE_SET_TEXT(action.code, last->message.devices.code);
        action.key = other->key;
    } else {
        for (size_t i = 0, length = pick(script, sizeof action.code); i < length; i++) {
            action.code[i] = (char)pick(script, UINT8_MAX + 1);
        }
    }
    session_ask(actor(script)->session, (Message){MSG_DEVICE_ACTION, .device_action = action});
}

static void ask(Script *script) {
    char board[COURSE_NAME_SIZE];
    pick_board(script, board);
    uint32_t limit = pick(script, 8) + 1;
    Message asks[] = {
        {.type = MSG_ASK_BOARD, .ask_board = {"", pick(script, 2), pick(script, 8), limit}},
        {.type = MSG_ASK_GHOSTS, .ask_ghosts = {"", pick(script, GHOSTS_CHOICE_COUNT), limit}},
        {.type = MSG_ASK_LEVEL},
        {.type = MSG_WATCH},
    };
    MESSAGE_SET_TEXT(asks[0].ask_board.board, board);
    MESSAGE_SET_TEXT(asks[1].ask_ghosts.board, board);
    MESSAGE_SET_TEXT(asks[2].course, board);
    MESSAGE_SET_TEXT(asks[3].course, board);
    uint32_t request = session_ask(actor(script)->session, asks[pick(script, COUNT_OF(asks))]);
    if (pick(script, 4) == 0) {
        session_cancel(actor(script)->session, request);
    }
}

static void wait_a_while(Script *script) {
    Rig *rig = script->rig;
    int64_t leap_ms = (int64_t)pick(script, 2) << pick(script, 16);
    rig->now.steady_ms += leap_ms;
    rig->now.unix_ms += leap_ms;
    rig_pass(rig, RIG_TURN_MS << pick(script, 5));
}

static void cause_trouble(Script *script) {
    switch (pick(script, 4)) {
    case 0:
        client_cut(actor(script));
        break;
    case 1:
        actor(script)->deaf ^= true;
        break;
    case 2:
        script->rig->store_stalled ^= true;
        break;
    default:
        store_moderate(script->rig->server.store, &(StoreAct){.kind = ACT_ERASE, .name = "Cy"},
                       NULL);
    }
}

static void check_that_others_are_served(Rig *rig) {
    rig->store_stalled = false;
    client_board(rig_connect(rig, "Honest"), "classic:1");
}

/* Opening a store takes too long to do for each input. */
static void *shared_rig;

static void close_rig(void) {
    rig_teardown(&shared_rig);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const steps[])(Script *) = {send_raw,     submit,        play,
                                              end_run,      act_in_room,   ask,
                                              wait_a_while, cause_trouble, manage_devices};
    if (!shared_rig) {
        g_setenv("CMOCKA_TEST_ABORT", "1", TRUE);
        rig_setup(&shared_rig);
        atexit(close_rig);
        rig_set(shared_rig, "address.submissions=12");
        rig_set(shared_rig, "address.queued_kib=64");
    }
    Script script = {.rig = shared_rig, .input = bytes_reader(data, size)};
    for (int i = 0; i < MAX_STEPS && bytes_left(&script.input) > 0 && !script.input.failed; i++) {
        uint32_t choice = pick(&script, UINT8_MAX + 1);
        script.actor = choice % CLIENTS;
        steps[choice / CLIENTS % COUNT_OF(steps)](&script);
        if (choice < 192) {
            rig_turn(script.rig);
        }
    }
    check_that_others_are_served(script.rig);
    rig_renew_core(script.rig);
    return 0;
}
