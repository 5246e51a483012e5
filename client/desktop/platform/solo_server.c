#include "desktop/platform/solo_server.h"

#include "os/child.h"
#include "os/file.h"
#include "os/socket.h"
#include "proto/bounds.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    START_PATIENCE_MS = 30000
};

struct SoloServer {
    FileLock *lock; /* these two are NULL if the child is another window's */
    Child *child;
    char *address_path;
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

/* The server gives its reason on its output, as a full disk would keep it out of the log. The log
 * has that of a program that did not get so far. */
static bool fail_to_start(const char *line, const char *log_path, Error **error) {
    static const char failed[] = "failed ";
    AUTO_FREE char *log = NULL;
    const char *words = "it gave no reason";
    if (line && text_starts_with(line, failed)) {
        words = line + strlen(failed);
    } else if (g_file_get_contents(log_path, &log, NULL, NULL) && g_strchomp(log)[0]) {
        const char *last_break = strrchr(log, '\n');
        words = last_break ? last_break + 1 : log;
    }
    return error_set(error, ERROR_NETWORK, "the game's own server did not start: %s", words);
}

static bool start_child(SoloServer *solo, const char *folder, const char *program,
                        const char *listen, ServerName *name, Error **error) {
    AUTO_FREE char *beside = child_program_beside_us("ghostclimb-server");
    AUTO_FREE char *data = g_build_filename(folder, "solo", NULL);
    AUTO_FREE char *log_path = g_build_filename(folder, "solo.log", NULL);
    const char *argv[] = {program ? program : beside, "--solo",   "--data", data,
                          listen ? "--host" : NULL,   "--listen", listen,   NULL};
    g_remove(solo->address_path);
    solo->child = child_start(argv, log_path, error);
    if (!solo->child) {
        error_prefix(error, "the game's own server did not start: ");
        return false;
    }
    AUTO_FREE char *line = child_read_line(solo->child, START_PATIENCE_MS);
    if (!line || !parse_ready_line(line, name)) {
        return fail_to_start(line, log_path, error);
    }
    /* Only other windows need this, so a full disk is no reason not to play. */
    file_write_unsynced(solo->address_path, line, strlen(line), FILE_MODE_PRIVATE, NULL);
    return true;
}

static bool attach(SoloServer *solo, const char *listen, ServerName *name, Error **error) {
    if (listen) {
        return error_set(error, ERROR_NETWORK,
                         "another window is running the game's own server; host from that one, or "
                         "close it");
    }
    AUTO_FREE char *line = NULL;
    return (g_file_get_contents(solo->address_path, &line, NULL, NULL) &&
            parse_ready_line(line, name)) ||
           error_set(error, ERROR_NETWORK, "another window is starting the game's own server");
}

SoloServer *solo_server_open(const char *folder, const char *program, const char *listen,
                             ServerName *name, Error **error) {
    AUTO(SoloServer) solo = memory_new(SoloServer, 1);
    AUTO_FREE char *lock_path = g_build_filename(folder, "solo.lock", NULL);
    AUTO(Error) lock_error = NULL;
    solo->address_path = g_build_filename(folder, "solo.address", NULL);
    solo->lock = file_lock_take(lock_path, false, &lock_error);
    if (lock_error && lock_error->code != ERROR_REFUSED) {
        error_pass(error, TAKE(lock_error));
        return NULL;
    }
    bool open = solo->lock ? start_child(solo, folder, program, listen, name, error)
                           : attach(solo, listen, name, error);
    return open ? TAKE(solo) : NULL;
}

void solo_server_close(SoloServer *solo) {
    if (solo->child) {
        g_remove(solo->address_path);
        child_end(solo->child);
    }
    RELEASE(solo->lock, file_lock_release);
    free(solo->address_path);
    free(solo);
}

char *solo_server_share_address(const ServerName *name) {
    NetAddress address = {0};
    if (server_name_resolve(name, &address, NULL) && address.ip == NET_IP_ANY &&
        !socket_find_own_ip(&address.ip)) {
        address.ip = NET_IP_LOOPBACK;
    }
    char text[NET_ADDRESS_TEXT_SIZE];
    net_address_format(text, address);
    return g_strndup(text, address.port == PROTO_DEFAULT_PORT ? strcspn(text, ":") : sizeof text);
}
