#include "core/trial.h"

#include "base/macros.h"
#include "core/verdicts.h"

enum {
    SLICE_SPANS = 512 /* up to 16,384 ticks; a minute of ordinary play takes one slice */
};

static bool refuse(Verdict *verdict, const Error *error, uint32_t tick) {
    *verdict = verdict_refusal(message_why(error_reason(error), "%s", error->message), tick);
    return false;
}

/* Building a level's grid is slow, so a stranger's is never built: the catalog's is used. */
static Run *parse(Blob *bytes, const Catalog *catalog, Verdict *verdict) {
    size_t size = bytes->size;
    const uint8_t *data = bytes->data;
    ByteReader head = bytes_reader(data, size);
    RunContent content;
    if (content_read_course(&head).mode == MODE_LEVEL && content_read(&content, data, size) &&
        rules_find(content.course.rules_id)) {
        const CatalogLevel *level = catalog_match(catalog, &content.course);
        if (!level) {
            Why why = message_why("unknown_level", "this server does not rank this map of level:%s",
                                  content.course.level_name);
            *verdict = verdict_refusal(why, 0);
            return NULL;
        }
        content.course = level->course->record;
        return run_new_from_content(level->course, &content, NULL);
    }
    AUTO(Error) error = NULL;
    Run *run = run_new(bytes, NULL, &error);
    if (!run) {
        refuse(verdict, error, 0);
    }
    return run;
}

static bool begin(Trial *trial, Peer *peer, Verdict *verdict) {
    Run *run = trial->run = parse(trial->bytes, peer->core->config.catalog, verdict);
    if (!run) {
        return false;
    }
    Why why;
    if (!verdict_allows_origin(peer, run->content.origin, &why)) {
        *verdict = verdict_refusal(why, 0);
        return false;
    }
    if (!result_is_ranked(&run->content.claim, run->course->sim.mode)) {
        *verdict = verdict_unfinished(&run->content.claim);
        return false;
    }
    if (!account_spend(&peer->account, LIMIT_TICKS, run->content.claim.ticks, &why)) {
        *verdict = verdict_retry(why);
        return false;
    }
    trial->fingerprint = run_fingerprint_new(run->course, peer->key.bytes);
    verifier_start(&trial->verifier, &run->course->sim, &run->content);
    return true;
}

static bool finish(Trial *trial, const Peer *peer, Verdict *verdict) {
    const Core *core = peer->core;
    AUTO(Error) error = NULL;
    verifier_finish(&trial->verifier);
    if (!run_check_verifier(&trial->verifier, &error)) {
        return refuse(verdict, error, trial->verifier.state.tick);
    }
    uint32_t tick = 0;
    if (!copy_index_claim(core->config.copies, trial->fingerprint, peer->login.player_number,
                          &tick)) {
        monitor_add(core->config.monitor, METRIC_COPIES, 1);
        *verdict = verdict_copied(tick);
        return false;
    }
    return true;
}

TrialOutcome trial_advance(Trial *trial, Peer *peer, Verdict *verdict, size_t *ticks) {
    if (!trial->run) {
        *ticks += trial->bytes->size / 8;
        if (!begin(trial, peer, verdict)) {
            return TRIAL_FAILED;
        }
    }
    Inputs all = trial->run->content.inputs;
    Inputs slice = {all.spans + trial->spans_fed, MIN(all.count - trial->spans_fed, SLICE_SPANS)};
    uint32_t before = trial->verifier.state.tick;
    VerifyFault fault = run_fingerprint_feed_verifier(trial->fingerprint, &trial->verifier, slice);
    trial->spans_fed += slice.count;
    *ticks += trial->verifier.state.tick - before;
    monitor_add(peer->core->config.monitor, METRIC_TICKS, trial->verifier.state.tick - before);

    if (fault == VERIFY_OK && trial->spans_fed < all.count) {
        return TRIAL_GOING;
    }
    return finish(trial, peer, verdict) ? TRIAL_PASSED : TRIAL_FAILED;
}

void trial_clear(Trial *trial) {
    RELEASE(trial->bytes, blob_unref);
    RELEASE(trial->run, run_unref);
    RELEASE(trial->fingerprint, run_fingerprint_free);
}
