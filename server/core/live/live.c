#include "core/live/live.h"

#include "base/macros.h"
#include "core/live/lag.h"

#include <string.h>

enum {
    STARTS_KEPT = 1 << 17, /* in each of two sets, of which the older is dropped */
    /* With the keys still on their way and the commit, a crash then costs less than 5 s. */
    DRAFT_MS = 4 * SECOND_MS,
    /* Longer than any daily lasts, so that no crowd of uploads can end one for lack of memory. */
    ASSURED_SPANS = 16000,
    BYTES_PER_SPAN = 4 /* in the recorder and the broadcast, each of which grows by doubling */
};

struct LiveRun {
    GList link;
    LivePlayer *player;
    uint64_t number;
    void *start_hash;
    LiveStart start; /* the latest; its round is 0 unless the run races in a room */
    Course *course;
    Judging judging;
    Lag lag;
    bool is_whole;           /* it was live to its end */
    uint32_t repeated_ticks; /* that a new connection has yet to send before any that are new */
    size_t reserved_bytes;
    BroadcastRun *shown; /* NULL once the playing is over */

    int32_t day; /* of the daily board that it is yet to be put on, or NO_DAY */
    int64_t next_draft_ms;
    bool has_draft;
    bool is_discarded; /* nothing of it is to be stored */
};

static const SimState *state_of(const LiveRun *run) {
    return recorder_state(run->judging.recorder);
}

static Run *first_ticks(const LiveRun *run, uint32_t ticks) {
    if (ticks >= state_of(run)->tick) {
        return recorder_run(run->judging.recorder, NULL);
    }
    AUTO(Recorder) shorter = recorder_new(run->course, run->start.origin);
    recorder_feed(shorter, recorder_inputs(run->judging.recorder), ticks);
    return recorder_run(shorter, NULL);
}

static Run *live_part(const LiveRun *run) {
    return first_ticks(run, run->lag.live_ticks);
}

static VerifiedRun verified(const LivePlayer *player, Run *part) {
    const LiveRun *run = player->run;
    return (VerifiedRun){.peer = player->peer,
                         .request = player->request,
                         .arrived_ms = peer_now_ms(player->peer),
                         .at = clock_unix_seconds(player->peer->list->now),
                         .run = part,
                         .fingerprint = run->judging.fingerprint,
                         .live = true,
                         .lag_ms = (uint32_t)run->lag.worst_ms,
                         .day = run->day,
                         .draft = run->number,
                         .start_hash = run->is_whole ? run->start_hash : NULL};
}

static void send_verdict(LivePlayer *player, MessageType type, Verdict verdict) {
    peer_send_verdict(player->peer, type, player->request, verdict, peer_now_ms(player->peer));
}

/* `stopped` is NULL while the run counts. */
static void send_status(LivePlayer *player, const Why *stopped, uint32_t tick) {
    player->pace_ms = broadcasts_pace_ms(player->watcher->all);
    LiveStatus status = {!stopped, stopped ? *stopped : (Why){"", ""}, tick, player->pace_ms};
    peer_send(player->peer, &(Message){MSG_LIVE_STATUS, player->request, .live_status = status});
}

bool live_is_under_way(const LivePlayer *player) {
    return player->run && player->run->shown;
}

/* A level's run counts only once it is finished, and then comes whole. Each part may leave a debt,
 * so a player who is in debt already has only whole runs taken. */
static bool has_part_for_event(const LiveRun *run) {
    const LiveRuns *all = run->player->all;
    Why why;
    return run->course->sim.mode != MODE_LEVEL && run->lag.live_ticks > 0 && !run->is_discarded &&
           schedule_takes(all->schedule, run->course->id) &&
           (run->has_draft || submitter_admits_daily(all->submitter, run->player->peer, &why));
}

static void end_event_part(LivePlayer *player, bool is_refused) {
    const LiveRun *run = player->run;
    bool stands = !is_refused && has_part_for_event(run);
    if (stands || (run->has_draft && !run->is_discarded)) {
        AUTO(Run) part = live_part(run);
        VerifiedRun ended = verified(player, part);
        ended.start_hash = NULL;
        (stands ? submitter_submit_part : submitter_drop_draft)(player->all->submitter, &ended);
    }
}

/* Unless there is a refusal, the live part stands in its daily, events and room. The recording
 * stays, for the open board. */
static void end_playing(LivePlayer *player, const Verdict *refusal) {
    if (!live_is_under_way(player)) {
        return;
    }
    LiveRun *run = player->run;
    LiveRuns *all = player->all;
    RELEASE(run->shown, broadcast_end_run);
    g_queue_unlink(&all->under_way, &run->link);
    g_hash_table_remove(all->by_start, run->start_hash);
    if (run->day == NO_DAY) {
        end_event_part(player, refusal != NULL);
    }
    if (run->day == NO_DAY && run->start.round == 0) {
        return;
    }
    AUTO(Run) part = live_part(run);
    VerifiedRun daily = verified(player, part);
    if (run->day != NO_DAY && refusal) {
        submitter_drop_draft(all->submitter, &daily);
        send_verdict(player, MSG_DAILY_VERDICT, *refusal);
    } else if (run->day != NO_DAY && part->content.claim.ticks == 0) {
        Why why = message_why("not_live", "no part of this run was played live");
        send_verdict(player, MSG_DAILY_VERDICT, verdict_refusal(why, 0));
    } else if (run->day != NO_DAY) {
        submitter_submit_part(all->submitter, &daily);
    }
    room_finish_run(player->guest, run->start.round, refusal ? NULL : &part->content.claim);
}

static void drop_run(LivePlayer *player) {
    end_playing(player, player->refusal);
    AUTO_FREE LiveRun *run = TAKE(player->run);
    if (run) {
        account_release(&player->peer->account, run->reserved_bytes);
        judging_clear(&run->judging);
        course_unref(run->course);
    }
}

static void stop_counting(LivePlayer *player, Why why) {
    send_status(player, &why, player->run->lag.live_ticks);
    drop_run(player);
}

/* False if the run has been dropped. */
static bool apply_lag_rule(LivePlayer *player, LagVerdict verdict) {
    if (verdict == LAG_TOO_SLOW) {
        stop_counting(player, message_why("too_slow", "the run fell behind the server's clock"));
    } else if (verdict == LAG_TOO_FAST) {
        stop_counting(player, message_why("too_fast", "the run got ahead of the server's clock"));
    }
    return verdict == LAG_LIVE;
}

/* False if the run has been dropped. */
static bool reserve_memory(LivePlayer *player, size_t bytes) {
    Why why;
    if (bytes > 0 && !account_reserve(&player->peer->account, bytes, &why)) {
        stop_counting(player, why);
        return false;
    }
    player->run->reserved_bytes += bytes;
    return true;
}

/* The day whose tower this is, or NO_DAY if that has closed. A start that was made just before
 * midnight may have been held up past it. */
static int32_t day_of_tower(const LivePlayer *player, const Course *course) {
    const CourseRecord *record = &course->record;
    for (int64_t ago_ms = 0; ago_ms <= PROTO_HOLD_UP_MS; ago_ms += PROTO_HOLD_UP_MS) {
        Clock then = {.unix_ms = player->peer->heard.unix_ms - ago_ms};
        Daily daily = daily_today(player->all->dailies, then);
        if (record->mode == daily.mode && record->seed == daily.seed &&
            record->rules_id == daily.rules_id) {
            return daily.day;
        }
    }
    return NO_DAY;
}

/* Returns the course if the run may count. If not, `verdict` is VERDICT_RETRY where the run may
 * still be uploaded. */
static Course *admit(LivePlayer *player, const LiveStart *start, Verdict *verdict) {
    const LiveRuns *all = player->all;
    *verdict = (Verdict){.status = VERDICT_RETRY};
    if (!account_spend(&player->peer->account, LIMIT_SUBMISSIONS, 1, &verdict->why) ||
        !judge_allows_origin(all->judge, player->peer, start->origin, verdict)) {
        return NULL;
    }
    AUTO(Error) error = NULL;
    AUTO(Course) course = catalog_open(all->catalog, start->course, &error);
    if (!course) {
        verdict->why = failure_from_error(error).why;
        return NULL;
    }
    if (start->daily && day_of_tower(player, course) == NO_DAY) {
        verdict->why = message_why("wrong_day", "this is not today's tower; that daily has closed");
        return NULL;
    }
    bool has_room =
        !start->daily || submitter_admits_daily(all->submitter, player->peer, &verdict->why);
    return has_room ? TAKE(course) : NULL;
}

static void begin_run(LivePlayer *player, const LiveStart *start, void *hash, Course *course) {
    LiveRuns *all = player->all;
    int64_t heard_ms = player->peer->heard.steady_ms;
    int64_t earliest_ms = heard_ms - PROTO_HOLD_UP_MS;
    Broadcast *race = room_start_run(player->guest, start, course, &earliest_ms);
    AUTO(Broadcast) public = race ? NULL : broadcast_open(player->watcher->all, course);
    LiveRun *run = player->run = g_new(LiveRun, 1);
    *run = (LiveRun){.link.data = run,
                     .player = player,
                     .number = ++all->started,
                     .start_hash = hash,
                     .start = *start,
                     .course = course_ref(course),
                     .judging = judging_start_live(all->judge, player->peer, course, start->origin),
                     .lag = lag_start(heard_ms, earliest_ms),
                     .shown = broadcast_add_run(race ? race : public, player->watcher),
                     .day = start->daily ? day_of_tower(player, course) : NO_DAY,
                     .next_draft_ms = heard_ms + DRAFT_MS};
    run->start.round = race ? start->round : 0;
    g_queue_push_tail_link(&all->under_way, &run->link);
    g_hash_table_insert(all->by_start, hash, run);
    send_status(player, NULL, 0);
    if (!room_is_in_match(player->guest)) {
        watcher_follow(player->watcher, run->shown->broadcast);
    }
}

/* Moves a run to the player's new connection, which sends its keys again from the first. */
static void resume_run(LivePlayer *player, LiveRun *run, const Message *message) {
    size_t bytes = run->reserved_bytes;
    account_release(&run->player->peer->account, bytes);
    run->player->run = NULL;
    live_clear(player);
    player->run = run;
    player->request = message->request;
    run->player = player;
    run->shown->runner = player->watcher;
    run->start.age_ms = message->live_start.age_ms;
    run->repeated_ticks = run->lag.ticks;
    run->reserved_bytes = 0;
    if (!reserve_memory(player, bytes)) {
        return;
    }
    send_status(player, NULL, 0);
    /* Afresh, as it may have been shown its own run as a rival's meanwhile. */
    Broadcast *broadcast =
        room_is_in_match(player->guest) ? player->watcher->broadcast : run->shown->broadcast;
    watcher_follow(player->watcher, NULL);
    watcher_follow(player->watcher, broadcast);
}

/* False if it has been used before. The oldest are forgotten to keep memory fixed; a start that is
 * played again after that is still held to the clock. */
static bool use_start(LiveRuns *all, void *hash) {
    if (g_hash_table_size(all->newer_starts) == STARTS_KEPT) {
        g_hash_table_unref(all->older_starts);
        all->older_starts = all->newer_starts;
        all->newer_starts = g_hash_table_new(NULL, NULL);
    }
    return !g_hash_table_contains(all->older_starts, hash) &&
           g_hash_table_add(all->newer_starts, hash);
}

void live_start(LivePlayer *player, const Message *message) {
    const LiveStart *start = &message->live_start;
    const PlayerKey *key = &player->peer->player;
    uint8_t both[PLAYER_KEY_SIZE + PROTO_NONCE_SIZE];
    memcpy(both, key->bytes, PLAYER_KEY_SIZE);
    memcpy(both + PLAYER_KEY_SIZE, start->nonce, PROTO_NONCE_SIZE);
    void *hash = GSIZE_TO_POINTER(keyed_hash(player->all->hash_key, both, sizeof both));
    LiveRun *same = g_hash_table_lookup(player->all->by_start, hash);
    /* By its age, a start that was slow on an old connection cannot take the run back. */
    if (same && start->age_ms > same->start.age_ms &&
        player_key_equal(&same->player->peer->player, key)) {
        resume_run(player, same, message);
        return;
    }
    live_clear(player);
    player->request = message->request;
    if (start->age_ms > 0 && submitter_has_receipt(player->all->submitter, player->peer, hash)) {
        send_status(player, NULL, 0);
        submitter_redirect(player->all->submitter, player->peer, player->request, hash);
        return;
    }
    Verdict verdict;
    AUTO(Course) course = admit(player, start, &verdict);
    bool is_new = course && !same && use_start(player->all, hash);
    if (is_new && start->age_ms <= PROTO_HOLD_UP_MS) {
        begin_run(player, start, hash, course);
        return;
    }
    if (start->age_ms > PROTO_HOLD_UP_MS || (course && start->age_ms > 0)) {
        /* What the server had of it has had its verdict, and stands. */
        Why why = message_why("lost", "the run was over by the time that the connection was back");
        send_status(player, &why, 0);
        return;
    }
    if (course) {
        verdict.why = message_why("replayed", "this start has been used before");
    }
    send_status(player, &verdict.why, 0);
    if (verdict.status == VERDICT_REFUSED) {
        player->refusal = g_memdup2(&verdict, sizeof verdict);
    }
    if (start->daily) {
        send_verdict(player, MSG_DAILY_VERDICT, verdict_refusal(verdict.why, 0));
    }
}

/* Takes off the front what the run had before it was resumed. `rest` is room for what remains. */
static Inputs skip_repeated(LiveRun *run, Inputs inputs, Span rest[PROTO_MAX_SPANS]) {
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

void live_add_inputs(LivePlayer *player, Inputs inputs) {
    if (!live_is_under_way(player)) {
        return;
    }
    LiveRun *run = player->run;
    Span rest[PROTO_MAX_SPANS];
    inputs = skip_repeated(run, inputs, rest);
    int64_t heard_ms = player->peer->heard.steady_ms;
    size_t cost = run->shown->spans->len > ASSURED_SPANS ? inputs.count * BYTES_PER_SPAN : 0;
    uint32_t ticks = run->lag.ticks + (uint32_t)inputs_ticks(inputs);
    if (inputs.count == 0 || !reserve_memory(player, cost) ||
        !apply_lag_rule(player, lag_receive(&run->lag, ticks, heard_ms))) {
        return;
    }
    size_t claimed = run->judging.fingerprint->claimed;
    Verdict refusal;
    if (!judging_feed(&run->judging, player->peer, inputs, &refusal)) {
        player->refusal = g_memdup2(&refusal, sizeof refusal);
        send_status(player, &refusal.why, 0);
        drop_run(player);
        return;
    }
    submitter_share_stretches(player->all->submitter, run->judging.fingerprint, claimed);
    g_byte_array_append(run->shown->spans, inputs.spans, (guint)inputs.count);
    if (sim_is_over(state_of(run))) {
        run->is_whole = lag_finish(&run->lag, heard_ms) == LAG_LIVE;
        end_playing(player, NULL);
    } else if (player->pace_ms < broadcasts_pace_ms(player->watcher->all)) {
        send_status(player, NULL, 0); /* a crowd has come since the run began */
    }
    room_note_inputs(player->guest, run->start.round, inputs, state_of(run));
    watcher_reply(player->watcher);
}

static void finish(LivePlayer *player, const RunResult *claim) {
    if (live_is_under_way(player) &&
        apply_lag_rule(player, lag_finish(&player->run->lag, player->peer->heard.steady_ms))) {
        player->run->is_whole = true;
        end_playing(player, NULL);
    }
    Verdict verdict;
    if (!player->run) {
        Why why =
            message_why("upload", "the server does not hold the whole run, so it must be uploaded");
        send_verdict(player, MSG_VERDICT, player->refusal ? *player->refusal : verdict_retry(why));
    } else if (!judging_finish(&player->run->judging, player->peer, claim, &verdict)) {
        send_verdict(player, MSG_VERDICT, verdict);
    } else {
        AUTO(Run) whole = recorder_run(player->run->judging.recorder, NULL);
        VerifiedRun run = verified(player, whole);
        submitter_submit(player->all->submitter, &run, NULL, NULL);
    }
}

void live_end(LivePlayer *player, const Message *message) {
    if (message->request != player->request) {
        peer_reject(player->peer, "the end of a run that is not under way");
        return;
    }
    if (message->live_end.how == LIVE_FINISHED) {
        finish(player, &message->live_end.claim);
    } else if (message->live_end.how == LIVE_PAUSED && player->run) {
        stop_counting(player,
                      message_why("paused", "a run stops counting as live when it is paused"));
    }
    live_clear(player);
}

void live_tick(LivePlayer *player) {
    LiveRun *run = player->run;
    int64_t now_ms = peer_now_ms(player->peer);
    if (!live_is_under_way(player) || !apply_lag_rule(player, lag_wait(&run->lag, now_ms)) ||
        now_ms < run->next_draft_ms || run->lag.live_ticks == 0) {
        return;
    }
    run->next_draft_ms = now_ms + DRAFT_MS;
    if (run->day != NO_DAY || has_part_for_event(run)) {
        run->has_draft = true;
        AUTO(Run) part = live_part(run);
        VerifiedRun draft = verified(player, part);
        submitter_save_draft(player->all->submitter, &draft);
    }
}

void live_clear(LivePlayer *player) {
    drop_run(player);
    RELEASE(player->refusal, g_free);
}

void live_discard(LivePlayer *player) {
    if (player->run) {
        player->run->day = NO_DAY;
        player->run->is_discarded = true;
    }
    live_clear(player);
}

void live_rename(LivePlayer *player) {
    if (live_is_under_way(player)) {
        MESSAGE_SET_TEXT(player->run->shown->name, player->peer->name);
    }
}

/* A server may hear late that an event was closed early, as when the database was away from it. */
static uint32_t live_ticks_by(const LiveRun *run, int64_t closes_at) {
    Clock now = run->player->peer->list->now;
    int64_t late_ms = now.unix_ms - closes_at * SECOND_MS;
    int64_t ticks =
        (now.steady_ms - late_ms - run->lag.start_ms) * SIM_TICKS_PER_SECOND / SECOND_MS;
    return late_ms < SECOND_MS ? run->lag.live_ticks
                               : (uint32_t)CLAMP(ticks, 0, run->lag.live_ticks);
}

void live_runs_close_event(LiveRuns *all, const StoreEvent *event) {
    for (GList *link = all->under_way.head; event->kind == EVENT_KIND_SINGLE && link;
         link = link->next) {
        const LiveRun *run = link->data;
        uint32_t ticks = live_ticks_by(run, event->closes_at);
        if (run->course->sim.mode != MODE_LEVEL && ticks > 0 &&
            store_event_has_course(event, run->course->id)) {
            AUTO(Run) part = first_ticks(run, ticks);
            VerifiedRun cut = verified(run->player, part);
            cut.at = event->closes_at - 1;
            cut.day = NO_DAY;
            cut.draft = 0;
            submitter_submit_part(all->submitter, &cut);
        }
    }
}

bool live_runs_are_stored(const LiveRuns *all, const StoreEvent *event, Clock now) {
    /* A daily run counts to its end, for the day on which it began. */
    bool has_dailies = event->kind == EVENT_KIND_DAILY || event->with_dailies;
    int32_t end_day = has_dailies ? clock_day((Clock){.unix_ms = event->closes_at * SECOND_MS}) : 0;
    for (GList *link = all->under_way.head; has_dailies && link; link = link->next) {
        const LiveRun *run = link->data;
        if (run->day != NO_DAY && run->day < end_day) {
            return false;
        }
    }
    return now.unix_ms > (int64_t)end_day * DAY_MS + PROTO_HOLD_UP_MS &&
           !submitter_holds_part(all->submitter, event->closes_at, end_day);
}

void live_runs_describe(const LiveRuns *all, ServerStatus *status) {
    for (GList *link = all->under_way.head; link && status->climber_count < MONITOR_CLIMBERS;
         link = link->next) {
        const LiveRun *run = link->data;
        if (run->start.round != 0) {
            continue;
        }
        Climber *climber = &status->climbers[status->climber_count++];
        g_strlcpy(climber->name, run->shown->name, sizeof climber->name);
        g_strlcpy(climber->board, run->course->id, sizeof climber->board);
        if (run->day != NO_DAY) {
            store_daily_board(climber->board, run->day);
        }
        g_strlcpy(climber->server, status->prefix, sizeof climber->server);
        climber->result = result_of(state_of(run), &run->course->sim);
    }
}
