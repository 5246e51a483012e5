#include "game/race/keeper.h"

struct Keeper {
    Profile *profile;
    Online *online;
    GPtrArray *found; /* the worker's, while it looks for journals */
    GQueue unsaved;   /* Kept, whose files could not be written */
    GQueue saved;     /* Kept, in the library and perhaps not yet in the outbox */
    GQueue recovered; /* Run */
    bool has_grown;   /* the library, since it was last pruned */
};

/* It has a journal if it was played by this process, and else the path of one. */
typedef struct {
    Keeper *keeper;
    Run *run;
    Journal *journal;
    char *path;
} Kept;

bool run_is_for_ranking(const Run *run) {
    return run->content.origin == ORIGIN_PLAYED && run_beats(run, NULL);
}

static void release(Kept *kept, bool safe) {
    if (kept->journal) {
        journal_end(kept->journal, safe);
    } else if (safe) {
        worker_delete_file(kept->keeper->profile->disk, kept->path);
    }
    run_unref(kept->run);
    free(kept->path);
    free(kept);
}

static void hear_saved(void *context, const Error *error) {
    Kept *kept = context;
    if (error) {
        g_ptr_array_add(kept->keeper->profile->complaints,
                        g_strconcat("The replay was not saved: ", error->message, NULL));
        g_queue_push_tail(&kept->keeper->unsaved, kept);
    } else {
        g_queue_push_tail(&kept->keeper->saved, kept);
    }
}

static void save(Kept *kept) {
    library_add(kept->keeper->profile->library, kept->run, g_get_real_time() / G_USEC_PER_SEC,
                hear_saved, kept);
}

/* A disk that was full may have room by now, and will have cut the run's journal short. */
static void save_again(Keeper *keeper) {
    for (Kept *kept; (kept = g_queue_pop_head(&keeper->unsaved));) {
        save(kept);
    }
}

static void find_journals(void *data) {
    Keeper *keeper = data;
    keeper->found = journal_recover(keeper->profile->journal_folder);
}

/* Each step is harmless to repeat, so it does not matter how far the run had got. */
static void keep_found(void *data) {
    Keeper *keeper = data;
    g_autoptr(GPtrArray) found = TAKE(keeper->found);
    for (guint i = 0; i < found->len; i++) {
        const Recovery *recovery = found->pdata[i];
        if (!library_has(keeper->profile->library, recovery->run)) {
            g_queue_push_tail(&keeper->recovered, run_ref(recovery->run));
        }
        if (run_is_for_ranking(recovery->run)) {
            online_submit(keeper->online, recovery->run, recovery->server);
        }
        Kept kept = {keeper, run_ref(recovery->run), .path = text_copy(recovery->path)};
        save(memory_copy(&kept, sizeof kept));
    }
}

Keeper *keeper_new(Profile *profile, Online *online) {
    Keeper *keeper = memory_new(Keeper, 1);
    keeper->profile = profile;
    keeper->online = online;
    worker_add(profile->disk, find_journals, keep_found, keeper);
    return keeper;
}

Journal *keeper_begin(Keeper *keeper, const Course *course, RunOrigin origin) {
    return journal_begin(keeper->profile->disk, keeper->profile->journal_folder, course, origin,
                         online_destination(keeper->online));
}

void keeper_keep(Keeper *keeper, Journal *journal, Run *run) {
    journal_flush(journal);
    save_again(keeper);
    Kept kept = {keeper, run_ref(run), .journal = journal};
    save(memory_copy(&kept, sizeof kept));
}

static void release_all(GQueue *queue, bool safe) {
    for (Kept *kept; (kept = g_queue_pop_head(queue));) {
        release(kept, safe);
    }
}

void keeper_update(Keeper *keeper) {
    if (keeper->saved.length > 0 && online_outbox_is_saved(keeper->online)) {
        release_all(&keeper->saved, true);
        keeper->has_grown = true;
    }
    if (keeper->has_grown && online_status(keeper->online)->unsent == 0) {
        library_prune(keeper->profile->library);
        keeper->has_grown = false;
    }
}

bool keeper_is_failing(const Keeper *keeper) {
    return keeper->unsaved.length > 0;
}

Run *keeper_next_recovered(Keeper *keeper) {
    return g_queue_pop_head(&keeper->recovered);
}

/* A journal that the outbox has not yet vouched for stays, for the next start to look at. */
void keeper_free(Keeper *keeper) {
    worker_drain(keeper->profile->disk);
    save_again(keeper);
    worker_drain(keeper->profile->disk);
    release_all(&keeper->unsaved, false);
    release_all(&keeper->saved, online_outbox_is_saved(keeper->online));
    g_queue_clear_full(&keeper->recovered, (GDestroyNotify)run_unref);
    free(keeper);
}
