#include "game/profile/run_store.h"

#include "base/array.h"
#include "base/hex.h"
#include "base/sha256.h"

#include <string.h>

enum {
    ID_BYTES = 16,
    ID_SIZE = 2 * ID_BYTES + 1,
    RETRY_US = 10 * 1000 * 1000
};

/* What is written for a run that has ended, in this order. The record goes before the replay, so
 * that no crash leaves a replay without one. */
typedef enum {
    PART_JOURNAL, /* again and whole, if the run is unsent */
    PART_RECORD,
    PART_REPLAY,
    PART_COUNT
} RunPart;

typedef struct {
    Replay *replay;
    char *journal; /* its name */
    bool unsent;
    char destination[JOURNAL_DESTINATION_SIZE];
    /* A part that is neither written nor under way has failed. */
    bool written[PART_COUNT];
    TaskId writing[PART_COUNT];
} PendingRun;

struct RunStore {
    const GamePlatform *platform;
    const PlatformStorage *storage;
    Notices *notices;
    ReplayList replays;
    char destination[JOURNAL_DESTINATION_SIZE];

    char *recording; /* the name of its journal, or NULL */
    Span unflushed[RUN_STORE_FLUSH_TICKS];
    size_t unflushed_count;

    PendingRun *pending; /* an array, oldest first */
    int64_t retry_us;
    bool has_complained; /* since all was last written */
    bool has_grown;      /* since the last pruning */

    /* Until all is loaded: a map from a record's name to its bytes, and pairs of destinations. */
    struct {
        char *key;
        Blob *value;
    } * records;
    TextList redirects;
};

/* A record is kept under the run's id, and holds the name of the replay that the game saved. */
static const char *id_of(char id[ID_SIZE], const Run *run) {
    uint8_t digest[SHA256_SIZE];
    sha256(digest, run->bytes->data, run->bytes->size);
    return hex_format(id, digest, ID_BYTES);
}

/* An empty record under this name, for free(), says that a server has vouched for the run. */
static char *vouched_name(const char *id) {
    return text_format("%s.vouched", id);
}

static char *new_journal_name(const RunStore *store) {
    uint8_t random[ID_BYTES];
    char id[ID_SIZE];
    store->platform->fill_random(store->platform->context, random, sizeof random);
    return text_format("%s.journal", hex_format(id, random, sizeof random));
}

static TaskId write_part(const RunStore *store, const PendingRun *pending, RunPart part) {
    const PlatformStorage *storage = store->storage;
    const Replay *replay = pending->replay;
    Run *run = replay->run;
    if (part == PART_JOURNAL) {
        AUTO(Blob) journal = journal_encode(run->course, run->content.origin, pending->destination,
                                            run->content.inputs);
        return storage->put_blob(storage->context, BLOBS_JOURNALS, pending->journal, journal);
    }
    if (part == PART_RECORD) {
        char id[ID_SIZE];
        AUTO(Blob) record = blob_copy(replay->name, replay->prunable ? strlen(replay->name) : 0);
        return storage->put_blob(storage->context, BLOBS_OWN_RUNS, id_of(id, run), record);
    }
    return storage->put_replay(storage->context, replay->name, run);
}

void run_store_retry(RunStore *store) {
    for (size_t i = 0; i < arrlenu(store->pending); i++) {
        PendingRun *pending = &store->pending[i];
        for (RunPart part = pending->unsent ? PART_JOURNAL : PART_RECORD; part < PART_COUNT;
             part++) {
            if (!pending->written[part] && !pending->writing[part]) {
                pending->writing[part] = write_part(store, pending, part);
            }
        }
    }
}

static bool is_saved(const PendingRun *pending) {
    return pending->written[PART_RECORD] && pending->written[PART_REPLAY];
}

static bool is_unsent_here(const RunStore *store, const PendingRun *pending) {
    return pending->unsent && strcmp(pending->destination, store->destination) == 0;
}

static bool is_pending(const RunStore *store, const Replay *replay, bool unsent_here) {
    for (size_t i = 0; i < arrlenu(store->pending); i++) {
        if (store->pending[i].replay == replay &&
            (!unsent_here || is_unsent_here(store, &store->pending[i]))) {
            return true;
        }
    }
    return false;
}

/* A renamed copy of the run keeps the record. */
static void delete_replay(RunStore *store, size_t index) {
    const PlatformStorage *storage = store->storage;
    AUTO(Run) run = run_ref(store->replays.items[index]->run);
    storage->remove_replay(storage->context, store->replays.items[index]->name);
    replay_list_remove(&store->replays, index);
    if (!replay_list_find(&store->replays, run)) {
        char id[ID_SIZE];
        storage->remove_blob(storage->context, BLOBS_OWN_RUNS, id_of(id, run));
    }
}

static void prune(RunStore *store) {
    ReplayList *list = &store->replays;
    AUTO_ARRAY size_t *old = NULL;
    for (size_t i = 0, newer = 0; i < replay_list_count(list); i++) {
        const Replay *replay = list->items[i];
        if (replay->prunable && ++newer > RUN_STORE_KEEP_LATEST &&
            !replay_list_is_own_best(list, replay) && !is_pending(store, replay, false)) {
            arrput(old, i);
        }
    }
    while (arrlenu(old) > 0) {
        delete_replay(store, arrpop(old));
    }
    replay_list_find_bests(list);
    store->has_grown = false;
}

/* Moves runs from pending to kept. Nothing is pruned until what outranks it is saved and sent. */
static void drop_finished_journals(RunStore *store) {
    bool all_saved = true;
    for (size_t i = arrlenu(store->pending); i-- > 0;) {
        PendingRun *pending = &store->pending[i];
        all_saved &= is_saved(pending);
        if (is_saved(pending) && !pending->unsent) {
            store->storage->remove_blob(store->storage->context, BLOBS_JOURNALS, pending->journal);
            free(pending->journal);
            arrdel(store->pending, i);
            store->has_grown = true;
        }
    }
    store->has_complained &= !all_saved || !run_store_is_settled(store);
    if (store->has_grown && all_saved && store->replays.loaded &&
        run_store_unsent_count(store) == 0) {
        prune(store);
    }
}

static Replay *list_as_newest(RunStore *store, Run *run) {
    const GamePlatform *platform = store->platform;
    int64_t time_s = platform->unix_time_s(platform->context);
    int64_t local_s = time_s + platform->utc_offset_s(platform->context, time_s);
    Replay replay = {replay_make_name(run, local_s), time_s, .run = run_ref(run)};
    return replay_list_insert(&store->replays, 0, replay);
}

/* Takes over the journal's name. A run that is listed already keeps its replay. */
static PendingRun *add_pending(RunStore *store, Run *run, char *journal, const char *destination) {
    PendingRun pending = {.replay = replay_list_find(&store->replays, run),
                          .journal = journal,
                          .unsent = run_is_for_ranking(run) && store->platform->network.connect};
    text_store(pending.destination, sizeof pending.destination, destination);
    if (pending.replay) {
        pending.written[PART_RECORD] = pending.replay->own;
        pending.written[PART_REPLAY] = true;
    } else {
        pending.replay = list_as_newest(store, run);
        pending.replay->prunable = true;
    }
    for (size_t i = 0; i < arrlenu(store->pending); i++) {
        if (store->pending[i].replay == pending.replay && !is_saved(&store->pending[i])) {
            pending.written[PART_RECORD] = pending.written[PART_REPLAY] = false;
        }
    }
    pending.replay->own = true;
    arrput(store->pending, pending);
    return &arrlast(store->pending);
}

static void append(RunStore *store, Blob *records) {
    store->storage->append_blob(store->storage->context, BLOBS_JOURNALS, store->recording, records);
    blob_unref(records);
}

void run_store_begin(RunStore *store, const Course *course, RunOrigin origin, Inputs inputs) {
    run_store_flush(store);
    free(store->recording);
    store->recording = new_journal_name(store);
    append(store, journal_encode(course, origin, store->destination, inputs));
}

void run_store_record(RunStore *store, SimKeys keys) {
    store->unflushed[store->unflushed_count++] = span_make(keys, 1);
    if (store->unflushed_count == RUN_STORE_FLUSH_TICKS) {
        run_store_flush(store);
    }
}

void run_store_flush(RunStore *store) {
    if (store->unflushed_count > 0) {
        append(store, journal_encode_keys((Inputs){store->unflushed, store->unflushed_count}));
        store->unflushed_count = 0;
    }
}

static void hand_in(RunStore *store, Run *run) {
    if (!is_pending(store, replay_list_find(&store->replays, run), true)) {
        add_pending(store, run, new_journal_name(store), store->destination);
    }
}

void run_store_finish(RunStore *store, Run *run) {
    run_store_flush(store);
    if (store->recording) {
        add_pending(store, run, TAKE(store->recording), store->destination);
    } else {
        hand_in(store, run);
    }
    replay_list_find_bests(&store->replays);
    run_store_retry(store);
    drop_finished_journals(store);
}

void run_store_send_bests(RunStore *store) {
    for (size_t i = 0; i < shlenu(store->replays.own_bests); i++) {
        hand_in(store, store->replays.own_bests[i].value);
    }
    run_store_retry(store);
}

void run_store_keep_if_best(RunStore *store, Run *run) {
    ReplayList *list = &store->replays;
    const PlatformStorage *storage = store->storage;
    Replay *replay = replay_list_find(list, run);
    const Run *best = replay_list_best(list, run->course);
    bool counts_by_name =
        replay && best && blob_equal(best->bytes, run->bytes) && !replay->own && !replay->vouched;
    if (!run_is_for_ranking(run) || !(counts_by_name || run_beats(run, best)) ||
        !run_verify(run, NULL)) {
        return;
    }
    char id[ID_SIZE];
    AUTO_FREE char *name = vouched_name(id_of(id, run));
    AUTO(Blob) record = blob_copy("", 0);
    storage->put_blob(storage->context, BLOBS_OWN_RUNS, name, record);
    if (!replay) {
        replay = list_as_newest(store, run);
        storage->put_replay(storage->context, replay->name, run);
    }
    replay->vouched = true;
    replay_list_find_bests(list);
}

void run_store_set_destination(RunStore *store, const char *destination) {
    text_store(store->destination, sizeof store->destination, destination);
}

void run_store_redirect(RunStore *store, const char *from, const char *to) {
    if (strcmp(from, to) == 0) {
        return;
    }
    if (!store->replays.loaded) {
        text_list_add(&store->redirects, "%s", from);
        text_list_add(&store->redirects, "%s", to);
    }
    for (size_t i = 0; i < arrlenu(store->pending); i++) {
        PendingRun *pending = &store->pending[i];
        if (pending->unsent && strcmp(pending->destination, from) == 0) {
            text_store(pending->destination, sizeof pending->destination, to);
            pending->written[PART_JOURNAL] = false;
            pending->writing[PART_JOURNAL] = write_part(store, pending, PART_JOURNAL);
        }
    }
}

size_t run_store_unsent_count(const RunStore *store) {
    size_t count = 0;
    for (size_t i = 0; i < arrlenu(store->pending); i++) {
        count += is_unsent_here(store, &store->pending[i]);
    }
    return count;
}

Run *run_store_unsent_at(const RunStore *store, size_t index) {
    for (size_t i = 0; i < arrlenu(store->pending); i++) {
        if (is_unsent_here(store, &store->pending[i]) && index-- == 0) {
            return store->pending[i].replay->run;
        }
    }
    return NULL;
}

void run_store_mark_judged(RunStore *store, const Run *run) {
    for (size_t i = 0; i < arrlenu(store->pending); i++) {
        PendingRun *pending = &store->pending[i];
        if (is_unsent_here(store, pending) && blob_equal(pending->replay->run->bytes, run->bytes)) {
            pending->unsent = false;
        }
    }
    drop_finished_journals(store);
}

bool run_store_is_failing(const RunStore *store) {
    for (size_t i = 0; i < arrlenu(store->pending); i++) {
        const PendingRun *pending = &store->pending[i];
        if (store->has_complained && !pending->written[PART_JOURNAL] &&
            !pending->written[PART_REPLAY]) {
            return true;
        }
    }
    return false;
}

bool run_store_is_settled(const RunStore *store) {
    for (size_t i = 0; i < arrlenu(store->pending); i++) {
        const PendingRun *pending = &store->pending[i];
        const TaskId *writing = pending->writing;
        if (writing[PART_JOURNAL] || writing[PART_RECORD] || writing[PART_REPLAY] ||
            (is_unsent_here(store, pending) && !pending->written[PART_JOURNAL])) {
            return false;
        }
    }
    return true;
}

static void finish_write(RunStore *store, const PlatformEvent *event) {
    for (size_t i = 0; i < arrlenu(store->pending); i++) {
        PendingRun *pending = &store->pending[i];
        for (RunPart part = 0; part < PART_COUNT; part++) {
            if (pending->writing[part] != event->task) {
                continue;
            }
            pending->writing[part] = 0;
            pending->written[part] = !event->error;
            if (event->error && !store->has_complained) {
                store->has_complained = true;
                notices_add(store->notices, NOTICE_TROUBLE, true, "A run cannot be saved: %s",
                            event->error->message);
            }
            drop_finished_journals(store);
            return;
        }
    }
}

static void apply_records(RunStore *store, Replay *replay) {
    char id[ID_SIZE];
    const Blob *record = shget(store->records, id_of(id, replay->run));
    replay->own = record != NULL;
    replay->prunable = record && record->size == strlen(replay->name) &&
                       memcmp(record->data, replay->name, record->size) == 0;
    AUTO_FREE char *name = vouched_name(id);
    replay->vouched = shget(store->records, name) != NULL;
}

static void load_replay(RunStore *store, const PlatformEvent *event) {
    Replay replay = {text_copy(event->text), event->time_s, event->run ? run_ref(event->run) : NULL,
                     .problem = event->error ? text_copy(event->error->message) : NULL};
    if (replay.run && !replay.problem) {
        apply_records(store, &replay);
    }
    replay_list_insert(&store->replays, replay_list_count(&store->replays), replay);
}

/* One that a newer game wrote is left for that game. */
static void load_journal(RunStore *store, const char *name, const Blob *journal) {
    char destination[JOURNAL_DESTINATION_SIZE];
    AUTO(Error) error = NULL;
    AUTO(Run) run = journal_decode(journal->data, journal->size, destination, &error);
    if (run) {
        if (!replay_list_find(&store->replays, run)) {
            notices_add_run(store->notices, NOTICE_RECOVERED, run, NULL);
        }
        add_pending(store, run, text_copy(name), destination)->written[PART_JOURNAL] = true;
    } else if (error->code != ERROR_NEWER_VERSION) {
        store->storage->remove_blob(store->storage->context, BLOBS_JOURNALS, name);
    }
}

static void forget_loading(RunStore *store) {
    for (size_t i = 0; i < shlenu(store->records); i++) {
        blob_unref(store->records[i].value);
    }
    shfree(store->records);
    text_list_clear(&store->redirects);
}

static void finish_loading(RunStore *store) {
    store->replays.loaded = true;
    for (size_t i = 0; i < store->redirects.count; i += 2) {
        run_store_redirect(store, store->redirects.items[i], store->redirects.items[i + 1]);
    }
    forget_loading(store);
    replay_list_find_bests(&store->replays);
    run_store_retry(store);
    drop_finished_journals(store);
}

void run_store_handle(RunStore *store, const PlatformEvent *event) {
    if (event->kind == PLATFORM_BLOB_FOUND && event->set == BLOBS_OWN_RUNS) {
        shput(store->records, event->text, blob_ref(event->blob));
    } else if (event->kind == PLATFORM_BLOB_FOUND && event->set == BLOBS_JOURNALS) {
        load_journal(store, event->text, event->blob);
    } else if (event->kind == PLATFORM_REPLAY_FOUND) {
        load_replay(store, event);
    } else if (event->kind == PLATFORM_LOADED) {
        finish_loading(store);
    } else if (event->kind == PLATFORM_DONE) {
        finish_write(store, event);
    }
}

void run_store_update(RunStore *store, int64_t now_us) {
    if (now_us >= store->retry_us) {
        store->retry_us = now_us + RETRY_US;
        run_store_retry(store);
    }
}

const ReplayList *run_store_replays(const RunStore *store) {
    return &store->replays;
}

void run_store_set_player(RunStore *store, const char *name) {
    text_store(store->replays.player, sizeof store->replays.player, name);
    replay_list_find_bests(&store->replays);
}

RunStore *run_store_new(const GamePlatform *platform, Notices *notices) {
    RunStore *store = memory_new(RunStore, 1);
    *store = (RunStore){.platform = platform, .storage = &platform->storage, .notices = notices};
    sh_new_strdup(store->records);
    return store;
}

void run_store_free(RunStore *store) {
    run_store_flush(store);
    for (size_t i = 0; i < arrlenu(store->pending); i++) {
        /* No answer will be heard now, so a write that is under way counts as failed. */
        memset(store->pending[i].writing, 0, sizeof store->pending[i].writing);
    }
    run_store_retry(store);
    for (size_t i = 0; i < arrlenu(store->pending); i++) {
        free(store->pending[i].journal);
    }
    arrfree(store->pending);
    forget_loading(store);
    replay_list_clear(&store->replays);
    free(store->recording);
    free(store);
}
