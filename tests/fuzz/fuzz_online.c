/* The game's side of a connection, against a server that says anything. The input is messages, each
 * after its length, and a question of each kind is waiting for them. */
#include "fuzz.h"
#include "game/online/parts.h"

#include <assert.h>

static void check_request(void *context, const uint8_t *data, size_t size) {
    (void)context;
    Message message;
    assert(message_read_from_client(&message, data, size));
}

static size_t no_backlog(void *context) {
    (void)context;
    return 0;
}

static void look_at(Online *online) {
    for (const OnlineNotice *notice; (notice = online_next_notice(online));) {
        assert(g_utf8_validate(notice->text, -1, NULL));
    }
    for (size_t slot = 0; slot < PROTO_MAX_RACERS; slot++) {
        const LiveRival *rival = online_rival(online, slot);
        assert(!rival || (rival->blend >= 0 && rival->blend <= 1 &&
                          rival->state.tick - rival->previous.tick <= 1));
    }
    const OnlineRoom *room = online_room(online);
    assert(!room || room->view.count <= PROTO_MAX_RACERS);
}

static void converse(Online *online, Course *course, ByteReader reader) {
    OnlineQuery *queries[] = {
        online_ask_board(online, course->id, 0, PROTO_MAX_ROWS),
        online_ask_ghosts(online, course, NULL, GHOSTS_TOP, 2),
        online_ask_run(online, &(RunId){{0}}),
        online_ask_levels(online),
        online_ask_course(online, "level:elsewhere"),
    };
    online_room_act(online, ROOM_JOIN, "ABCD");
    online_rename(online, "Ada");
    online_run_start(online, course, ORIGIN_PLAYED, RUN_DAILY);
    for (bool well_formed = true; well_formed;) {
        size_t size = 0;
        const uint8_t *message = bytes_read_blob(&reader, PROTO_MAX_MESSAGE, &size);
        online->now_us += G_USEC_PER_SEC / 4;
        online_run_keys(online, KEYS_JUMP);
        online_update_parts(online);
        look_at(online);
        well_formed = message && session_receive(online->session, message, size);
    }
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        online_query_free(queries[i]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 1);
    /* A thread for each input would be most of the work, and the outbox stays empty. */
    static Worker *worker;
    static Outbox *outbox;
    if (!worker) {
        worker = worker_new();
        outbox = outbox_new("/nonexistent", worker, NULL);
    }
    Online online = {.worker = worker, .outbox = outbox};
    online.session = session_new((Link){.send = check_request, .backlog = no_backlog},
                                 (SessionListener){&online, online_hear}, &(Hello){0});
    converse(&online, course, bytes_reader(data, size));
    online_clear_parts(&online);
    notices_clear(&online.notices);
    return 0;
}
