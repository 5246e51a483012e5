#include "base/macros.h"
#include "bot/bot.h"
#include "replay/recorder.h"
#include "runs.h"

enum {
    SECONDS = 60,
    TICKS = SECONDS * SIM_TICKS_PER_SECOND
};

static Run *with_idle_in_front(const Run *run) {
    AUTO(Recorder) recorder = recorder_new(run->course, ORIGIN_PLAYED);
    recorder_hold(recorder, KEYS_NONE, 37, NULL);
    recorder_feed(recorder, run->content.inputs, SIM_MAX_TICKS);
    return recorder_run(recorder, NULL);
}

/* Left wins when both directions are held. */
static Run *with_harmless_presses(const Run *run) {
    AUTO(Recorder) recorder = recorder_new(run->course, ORIGIN_PLAYED);
    Inputs inputs = run->content.inputs;
    SimKeys keys = 0;
    for (uint32_t ticks; (ticks = inputs_take(&inputs, &keys));) {
        recorder_hold(recorder, keys & KEYS_LEFT ? keys | KEYS_RIGHT : keys, ticks, NULL);
    }
    return recorder_run(recorder, NULL);
}

static Run *with_new_ending(const Run *run) {
    AUTO(Recorder) recorder = recorder_new(run->course, ORIGIN_PLAYED);
    recorder_feed(recorder, run->content.inputs, TICKS * 3 / 4);
    recorder_hold(recorder, KEYS_RIGHT | KEYS_JUMP, 600, NULL);
    return recorder_run(recorder, NULL);
}

static void another_players_ghost_is_refused_however_it_is_dressed(void **state) {
    Rig *rig = *state;
    AUTO(Run) original = runs_classic(1, SECONDS);
    assert_verdict(client_submit(rig_connect(rig, "Ann"), original), VERDICT_STORED, "");
    rig_restart(rig);

    Run *copies[] = {run_ref(original), with_idle_in_front(original),
                     with_harmless_presses(original),
                     runs_cut(original, TICKS * 2 / 3, ORIGIN_PLAYED), with_new_ending(original)};
    Client *thief = rig_connect(rig, "Bob");
    Client *owner = rig_connect(rig, "Ann");
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        assert_int_equal(blob_equal(copies[i]->bytes, original->bytes), i == 0);
        const Verdict *verdict = client_submit(thief, copies[i]);
        assert_verdict(verdict, VERDICT_REFUSED, "copied");
        assert_in_range(verdict->tick, 1, TICKS);
        assert_string_equal(client_submit(owner, copies[i])->why.reason, "");
        run_unref(copies[i]);
    }
    assert_int_equal(client_board(thief, "classic:1")->total, 1);
}

static void a_watcher_who_hands_in_a_live_rivals_keys_first_is_the_one_refused(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *watcher = rig_connect(rig, "Bob");
    AUTO(Run) run = runs_classic(1, SECONDS);
    session_ask(watcher->session, (Message){.type = MSG_WATCH, .watch.course = "classic:1"});
    uint32_t request = client_play(ann, run, (LiveStart){0}, 100);
    rig_pass(rig, (SECONDS - 10) * SECOND_MS);

    const GByteArray *seen = ((Rival *)watcher->rivals->pdata[0])->spans;
    AUTO(Recorder) recorder = recorder_new(run->course, ORIGIN_PLAYED);
    recorder_feed(recorder, (Inputs){seen->data, seen->len}, SIM_MAX_TICKS);
    AUTO(Run) stolen = recorder_run(recorder, NULL);
    assert_verdict(client_submit(watcher, stolen), VERDICT_REFUSED, "copied");
    assert_null(client_last(ann, MSG_VERDICT, request));
    assert_verdict(&client_await(ann, MSG_VERDICT, request)->verdict, VERDICT_STORED, "");
}

static void a_ghost_played_back_as_a_live_run_earns_nothing(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *shadow = rig_connect(rig, "Bob");
    AUTO(Run) run = runs_daily(ann, 1, SECONDS);
    uint32_t original = client_play(ann, run, (LiveStart){.daily = true}, 100);
    rig_pass(rig, 300);
    uint32_t copy = client_play(shadow, run, (LiveStart){.daily = true}, 100);

    assert_verdict(&client_await(shadow, MSG_DAILY_VERDICT, copy)->verdict, VERDICT_REFUSED,
                   "copied");
    assert_non_null(shadow->playing);
    assert_string_equal(client_await(shadow, MSG_LIVE_STATUS, copy)->live_status.why.reason,
                        "copied");
    assert_verdict(&client_await(shadow, MSG_VERDICT, copy)->verdict, VERDICT_REFUSED, "copied");
    assert_verdict(&client_await(ann, MSG_DAILY_VERDICT, original)->verdict, VERDICT_STORED, "");

    rig_crash(rig); /* which would bring back a draft of the copy's first seconds */
    const BoardPage *page = client_board(rig_connect(rig, "Ann"), "daily");
    assert_int_equal(page->total, 1);
    assert_true(page->rows[0].mine);
}

static Run *level_run(const char *name) {
    AUTO(Course) course = course_new_builtin(name);
    AUTO(Run) run = bot_play(course, (BotStyle){BOT_MAX_SKILL, 0, TICKS});
    return runs_cut(run, TICKS, ORIGIN_PLAYED);
}

static Verdict submit_as(Rig *rig, const char *player, Run *run) {
    return *client_submit(rig_connect(rig, player), run);
}

static void assert_stored(Rig *rig, const char *player, Run *run) {
    assert_verdict(client_submit(rig_connect(rig, player), run), VERDICT_STORED, "");
}

static void assert_copied(Rig *rig, const char *player, Run *run) {
    assert_verdict(client_submit(rig_connect(rig, player), run), VERDICT_REFUSED, "copied");
}

static void remove_run(Rig *rig, const Verdict *verdict) {
    StoreAct act = {.kind = ACT_REMOVE};
    act.run = verdict->run;
    rig_moderate(rig, act);
}

static void another_players_level_ghost_is_refused(void **state) {
    Rig *rig = *state;
    AUTO(Run) run = level_run("steps");
    assert_stored(rig, "Ann", run);
    assert_copied(rig, "Bob", run);
    rig_restart(rig);
    assert_copied(rig, "Bob", run);
}

static void a_removed_run_does_not_come_back_under_a_new_key(void **state) {
    Rig *rig = *state;
    Run *runs[] = {level_run("steps"), runs_classic(1, 10), runs_classic(2, SECONDS)};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        Verdict verdict = submit_as(rig, "Cheat", runs[i]);
        remove_run(rig, &verdict);
        assert_copied(rig, "Alias", runs[i]);
    }
    rig_moderate(rig, (StoreAct){.kind = ACT_BAN, .name = "Cheat"});
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_copied(rig, "Alias", runs[i]);
        rig_restart(rig);
        assert_copied(rig, "Newcomer", runs[i]);
        run_unref(runs[i]);
    }
}

static void the_owner_is_accepted_once_the_run_is_removed_and_the_thief_banned(void **state) {
    Rig *rig = *state;
    AUTO(Run) climb = runs_classic(1, SECONDS);
    AUTO(Run) level = level_run("cave");
    Verdict stolen_climb = submit_as(rig, "Thief", climb);
    Verdict stolen_level = submit_as(rig, "Thief", level);
    Client *owner = rig_connect(rig, "Ann");
    remove_run(rig, &stolen_climb);
    remove_run(rig, &stolen_level);
    assert_copied(rig, "Ann", climb);

    rig_moderate(rig, (StoreAct){.kind = ACT_BAN, .name = "Thief"});
    assert_verdict(client_submit(owner, climb), VERDICT_STORED, "");
    rig_restart(rig);
    assert_stored(rig, "Ann", level);
}

static void an_owner_keeps_what_they_got_back_from_a_thief(void **state) {
    Rig *rig = *state;
    AUTO(Run) run = runs_classic(1, SECONDS);
    Verdict stolen = submit_as(rig, "Thief", run);
    assert_copied(rig, "Ann", run);
    assert_copied(rig, "Bob", run);
    rig_moderate(rig, (StoreAct){.kind = ACT_BAN, .name = "Thief"});
    assert_copied(rig, "Ann", run);
    remove_run(rig, &stolen);
    rig_moderate(rig, (StoreAct){.kind = ACT_UNBAN, .name = "Thief"});
    assert_copied(rig, "Ann", run);

    rig_moderate(rig, (StoreAct){.kind = ACT_BAN, .name = "Thief"});
    assert_stored(rig, "Ann", run);
    rig_restart(rig);
    assert_copied(rig, "Bob", run);
}

static void a_daily_run_that_is_recovered_after_a_crash_is_protected(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, SECONDS);
    client_play(ann, run, (LiveStart){.daily = true}, 100);
    rig_pass(rig, SECONDS / 2 * SECOND_MS);
    rig_crash(rig);
    assert_copied(rig, "Bob", run);
}

/* Half of them have the top skill. likeness/test_crowds.c has larger crowds. */
static void independent_runs_on_one_seed_are_all_stored(void **state) {
    Rig *rig = *state;
    AUTO(Course) course = course_new_climb(MODE_RUSH, 7);
    for (uint64_t i = 0; i < 40; i++) {
        unsigned skill = i % 2 ? BOT_MAX_SKILL : (unsigned)(i / 2 % BOT_MAX_SKILL) + 1;
        AUTO(Run) run = bot_play(course, (BotStyle){skill, i, TICKS});
        AUTO_FREE char *name = g_strdup_printf("Bot %u", (unsigned)i);
        assert_verdict(client_submit(rig_connect(rig, name), run), VERDICT_STORED, "");
        if (rig->clients->len == 20) {
            rig_renew_core(rig);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(another_players_ghost_is_refused_however_it_is_dressed),
        rig_test(a_watcher_who_hands_in_a_live_rivals_keys_first_is_the_one_refused),
        rig_test(a_ghost_played_back_as_a_live_run_earns_nothing),
        rig_test(another_players_level_ghost_is_refused),
        rig_test(a_removed_run_does_not_come_back_under_a_new_key),
        rig_test(the_owner_is_accepted_once_the_run_is_removed_and_the_thief_banned),
        rig_test(an_owner_keeps_what_they_got_back_from_a_thief),
        rig_test(a_daily_run_that_is_recovered_after_a_crash_is_protected),
        rig_test(independent_runs_on_one_seed_are_all_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
