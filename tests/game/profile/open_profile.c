#include "open_profile.h"

#include "desktop/platform/desktop.h"

/* Storage keeps its order, so once a write of our own is done, all before it are. */
static void wait_for_queued_work(OpenProfile *open) {
    const GamePlatform *platform = open->platform;
    const PlatformStorage *storage = &platform->storage;
    AUTO(Blob) empty = blob_copy("", 0);
    TaskId marker = storage->put_blob(storage->context, BLOBS_SEED_NAMES, "marker", empty);
    for (const PlatformEvent *event = NULL; !event || event->task != marker;) {
        event = platform->next_event(platform->context);
        if (event) {
            profile_handle(open->profile, event);
        } else if (open->machine) {
            fake_disk_step(&open->machine->disk);
        } else {
            g_usleep(200);
        }
    }
}

void wait_for_disk(OpenProfile *open) {
    /* Loading leads to writes, and writes to removals. */
    for (int round = 0; round < 3; round++) {
        wait_for_queued_work(open);
    }
    for (const Notice *notice; (notice = notices_next(&open->queue));) {
        open->notices[notice->kind]++;
    }
}

static OpenProfile *open_on(GamePlatform *platform, Machine *machine) {
    OpenProfile *open = memory_new(OpenProfile, 1);
    *open = (OpenProfile){machine, .platform = platform};
    assert_non_null(open->platform);
    open->profile = profile_new(open->platform, &open->queue);
    run_store_set_destination(open->profile->runs, "home");
    wait_for_disk(open);
    return open;
}

OpenProfile *open_profile(const char *folder) {
    return open_on(desktop_open(&(DesktopConfig){.profile = folder}, NULL), NULL);
}

OpenProfile *open_profile_in_memory(Machine *machine) {
    return open_on(machine_open(machine, NULL, NULL), machine);
}

void close_profile(OpenProfile *open) {
    profile_free(open->profile);
    if (open->machine) {
        machine_close(open->machine);
    } else {
        desktop_close(open->platform);
    }
    notices_clear(&open->queue);
    free(open);
}
