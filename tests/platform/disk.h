/* A machine's storage, which outlives its games. What a game asks of it is done in the next step,
 * so a game that is killed loses the writes of its last frame. */
#pragma once

#include "desktop/platform/event_queue.h"
#include "platform/world.h"

/* Each BlobSet is a folder too. */
enum {
    DISK_REPLAYS = BLOBS_JOURNALS + 1,
    DISK_SETTINGS,
    DISK_FOLDERS
};

enum {
    DISK_SIZE = 1 << 30
};

typedef struct {
    char *name;
    Blob *blob;
    Run *run; /* of a replay; NULL if it is unreadable */
    int64_t time_s;
} DiskFile;

typedef struct DiskRequest DiskRequest;

typedef struct {
    const Clock *clock;
    DiskFile *folders[DISK_FOLDERS]; /* arrays, oldest first */
    size_t free_bytes;               /* a test may set it */
    bool read_only[DISK_FOLDERS];    /* and these */

    /* Of the game that has it open. */
    EventQueue *events;
    DiskRequest *requests; /* an array */
    TextList failed_appends;
} FakeDisk;

/* Empty. Borrows the clock. */
FakeDisk fake_disk_make(const Clock *clock);
void fake_disk_clear(FakeDisk *disk);

/* For one game at a time. Borrows the queue. */
PlatformStorage fake_disk_open(FakeDisk *disk, EventQueue *events);
/* Does all that has been asked. */
void fake_disk_step(FakeDisk *disk);
/* Drops what has been asked and not yet done. */
void fake_disk_close(FakeDisk *disk);

size_t fake_disk_count(const FakeDisk *disk, int folder);
/* The replay that was saved last. */
const Run *fake_disk_last_replay(const FakeDisk *disk);
/* As a player might, between games. With `run` NULL, the file is unreadable. */
void fake_disk_add_replay(FakeDisk *disk, const char *name, Run *run);
void fake_disk_empty_folder(FakeDisk *disk, int folder);
