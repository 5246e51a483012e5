#include "core/submissions/judge.h"

static bool refuse(Verdict *refusal, Why why, uint32_t tick) {
    *refusal = verdict_refusal(why, tick);
    return false;
}

bool judge_allows_origin(const Judge *judge, const Peer *peer, RunOrigin origin, Verdict *refusal) {
    if (origin == ORIGIN_PRACTICE) {
        Why why = message_why("practice", "a run that was taken over for practice is never ranked");
        return refuse(refusal, why, 0);
    }
    BotPolicy bots = judge->policy->bots;
    if (origin == ORIGIN_PLAYED || bots == BOTS_FROM_ANYONE ||
        (bots == BOTS_FROM_LOOPBACK && ip_address_is_loopback(peer->address))) {
        return true;
    }
    Why why =
        message_why("origin", "this server takes only played runs, and this one is marked '%s'",
                    run_origin_names[origin]);
    return refuse(refusal, why, 0);
}

Judging judging_start_upload(const Judge *judge, const Peer *peer, const Run *run) {
    Judging judging = {judge, .fingerprint = run_fingerprint_new(run->course, peer->player.bytes)};
    verifier_start(&judging.verifier, &run->course->sim, &run->content);
    return judging;
}

Judging judging_start_live(const Judge *judge, const Peer *peer, Course *course, RunOrigin origin) {
    return (Judging){judge, run_fingerprint_new(course, peer->player.bytes),
                     .verifier.course = &course->sim, .recorder = recorder_new(course, origin)};
}

static bool is_faithful(const Verifier *verifier, Verdict *refusal) {
    AUTO(Error) error = NULL;
    return run_check_verifier(verifier, &error) ||
           refuse(refusal, failure_from_error(error).why, verifier->state.tick);
}

static bool is_original(Judging *judging, const Peer *peer, Verdict *refusal) {
    uint32_t tick = 0;
    if (copy_index_claim(judging->judge->copies, judging->fingerprint, peer->player_number,
                         &tick)) {
        return true;
    }
    monitor_add(peer->list->monitor, METRIC_COPIES, 1);
    char time[RESULT_TEXT_SIZE];
    Why why = message_why("copied", "up to %s, a stretch of this run is exactly another player's",
                          result_format_time(time, tick));
    return refuse(refusal, why, tick);
}

bool judging_feed(Judging *judging, const Peer *peer, Inputs piece, Verdict *refusal) {
    Recorder *recorder = judging->recorder;
    const SimState *state = recorder ? recorder_state(recorder) : &judging->verifier.state;
    uint32_t before = state->tick;
    run_fingerprint_feed(judging->fingerprint, recorder ? NULL : &judging->verifier, recorder,
                         piece);
    monitor_add(peer->list->monitor, METRIC_TICKS, state->tick - before);
    return recorder ? is_original(judging, peer, refusal)
                    : is_faithful(&judging->verifier, refusal);
}

bool judging_finish(Judging *judging, const Peer *peer, const RunResult *claim, Verdict *refusal) {
    Verifier verifier = judging->verifier;
    verifier.content = &(RunContent){.claim = *claim};
    if (judging->recorder) {
        verifier.state = *recorder_state(judging->recorder);
    }
    verifier_finish(&verifier);
    if (!is_faithful(&verifier, refusal)) {
        return false;
    }
    if (!result_is_ranked(claim, verifier.course->mode)) {
        Why why =
            message_why("unfinished", "a run on a level is ranked only if it reaches the goal");
        return refuse(refusal, why, claim->ticks);
    }
    return is_original(judging, peer, refusal);
}

void judging_clear(Judging *judging) {
    RELEASE(judging->fingerprint, run_fingerprint_free);
    RELEASE(judging->recorder, recorder_free);
}
