/* What the game does on a new connection, with the test as its server and a fake clock. */
#include "replay/recorder.h"
#include "scripted_game.h"
#include "support/check.h"

#include <string.h>

enum {
    DAY = 20820,
    SECOND_US = 1000000
};

typedef struct {
    ScriptedGame game;
    Online *online;
    Course *course;
    /* What the server has heard on this connection. */
    Message last[MSG_TYPE_COUNT];
    unsigned counts[MSG_TYPE_COUNT];
    uint64_t ticks;
} Script;

static void server_reads(void *context, const uint8_t *data, size_t size) {
    Script *script = context;
    Message message;
    assert_true(message_read_from_client(&message, data, size));
    script->last[message.type] = message;
    script->counts[message.type]++;
    script->ticks += message.type == MSG_LIVE_INPUTS ? inputs_ticks(message.inputs) : 0;
}

static void pass(Script *script, int64_t us) {
    scripted_game_pass(&script->game, us);
}

static void server_says(Script *script, Message message) {
    uint8_t data[PROTO_MAX_MESSAGE];
    scripted_game_receive(&script->game, data, message_write(&message, data));
    assert_int_equal(script->online->status->state, ONLINE_CONNECTED);
    pass(script, 0);
}

static void open_link(Script *script) {
    memset(script->counts, 0, sizeof script->counts);
    script->ticks = 0;
    scripted_game_open_link(&script->game);
    server_says(script, (Message){.type = MSG_WELCOME, .request = 1});
}

static void lose_link(Script *script) {
    scripted_game_lose_link(&script->game);
}

static void answer_daily(Script *script, int32_t day) {
    assert_int_equal(script->counts[MSG_ASK_DAILY], 1);
    script->counts[MSG_ASK_DAILY] = 0;
    Daily daily = {day, script->course->record.rules_id, (uint64_t)day, .left_ms = 3600000};
    server_says(script, (Message){MSG_DAILY, script->last[MSG_ASK_DAILY].request, .daily = daily});
    assert_int_equal(daily_tracker_today(script->online->daily)->day, day);
}

static int set_up(void **state) {
    Script *script = *state = memory_new(Script, 1);
    script->course = course_new_climb(MODE_RUSH, DAY);
    scripted_game_start(&script->game, server_reads, script);
    script->online = script->game.online;
    open_link(script);
    answer_daily(script, DAY);
    return 0;
}

static int tear_down(void **state) {
    AUTO_FREE Script *script = *state;
    scripted_game_end(&script->game);
    course_unref(script->course);
    return 0;
}

static void play(Script *script, uint32_t seconds) {
    for (uint32_t tick = 0; tick < seconds * SIM_TICKS_PER_SECOND; tick++) {
        run_stream_keys(script->online->stream, KEYS_NONE);
        pass(script, SECOND_US / SIM_TICKS_PER_SECOND);
    }
}

static void start_daily(Script *script) {
    run_stream_start(script->online->stream, script->course, ORIGIN_PLAYED, RUN_DAILY);
}

static void the_daily_is_asked_for_again_on_each_connection(void **state) {
    Script *script = *state;
    lose_link(script);
    open_link(script);
    answer_daily(script, DAY + 1);
}

static void a_daily_that_the_server_calls_closed_is_no_longer_offered(void **state) {
    Script *script = *state;
    start_daily(script);
    server_says(script, (Message){MSG_LIVE_STATUS, script->last[MSG_LIVE_START].request,
                                  .live_status.why = {"wrong_day", "closed"}});
    assert_null(daily_tracker_today(script->online->daily));
    answer_daily(script, DAY + 1);

    server_says(script, (Message){.type = MSG_DAILY, .daily.day = DAY + 2});
    assert_null(daily_tracker_today(script->online->daily));
    answer_daily(script, DAY + 2);
}

static void a_run_is_sent_again_from_its_start_and_stays_live(void **state) {
    Script *script = *state;
    start_daily(script);
    LiveStart first = script->last[MSG_LIVE_START].live_start;
    play(script, 20);
    lose_link(script);
    play(script, 9);
    open_link(script);
    const LiveStart *again = &script->last[MSG_LIVE_START].live_start;
    assert_memory_equal(again->nonce, first.nonce, sizeof first.nonce);
    assert_in_range(again->age_ms, 28990, 29000);
    assert_int_equal(script->ticks, 29 * SIM_TICKS_PER_SECOND);
    assert_null(run_stream_why_not_live(script->online->stream));
}

static void a_run_that_a_draining_server_ignored_is_live_on_the_next(void **state) {
    Script *script = *state;
    start_daily(script);
    server_says(script, (Message){MSG_GOODBYE, .failure = {true, {REASON_DRAINING, "restarting"}}});
    lose_link(script);
    play(script, 2);
    open_link(script);
    assert_int_equal(script->ticks, 2 * SIM_TICKS_PER_SECOND);
    assert_null(run_stream_why_not_live(script->online->stream));
}

static void a_run_that_ends_in_an_outage_is_streamed_before_the_next(void **state) {
    Script *script = *state;
    AUTO(Recorder) recorder = recorder_new(script->course, ORIGIN_PLAYED);
    recorder_hold(recorder, KEYS_NONE, 2 * SIM_TICKS_PER_SECOND, NULL);
    AUTO(Run) run = recorder_run(recorder, NULL);
    lose_link(script);
    start_daily(script);
    play(script, 2);
    run_store_finish(script->game.runs, run);
    run_stream_finish(script->online->stream, run);
    start_daily(script);
    play(script, 3);
    open_link(script);
    assert_int_equal(script->counts[MSG_LIVE_START], 2);
    assert_int_equal(script->last[MSG_LIVE_END].live_end.how, LIVE_FINISHED);
    assert_int_equal(script->ticks, 5 * SIM_TICKS_PER_SECOND);
    assert_int_equal(script->counts[MSG_SUBMIT], 0);
}

static void the_player_is_told_once_the_link_has_been_down_too_long(void **state) {
    Script *script = *state;
    start_daily(script);
    lose_link(script);
    play(script, 11);
    assert_contains(run_stream_why_not_live(script->online->stream), "was lost");
    open_link(script);
    assert_int_equal(script->counts[MSG_LIVE_START], 0);
}

static void attempts_that_fail_do_not_put_that_off(void **state) {
    Script *script = *state;
    start_daily(script);
    for (int second = 0; second < 11; second++) {
        assert_null(run_stream_why_not_live(script->online->stream));
        lose_link(script);
        play(script, 1);
    }
    assert_non_null(run_stream_why_not_live(script->online->stream));
}

static uint32_t finish_daily_with_its_verdict_put_off(Script *script) {
    AUTO(Recorder) recorder = recorder_new(script->course, ORIGIN_PLAYED);
    recorder_hold(recorder, KEYS_NONE, SIM_TICKS_PER_SECOND, NULL);
    AUTO(Run) run = recorder_run(recorder, NULL);
    start_daily(script);
    play(script, 1);
    run_store_finish(script->game.runs, run);
    run_stream_finish(script->online->stream, run);
    uint32_t request = script->last[MSG_LIVE_START].request;
    server_says(script, (Message){MSG_DAILY_VERDICT, request, .verdict.status = VERDICT_RETRY});
    server_says(script, (Message){MSG_VERDICT, request, .verdict.status = VERDICT_RETRY});
    assert_null(run_stream_why_not_live(script->online->stream));
    return request;
}

static void a_daily_whose_last_verdict_was_lost_is_sent_again(void **state) {
    Script *script = *state;
    finish_daily_with_its_verdict_put_off(script);
    pass(script, 60 * SECOND_US);
    lose_link(script);
    pass(script, SECOND_US);
    open_link(script);
    assert_int_equal(script->counts[MSG_LIVE_START], 1);
    uint32_t request = script->last[MSG_LIVE_START].request;
    server_says(script, (Message){MSG_LIVE_STATUS, request, .live_status.counting = true});
    server_says(script, (Message){MSG_DAILY_VERDICT, request, .verdict.status = VERDICT_STORED});
    lose_link(script);
    open_link(script);
    assert_int_equal(script->counts[MSG_LIVE_START], 0);
    assert_null(run_stream_why_not_live(script->online->stream));
}

static void a_daily_verdict_that_can_no_longer_come_is_not_waited_for(void **state) {
    Script *script = *state;
    finish_daily_with_its_verdict_put_off(script);
    lose_link(script);
    pass(script, 11 * SECOND_US);
    assert_contains(run_stream_why_not_live(script->online->stream), "before the server had saved");
    open_link(script);
    assert_int_equal(script->counts[MSG_LIVE_START], 0);
    assert_int_equal(script->counts[MSG_SUBMIT], 1);
}

static void a_daily_that_was_saved_still_counts_after_the_link_is_lost(void **state) {
    Script *script = *state;
    uint32_t request = finish_daily_with_its_verdict_put_off(script);
    server_says(script, (Message){MSG_DAILY_VERDICT, request, .verdict.status = VERDICT_STORED});
    lose_link(script);
    assert_null(run_stream_why_not_live(script->online->stream));
}

#define SCRIPT_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRIPT_TEST(the_daily_is_asked_for_again_on_each_connection),
        SCRIPT_TEST(a_daily_that_the_server_calls_closed_is_no_longer_offered),
        SCRIPT_TEST(a_run_is_sent_again_from_its_start_and_stays_live),
        SCRIPT_TEST(a_run_that_a_draining_server_ignored_is_live_on_the_next),
        SCRIPT_TEST(a_run_that_ends_in_an_outage_is_streamed_before_the_next),
        SCRIPT_TEST(the_player_is_told_once_the_link_has_been_down_too_long),
        SCRIPT_TEST(attempts_that_fail_do_not_put_that_off),
        SCRIPT_TEST(a_daily_whose_last_verdict_was_lost_is_sent_again),
        SCRIPT_TEST(a_daily_verdict_that_can_no_longer_come_is_not_waited_for),
        SCRIPT_TEST(a_daily_that_was_saved_still_counts_after_the_link_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
