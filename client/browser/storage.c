/* What the game keeps, as records on the page's shelves. A setting is the bytes of its member, and
 * a replay is its label and its content, as two blobs. */
#include "base/macros.h"
#include "browser/platform.h"

#include <string.h>

static const char *const blob_shelves[] = {[BLOBS_SEED_NAMES] = "seeds",
                                           [BLOBS_PROGRESS] = "progress",
                                           [BLOBS_OWN_RUNS] = "own",
                                           [BLOBS_JOURNALS] = "journals"};
static const char replay_shelf[] = "replays";
static const char settings_shelf[] = "settings";

/* Each setting is a record of its own, so two tabs can each change some. A value that this game
 * could not have written is passed over. */
static void read_setting(Settings *settings, const char *key, const uint8_t *data, size_t size) {
    for (const SettingField *field = settings_fields; field->key; field++) {
        if (strcmp(key, field->key) == 0 && size == field->size &&
            settings_field_allows(field, data)) {
            memcpy((char *)settings + field->offset, data, size);
        }
    }
}

/* A page may fill the screen only when the player asks, so that setting does not last. */
static void load(void *context, Settings *settings) {
    BrowserPlatform *platform = context;
    platform->saved.fullscreen = false;
    *settings = platform->saved;
}

static void save_settings(void *context, const Settings *settings) {
    BrowserPlatform *platform = context;
    for (const SettingField *field = settings_fields; field->key; field++) {
        const uint8_t *value = (const uint8_t *)settings + field->offset;
        if (memcmp(value, (const uint8_t *)&platform->saved + field->offset, field->size) != 0) {
            browser_write_setting(field->key, value, field->size);
        }
    }
    platform->saved = *settings;
}

void storage_found(BrowserPlatform *platform, const char *shelf, const char *name,
                   const uint8_t *data, size_t size, double time_s) {
    if (strcmp(shelf, settings_shelf) == 0) {
        read_setting(&platform->saved, name, data, size);
    } else if (strcmp(shelf, replay_shelf) == 0) {
        platform_push(platform,
                      (PlatformEvent){PLATFORM_REPLAY_FOUND, .text = text_copy(name),
                                      .blob = blob_copy(data, size), .time_s = (int64_t)time_s});
    }
    for (BlobSet set = 0; set < COUNT_OF(blob_shelves); set++) {
        if (strcmp(shelf, blob_shelves[set]) == 0) {
            platform_push(platform,
                          (PlatformEvent){PLATFORM_BLOB_FOUND, .set = set, .text = text_copy(name),
                                          .blob = blob_copy(data, size)});
        }
    }
}

void storage_loaded(BrowserPlatform *platform) {
    platform_push(platform, (PlatformEvent){.kind = PLATFORM_LOADED});
}

static TaskId write_record(BrowserPlatform *platform, const char *shelf, const char *name,
                           const uint8_t *data, size_t size) {
    browser_write(++platform->last_task, shelf, name, data, size);
    return platform->last_task;
}

static TaskId put_blob(void *context, BlobSet set, const char *name, Blob *blob) {
    return write_record(context, blob_shelves[set], name, blob->data, blob->size);
}

static void append_blob(void *context, BlobSet set, const char *name, Blob *blob) {
    (void)context;
    browser_append(blob_shelves[set], name, blob->data, blob->size);
}

static void remove_blob(void *context, BlobSet set, const char *name) {
    (void)context;
    browser_remove(blob_shelves[set], name);
}

static TaskId put_replay(void *context, const char *name, Run *run) {
    size_t capacity = RUN_PLAYER_SIZE + 2 * BYTES_VARINT_MAX + run->bytes->size;
    AUTO_FREE uint8_t *record = memory_alloc(capacity);
    ByteWriter writer = bytes_writer(record, capacity);
    bytes_write_string(&writer, run->player);
    bytes_write_blob(&writer, run->bytes->data, run->bytes->size);
    return write_record(context, replay_shelf, name, record, writer.size);
}

void storage_read_replay(PlatformEvent *event) {
    AUTO(Blob) record = TAKE(event->blob);
    ByteReader reader = bytes_reader(record->data, record->size);
    char player[RUN_PLAYER_SIZE];
    size_t size = 0;
    bytes_read_string(&reader, player, sizeof player);
    const uint8_t *data = bytes_read_blob(&reader, CONTENT_MAX_SIZE, &size);
    if (!bytes_finished(&reader)) {
        error_put(&event->error, ERROR_DAMAGED, "the browser's copy of this run is damaged");
        return;
    }
    AUTO(Blob) content = blob_copy(data, size);
    event->run = run_new(content, player, &event->error);
    if (event->run) {
        run_verify(event->run, &event->error);
    }
}

static void remove_replay(void *context, const char *name) {
    (void)context;
    browser_remove(replay_shelf, name);
}

void storage_init(BrowserPlatform *platform) {
    platform->saved = settings_default();
    platform->game.storage = (PlatformStorage){.context = platform,
                                               .load = load,
                                               .save_settings = save_settings,
                                               .put_blob = put_blob,
                                               .append_blob = append_blob,
                                               .remove_blob = remove_blob,
                                               .put_replay = put_replay,
                                               .remove_replay = remove_replay,
                                               .replay_folder = "",
                                               .may_be_cleared = true};
}
