#include "game/profile/library.h"

#include "files/ghost_file.h"
#include "os/file.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    TAG_LENGTH = 8
};

struct Library {
    Worker *worker;
    char *folder;
    GPtrArray *replays;
    GHashTable *bests; /* course id -> Run, both borrowed from `replays` */
    GPtrArray *found;  /* the worker's, until the library is loaded */
    bool loaded;
};

static void replay_free(void *data) {
    Replay *replay = data;
    RELEASE(replay->run, run_unref);
    free(replay->path);
    free(replay->problem);
    free(replay);
}

/* A recorded file's name ends in a hash of its run, which also keeps names apart. */
static char *name_ending(const Run *run) {
    AUTO_FREE char *hash =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, run->bytes->data, run->bytes->size);
    return text_format("-%.*s.ghost", TAG_LENGTH, hash);
}

static char *path_for(const Library *library, const Run *run, int64_t time_s) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(time_s);
    AUTO_FREE char *stamp = g_date_time_format(time, "%Y%m%d-%H%M%S");
    AUTO_FREE char *course = g_strdelimit(text_copy(run->course->name), ":@", '-');
    AUTO_FREE char *ending = name_ending(run);
    return g_strconcat(library->folder, G_DIR_SEPARATOR_S, stamp, "-", course, ending, NULL);
}

static Replay *read_replay(char *path) {
    Replay *replay = memory_new(Replay, 1);
    replay->path = path;
    GStatBuf status;
    replay->time_s = g_stat(path, &status) == 0 ? status.st_mtime : 0;

    AUTO(Error) error = NULL;
    AUTO(Blob) bytes = file_read(path, GHOST_FILE_MAX_SIZE, &error);
    if (bytes) {
        replay->run = ghost_file_decode(bytes->data, bytes->size, &error);
    }
    if (!replay->run || !run_verify(replay->run, &error)) {
        replay->problem = text_copy(error->message);
        return replay;
    }
    AUTO_FREE char *ending = name_ending(replay->run);
    replay->recorded = g_str_has_suffix(path, ending);
    return replay;
}

static int newest_first(const void *a, const void *b) {
    const Replay *first = *(Replay *const *)a;
    const Replay *second = *(Replay *const *)b;
    if (first->time_s != second->time_s) {
        return first->time_s > second->time_s ? -1 : 1;
    }
    return strcmp(second->path, first->path);
}

static void read_folder(void *data) {
    Library *library = data;
    library->found = g_ptr_array_new_with_free_func(replay_free);
    g_autoptr(GDir) dir = g_dir_open(library->folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        AUTO_FREE char *path = g_build_filename(library->folder, name, NULL);
        if (g_str_has_suffix(name, ".ghost") && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            g_ptr_array_add(library->found, read_replay(TAKE(path)));
        }
    }
    g_ptr_array_sort(library->found, newest_first);
}

static uint64_t order_of(const Run *run) {
    if (!run || !result_is_ranked(&run->content.claim, run->course->sim.mode)) {
        return UINT64_MAX;
    }
    return result_order(&run->content.claim, run->course->sim.mode);
}

bool run_beats(const Run *run, const Run *other) {
    return order_of(run) < order_of(other);
}

/* Offer replays oldest first, as a tie goes to the earlier. */
static void offer_as_best(Library *library, const Replay *replay) {
    Run *run = replay->run;
    if (replay->recorded && run->content.origin == ORIGIN_PLAYED &&
        run_beats(run, library_best(library, run->course))) {
        g_hash_table_replace(library->bests, run->course->id, run);
    }
}

static void list_found(void *data) {
    Library *library = data;
    g_ptr_array_extend_and_steal(library->replays, TAKE(library->found));
    g_hash_table_remove_all(library->bests);
    for (size_t i = library->replays->len; i-- > 0;) {
        offer_as_best(library, library_at(library, i));
    }
    library->loaded = true;
}

Library *library_new(Worker *worker, const char *folder) {
    Library *library = memory_new(Library, 1);
    library->worker = worker;
    library->folder = text_copy(folder);
    library->replays = g_ptr_array_new_with_free_func(replay_free);
    library->bests = g_hash_table_new(g_str_hash, g_str_equal);
    worker_add(worker, read_folder, list_found, library);
    return library;
}

void library_free(Library *library) {
    g_hash_table_unref(library->bests);
    g_ptr_array_unref(library->replays);
    free(library->folder);
    free(library);
}

bool library_is_loaded(const Library *library) {
    return library->loaded;
}

size_t library_count(const Library *library) {
    return library->replays->len;
}

const Replay *library_at(const Library *library, size_t index) {
    return library->replays->pdata[index];
}

static const Replay *find_recorded(const Library *library, const Run *run) {
    for (size_t i = 0; i < library_count(library); i++) {
        const Replay *replay = library_at(library, i);
        if (replay->recorded && blob_equal(replay->run->bytes, run->bytes)) {
            return replay;
        }
    }
    return NULL;
}

bool library_has(const Library *library, const Run *run) {
    return find_recorded(library, run) != NULL;
}

Run *library_best(const Library *library, const Course *course) {
    return g_hash_table_lookup(library->bests, course->id);
}

GPtrArray *library_bests(const Library *library) {
    GPtrArray *runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_unref);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, library->bests);
    for (void *run; g_hash_table_iter_next(&iterator, NULL, &run);) {
        g_ptr_array_add(runs, run_ref(run));
    }
    return runs;
}

typedef struct {
    Run *run;
    char *path;
    Error *error;
    LibrarySaved saved;
    void *context;
} Save;

static void write_replay(void *data) {
    Save *save = data;
    if (!g_file_test(save->path, G_FILE_TEST_EXISTS)) {
        ghost_file_save(save->run, save->path, &save->error);
    }
}

static void report_saved(void *data) {
    Save *save = data;
    save->saved(save->context, save->error);
    error_clear(&save->error);
    run_unref(save->run);
    free(save->path);
    free(save);
}

void library_add(Library *library, Run *run, int64_t time_s, LibrarySaved saved, void *context) {
    const Replay *replay = find_recorded(library, run);
    if (!replay) {
        Replay *added = memory_new(Replay, 1);
        *added = (Replay){path_for(library, run, time_s), time_s, run_ref(run), .recorded = true};
        g_ptr_array_insert(library->replays, 0, added);
        offer_as_best(library, added);
        replay = added;
    }
    Save save = {run_ref(run), text_copy(replay->path), .saved = saved, .context = context};
    worker_add(library->worker, write_replay, report_saved, memory_copy(&save, sizeof save));
}

void library_prune(Library *library) {
    for (guint i = library->replays->len; i-- > LIBRARY_KEEP_LATEST;) {
        const Replay *replay = library_at(library, i);
        if (replay->recorded && library_best(library, replay->run->course) != replay->run) {
            worker_delete_file(library->worker, replay->path);
            g_ptr_array_remove_index(library->replays, i);
        }
    }
}
