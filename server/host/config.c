#include "host/config.h"

#include "base/terms.h"
#include "os/file.h"

#include <ini.h>
#include <string.h>

typedef struct {
    Settings *settings;
    const char *folder;
    char **lines;
    int line; /* the one that inih is at, from 1 */
    GHashTable *seen;
    Error *error;
} Reading;

/* Hands inih one line at a time, which is how its number is known. Trimming it lets people indent,
 * where inih would see the rest of the value above. */
static char *next_line(char *buffer, int capacity, void *user) {
    Reading *reading = user;
    if (reading->error || !reading->lines[reading->line]) {
        return NULL;
    }
    const char *text = g_strstrip(reading->lines[reading->line++]);
    bool is_comment = text[0] == '#' || text[0] == ';';
    if (g_strlcpy(buffer, is_comment ? "" : text, (size_t)capacity) >= (size_t)capacity - 1) {
        error_put(&reading->error, ERROR_USAGE, "the line is longer than %d bytes", capacity - 2);
        return NULL;
    }
    return buffer;
}

/* Without a trailing "# comment", and without the quotes that may be around it. */
static char *bare_value(const char *value) {
    const char *close = value[0] == '"' || value[0] == '\'' ? strchr(value + 1, value[0]) : NULL;
    const char *rest = close ? close + 1 + strspn(close + 1, " \t") : NULL;
    if (rest && (*rest == '\0' || *rest == '#')) {
        return g_strndup(value + 1, (size_t)(close - value - 1));
    }
    g_auto(GStrv) parts = g_regex_split_simple("(^|\\s)#(\\s|$)", value, 0, 0);
    return g_strstrip(g_strdup(parts[0] ? parts[0] : ""));
}

static int take_setting(void *user, const char *section, const char *name, const char *value) {
    Reading *reading = user;
    AUTO_FREE char *heading = g_strstrip(g_strdup(section));
    AUTO_FREE char *key = g_strconcat(heading, *heading ? "." : "", name, NULL);
    if (!g_hash_table_add(reading->seen, g_ascii_strdown(key, -1))) {
        return error_set(&reading->error, ERROR_USAGE, "%s is set twice; keep one", key);
    }
    AUTO_FREE char *bare = bare_value(value);
    return settings_set(reading->settings, key, bare, reading->folder, &reading->error);
}

static bool parse(Settings *settings, const char *text, const char *path, Error **error) {
    AUTO_FREE char *folder = g_path_get_dirname(path);
    g_auto(GStrv) lines = g_regex_split_simple("\r\n|\r|\n", text, 0, 0);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reading reading = {.settings = settings, .folder = folder, .lines = lines, .seen = seen};
    int bad_line = ini_parse_stream(next_line, &reading, take_setting, &reading);
    AUTO(Error) problem = reading.error;
    if (bad_line != 0 && (!problem || bad_line < reading.line)) {
        return error_set(error, ERROR_USAGE, "%s:%d: expected `[section]` or `name = value`", path,
                         bad_line);
    }
    if (problem) {
        return error_set(error, ERROR_USAGE, "%s:%d: %s", path, reading.line, problem->message);
    }
    return true;
}

bool config_read_text(Settings *settings, const char *data, size_t size, const char *path,
                      Error **error) {
    if (size == 0) {
        return true;
    }
    if (!g_utf8_validate_len(data, size, NULL)) {
        return error_set(error, ERROR_USAGE, "%s is not UTF-8 text; save it as UTF-8", path);
    }
    g_autoptr(GString) text = g_string_new_len(data, (gssize)size);
    g_string_replace(text, "\u00a0", " ", 0); /* as in text copied from a web page */
    return parse(settings, text->str + terms_bom_size(text->str), path, error);
}

bool config_read_file(Settings *settings, const char *path, Error **error) {
    AUTO(Error) problem = NULL;
    AUTO(Blob) bytes = file_read(path, CONFIG_MAX_SIZE, &problem);
    if (!bytes) {
        return error_set(error, ERROR_USAGE, "%s", problem->message);
    }
    return config_read_text(settings, (const char *)bytes->data, bytes->size, path, error);
}

bool config_assign(Settings *settings, const char *assignment, Error **error) {
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    if (g_strv_length(parts) != 2) {
        return error_set(error, ERROR_USAGE, "--set %s: expected KEY=VALUE", assignment);
    }
    if (!settings_set(settings, g_strstrip(parts[0]), g_strstrip(parts[1]), NULL, error)) {
        error_prefix(error, "--set: ");
        return false;
    }
    return true;
}
