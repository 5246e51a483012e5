#include "runs.h"

#include "bot/bot.h"
#include "replay/course_spec.h"
#include "replay/recorder.h"

Run *runs_cut(const Run *run, uint32_t ticks, RunOrigin origin) {
    AUTO(Recorder) recorder = recorder_new(run->course, origin);
    recorder_feed(recorder, run->content.inputs, ticks);
    return recorder_run(recorder, NULL);
}

Run *runs_climb(Course *course, uint64_t variant, uint32_t seconds) {
    enum {
        TRIES = 100
    };
    uint32_t ticks = seconds * SIM_TICKS_PER_SECOND;
    for (uint64_t try = 0; try < TRIES; try++) {
        AUTO(Run) run = bot_play(course, (BotStyle){8, variant * TRIES + try, ticks});
        if (run->content.claim.end == END_STOPPED) {
            return runs_cut(run, ticks, ORIGIN_PLAYED);
        }
    }
    fail_msg("no bot lasts %u s on %s", seconds, course->name);
    return NULL;
}

Run *runs_classic(uint64_t variant, uint32_t seconds) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 1);
    return runs_climb(course, variant, seconds);
}

Run *runs_daily(Client *client, uint64_t variant, uint32_t seconds) {
    Message ask = {.type = MSG_ASK_DAILY, .day = DAY_TODAY};
    const Daily *daily = &client_ask(client, ask, MSG_DAILY)->daily;
    AUTO(Course) course = course_new_climb(daily->mode, daily->seed);
    return runs_climb(course, variant, seconds);
}

Run *runs_longest(void) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 1);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    for (uint32_t tick = 0; tick < SIM_MAX_TICKS; tick++) {
        recorder_hold(recorder, tick % 2 ? KEYS_LEFT : KEYS_RIGHT, 1, NULL);
    }
    return recorder_run(recorder, NULL);
}

void assert_verdict(const Verdict *verdict, VerdictStatus status, const char *reason) {
    assert_string_equal(verdict->why.reason, reason);
    assert_string_equal(verdict_status_names[verdict->status], verdict_status_names[status]);
    assert_int_equal(verdict->why.detail[0] != '\0', reason[0] != '\0');
}

void assert_saw(const Client *client, const char *player, const Run *run) {
    for (guint i = client->rivals->len; i-- > 0;) {
        const Rival *rival = client->rivals->pdata[i];
        if (g_str_equal(rival->name, player)) {
            AUTO(Recorder) recorder = recorder_new(run->course, ORIGIN_PLAYED);
            recorder_feed(recorder, (Inputs){rival->spans->data, rival->spans->len}, SIM_MAX_TICKS);
            AUTO(Run) seen = recorder_run(recorder, NULL);
            assert_true(rival->ended && blob_equal(seen->bytes, run->bytes));
            return;
        }
    }
    fail_msg("%s was never shown", player);
}
