#include "desktop/platform/desktop.h"

#include "desktop/platform/network.h"
#include "desktop/platform/storage.h"
#include "inspect/run_file.h"
#include "net/profile_folder.h"
#include "os/file.h"
#include "os/unicode.h"
#include "qr/qr_code.h"

#include <glib.h>

typedef struct {
    GamePlatform platform;
    EventQueue *events;
    char *folder;
    const int64_t *clock_us;
    GThreadPool *jobs;  /* may take seconds each, and are left behind on closing */
    GThreadPool *files; /* those that the player names */
} Desktop;

typedef struct DesktopTask DesktopTask;
struct DesktopTask {
    void (*work)(DesktopTask *task);
    EventQueue *events;
    PlatformEvent done; /* its text is a file's path, or its blob a job's input */
    BackgroundJob job;
    const char *folder;
};

static void work_on(void *data, G_GNUC_UNUSED void *unused) {
    AUTO_FREE DesktopTask *task = data;
    task->work(task);
    event_queue_push(task->events, task->done);
    event_queue_unref(task->events);
}

static TaskId start_task(Desktop *desktop, GThreadPool *pool, DesktopTask task) {
    task.events = event_queue_ref(desktop->events);
    task.done.kind = PLATFORM_DONE;
    task.done.task = event_queue_begin_task(desktop->events);
    g_thread_pool_push(pool, memory_copy(&task, sizeof task), NULL);
    return task.done.task;
}

/* Jobs are skipped here, as a pool that is told to stop at once may lose one without freeing it. */
static void run_job(DesktopTask *task) {
    AUTO(Blob) input = task->done.blob;
    task->done.blob = event_queue_is_closed(task->events) ? NULL : task->job(input);
}

static TaskId start_job(void *context, BackgroundJob job, Blob *input) {
    Desktop *desktop = context;
    return start_task(desktop, desktop->jobs,
                      (DesktopTask){run_job, .done.blob = blob_ref(input), .job = job});
}

static TaskId start_on_file(Desktop *desktop, void (*work)(DesktopTask *), const char *path) {
    char *whole = text_starts_with(path, "~/") ? g_build_filename(g_get_home_dir(), path + 2, NULL)
                                               : text_copy(path);
    return start_task(desktop, desktop->files,
                      (DesktopTask){work, .done.text = whole, .folder = desktop->folder});
}

static void read_run(DesktopTask *task) {
    task->done.run = desktop_load_run(task->done.text, &task->done.error);
}

static void write_identity(DesktopTask *task) {
    profile_folder_export(task->folder, task->done.text, &task->done.error);
}

static void read_identity(DesktopTask *task) {
    profile_folder_import(task->folder, task->done.text, &task->done.error);
}

static TaskId open_run(void *context, const char *path) {
    return start_on_file(context, read_run, path);
}

static TaskId export_identity(void *context, const char *path) {
    return start_on_file(context, write_identity, path);
}

static TaskId import_identity(void *context, const char *path) {
    return start_on_file(context, read_identity, path);
}

Run *desktop_load_run(const char *path, Error **error) {
    AUTO(Run) run = run_file_load(path, error);
    if (!run || run->player[0]) {
        return TAKE(run);
    }
    AUTO_FREE char *name = file_stem(path);
    return run_with_player(run, name);
}

static const PlatformEvent *next_event(void *context) {
    return event_queue_next(((Desktop *)context)->events);
}

static int64_t monotonic_us(void *context) {
    const Desktop *desktop = context;
    return desktop->clock_us ? *desktop->clock_us : g_get_monotonic_time();
}

static int64_t unix_time_s(G_GNUC_UNUSED void *context) {
    return g_get_real_time() / G_USEC_PER_SEC;
}

static int32_t utc_offset_s(G_GNUC_UNUSED void *context, int64_t time_s) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(time_s);
    return time ? (int32_t)(g_date_time_get_utc_offset(time) / G_USEC_PER_SEC) : 0;
}

static void fill_random(G_GNUC_UNUSED void *context, void *buffer, size_t size) {
    keys_random(buffer, size);
}

GamePlatform *desktop_open(const DesktopConfig *config, Error **error) {
    AUTO_FREE char *folder = profile_folder_path(config->profile);
    EventQueue *events = event_queue_new(config->wake);
    GamePlatform platform = {.device_kind = DEVICE_KIND_DESKTOP,
                             .next_event = next_event,
                             .monotonic_us = monotonic_us,
                             .unix_time_s = unix_time_s,
                             .utc_offset_s = utc_offset_s,
                             .fill_random = fill_random,
                             .fold_word = unicode_fold,
                             .encode_qr_code = qr_code_encode,
                             .start_job = start_job,
                             .open_run = open_run,
                             .export_identity = export_identity,
                             .import_identity = import_identity};
    if (!desktop_storage_open(&platform.storage, folder, events, error) ||
        !desktop_network_open(&platform.network, folder, config, events, error)) {
        RELEASE(platform.storage.context, desktop_storage_close);
        event_queue_unref(events);
        return NULL;
    }
    Desktop *desktop = platform.context = memory_new(Desktop, 1);
    *desktop = (Desktop){platform,
                         events,
                         TAKE(folder),
                         config->clock_us,
                         .jobs = g_thread_pool_new(work_on, NULL, 1, FALSE, NULL),
                         .files = g_thread_pool_new(work_on, NULL, 1, FALSE, NULL)};
    return &desktop->platform;
}

void desktop_close(GamePlatform *platform) {
    Desktop *desktop = platform->context;
    event_queue_close(desktop->events);
    g_thread_pool_free(desktop->jobs, FALSE, FALSE);
    g_thread_pool_free(desktop->files, FALSE, TRUE);
    desktop_storage_close(platform->storage.context);
    desktop_network_close(platform->network.context);
    event_queue_unref(desktop->events);
    free(desktop->folder);
    free(desktop);
}
