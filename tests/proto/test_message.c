#include "base/macros.h"
#include "proto/message.h"
#include "support/check.h"

#include <string.h>

static const uint8_t some_bytes[] = {1, 2, 3};
static const BoardRow rows[] = {{1, {{9}}, 1234, 600, ORIGIN_PLAYED, "Ada", true, false, 0},
                                {2, {{8}}, -5, 60, ORIGIN_BOT, "Бо", false, true, 8}};
static const LevelEntry levels[] = {{.course = "level:cave@0123456789abcdef"}};
static const RivalNews news[] = {{7, true, false, "Ada", 2, {some_bytes, 3}},
                                 {0, false, true, "", 0, {some_bytes, 1}}};
static const RoomMember members[] = {{{.ticks = 9}, 1, 3, 1, "Ada", true, true, .away = true},
                                     {.name = "Bo", .ready = true, .racing = true}};
static const OpenRoom open_rooms[] = {{"ABCD", "rush:1@1", "Ada", true, 7}};
static const Visitor visitors[] = {{"Bo"}};
static const DeviceEntry devices[] = {{{{7}}, DEVICE_KIND_BROWSER, 20819, 20820, true}};
static const EventInfo events[] = {
    {"cup", "The Cup", true, EVENT_KIND_SINGLE, EVENT_PHASE_OPEN, 0, 60}};
static const EventCourse event_courses[] = {{"rush:1@1", 1}};
static const StandingRow standings[] = {{1, "Ada", true, 200}};

/* One of each type. */
static const Message samples[] = {
    {MSG_HELLO, 1, .hello = {"Ada", DEVICE_KIND_PHONE, true, "7K3M-Q9ZD-0000-ABCD"}},
    {MSG_RENAME, 2, .name = "Bo"},
    {MSG_SUBMIT, 3, .blob = {5, {some_bytes, 3}}},
    {MSG_ASK_BOARD, 4, .ask_board = {"daily", true, 300, PROTO_MAX_ROWS}},
    {MSG_ASK_GHOSTS, 5, .ask_ghosts = {"rush:1@1", GHOSTS_TOP, PROTO_MAX_GHOSTS}},
    {MSG_ASK_RUN, 6, .run = {{1, 2}}},
    {.type = MSG_ASK_LEVELS, .request = 7},
    {MSG_ASK_LEVEL, 8, .course = "level:cave"},
    {MSG_ASK_DAILY, 9, .day = -1},
    {.type = MSG_CANCEL, .request = 5},
    {MSG_LIVE_START, 10, .live_start = {{1}, "rush:1@1", ORIGIN_BOT, true, .round = 3}},
    {MSG_LIVE_INPUTS, 0, .inputs = {some_bytes, 3}},
    {MSG_LIVE_END, 10, .live_end = {LIVE_FINISHED, {.ticks = 9, .hash = UINT64_MAX}}},
    {MSG_WATCH, 11, .watch = {"classic:2@1", "Ada"}},
    {MSG_ROOM_ACTION, 12, .room_action = {ROOM_JOIN, "ABCD", 45}},
    {MSG_PIECE, 3, .piece = {some_bytes, 2}},
    {MSG_WELCOME, 1,
     .welcome = {.server_name = "Summit",
                 .named = {"Ada", {"name_taken", "that name is taken"}},
                 .site = {"https://example.org/climb", "10.0.0.1", 8080, 24816}}},
    {MSG_NAMED, 2, .named = {.name = "Bo"}},
    {MSG_VERDICT, 3, .verdict = {.run = {{7}}, .result = {.ticks = 9}, .rank = 2, .total = 300}},
    {MSG_DAILY_VERDICT, 10, .verdict = {VERDICT_REFUSED, {"copied", "not yours"}, .tick = 77}},
    {MSG_BOARD, 4, .board = {"daily:2027-01-02", MODE_RUSH, 2, 2, rows, 2}},
    {MSG_GHOST, 5, .ghost = {{.rank = 1, .name = "Ada"}, {3, {some_bytes, 3}}}},
    {MSG_LEVELS, 7, .levels = {levels, 1}},
    {MSG_LEVEL, 8, .blob = {3, {some_bytes, 3}}},
    {MSG_DAILY, 9, .daily = {20820, 1, UINT64_MAX, 86400000, MODE_RUSH}},
    {.type = MSG_DONE, .request = 5},
    {MSG_FAILURE, 4, .failure = {true, {"busy", "try again"}}},
    {MSG_LIVE_STATUS, 10, .live_status = {false, {"paused", "it was paused"}, 60, 250}},
    {MSG_BROADCAST, 0, .course = "rush:1@1"},
    {MSG_RIVALS, 0, .rivals = {news, 2}},
    {MSG_ROOM, 12,
     .room = {"ABCD", "rush:1@1", ROOM_COUNTDOWN, 2, 3000, 1, members, 2, 1, 45, true}},
    {MSG_GOODBYE, 0, .failure = {false, {"banned", "you are banned"}}},
    {MSG_DEVICE_ACTION, 2, .device_action = {DEVICES_ENTER_CODE, .code = "7k3m q9zd"}},
    {MSG_DEVICES, 13, .devices = {devices, 1, 20820, "7K3M-Q9ZD"}},
    {.type = MSG_ASK_ACTIVITY, .request = 14},
    {MSG_ACTIVITY, 14, .activity = {open_rooms, 1, visitors, 1, 30}},
    {MSG_EMOTE, 0, .emote = {"Ada", EMOTE_GOOD_GAME}},
    {MSG_ASK_STANDINGS, 15, .ask_board = {"cup", true, 0, PROTO_MAX_ROWS}},
    {MSG_STANDINGS, 15,
     .standings = {{"cup", .title = "The Cup"}, event_courses, 1, 9, 1, 200, standings, 1}},
    {MSG_EVENTS, 0, .events = {events, 1}},
    {MSG_WELCOME_CHANGED, 0,
     .welcome = {"Summit", .motd = "Hello", .featured = "level:cave", .route = {"K", ""}}},
    {MSG_SHARE_PROGRESS, 3, .progress = {2, true, {{{20810, 20815}, {20820, 20820}}, 2}}},
    {MSG_ELSEWHERE, 12, .route = {"K", "east.example.org:24816"}},
    {MSG_PROGRESS, 3, .progress = {.look = 8}},
    {MSG_REPORT, 16, .report = {REPORT_COPIED, .run = {{1, 2}}}},
    {MSG_TOWER_WORD, 0, .course = "rush:banana"},
};

typedef struct {
    uint8_t data[PROTO_MAX_MESSAGE + 1];
    size_t size;
    Message message;
    MessageLists lists;
} Trip;

static const Message *sample(MessageType type) {
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        if (samples[i].type == type) {
            return &samples[i];
        }
    }
    return NULL;
}

static bool read_back(Trip *trip, bool from_client, size_t size) {
    return from_client ? message_read_from_client(&trip->message, trip->data, size)
                       : message_read_from_server(&trip->message, &trip->lists, trip->data, size);
}

static const Message *send_through(Trip *trip, const Message *message) {
    trip->size = message_write(message, trip->data);
    assert_true(read_back(trip, message->type < MSG_PIECE, trip->size));
    return &trip->message;
}

static void every_message_is_read_as_it_was_written(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        MessageType type = samples[i].type;
        Trip trip;
        uint8_t again[PROTO_MAX_MESSAGE];
        const Message *read = send_through(&trip, &samples[i]);
        assert_int_equal(read->type, type);
        assert_int_equal(read->request, samples[i].request);
        assert_int_equal(message_write(read, again), trip.size);
        assert_memory_equal(again, trip.data, trip.size);
    }
}

static void the_longest_list_of_levels_fits_in_a_message(void **state) {
    (void)state;
    LevelEntry entries[PROTO_MAX_LEVELS] = {0};
    for (size_t i = 0; i < PROTO_MAX_LEVELS; i++) {
        memset(entries[i].course, 'c', COURSE_NAME_SIZE - 1);
        memset(entries[i].title, 't', COURSE_TITLE_SIZE - 1);
        memset(entries[i].author, 'a', COURSE_AUTHOR_SIZE - 1);
    }
    Trip trip;
    const Message *read = send_through(
        &trip, &(Message){MSG_LEVELS, UINT32_MAX, .levels = {entries, PROTO_MAX_LEVELS}});
    assert_memory_equal(read->levels.entries, entries, sizeof entries);
}

static void fields_keep_their_values(void **state) {
    (void)state;
    Trip trip;
    const BoardPage *page = &send_through(&trip, sample(MSG_BOARD))->board;
    assert_int_equal(page->count, 2);
    assert_string_equal(page->rows[1].name, "Бо");
    assert_true(page->rows[1].height_px == -5 && page->rows[1].origin == ORIGIN_BOT);
    assert_true(page->rows[0].live && !page->rows[0].mine && page->rows[0].run.bytes[0] == 9);

    const Rivals *rivals = &send_through(&trip, sample(MSG_RIVALS))->rivals;
    assert_true(rivals->news[0].slot == 7 && rivals->news[0].begins && !rivals->news[0].ends);
    assert_string_equal(rivals->news[0].name, "Ada");
    assert_true(rivals->news[1].ends && rivals->news[1].inputs.count == 1);

    const RoomMember *member = send_through(&trip, sample(MSG_ROOM))->room.members;
    assert_true(member[0].is_me && member[0].place == 1 && member[0].result.ticks == 9);
    assert_true(member[1].ready && member[1].racing && !member[1].is_host);
    assert_int_equal(send_through(&trip, sample(MSG_ASK_DAILY))->day, -1);
    assert_true(send_through(&trip, sample(MSG_DAILY))->daily.seed == UINT64_MAX);
}

static void bytes_are_as_the_protocol_page_gives_them(void **state) {
    (void)state;
    Trip trip;
    send_through(&trip, sample(MSG_ASK_BOARD));
    const uint8_t expected[] = {3, 4, 5, 'd', 'a', 'i', 'l', 'y', 1, 0xac, 0x02, 100};
    assert_int_equal(trip.size, sizeof expected);
    assert_memory_equal(trip.data, expected, sizeof expected);
}

static void cut_padded_and_misdirected_messages_are_refused(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        MessageType type = samples[i].type;
        Trip trip = {0};
        bool from_client = type < MSG_PIECE;
        send_through(&trip, &samples[i]);
        for (size_t size = 0; size < trip.size; size++) {
            assert_false(read_back(&trip, from_client, size));
        }
        assert_false(read_back(&trip, from_client, trip.size + 1));
        assert_int_equal(read_back(&trip, !from_client, trip.size), type == MSG_PIECE);
    }
}

/* Nearly any message can be made of zeros, so this also finds a type that lacks its sample. */
static void types_that_no_message_has_are_refused(void **state) {
    (void)state;
    Trip trip = {0};
    for (uint8_t type = 0; type <= INT8_MAX; type++) {
        trip.data[0] = type;
        for (size_t size = 1; size < 64 && !sample(type); size++) {
            assert_false(read_back(&trip, true, size) || read_back(&trip, false, size));
        }
    }
}

static void numbers_past_their_limits_are_refused(void **state) {
    (void)state;
    Trip trip;
    send_through(&trip, sample(MSG_ASK_BOARD));
    trip.data[trip.size - 1] = PROTO_MAX_ROWS + 1;
    assert_false(read_back(&trip, true, trip.size));

    send_through(&trip, sample(MSG_SUBMIT));
    trip.data[2] = 2; /* a whole that is smaller than its first piece */
    assert_false(read_back(&trip, true, trip.size));

    send_through(&trip, sample(MSG_RIVALS));
    trip.data[3] += 4; /* slot 8 */
    assert_false(read_back(&trip, false, trip.size));
}

static void the_fullest_page_fits_one_message(void **state) {
    (void)state;
    BoardRow full[PROTO_MAX_ROWS];
    for (size_t i = 0; i < PROTO_MAX_ROWS; i++) {
        full[i] = (BoardRow){.rank = UINT32_MAX, .height_px = -1, .ticks = UINT32_MAX};
        memset(full[i].name, 'x', PROTO_NAME_SIZE - 1);
    }
    Trip trip;
    Message message = {MSG_BOARD, UINT32_MAX, .board = {.rows = full, .count = PROTO_MAX_ROWS}};
    assert_int_equal(send_through(&trip, &message)->board.count, PROTO_MAX_ROWS);
}

static void a_servers_text_cannot_steer_a_terminal(void **state) {
    (void)state;
    Trip trip;
    Message message = {MSG_NAMED, 1, .named = {.name = "a\033[2Jb\xff"}};
    assert_string_equal(send_through(&trip, &message)->named.name, "a\uFFFD[2Jb\uFFFD");
}

static void long_text_is_cut_between_characters(void **state) {
    (void)state;
    char field[4];
    MESSAGE_SET_TEXT(field, "abé");
    assert_string_equal(field, "ab");
    MESSAGE_SET_TEXT(field, "aéb");
    assert_string_equal(field, "aé");
}

static void run_ids_are_32_hex_digits_in_either_case(void **state) {
    (void)state;
    AUTO(Error) error = NULL;
    RunId id;
    char text[RUN_ID_TEXT_SIZE];
    assert_true(run_id_parse(&id, "00FF10aB000000000000000000000001", NULL));
    assert_string_equal(run_id_format(text, &id), "00ff10ab000000000000000000000001");
    assert_false(run_id_parse(&id, "00ff10ab00000000000000000000000g", NULL));
    assert_false(run_id_parse(&id, "00ff", &error));
    assert_error(&error, ERROR_USAGE, "32 hex digits");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_is_read_as_it_was_written),
        cmocka_unit_test(the_longest_list_of_levels_fits_in_a_message),
        cmocka_unit_test(fields_keep_their_values),
        cmocka_unit_test(bytes_are_as_the_protocol_page_gives_them),
        cmocka_unit_test(cut_padded_and_misdirected_messages_are_refused),
        cmocka_unit_test(types_that_no_message_has_are_refused),
        cmocka_unit_test(numbers_past_their_limits_are_refused),
        cmocka_unit_test(the_fullest_page_fits_one_message),
        cmocka_unit_test(a_servers_text_cannot_steer_a_terminal),
        cmocka_unit_test(long_text_is_cut_between_characters),
        cmocka_unit_test(run_ids_are_32_hex_digits_in_either_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
