#include "game/online/solo.h"

#include "os/child.h"
#include "os/file.h"
#include "os/file_lock.h"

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
    AUTO_FREE char *name = g_regex_match(pattern, line, 0, &match)
                               ? g_match_info_expand_references(match, "\\1#\\2", NULL)
                               : NULL;
    return name && server_name_parse(server, name, NULL);
}

static bool fail_with_last_words(const char *log_path, Error **error) {
    AUTO_FREE char *log = NULL;
    const char *words = "it gave no reason";
    if (g_file_get_contents(log_path, &log, NULL, NULL) && g_strchomp(log)[0]) {
        const char *last_break = strrchr(log, '\n');
        words = last_break ? last_break + 1 : log;
    }
    return error_set(error, ERROR_NETWORK, "the game's own server did not start: %s", words);
}

static bool start_child(Solo *solo, const SoloConfig *config, Error **error) {
    AUTO_FREE char *beside = child_program_beside_us("ghostclimb-server");
    AUTO_FREE char *data = g_build_filename(config->folder, "solo", NULL);
    AUTO_FREE char *log_path = g_build_filename(config->folder, "solo.log", NULL);
    const char *argv[] = {
        config->program ? config->program : beside, "--solo",       "--data", data,
        config->listen ? "--listen" : NULL,         config->listen, NULL};
    g_remove(solo->address_path);
    solo->child = child_start(argv, log_path, error);
    if (!solo->child) {
        error_prefix(error, "the game's own server did not start: ");
        return false;
    }
    AUTO_FREE char *line = child_read_line(solo->child, START_PATIENCE_MS);
    if (!line || !parse_ready_line(line, &solo->server)) {
        return fail_with_last_words(log_path, error);
    }
    return file_write_unsynced(solo->address_path, line, strlen(line), FILE_MODE_PRIVATE, error);
}

static bool attach(Solo *solo, const SoloConfig *config, Error **error) {
    if (config->listen) {
        return error_set(error, ERROR_NETWORK,
                         "another window is running the game's own server; host from that one, or "
                         "close it");
    }
    AUTO_FREE char *line = NULL;
    return (g_file_get_contents(solo->address_path, &line, NULL, NULL) &&
            parse_ready_line(line, &solo->server)) ||
           error_set(error, ERROR_NETWORK, "another window is starting the game's own server");
}

Solo *solo_open(const SoloConfig *config, Error **error) {
    AUTO(Solo) solo = memory_new(Solo, 1);
    AUTO_FREE char *lock_path = g_build_filename(config->folder, "solo.lock", NULL);
    AUTO(Error) lock_error = NULL;
    solo->address_path = g_build_filename(config->folder, "solo.address", NULL);
    solo->lock = file_lock_take(lock_path, false, &lock_error);
    if (lock_error && lock_error->code != ERROR_REFUSED) {
        error_pass(error, TAKE(lock_error));
        return NULL;
    }
    bool open = solo->lock ? start_child(solo, config, error) : attach(solo, config, error);
    return open ? TAKE(solo) : NULL;
}

const ServerName *solo_server(const Solo *solo) {
    return &solo->server;
}

void solo_close(Solo *solo) {
    if (solo->child) {
        g_remove(solo->address_path);
        child_end(solo->child);
    }
    RELEASE(solo->lock, file_lock_release);
    free(solo->address_path);
    free(solo);
}
