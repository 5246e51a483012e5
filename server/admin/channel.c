#include "admin/channel.h"

#include "admin/change.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define SOCKET_NAME "admin.sock"

enum {
    PACKET_MAX = 4096,
    BACKLOG = 16,
    REQUEST_TIMEOUT_S = 5,
    REPLY_TIMEOUT_S = 120,
    ACCEPT_PAUSE_US = 100000
};

struct AdminListener {
    int folder, socket;
    Store *store;
    Likeness *likeness;
    GThread *thread;
};

bool channel_become_owner(const char *folder, Error **error) {
    struct stat status;
    if (stat(folder, &status) != 0) {
        return error_set(error, ERROR_IO, "cannot open the data folder %s: %s", folder,
                         g_strerror(errno));
    }
    if (geteuid() == status.st_uid) {
        return true;
    }
    const struct passwd *owner = getpwuid(status.st_uid);
    if (geteuid() == 0 && setgroups(0, NULL) == 0 &&
        setgid(owner ? owner->pw_gid : status.st_gid) == 0 && setuid(status.st_uid) == 0) {
        return true;
    }
    return error_set(error, ERROR_USAGE,
                     "%s belongs to another user, and only they may run admin commands; try sudo",
                     folder);
}

static int open_folder(const char *folder) {
    return open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
}

static int open_socket(void) {
    return socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
}

/* A socket's path has room for about 100 bytes. Through the open folder, any path fits. */
static struct sockaddr_un address_in(int folder) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" SOCKET_NAME, folder);
    return address;
}

/* Returns its size, with a NUL after it; or 0 if none comes, or it is too long. */
static size_t receive(int connection, char packet[PACKET_MAX], int timeout_s) {
    struct timeval timeout = {.tv_sec = timeout_s};
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    ssize_t size = TEMP_FAILURE_RETRY(recv(connection, packet, PACKET_MAX, 0));
    size = size > 0 && size < PACKET_MAX ? size : 0;
    packet[size] = '\0';
    return (size_t)size;
}

int channel_connect(const char *folder) {
    int place = open_folder(folder);
    int connection = open_socket();
    struct sockaddr_un address = address_in(place);
    if (connect(connection, (struct sockaddr *)&address, sizeof address) != 0) {
        close(connection);
        connection = -1;
    }
    close(place);
    return connection;
}

char *channel_ask(int connection, char **words, Error **error) {
    g_autoptr(GString) request = g_string_new(NULL);
    for (; *words; words++) {
        g_string_append_len(request, *words, (gssize)strlen(*words) + 1);
    }
    char reply[PACKET_MAX];
    bool sent = send(connection, request->str, request->len, MSG_NOSIGNAL) > 0;
    size_t size = sent ? receive(connection, reply, REPLY_TIMEOUT_S) : 0;
    close(connection);
    if (size == 0) {
        error_put(error, ERROR_NETWORK,
                  "the server did not answer; `log` shows whether it did as asked");
    } else if (reply[0] != 0) {
        error_put(error, reply[0] - 1, "%s", reply + 1);
    } else {
        return g_strdup(reply + 1);
    }
    return NULL;
}

/* The socket's mode keeps others out too, but an operator's chmod could undo that. */
static bool is_from_owner(const AdminListener *listener, int connection) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    struct stat status;
    return getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           fstat(listener->folder, &status) == 0 && peer.uid == status.st_uid;
}

static char *obey(const AdminListener *listener, int connection, Error **error) {
    char request[PACKET_MAX];
    size_t size = receive(connection, request, REQUEST_TIMEOUT_S);
    if (size == 0) {
        error_put(error, ERROR_USAGE, "the command is too long");
        return NULL;
    }
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (size_t at = 0; at < size; at += strlen(request + at) + 1) {
        g_ptr_array_add(words, request + at);
    }
    g_ptr_array_add(words, NULL);
    return change_apply(listener->store, listener->likeness, (char **)words->pdata, error);
}

static void serve(const AdminListener *listener, int connection) {
    AUTO(Error) error = NULL;
    AUTO_FREE char *sentence = obey(listener, connection, &error);
    char reply[PACKET_MAX] = {(char)(error ? 1 + error->code : 0)};
    g_strlcpy(reply + 1, error ? error->message : sentence, PACKET_MAX - 2);
    send(connection, reply, 1 + strlen(reply + 1), MSG_NOSIGNAL);
}

static void *run_listener(void *data) {
    const AdminListener *listener = data;
    while (true) {
        int connection = accept4(listener->socket, NULL, NULL, SOCK_CLOEXEC);
        if (connection < 0 && errno == EINVAL) {
            return NULL; /* admin_stop() has shut the socket down */
        }
        if (connection < 0) {
            g_usleep(ACCEPT_PAUSE_US);
            continue;
        }
        if (is_from_owner(listener, connection)) {
            serve(listener, connection);
        }
        close(connection);
    }
}

AdminListener *admin_listen(const char *folder, Store *store, Likeness *likeness, Error **error) {
    AdminListener *listener = g_new(AdminListener, 1);
    *listener = (AdminListener){open_folder(folder), open_socket(), store, likeness, NULL};
    struct sockaddr_un address = address_in(listener->folder);
    unlinkat(listener->folder, SOCKET_NAME, 0); /* left by a crash, since we hold the lock */
    if (bind(listener->socket, (struct sockaddr *)&address, sizeof address) != 0 ||
        fchmodat(listener->folder, SOCKET_NAME, 0600, 0) != 0 ||
        listen(listener->socket, BACKLOG) != 0) {
        error_put(error, ERROR_IO, "cannot make %s/" SOCKET_NAME ": %s", folder, g_strerror(errno));
        admin_stop(listener);
        return NULL;
    }
    listener->thread = g_thread_new("admin", run_listener, listener);
    return listener;
}

void admin_stop(AdminListener *listener) {
    if (!listener) {
        return;
    }
    unlinkat(listener->folder, SOCKET_NAME, 0);
    shutdown(listener->socket, SHUT_RDWR);
    if (listener->thread) {
        g_thread_join(listener->thread);
    }
    close(listener->socket);
    close(listener->folder);
    g_free(listener);
}
