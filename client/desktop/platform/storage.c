#include "desktop/platform/storage.h"

#include "base/macros.h"
#include "desktop/platform/settings_file.h"
#include "desktop/platform/upgrade.h"
#include "files/ghost_file.h"
#include "os/disk.h"
#include "os/file.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    MAX_BLOB_SIZE = 2 * CONTENT_MAX_SIZE,
    /* Holds the longest run as two journals and a replay, or a hundred runs of usual length. */
    RESERVE_SIZE = 6 << 20,
    WRITE_OVERHEAD = 8 << 10, /* files take whole blocks, and their folders grow */
};

/* The sets of short texts. Each is NAME.ini, with one group of that name. */
static const char *const text_sets[] = {
    [BLOBS_SEED_NAMES] = "seeds", [BLOBS_PROGRESS] = "progress"};

typedef struct {
    const char *folder;
    char *replay_folder, *settings_path, *reserve_path;
    EventQueue *events;
    GThreadPool *thread;

    /* The thread's, once it has started. */
    Settings saved;        /* as they were at the last save */
    GHashTable *appending; /* path -> FileLock, or NULL after a failure */
} DesktopStorage;

typedef struct StorageTask StorageTask;
typedef bool (*StorageWork)(DesktopStorage *storage, StorageTask *task, Error **error);
struct StorageTask {
    StorageWork work;
    TaskId id; /* or 0, and then a failure is PLATFORM_TROUBLE */
    char *path;
    Blob *blob;
    Run *run;
    BlobSet set;
};

static char *blob_path(const DesktopStorage *storage, BlobSet set, const char *name) {
    return g_build_filename(storage->folder, set == BLOBS_JOURNALS ? "journal" : "own", name, NULL);
}

/* Reading, on the storage's thread. */

static char *text_set_path(const DesktopStorage *storage, BlobSet set) {
    return text_format("%s" G_DIR_SEPARATOR_S "%s.ini", storage->folder, text_sets[set]);
}

/* A missing file has no texts, and a damaged one has those before the damage. */
static GKeyFile *read_texts(const DesktopStorage *storage, BlobSet set) {
    AUTO_FREE char *path = text_set_path(storage, set);
    GKeyFile *file = g_key_file_new();
    g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
    return file;
}

static void report_blob(const DesktopStorage *storage, BlobSet set, const char *name, Blob *blob) {
    event_queue_push(storage->events, (PlatformEvent){PLATFORM_BLOB_FOUND, .set = set,
                                                      .text = text_copy(name), .blob = blob});
}

static void load_texts(const DesktopStorage *storage, BlobSet set) {
    g_autoptr(GKeyFile) file = read_texts(storage, set);
    g_auto(GStrv) names = g_key_file_get_keys(file, text_sets[set], NULL, NULL);
    for (char **name = names; name && *name; name++) {
        char *text = g_key_file_get_string(file, text_sets[set], *name, NULL);
        if (text) {
            report_blob(storage, set, *name, blob_take(text, strlen(text)));
        }
    }
}

static void load_blobs(const DesktopStorage *storage, BlobSet set, const char *pattern) {
    AUTO_FREE char *folder = blob_path(storage, set, NULL);
    g_autoptr(GDir) names = file_open_folder(folder, NULL);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        AUTO_FREE char *path = blob_path(storage, set, name);
        bool is_free = g_pattern_match_simple(pattern, name) && !file_lock_is_held(path);
        Blob *blob = is_free ? file_read(path, MAX_BLOB_SIZE, NULL) : NULL;
        if (blob) {
            report_blob(storage, set, name, blob);
        }
    }
}

static int newest_first(const void *a, const void *b) {
    const PlatformEvent *first = a;
    const PlatformEvent *second = b;
    if (first->time_s != second->time_s) {
        return first->time_s > second->time_s ? -1 : 1;
    }
    return strcmp(second->text, first->text);
}

static void load_replays(const DesktopStorage *storage) {
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(PlatformEvent));
    g_autoptr(GDir) names = file_open_folder(storage->replay_folder, NULL);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        AUTO_FREE char *path = g_strconcat(storage->replay_folder, name, NULL);
        GStatBuf status;
        if (file_has_ending(name, ".ghost") && g_stat(path, &status) == 0 &&
            S_ISREG(status.st_mode)) {
            PlatformEvent replay = {PLATFORM_REPLAY_FOUND, .text = text_copy(name),
                                    .time_s = status.st_mtime};
            replay.run = ghost_file_load(path, &replay.error);
            if (replay.run) {
                run_verify(replay.run, &replay.error);
            }
            g_array_append_val(found, replay);
        }
    }
    g_array_sort(found, newest_first);
    for (guint i = 0; i < found->len; i++) {
        event_queue_push(storage->events, g_array_index(found, PlatformEvent, i));
    }
}

/* Writing, on the storage's thread. */

/* On a disk that is nearly full, it leaves half of the room to settings and the solo server. */
static void fill_reserve(const DesktopStorage *storage) {
    uint64_t held = disk_occupied(storage->reserve_path);
    uint64_t wanted = MIN((held + disk_space(storage->folder).free) / 2, RESERVE_SIZE);
    if (wanted > held) {
        disk_occupy(storage->reserve_path, wanted);
    }
}

/* The reserve gives up little more than this write needs, as whatever filled the disk would take
 * the rest. Some file systems need more than they seem to, so each try doubles it. */
static bool write_with_reserve(DesktopStorage *storage, StorageWork write, StorageTask *task,
                               Error **error) {
    AUTO_FREE char *folder = g_path_get_dirname(task->path);
    for (uint64_t room = task->blob->size + WRITE_OVERHEAD;; room *= 2) {
        AUTO(Error) cause = NULL;
        if (folder_make(folder, &cause) && write(storage, task, &cause)) {
            return true;
        }
        uint64_t held = disk_occupied(storage->reserve_path);
        if (held == 0 || !disk_occupy(storage->reserve_path, held - MIN(held, room))) {
            error_pass(error, TAKE(cause));
            return false;
        }
    }
}

static bool write_whole(DesktopStorage *storage, StorageTask *task, Error **error) {
    if (!file_write(task->path, task->blob->data, task->blob->size, FILE_MODE_SHARED, error)) {
        return false;
    }
    g_hash_table_remove(storage->appending, task->path);
    return true;
}

static bool write_more(DesktopStorage *storage, StorageTask *task, Error **error) {
    FileLock *file = g_hash_table_lookup(storage->appending, task->path);
    if (!file) {
        file = file_lock_create(task->path, error);
        g_hash_table_insert(storage->appending, text_copy(task->path), file);
    }
    return file && (file_lock_append(file, task->blob->data, task->blob->size) ||
                    error_set(error, ERROR_IO, "cannot add to %s", task->path));
}

static bool put_file(DesktopStorage *storage, StorageTask *task, Error **error) {
    task->blob = task->run ? ghost_file_encode(task->run) : task->blob;
    return write_with_reserve(storage, write_whole, task, error);
}

/* A failure is not reported: it matters only if the run cannot be saved at its end either. */
static bool append_file(DesktopStorage *storage, StorageTask *task, G_GNUC_UNUSED Error **error) {
    void *file = NULL;
    bool is_new = !g_hash_table_lookup_extended(storage->appending, task->path, NULL, &file);
    if (is_new) {
        fill_reserve(storage);
    }
    if ((is_new || file) && !write_with_reserve(storage, write_more, task, NULL)) {
        g_hash_table_insert(storage->appending, text_copy(task->path), NULL);
    }
    return true;
}

static bool remove_file(DesktopStorage *storage, StorageTask *task, G_GNUC_UNUSED Error **error) {
    g_remove(task->path);
    g_hash_table_remove(storage->appending, task->path);
    return true;
}

/* The task's path is the name. The file is read again, as another window may have added to it. */
static bool write_text(DesktopStorage *storage, StorageTask *task, Error **error) {
    g_autoptr(GKeyFile) file = read_texts(storage, task->set);
    AUTO_FREE char *path = text_set_path(storage, task->set);
    AUTO_FREE char *value = g_strndup((const char *)task->blob->data, task->blob->size);
    g_key_file_set_string(file, text_sets[task->set], task->path, value);
    AUTO_FREE char *text = g_key_file_to_data(file, NULL, NULL);
    return file_write(path, text, strlen(text), FILE_MODE_SHARED, error);
}

static bool write_settings(DesktopStorage *storage, StorageTask *task, Error **error) {
    Settings settings;
    memcpy(&settings, task->blob->data, sizeof settings);
    if (!settings_file_save(storage->settings_path, &storage->saved, &settings, error)) {
        error_prefix(error, "Settings were not saved: ");
        return false;
    }
    storage->saved = settings;
    return true;
}

static bool load_all(DesktopStorage *storage, G_GNUC_UNUSED StorageTask *task, Error **error) {
    bool upgraded = upgrade_profile(storage->folder, error);
    load_texts(storage, BLOBS_SEED_NAMES);
    load_texts(storage, BLOBS_PROGRESS);
    load_blobs(storage, BLOBS_OWN_RUNS, "*");
    load_replays(storage);
    load_blobs(storage, BLOBS_JOURNALS, "*.journal");
    fill_reserve(storage);
    event_queue_push(storage->events, (PlatformEvent){.kind = PLATFORM_LOADED});
    return upgraded;
}

static void work_on(void *data, void *context) {
    DesktopStorage *storage = context;
    AUTO_FREE StorageTask *task = data;
    PlatformEvent answer = {task->id ? PLATFORM_DONE : PLATFORM_TROUBLE, .task = task->id};
    if (!task->work(storage, task, &answer.error) || task->id) {
        event_queue_push(storage->events, answer);
    }
    RELEASE(task->run, run_unref);
    blob_unref(task->blob);
    free(task->path);
}

/* The game's thread. */

static TaskId add_task(const DesktopStorage *storage, StorageTask task) {
    g_thread_pool_push(storage->thread, memory_copy(&task, sizeof task), NULL);
    return task.id;
}

static void load(void *context, Settings *settings) {
    DesktopStorage *storage = context;
    AUTO_CLEAR(TextList) problems = {0};
    settings_file_load(storage->settings_path, settings, &problems);
    storage->saved = *settings;
    for (size_t i = 0; i < problems.count; i++) {
        Error *error = error_new(ERROR_USAGE, "%s", problems.items[i]);
        event_queue_push(storage->events, (PlatformEvent){PLATFORM_TROUBLE, .error = error});
    }
    add_task(storage, (StorageTask){.work = load_all});
}

static void save_settings(void *context, const Settings *settings) {
    add_task(context, (StorageTask){write_settings, .blob = blob_copy(settings, sizeof *settings)});
}

static TaskId put_blob(void *context, BlobSet set, const char *name, Blob *blob) {
    const DesktopStorage *storage = context;
    bool is_text = set < COUNT_OF(text_sets);
    return add_task(storage,
                    (StorageTask){is_text ? write_text : put_file,
                                  event_queue_begin_task(storage->events),
                                  is_text ? text_copy(name) : blob_path(storage, set, name),
                                  .blob = blob_ref(blob), .set = set});
}

static void append_blob(void *context, BlobSet set, const char *name, Blob *blob) {
    add_task(context, (StorageTask){append_file, .path = blob_path(context, set, name),
                                    .blob = blob_ref(blob)});
}

static void remove_blob(void *context, BlobSet set, const char *name) {
    add_task(context, (StorageTask){remove_file, .path = blob_path(context, set, name)});
}

static TaskId put_replay(void *context, const char *name, Run *run) {
    const DesktopStorage *storage = context;
    return add_task(storage, (StorageTask){put_file, event_queue_begin_task(storage->events),
                                           g_strconcat(storage->replay_folder, name, NULL),
                                           .run = run_ref(run)});
}

static void remove_replay(void *context, const char *name) {
    const DesktopStorage *storage = context;
    add_task(storage,
             (StorageTask){remove_file, .path = g_strconcat(storage->replay_folder, name, NULL)});
}

static void release_lock(void *lock) {
    RELEASE(lock, file_lock_release);
}

bool desktop_storage_open(PlatformStorage *storage, const char *folder, EventQueue *events,
                          Error **error) {
    AUTO_FREE char *replays = g_build_filename(folder, "replays", NULL);
    if (!folder_make(replays, error)) {
        error_prefix(error, "cannot keep runs: ");
        return false;
    }
    DesktopStorage *context = memory_new(DesktopStorage, 1);
    *context = (DesktopStorage){
        .folder = folder,
        .replay_folder = g_strconcat(replays, G_DIR_SEPARATOR_S, NULL),
        .settings_path = g_build_filename(folder, "settings.ini", NULL),
        .reserve_path = g_build_filename(folder, "reserve", NULL),
        .events = events,
        .thread = g_thread_pool_new(work_on, context, 1, TRUE, NULL),
        .appending = g_hash_table_new_full(g_str_hash, g_str_equal, free, release_lock)};
    *storage = (PlatformStorage){.context = context,
                                 .load = load,
                                 .save_settings = save_settings,
                                 .put_blob = put_blob,
                                 .append_blob = append_blob,
                                 .remove_blob = remove_blob,
                                 .put_replay = put_replay,
                                 .remove_replay = remove_replay,
                                 .replay_folder = context->replay_folder};
    return true;
}

void desktop_storage_close(void *context) {
    DesktopStorage *storage = context;
    g_thread_pool_free(storage->thread, FALSE, TRUE);
    g_hash_table_unref(storage->appending);
    free(storage->replay_folder);
    free(storage->settings_path);
    free(storage->reserve_path);
    free(storage);
}
