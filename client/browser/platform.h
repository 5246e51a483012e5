/* game/platform.h for a browser. It asks the page through imports.h, and the page answers through
 * the functions that are exported here. Each answer waits as an event, until the game takes it. */
#pragma once

#include "game/profile/settings.h"
#include "imports.h"

typedef struct {
    GamePlatform game;
    PlatformEvent *events; /* an array, of which the first `taken` have been handed out */
    size_t taken;
    TaskId last_task;
    Settings saved;
    bool awaits_challenge;
} BrowserPlatform;

#pragma GCC visibility push(default)

/* `link_base` is the site's address, or that of the page's folder on a static host. */
BrowserPlatform *platform_new(const char *link_base, bool has_server, bool is_phone,
                              bool has_fullscreen);

/* Answers a task with its output, or if `problem` is not NULL, with that. */
void platform_done(BrowserPlatform *platform, TaskId task, const uint8_t *output, size_t size,
                   const char *problem);
/* Tells the player. */
void platform_trouble(BrowserPlatform *platform, const char *problem);
/* In the worker. Returns the output, whose first two words are its address and its size. */
Blob *platform_run_job(BackgroundJob job, const uint8_t *input, size_t size);
void platform_free_output(Blob *output);

void network_received(BrowserPlatform *platform, const uint8_t *frame, size_t size);
void network_closed(BrowserPlatform *platform, const char *reason);

/* A record that was kept. Settings come before the game starts, and the rest in the order that
 * PlatformStorage.load() gives. Shelves that only a newer game knows are passed over. */
void storage_found(BrowserPlatform *platform, const char *shelf, const char *name,
                   const uint8_t *data, size_t size, double time_s);
void storage_loaded(BrowserPlatform *platform);

void files_wrap(const char *name, const char *player, size_t content_size, const uint8_t *packed,
                size_t size);
void files_unwrap(BrowserPlatform *platform, TaskId task, const uint8_t *file, size_t size);
void files_inflated(BrowserPlatform *platform, TaskId task, const char *player,
                    const uint8_t *content, size_t size);

#pragma GCC visibility pop

/* The rest is for this folder and its tests. */

void platform_free(BrowserPlatform *platform);

/* Takes over what the event points to. */
void platform_push(BrowserPlatform *platform, PlatformEvent event);

/* Each fills in its part of the GamePlatform. */
void network_init(BrowserPlatform *platform);
void storage_init(BrowserPlatform *platform);
void files_init(BrowserPlatform *platform);

/* Turns the blob of a PLATFORM_REPLAY_FOUND into its run, and verifies that. */
void storage_read_replay(PlatformEvent *event);
