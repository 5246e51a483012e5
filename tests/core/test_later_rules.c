/* A server that knows a second row of rules. */
#include "bot/bot.h"
#include "files/course_open.h"
#include "replay/recorder.h"
#include "runs.h"

static void a_level_run_under_the_first_rules_is_still_ranked(void **state) {
    Client *ann = rig_connect(*state, "Ann");
    AUTO(Course) steps = course_new_builtin("steps");
    AUTO(Course) first = course_new_level("steps", &steps->sim.level->plan, 1, NULL);
    AUTO(Run) run = bot_play(first, (BotStyle){BOT_MAX_SKILL, 1, SIM_MAX_TICKS});
    assert_verdict(client_submit(ann, run), VERDICT_STORED, "");
    uint32_t request = client_play(ann, run, (LiveStart){.origin = ORIGIN_BOT}, 100);
    assert_verdict(&client_await(ann, MSG_VERDICT, request)->verdict, VERDICT_DUPLICATE, "");
    assert_string_equal(client_board(ann, "level:steps")->name, first->id);
    assert_int_equal(client_board(ann, "level:steps")->total, 1);
}

static void a_climb_stands_on_the_board_of_its_own_rules(void **state) {
    Client *ann = rig_connect(*state, "Ann");
    const char *const boards[] = {"rush:42@1", "ascent:42@2"};
    for (size_t i = 0; i < 2; i++) {
        AUTO(Course) course = course_open(boards[i], NULL, NULL, NULL);
        AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
        recorder_hold(recorder, KEYS_JUMP, 60, NULL);
        AUTO(Run) run = recorder_run(recorder, NULL);
        assert_verdict(client_submit(ann, run), VERDICT_STORED, "");
        assert_int_equal(client_board(ann, boards[i])->total, 1);
    }
    assert_string_equal(client_board(ann, "rush:42")->name, "rush:42@1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_level_run_under_the_first_rules_is_still_ranked),
        rig_test(a_climb_stands_on_the_board_of_its_own_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
