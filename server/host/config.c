#include "host/config.h"

#include "os/file.h"
#include "os/ini.h"

typedef struct {
    ServerSettings *settings;
    const char *folder;
    GHashTable *seen; /* keys, in lower case */
} ConfigFile;

static bool take_setting(void *context, const char *section, const char *name, const char *value,
                         Error **error) {
    ConfigFile *file = context;
    AUTO_FREE char *key = g_strconcat(section, *section ? "." : "", name, NULL);
    if (!g_hash_table_add(file->seen, g_ascii_strdown(key, -1))) {
        return error_set(error, ERROR_USAGE, "%s is set twice; keep one", key);
    }
    g_autoptr(GString) plain = g_string_new(value);
    g_string_replace(plain, "\u00a0", " ", 0); /* as in a list copied from a web page */
    return settings_set(file->settings, key, plain->str, file->folder, error);
}

bool config_read_text(ServerSettings *settings, const char *data, size_t size, const char *path,
                      Error **error) {
    AUTO_FREE char *folder = g_path_get_dirname(path);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ConfigFile file = {settings, folder, seen};
    AUTO_CLEAR(TextList) problems = {0};
    ini_read(&(IniReader){path, "\"'", &file, take_setting}, data, size, &problems);
    return problems.count == 0 || error_set(error, ERROR_USAGE, "%s", problems.items[0]);
}

bool config_read_file(ServerSettings *settings, const char *path, Error **error) {
    AUTO(Error) problem = NULL;
    AUTO(Blob) bytes = file_read(path, CONFIG_MAX_SIZE, &problem);
    if (!bytes) {
        return error_set(error, ERROR_USAGE, "%s", problem->message);
    }
    return config_read_text(settings, (const char *)bytes->data, bytes->size, path, error);
}

bool config_assign(ServerSettings *settings, const char *assignment, Error **error) {
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    if (g_strv_length(parts) != 2 || strstr(parts[0], "//")) { /* a URL may be a secret */
        return error_set(error, ERROR_USAGE, "--set %.*s: expected KEY=VALUE",
                         (int)strcspn(assignment, "/"), assignment);
    }
    bool is_set = settings_set(settings, g_strstrip(parts[0]), g_strstrip(parts[1]), NULL, error);
    error_prefix(error, "--set: ");
    return is_set;
}
