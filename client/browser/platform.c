#include "browser/platform.h"

#include "base/array.h"

void platform_push(BrowserPlatform *platform, PlatformEvent event) {
    arrput(platform->events, event);
}

void platform_done(BrowserPlatform *platform, TaskId task, const uint8_t *output, size_t size,
                   const char *problem) {
    platform_push(platform,
                  (PlatformEvent){PLATFORM_DONE, task,
                                  .blob = problem ? NULL : blob_copy(output, size),
                                  .error = problem ? error_new(ERROR_IO, "%s", problem) : NULL});
}

void platform_trouble(BrowserPlatform *platform, const char *problem) {
    platform_push(platform,
                  (PlatformEvent){PLATFORM_TROUBLE, .error = error_new(ERROR_IO, "%s", problem)});
}

static void clear_events(BrowserPlatform *platform) {
    for (size_t i = 0; i < arrlenu(platform->events); i++) {
        platform_event_clear(&platform->events[i]);
    }
    arrfree(platform->events);
    platform->taken = 0;
}

/* Replays are verified only now, as the game takes few events in each frame. */
static const PlatformEvent *next_event(void *context) {
    BrowserPlatform *platform = context;
    if (platform->taken == arrlenu(platform->events)) {
        clear_events(platform);
        return NULL;
    }
    PlatformEvent *event = &platform->events[platform->taken++];
    if (event->kind == PLATFORM_REPLAY_FOUND) {
        storage_read_replay(event);
    }
    return event;
}

static int64_t monotonic_us(void *context) {
    (void)context;
    return (int64_t)(browser_monotonic_ms() * 1000);
}

static int64_t unix_time_s(void *context) {
    (void)context;
    return (int64_t)(browser_unix_time_ms() / 1000);
}

static int32_t utc_offset_s(void *context, int64_t time_s) {
    (void)context;
    return browser_utc_offset_s((double)time_s);
}

static void fill_random(void *context, void *buffer, size_t size) {
    (void)context;
    browser_fill_random(buffer, size);
}

static char *label_key(void *context, uint16_t scancode) {
    (void)context;
    return browser_label_key(scancode);
}

static void copy_text(void *context, const char *text) {
    (void)context;
    browser_copy_text(text);
}

/* A function's address is its place in the module's table, and so the same in every instance. */
static TaskId start_job(void *context, BackgroundJob job, Blob *input) {
    TaskId task = ++((BrowserPlatform *)context)->last_task;
    browser_start_job(task, job, input->data, input->size);
    return task;
}

Blob *platform_run_job(BackgroundJob job, const uint8_t *input, size_t size) {
    AUTO(Blob) bytes = blob_copy(input, size);
    return job(bytes);
}

void platform_free_output(Blob *output) {
    blob_unref(output);
}

BrowserPlatform *platform_new(const char *link_base, bool has_server, bool is_phone,
                              bool has_fullscreen) {
    BrowserPlatform *platform = memory_new(BrowserPlatform, 1);
    platform->game =
        (GamePlatform){.context = platform,
                       .device_kind = is_phone ? DEVICE_KIND_PHONE : DEVICE_KIND_BROWSER,
                       .link_base = text_copy(link_base),
                       .never_quits = true,
                       .no_fullscreen = !has_fullscreen,
                       .next_event = next_event,
                       .monotonic_us = monotonic_us,
                       .unix_time_s = unix_time_s,
                       .utc_offset_s = utc_offset_s,
                       .fill_random = fill_random,
                       .fold_word = browser_fold_word,
                       .start_job = start_job,
                       .label_key = label_key,
                       .copy_text = copy_text};
    storage_init(platform);
    files_init(platform);
    if (has_server) {
        network_init(platform);
    }
    return platform;
}

void platform_free(BrowserPlatform *platform) {
    clear_events(platform);
    free((char *)platform->game.link_base);
    free(platform);
}
