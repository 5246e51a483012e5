#include "platform/disk.h"

#include "base/array.h"
#include "game/profile/settings.h"

#include <string.h>

struct DiskRequest {
    void (*perform)(FakeDisk *disk, const DiskRequest *request, Error **error);
    int folder;
    DiskFile file;
    TaskId task; /* or 0, and then a failure is PLATFORM_TROUBLE */
};

static DiskFile file_copy(const DiskFile *file) {
    return (DiskFile){text_copy(file->name), file->blob ? blob_ref(file->blob) : NULL,
                      file->run ? run_ref(file->run) : NULL, file->time_s};
}

static void file_clear(DiskFile *file) {
    free(file->name);
    blob_unref(file->blob);
    RELEASE(file->run, run_unref);
}

static DiskFile *find_file(const FakeDisk *disk, int folder, const char *name) {
    for (size_t i = 0; i < arrlenu(disk->folders[folder]); i++) {
        if (strcmp(disk->folders[folder][i].name, name) == 0) {
            return &disk->folders[folder][i];
        }
    }
    return NULL;
}

static void delete_file(FakeDisk *disk, int folder, DiskFile *file) {
    if (file) {
        size_t index = (size_t)(file - disk->folders[folder]);
        disk->free_bytes += file->blob->size;
        file_clear(file);
        arrdel(disk->folders[folder], index);
    }
}

static bool take_room(FakeDisk *disk, const DiskRequest *request, Error **error) {
    /* Even an empty file needs a place in its folder. */
    size_t size = request->file.blob->size;
    if (disk->read_only[request->folder] || size >= disk->free_bytes) {
        return error_set(error, ERROR_IO, "cannot write %s: %s", request->file.name,
                         size >= disk->free_bytes ? "No space left on device"
                                                  : "Permission denied");
    }
    disk->free_bytes -= size;
    return true;
}

static void perform_put(FakeDisk *disk, const DiskRequest *request, Error **error) {
    if (take_room(disk, request, error)) {
        delete_file(disk, request->folder, find_file(disk, request->folder, request->file.name));
        arrput(disk->folders[request->folder], file_copy(&request->file));
    }
}

static bool has_append_failed(const FakeDisk *disk, const char *name) {
    for (size_t i = 0; i < disk->failed_appends.count; i++) {
        if (strcmp(disk->failed_appends.items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static void perform_append(FakeDisk *disk, const DiskRequest *request,
                           G_GNUC_UNUSED Error **error) {
    const DiskFile *more = &request->file;
    DiskFile *file = find_file(disk, request->folder, more->name);
    if (has_append_failed(disk, more->name)) {
        return;
    }
    if (!take_room(disk, request, NULL)) {
        text_list_add(&disk->failed_appends, "%s", more->name);
    } else if (!file) {
        arrput(disk->folders[request->folder], file_copy(more));
    } else {
        AUTO(Blob) old = file->blob;
        uint8_t *joined = memory_alloc(old->size + more->blob->size);
        memcpy(joined, old->data, old->size);
        memcpy(joined + old->size, more->blob->data, more->blob->size);
        file->blob = blob_take(joined, old->size + more->blob->size);
    }
}

static void perform_remove(FakeDisk *disk, const DiskRequest *request,
                           G_GNUC_UNUSED Error **error) {
    delete_file(disk, request->folder, find_file(disk, request->folder, request->file.name));
}

static void report_blobs(const FakeDisk *disk, BlobSet set) {
    for (size_t i = 0; i < arrlenu(disk->folders[set]); i++) {
        DiskFile file = file_copy(&disk->folders[set][i]);
        event_queue_push(disk->events, (PlatformEvent){PLATFORM_BLOB_FOUND, .set = set,
                                                       .text = file.name, .blob = file.blob});
    }
}

static void report_replay(const FakeDisk *disk, const DiskFile *file) {
    PlatformEvent event = {PLATFORM_REPLAY_FOUND, .text = text_copy(file->name),
                           .time_s = file->time_s};
    if (file->run) {
        event.run = run_ref(file->run);
        run_verify(file->run, &event.error);
    } else {
        event.error = error_new(ERROR_EMPTY, "%s is empty", file->name);
    }
    event_queue_push(disk->events, event);
}

static void perform_load(FakeDisk *disk, G_GNUC_UNUSED const DiskRequest *request,
                         G_GNUC_UNUSED Error **error) {
    report_blobs(disk, BLOBS_SEED_NAMES);
    report_blobs(disk, BLOBS_PROGRESS);
    report_blobs(disk, BLOBS_OWN_RUNS);
    for (size_t i = arrlenu(disk->folders[DISK_REPLAYS]); i-- > 0;) {
        report_replay(disk, &disk->folders[DISK_REPLAYS][i]);
    }
    report_blobs(disk, BLOBS_JOURNALS);
    event_queue_push(disk->events, (PlatformEvent){.kind = PLATFORM_LOADED});
}

static void drop_requests(FakeDisk *disk) {
    for (size_t i = 0; i < arrlenu(disk->requests); i++) {
        file_clear(&disk->requests[i].file);
    }
    arrfree(disk->requests);
}

void fake_disk_step(FakeDisk *disk) {
    for (size_t i = 0; i < arrlenu(disk->requests); i++) {
        const DiskRequest *request = &disk->requests[i];
        PlatformEvent answer = {request->task ? PLATFORM_DONE : PLATFORM_TROUBLE,
                                .task = request->task};
        request->perform(disk, request, &answer.error);
        if (answer.task || answer.error) {
            event_queue_push(disk->events, answer);
        }
    }
    drop_requests(disk);
}

/* PlatformStorage. */

/* Borrows the request's file. */
static TaskId ask(FakeDisk *disk, DiskRequest request) {
    request.file = file_copy(&request.file);
    request.file.time_s = clock_unix_seconds(*disk->clock);
    arrput(disk->requests, request);
    return request.task;
}

static DiskFile borrow_file(const char *name, Blob *blob, Run *run) {
    return (DiskFile){(char *)name, blob, .run = run};
}

static void load(void *context, Settings *settings) {
    FakeDisk *disk = context;
    const DiskFile *saved = find_file(disk, DISK_SETTINGS, "settings");
    if (saved) {
        memcpy(settings, saved->blob->data, sizeof *settings);
    }
    ask(disk, (DiskRequest){.perform = perform_load});
}

static void save_settings(void *disk, const Settings *settings) {
    AUTO(Blob) blob = blob_copy(settings, sizeof *settings);
    ask(disk,
        (DiskRequest){perform_put, DISK_SETTINGS, .file = borrow_file("settings", blob, NULL)});
}

static TaskId put_blob(void *disk, BlobSet set, const char *name, Blob *blob) {
    return ask(disk, (DiskRequest){perform_put, (int)set, borrow_file(name, blob, NULL),
                                   event_queue_begin_task(((FakeDisk *)disk)->events)});
}

static void append_blob(void *disk, BlobSet set, const char *name, Blob *blob) {
    ask(disk, (DiskRequest){perform_append, (int)set, .file = borrow_file(name, blob, NULL)});
}

static void remove_blob(void *disk, BlobSet set, const char *name) {
    ask(disk, (DiskRequest){perform_remove, (int)set, .file = borrow_file(name, NULL, NULL)});
}

static TaskId put_replay(void *disk, const char *name, Run *run) {
    return ask(disk, (DiskRequest){perform_put, DISK_REPLAYS, borrow_file(name, run->bytes, run),
                                   event_queue_begin_task(((FakeDisk *)disk)->events)});
}

static void remove_replay(void *disk, const char *name) {
    ask(disk, (DiskRequest){perform_remove, DISK_REPLAYS, .file = borrow_file(name, NULL, NULL)});
}

PlatformStorage fake_disk_open(FakeDisk *disk, EventQueue *events) {
    disk->events = events;
    return (PlatformStorage){.context = disk,
                             .load = load,
                             .save_settings = save_settings,
                             .put_blob = put_blob,
                             .append_blob = append_blob,
                             .remove_blob = remove_blob,
                             .put_replay = put_replay,
                             .remove_replay = remove_replay,
                             .replay_folder = ""};
}

void fake_disk_close(FakeDisk *disk) {
    drop_requests(disk);
    text_list_clear(&disk->failed_appends);
    disk->events = NULL;
}

/* For tests. */

FakeDisk fake_disk_make(const Clock *clock) {
    return (FakeDisk){clock, .free_bytes = DISK_SIZE};
}

void fake_disk_clear(FakeDisk *disk) {
    for (int folder = 0; folder < DISK_FOLDERS; folder++) {
        fake_disk_empty_folder(disk, folder);
        arrfree(disk->folders[folder]);
    }
}

size_t fake_disk_count(const FakeDisk *disk, int folder) {
    return arrlenu(disk->folders[folder]);
}

const Run *fake_disk_last_replay(const FakeDisk *disk) {
    assert_true(fake_disk_count(disk, DISK_REPLAYS) > 0);
    return arrlast(disk->folders[DISK_REPLAYS]).run;
}

void fake_disk_add_replay(FakeDisk *disk, const char *name, Run *run) {
    AUTO(Blob) blob = run ? blob_ref(run->bytes) : blob_copy("", 0);
    DiskRequest request = {perform_put, DISK_REPLAYS, .file = borrow_file(name, blob, run)};
    request.file.time_s = clock_unix_seconds(*disk->clock);
    perform_put(disk, &request, NULL);
}

void fake_disk_empty_folder(FakeDisk *disk, int folder) {
    while (fake_disk_count(disk, folder) > 0) {
        delete_file(disk, folder, disk->folders[folder]);
    }
}
