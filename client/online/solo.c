#include "online/solo.h"

#include "base/file.h"
#include "net/lock.h"
#include "online/child.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    START_PATIENCE_MS = 30000
};

struct Solo {
    FileLock *lock; /* these two are NULL if the child is another window's */
    Child *child;
    char *address_path;
    ServerName server;
};

static bool parse_ready_line(const char *line, ServerName *server) {
    g_autoptr(GRegex) pattern =
        g_regex_new("^ready game=(\\S+) .*\\bkey=(\\S+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *name = g_regex_match(pattern, line, 0, &match)
                                ? g_match_info_expand_references(match, "\\1#\\2", NULL)
                                : NULL;
    return name && server_name_parse(server, name, NULL);
}

static bool fail_with_last_words(const char *log_path, GError **error) {
    g_autofree char *log = NULL;
    const char *words = "it gave no reason";
    if (g_file_get_contents(log_path, &log, NULL, NULL) && g_strchomp(log)[0]) {
        const char *last_break = strrchr(log, '\n');
        words = last_break ? last_break + 1 : log;
    }
    return error_set(error, ERROR_NETWORK, "the game's own server did not start: %s", words);
}

static bool start_child(Solo *solo, const SoloConfig *config, GError **error) {
    g_autofree char *beside = child_program_beside_us("ghostclimb-server");
    g_autofree char *data = g_build_filename(config->folder, "solo", NULL);
    g_autofree char *log_path = g_build_filename(config->folder, "solo.log", NULL);
    const char *argv[] = {
        config->program ? config->program : beside, "--solo",       "--data", data,
        config->listen ? "--listen" : NULL,         config->listen, NULL};
    g_remove(solo->address_path);
    solo->child = child_start(argv, log_path, error);
    if (!solo->child) {
        g_prefix_error(error, "the game's own server did not start: ");
        return false;
    }
    g_autofree char *line = child_read_line(solo->child, START_PATIENCE_MS);
    if (!line || !parse_ready_line(line, &solo->server)) {
        return fail_with_last_words(log_path, error);
    }
    /* Not file_write(): it is worthless after a power cut, and the first frame is waiting. */
    return g_file_set_contents_full(solo->address_path, line, -1, G_FILE_SET_CONTENTS_CONSISTENT,
                                    FILE_MODE_PRIVATE, error);
}

static bool attach(Solo *solo, const SoloConfig *config, GError **error) {
    if (config->listen) {
        return error_set(error, ERROR_NETWORK,
                         "another window is running the game's own server; host from that one, or "
                         "close it");
    }
    g_autofree char *line = NULL;
    return (g_file_get_contents(solo->address_path, &line, NULL, NULL) &&
            parse_ready_line(line, &solo->server)) ||
           error_set(error, ERROR_NETWORK, "another window is starting the game's own server");
}

Solo *solo_open(const SoloConfig *config, GError **error) {
    g_autoptr(Solo) solo = g_new0(Solo, 1);
    g_autofree char *lock_path = g_build_filename(config->folder, "solo.lock", NULL);
    GError *lock_error = NULL;
    solo->address_path = g_build_filename(config->folder, "solo.address", NULL);
    solo->lock = file_lock_take(lock_path, false, &lock_error);
    if (lock_error) {
        g_propagate_error(error, lock_error);
        return NULL;
    }
    bool open = solo->lock ? start_child(solo, config, error) : attach(solo, config, error);
    return open ? g_steal_pointer(&solo) : NULL;
}

const ServerName *solo_server(const Solo *solo) {
    return &solo->server;
}

void solo_close(Solo *solo) {
    if (solo->child) {
        g_remove(solo->address_path);
        child_end(solo->child);
    }
    g_clear_pointer(&solo->lock, file_lock_release);
    g_free(solo->address_path);
    g_free(solo);
}
