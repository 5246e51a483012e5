#include "base/macros.h"
#include "core/lag.h"
#include "core/verdicts.h"

#include <string.h>

enum {
    NO_DAY = -1,
    /* With the keys still on their way and the commit, a crash then costs less than 5 s. */
    DRAFT_MS = 4 * SECOND_MS,
    /* Longer than any daily lasts, so that no crowd of uploads can end one for lack of memory. */
    ASSURED_SPANS = 16000,
    BYTES_PER_SPAN = 4 /* in the recorder and the feed, each of which grows by doubling */
};

struct LiveRun {
    GList link; /* in Core.live_runs */
    Peer *peer;
    void *start;     /* its nonce_hash() */
    uint32_t age_ms; /* in its latest start, so that an older one cannot take it back */
    uint64_t number;
    Course *course;
    RunOrigin origin;
    Recorder *recorder;
    RunFingerprint *fingerprint;
    Lag lag;
    uint32_t repeated_ticks; /* that a new connection has yet to send before any that are new */
    size_t held_bytes;

    int32_t day; /* of the daily board that it is yet to be put on, or NO_DAY */
    int64_t next_draft_ms;

    Stage *stage; /* NULL once the playing is over */
    Feed *feed;
    uint32_t round; /* of the room that it races in, or 0 */
};

static Run *live_part(const LiveRun *run) {
    if (run->lag.live_ticks >= recorder_state(run->recorder)->tick) {
        return recorder_run(run->recorder, NULL);
    }
    AUTO(Recorder) shorter = recorder_new(run->course, run->origin);
    recorder_feed(shorter, recorder_inputs(run->recorder), run->lag.live_ticks);
    return recorder_run(shorter, NULL);
}

static Entry entry_of(const Peer *peer, Run *part) {
    const LiveRun *run = peer->live.run;
    return (Entry){.request = peer->live.request,
                   .arrived_ms = peer->core->now.steady_ms,
                   .run = part,
                   .fingerprint = run->fingerprint,
                   .live = true,
                   .lag_ms = (uint32_t)run->lag.worst_ms};
}

static void send_verdict(Peer *peer, MessageType type, Verdict verdict) {
    verdict_send(peer, type, peer->live.request, &verdict, peer->core->now.steady_ms);
}

static void send_status(Peer *peer, const Why *stopped, uint32_t tick) {
    Message message = {.type = MSG_LIVE_STATUS, .request = peer->live.request};
    message.live_status =
        (LiveStatus){.counting = !stopped, .tick = tick, .send_ms = stage_pace_ms(peer->core)};
    if (stopped) {
        message.live_status.why = *stopped;
    }
    peer_send(peer, &message);
}

/* The playing is over. Unless there is a refusal, the live part stands on the daily board and in
 * the room. The recording stays, for the open board. */
static void settle(Peer *peer, const Verdict *refusal) {
    LiveRun *run = peer->live.run;
    if (!run->stage) {
        return;
    }
    stage_exit(run->stage, run->feed);
    RELEASE(run->stage, stage_unref);
    g_queue_unlink(&peer->core->live_runs, &run->link);
    g_hash_table_remove(peer->core->live_starts, run->start);
    if (run->day == NO_DAY && run->round == 0) {
        return;
    }
    AUTO(Run) part = live_part(run);
    Entry entry = entry_of(peer, part);
    if (run->day != NO_DAY && refusal) {
        filing_drop_draft(peer, &entry, run->number);
        send_verdict(peer, MSG_DAILY_VERDICT, *refusal);
    } else if (run->day != NO_DAY && part->content.claim.ticks == 0) {
        Why why = message_why("not_live", "no part of this run was played live");
        send_verdict(peer, MSG_DAILY_VERDICT, verdict_refusal(why, 0));
    } else if (run->day != NO_DAY) {
        filing_submit_daily(peer, &entry, run->day, run->number);
    }
    room_finish(peer, run->round, refusal ? NULL : &part->content.claim);
}

static void drop_run(Peer *peer, const Verdict *refusal) {
    LiveRun *run = peer->live.run;
    if (!run) {
        return;
    }
    settle(peer, refusal);
    account_release(&peer->account, run->held_bytes);
    feed_unref(run->feed);
    run_fingerprint_free(run->fingerprint);
    recorder_free(run->recorder);
    course_unref(run->course);
    RELEASE(peer->live.run, g_free);
}

static void stop_counting(Peer *peer, Why why) {
    send_status(peer, &why, peer->live.run->lag.live_ticks);
    drop_run(peer, NULL);
}

/* False if the run has been dropped. */
static bool heed(Peer *peer, LagVerdict verdict) {
    if (verdict == LAG_TOO_SLOW) {
        stop_counting(peer, message_why("too_slow", "the run fell behind the server's clock"));
    } else if (verdict == LAG_TOO_FAST) {
        stop_counting(peer, message_why("too_fast", "the run got ahead of the server's clock"));
    }
    return verdict == LAG_LIVE;
}

/* The day whose tower this is, or NO_DAY if that has closed. A start that was made just before
 * midnight may have been held up past it. */
static int32_t day_of_tower(const Peer *peer, const Course *course) {
    const CourseRecord *record = &course->record;
    for (int64_t ago_ms = 0; ago_ms <= PROTO_HOLD_UP_MS; ago_ms += PROTO_HOLD_UP_MS) {
        Clock then = {.unix_ms = peer->heard.unix_ms - ago_ms};
        Daily daily = daily_today(peer->core->config.dailies, then);
        if (record->mode == MODE_RUSH && record->seed == daily.seed &&
            record->rules_id == daily.rules_id) {
            return daily.day;
        }
    }
    return NO_DAY;
}

/* Returns the course if the run is to count. If not, `verdict` is VERDICT_RETRY where the run may
 * still be uploaded. */
static Course *admit(Peer *peer, const LiveStart *start, Verdict *verdict) {
    Core *core = peer->core;
    *verdict = (Verdict){.status = VERDICT_RETRY};
    if (!account_spend(&peer->account, LIMIT_SUBMISSIONS, 1, &verdict->why)) {
        return NULL;
    }
    if (!verdict_allows_origin(peer, start->origin, &verdict->why)) {
        verdict->status = VERDICT_REFUSED;
        return NULL;
    }
    AUTO(Error) error = NULL;
    AUTO(Course) course = catalog_open(core->config.catalog, start->course, &error);
    if (!course) {
        verdict->why = message_why(error_reason(error), "%s", error->message);
        return NULL;
    }
    if (start->daily && day_of_tower(peer, course) == NO_DAY) {
        verdict->why = message_why("wrong_day", "this is not today's tower; that daily has closed");
        return NULL;
    }
    if (start->daily && !filing_admits_daily(peer, &verdict->why)) {
        return NULL;
    }
    return TAKE(course);
}

static void begin_run(Peer *peer, const LiveStart *start, void *hash, Course *course) {
    Core *core = peer->core;
    int64_t earliest_ms = peer->heard.steady_ms - PROTO_HOLD_UP_MS;
    Stage *stage = room_enter_race(peer, start->round, course, &earliest_ms);
    LiveRun *run = peer->live.run = g_new(LiveRun, 1);
    *run = (LiveRun){.link.data = run,
                     .peer = peer,
                     .start = hash,
                     .age_ms = start->age_ms,
                     .number = ++core->live_runs_started,
                     .course = course_ref(course),
                     .origin = start->origin,
                     .recorder = recorder_new(course, start->origin),
                     .fingerprint = run_fingerprint_new(course, peer->key.bytes),
                     .lag = lag_start(peer->heard.steady_ms, earliest_ms),
                     .day = start->daily ? day_of_tower(peer, course) : NO_DAY,
                     .next_draft_ms = peer->heard.steady_ms + DRAFT_MS,
                     .stage = stage,
                     .feed = feed_new(peer->name, peer)};
    if (run->stage) {
        run->round = start->round;
    } else {
        run->stage = stage_open_public(core, course);
    }
    g_queue_push_tail_link(&core->live_runs, &run->link);
    g_hash_table_insert(core->live_starts, hash, run);
    stage_enter(run->stage, run->feed);
    send_status(peer, NULL, 0);
    if (!room_is_in_round(peer)) {
        stage_seat(peer, run->stage);
    }
}

/* Moves a run to the player's new connection, which sends its keys again from the first. */
static void resume_run(Peer *peer, LiveRun *run, uint32_t request) {
    account_release(&run->peer->account, run->held_bytes);
    run->peer->live.run = NULL;
    live_clear(peer);
    peer->live = (Live){.run = run, .request = request};
    run->feed->runner = run->peer = peer;
    run->repeated_ticks = run->lag.ticks;
    Why why;
    if (!account_hold(&peer->account, run->held_bytes, &why)) {
        run->held_bytes = 0;
        stop_counting(peer, why);
        return;
    }
    send_status(peer, NULL, 0);
    /* Afresh, as it may have been shown its own run as a rival's meanwhile. */
    Stage *stage = room_is_in_round(peer) ? peer->seat.stage : run->stage;
    stage_seat(peer, NULL);
    stage_seat(peer, stage);
}

void live_start(Peer *peer, const Message *message) {
    Core *core = peer->core;
    const LiveStart *start = &message->live_start;
    void *hash = nonce_hash(&core->config.salt, &peer->key, start->nonce);
    LiveRun *same = g_hash_table_lookup(core->live_starts, hash);
    if (same && start->age_ms > same->age_ms &&
        memcmp(&same->peer->key, &peer->key, sizeof peer->key) == 0) {
        same->age_ms = start->age_ms;
        resume_run(peer, same, message->request);
        return;
    }
    live_clear(peer);
    peer->live.request = message->request;
    Verdict verdict;
    AUTO(Course) course = admit(peer, start, &verdict);
    bool is_new = course && !same && nonces_use(core->nonces, hash);
    if (is_new && start->age_ms <= PROTO_HOLD_UP_MS) {
        begin_run(peer, start, hash, course);
        return;
    }
    if (start->age_ms > PROTO_HOLD_UP_MS || (course && start->age_ms > 0)) {
        /* What the server had of it has had its verdict, and stands. */
        Why why = message_why("lost", "the run was over by the time that the connection was back");
        send_status(peer, &why, 0);
        return;
    }
    if (course) {
        verdict.why = message_why("replayed", "this start has been used before");
    }
    send_status(peer, &verdict.why, 0);
    if (verdict.status == VERDICT_REFUSED) {
        peer->live.refusal = g_memdup2(&verdict, sizeof verdict);
    }
    if (start->daily) {
        send_verdict(peer, MSG_DAILY_VERDICT, verdict_refusal(verdict.why, 0));
    }
    room_finish(peer, start->round, NULL);
}

/* False if the run has been dropped. */
static bool simulate(Peer *peer, Inputs inputs) {
    const CoreConfig *config = &peer->core->config;
    LiveRun *run = peer->live.run;
    const SimState *state = recorder_state(run->recorder);
    uint32_t before = state->tick;
    run_fingerprint_feed_recorder(run->fingerprint, run->recorder, inputs);
    monitor_add(config->monitor, METRIC_TICKS, state->tick - before);

    uint32_t tick = 0;
    if (copy_index_claim(config->copies, run->fingerprint, peer->login.player_number, &tick)) {
        return true;
    }
    monitor_add(config->monitor, METRIC_COPIES, 1);
    Verdict verdict = verdict_copied(tick);
    peer->live.refusal = g_memdup2(&verdict, sizeof verdict);
    send_status(peer, &verdict.why, 0);
    drop_run(peer, &verdict);
    return false;
}

/* Takes off the front what the run had before it was resumed. `rest` is room for what remains. */
static Inputs skip_repeated(LiveRun *run, Inputs inputs, Span rest[PROTO_MAX_SPANS]) {
    if (run->repeated_ticks == 0) {
        return inputs;
    }
    size_t count = 0;
    for (size_t i = 0; i < inputs.count; i++) {
        uint32_t ticks = span_ticks(inputs.spans[i]);
        uint32_t skipped = MIN(ticks, run->repeated_ticks);
        run->repeated_ticks -= skipped;
        if (skipped < ticks) {
            rest[count++] = span_make(span_keys(inputs.spans[i]), ticks - skipped);
        }
    }
    return (Inputs){rest, count};
}

void live_add_inputs(Peer *peer, const Message *message) {
    LiveRun *run = peer->live.run;
    if (!live_is_under_way(peer)) {
        return;
    }
    Span rest[PROTO_MAX_SPANS];
    Inputs inputs = skip_repeated(run, message->inputs, rest);
    if (inputs.count == 0) {
        return;
    }
    Why why;
    size_t cost = run->feed->spans->len > ASSURED_SPANS ? inputs.count * BYTES_PER_SPAN : 0;
    if (cost > 0 && !account_hold(&peer->account, cost, &why)) {
        stop_counting(peer, why);
        return;
    }
    run->held_bytes += cost;
    uint32_t ticks = run->lag.ticks + (uint32_t)inputs_ticks(inputs);
    if (!heed(peer, lag_receive(&run->lag, ticks, peer->heard.steady_ms)) ||
        !simulate(peer, inputs)) {
        return;
    }
    g_byte_array_append(run->feed->spans, inputs.spans, (guint)inputs.count);
    if (sim_is_over(recorder_state(run->recorder))) {
        lag_finish(&run->lag, peer->heard.steady_ms);
        settle(peer, NULL);
    }
    room_note_inputs(peer, run->round, inputs, recorder_state(run->recorder));
    stage_reply(peer);
}

static void judge(Peer *peer, const RunResult *claim) {
    const LiveRun *run = peer->live.run;
    AUTO(Run) whole = recorder_run(run->recorder, NULL);
    const RunResult *result = &whole->content.claim;
    if (!result_equal(result, claim)) {
        Why why = message_why("false_claim",
                              "the run claims height %d after %u ticks, which is not the result of "
                              "its keys: they give height %d after %u ticks",
                              claim->height_px, claim->ticks, result->height_px, result->ticks);
        send_verdict(peer, MSG_VERDICT, verdict_refusal(why, result->ticks));
    } else if (!result_is_ranked(result, run->course->sim.mode)) {
        send_verdict(peer, MSG_VERDICT, verdict_unfinished(result));
    } else {
        Entry entry = entry_of(peer, whole);
        filing_submit(peer, &entry, NULL);
    }
}

static void finish(Peer *peer, const RunResult *claim) {
    LiveRun *run = peer->live.run;
    if (run && (!run->stage || heed(peer, lag_finish(&run->lag, peer->heard.steady_ms)))) {
        settle(peer, NULL);
        judge(peer, claim);
    } else if (peer->live.refusal) {
        send_verdict(peer, MSG_VERDICT, *peer->live.refusal);
    } else {
        Why why = message_why("upload", "the run was not live to its end, so it must be uploaded");
        send_verdict(peer, MSG_VERDICT, verdict_retry(why));
    }
}

void live_end(Peer *peer, const Message *message) {
    if (message->request != peer->live.request) {
        peer_reject(peer, "the end of a run that is not under way");
        return;
    }
    if (message->live_end.how == LIVE_FINISHED) {
        finish(peer, &message->live_end.claim);
    } else if (message->live_end.how == LIVE_PAUSED && peer->live.run) {
        stop_counting(peer,
                      message_why("paused", "a run stops counting as live when it is paused"));
    }
    live_clear(peer);
}

bool live_is_under_way(const Peer *peer) {
    return peer->live.run && peer->live.run->stage;
}

void live_tick(Peer *peer) {
    LiveRun *run = peer->live.run;
    int64_t now_ms = peer->core->now.steady_ms;
    if (!run || !run->stage || !heed(peer, lag_wait(&run->lag, now_ms))) {
        return;
    }
    if (run->day != NO_DAY && now_ms >= run->next_draft_ms && run->lag.live_ticks > 0) {
        run->next_draft_ms = now_ms + DRAFT_MS;
        AUTO(Run) part = live_part(run);
        Entry entry = entry_of(peer, part);
        filing_save_draft(peer, &entry, run->day, run->number);
    }
}

void live_clear(Peer *peer) {
    drop_run(peer, NULL);
    RELEASE(peer->live.refusal, g_free);
}

void live_discard(Peer *peer) {
    if (peer->live.run) {
        peer->live.run->day = NO_DAY;
    }
    live_clear(peer);
}

void live_rename(Peer *peer) {
    if (peer->live.run) {
        MESSAGE_SET_TEXT(peer->live.run->feed->name, peer->name);
    }
}

void live_describe(const Core *core, Outlook *outlook) {
    for (GList *link = core->live_runs.head; link && outlook->climber_count < MONITOR_CLIMBERS;
         link = link->next) {
        const LiveRun *run = link->data;
        if (run->round != 0) {
            continue;
        }
        Climber *climber = &outlook->climbers[outlook->climber_count++];
        g_strlcpy(climber->name, run->feed->name, sizeof climber->name);
        g_strlcpy(climber->board, run->course->id, sizeof climber->board);
        if (run->day != NO_DAY) {
            store_daily_board(climber->board, run->day);
        }
        climber->mode = run->course->sim.mode;
        climber->result = result_of(recorder_state(run->recorder), &run->course->sim);
    }
}
