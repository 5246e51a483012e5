/* Saving and opening .ghost files. The page deflates and inflates, and C does the rest. */
#include "base/crc32.h"
#include "browser/platform.h"
#include "replay/ghost_envelope.h"

static void save_run(void *context, const char *name, Run *run) {
    (void)context;
    browser_save_file(name, run->player, run->bytes->data, run->bytes->size);
}

void files_wrap(const char *name, const char *player, size_t content_size, const uint8_t *packed,
                size_t size) {
    GhostEnvelope envelope = {.content_size = content_size, .packed = packed, .packed_size = size};
    text_store(envelope.player, sizeof envelope.player, player);
    AUTO(Blob) file = ghost_envelope_write(&envelope, crc32_of);
    browser_offer_file(name, file->data, file->size);
}

static void choose_run(void *context) {
    (void)context;
    browser_choose_file();
}

/* One byte past the limit shows that a file is too large. */
static TaskId open_run(void *context, const char *path) {
    (void)path;
    TaskId task = ++((BrowserPlatform *)context)->last_task;
    browser_read_file(task, GHOST_FILE_MAX_SIZE + 1);
    return task;
}

static void answer(BrowserPlatform *platform, TaskId task, Run *run, Error *error) {
    error_prefix(&error, "Cannot open it: ");
    platform_push(platform, (PlatformEvent){PLATFORM_DONE, task, .run = run, .error = error});
}

void files_unwrap(BrowserPlatform *platform, TaskId task, const uint8_t *file, size_t size) {
    GhostEnvelope envelope;
    Error *error = NULL;
    if (ghost_envelope_read(&envelope, file, size, crc32_of, &error)) {
        browser_inflate(task, envelope.player, envelope.packed, envelope.packed_size,
                        envelope.content_size);
    } else {
        answer(platform, task, NULL, error);
    }
}

void files_inflated(BrowserPlatform *platform, TaskId task, const char *player,
                    const uint8_t *content, size_t size) {
    AUTO(Blob) bytes = size > 0 ? blob_copy(content, size) : NULL;
    Error *error = NULL;
    Run *run = ghost_envelope_run(bytes, player, &error);
    answer(platform, task, run, error);
}

void files_init(BrowserPlatform *platform) {
    platform->game.save_run = save_run;
    platform->game.choose_run = choose_run;
    platform->game.open_run = open_run;
}
