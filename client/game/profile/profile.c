#include "game/profile/profile.h"

#include "os/file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

static char *settings_path(const Profile *profile) {
    return g_build_filename(profile->folder, "settings.ini", NULL);
}

/* What cannot be used is copied aside, as the next save drops it. */
static void read_settings(const char *path, Settings *settings, GPtrArray *complaints) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return;
    }
    AUTO_FREE char *copy = g_strconcat(path, ".bak", NULL);
    AUTO(Error) error = NULL;
    AUTO(Blob) bytes = file_read(path, SETTINGS_MAX_FILE_SIZE, &error);
    if (!bytes) {
        g_ptr_array_add(complaints, text_copy(error->message));
        g_rename(path, copy);
        return;
    }
    size_t size;
    size = bytes->size;
    const char *text = (const char *)bytes->data;
    settings_parse(settings, text, size, complaints);
    if (complaints->len > 0) {
        file_write(copy, text, size, FILE_MODE_SHARED, NULL);
    }
}

static bool make_folder(const char *path, Error **error) {
    return (g_mkdir_with_parents(path, 0700) == 0 && g_access(path, W_OK) == 0) ||
           error_set(error, ERROR_IO, "cannot keep runs in %s: %s", path, g_strerror(errno));
}

Profile *profile_open(const char *folder, Error **error) {
    AUTO_FREE char *replays = g_build_filename(folder, "replays", NULL);
    AUTO_FREE char *journals = g_build_filename(folder, "journal", NULL);
    if (!make_folder(replays, error) || !make_folder(journals, error)) {
        return NULL;
    }
    Profile *profile = memory_new(Profile, 1);
    profile->folder = text_copy(folder);
    profile->journal_folder = TAKE(journals);
    profile->complaints = g_ptr_array_new_with_free_func(free);
    profile->disk = worker_new();
    profile->library = library_new(profile->disk, replays);
    profile->seeds = seed_names_open(profile->disk, folder);
    AUTO_FREE char *path = settings_path(profile);
    profile->settings = settings_default();
    read_settings(path, &profile->settings, profile->complaints);
    profile->saved = profile->settings;
    return profile;
}

typedef struct {
    Profile *profile;
    Settings settings;
    Error *error;
} Save;

/* Only this game's changes are written, so those of another window or of an editor last. */
static void write_settings(void *data) {
    Save *save = data;
    Profile *profile = save->profile;
    AUTO_FREE char *path = settings_path(profile);
    g_autoptr(GPtrArray) complaints = g_ptr_array_new_with_free_func(free);
    Settings merged = profile->saved;
    read_settings(path, &merged, complaints);
    settings_merge(&merged, &profile->saved, &save->settings);
    AUTO_FREE char *text = settings_format(&merged);
    if (file_write(path, text, strlen(text), FILE_MODE_SHARED, &save->error)) {
        profile->saved = save->settings;
    }
}

static void report_saved(void *data) {
    AUTO_FREE Save *save = data;
    if (save->error) {
        g_ptr_array_add(save->profile->complaints,
                        g_strconcat("Settings were not saved: ", save->error->message, NULL));
        error_free(save->error);
    }
}

void profile_save_settings(Profile *profile) {
    Save save = {profile, profile->settings, NULL};
    worker_add(profile->disk, write_settings, report_saved, memory_copy(&save, sizeof save));
}

void profile_free(Profile *profile) {
    worker_free(profile->disk);
    seed_names_free(profile->seeds);
    library_free(profile->library);
    g_ptr_array_unref(profile->complaints);
    free(profile->journal_folder);
    free(profile->folder);
    free(profile);
}
