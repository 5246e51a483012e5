#include "game/profile/seed_names.h"

#include "base/text.h"

#include <glib.h>

static const char group[] = "seeds";

struct SeedNames {
    Worker *worker;
    char *path;
    GKeyFile *known;
};

typedef struct {
    const char *path;
    char *key, *name;
} Addition;

/* Names are only a nicety, so a missing or damaged file has none. */
static GKeyFile *read_names(const char *path) {
    GKeyFile *file = g_key_file_new();
    g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
    return file;
}

static char *key_of(uint64_t seed) {
    return text_format("%" G_GUINT64_FORMAT, seed);
}

SeedNames *seed_names_open(Worker *worker, const char *folder) {
    char *path = g_build_filename(folder, "seeds.ini", NULL);
    return memory_copy(&(SeedNames){worker, path, read_names(path)}, sizeof(SeedNames));
}

void seed_names_free(SeedNames *names) {
    g_key_file_unref(names->known);
    free(names->path);
    free(names);
}

/* The file is read again, as another window may have added to it. */
static void write_addition(void *data) {
    const Addition *addition = data;
    g_autoptr(GKeyFile) file = read_names(addition->path);
    g_key_file_set_string(file, group, addition->key, addition->name);
    g_key_file_save_to_file(file, addition->path, NULL);
}

static void addition_free(void *data) {
    AUTO_FREE Addition *addition = data;
    free(addition->key);
    free(addition->name);
}

void seed_names_add(SeedNames *names, uint64_t seed, const char *name) {
    AUTO_FREE char *key = key_of(seed);
    if (!g_key_file_has_key(names->known, group, key, NULL)) {
        g_key_file_set_string(names->known, group, key, name);
        Addition addition = {names->path, TAKE(key), text_copy(name)};
        worker_add(names->worker, write_addition, addition_free,
                   memory_copy(&addition, sizeof addition));
    }
}

char *seed_names_find(const SeedNames *names, uint64_t seed) {
    AUTO_FREE char *key = key_of(seed);
    AUTO_FREE char *name = g_key_file_get_string(names->known, group, key, NULL);
    return name ? text_printable(name) : NULL;
}
