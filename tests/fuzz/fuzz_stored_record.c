/* A record that a browser has kept: a line "SHELF NAME", and then its bytes. A desktop's journals
 * and progress have the same bytes. This file stands in for the page, and for its queue of events.
 */
#include "base/array.h"
#include "base/crc32.h"
#include "browser/platform.h"
#include "fuzz.h"
#include "game/profile/journal.h"
#include "game/profile/progress.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

/* The last write. The page's calls carry no context. */
static struct {
    char *name;
    Blob *bytes;
} written;

static void forget_write(void) {
    RELEASE(written.name, free);
    RELEASE(written.bytes, blob_unref);
}

void browser_write_setting(const char *name, const uint8_t *data, size_t size) {
    forget_write();
    written.name = text_copy(name);
    written.bytes = blob_copy(data, size);
}

void browser_write(TaskId task G_GNUC_UNUSED, const char *shelf G_GNUC_UNUSED, const char *name,
                   const uint8_t *data, size_t size) {
    browser_write_setting(name, data, size);
}

void browser_append(const char *shelf, const char *name, const uint8_t *data G_GNUC_UNUSED,
                    size_t size G_GNUC_UNUSED) {
    g_error("reading has added to %s/%s", shelf, name);
}

void browser_remove(const char *shelf, const char *name) {
    g_error("reading has removed %s/%s", shelf, name);
}

void platform_push(BrowserPlatform *platform, PlatformEvent event) {
    arrput(platform->events, event);
}

static void check_keys(const Scancode keys[BINDING_MAX_KEYS], Controller controller) {
    for (size_t i = 0; i < BINDING_MAX_KEYS; i++) {
        if (keys[i] != SCANCODE_NONE) {
            assert(keys[i] < SCANCODE_COUNT && scancode_controller(keys[i]) == controller);
            assert(i == 0 || keys[i - 1] != SCANCODE_NONE);
        }
    }
}

/* Whatever was found, the settings are as settings.h describes them. */
static void check_settings(BrowserPlatform *platform) {
    Settings settings;
    platform->game.storage.load(platform, &settings);
    for (const SettingField *field = settings_fields; field->key; field++) {
        const void *value = (const char *)&settings + field->offset;
        if (field->kind == SETTING_TEXT) {
            assert(memchr(value, 0, field->size) && g_utf8_validate(value, -1, NULL));
        } else if (field->kind == SETTING_NUMBER) {
            assert(*(const unsigned *)value <= field->range);
        } else if (field->kind == SETTING_SWITCH) {
            assert(*(const uint8_t *)value <= 1);
        } else {
            check_keys(value, (Controller)field->range);
        }
    }
}

/* A replay that opens is written again as it was, unless its label had to be cleaned. */
static void read_replay(BrowserPlatform *platform, PlatformEvent *found) {
    AUTO(Blob) record = blob_ref(found->blob);
    storage_read_replay(found);
    assert(found->run || found->error);
    if (found->run) {
        char label[RUN_PLAYER_SIZE];
        ByteReader reader = bytes_reader(record->data, record->size);
        bytes_read_string(&reader, label, sizeof label);
        assert(g_utf8_validate(found->run->player, -1, NULL));
        platform->game.storage.put_replay(platform, found->text, found->run);
        assert(blob_equal(written.bytes, record) || strcmp(found->run->player, label) != 0);
    }
}

/* What a record of progress gave is saved, and gives the same again. */
static void read_progress(const PlatformStorage *storage, const PlatformEvent *found) {
    ProfileProgress read = {.storage = storage};
    ProfileProgress saved = read;
    ProfileProgress again = read;
    progress_load(&read, found->text, found->blob);
    if (progress_add_days(&saved, &read.days)) {
        progress_load(&again, written.name, written.bytes);
        assert(day_set_equal(&again.days, &read.days));
    }
    if (read.awards) {
        Course course = {0};
        CourseAward award = read.awards[0].value;
        g_strlcpy(course.id, read.awards[0].key, sizeof course.id);
        progress_set_award(&saved, &course, award);
        progress_load(&again, written.name, written.bytes);
        /* No course has a longer id, and the cut may leave a space at its end. */
        assert(strlen(read.awards[0].key) >= sizeof course.id ||
               (progress_award(&again, &course).earned == award.earned &&
                progress_award(&again, &course).judged_hash == award.judged_hash));
    }
    progress_unload(&read);
    progress_unload(&saved);
    progress_unload(&again);
}

static void decode_journal(const uint8_t *data, size_t size) {
    char destination[JOURNAL_DESTINATION_SIZE];
    AUTO(Run) run = journal_decode(data, size, destination, NULL);
    assert(!run || run_verify(run, NULL));
}

/* It is tried as it is, and then with a right CRC after each part, to get past them. */
static void read_journal(const uint8_t *data, size_t size) {
    decode_journal(data, size);
    AUTO_FREE uint8_t *sealed = g_malloc(5 * size + 1);
    ByteWriter writer = bytes_writer(sealed, 5 * size + 1);
    ByteReader reader = bytes_reader(data, size);
    size_t length = 0;
    for (const uint8_t *part; (part = bytes_read_blob(&reader, size, &length));) {
        bytes_write_blob(&writer, part, length);
        bytes_write_uint(&writer, crc32_of(part, length), 4);
    }
    decode_journal(sealed, writer.size);
}

static void read_found(BrowserPlatform *platform, PlatformEvent *found) {
    if (found->kind == PLATFORM_REPLAY_FOUND) {
        read_replay(platform, found);
    } else if (found->set == BLOBS_PROGRESS) {
        read_progress(&platform->game.storage, found);
    } else if (found->set == BLOBS_JOURNALS) {
        read_journal(found->blob->data, found->blob->size);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *line_end = size > 0 ? memchr(data, '\n', size) : NULL;
    size_t line_size = line_end ? (size_t)(line_end - data) : 0;
    AUTO_FREE char *shelf = g_strndup(line_end ? (const char *)data : "", line_size);
    char *name = strchr(shelf, ' ');
    if (!name) {
        return 0;
    }
    *name++ = '\0';
    BrowserPlatform platform = {0};
    storage_init(&platform);
    storage_found(&platform, shelf, name, line_end + 1, size - line_size - 1, 0);
    check_settings(&platform);
    for (size_t i = 0; i < arrlenu(platform.events); i++) {
        read_found(&platform, &platform.events[i]);
        platform_event_clear(&platform.events[i]);
    }
    arrfree(platform.events);
    forget_write();
    return 0;
}
