#include "os/local_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <grp.h>
#include <pwd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    BACKLOG = 16,
    REQUEST_TIMEOUT_S = 5,
    REPLY_TIMEOUT_S = 120,
    ACCEPT_PAUSE_US = 100000
};

struct LocalListener {
    int folder, socket;
    const char *name;
    LocalHandler *handler;
    void *context;
    GThread *thread;
};

bool local_socket_become_owner(const char *folder, Error **error) {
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
        /* Libraries look there for the user's own files, and root's is now closed. */
        g_setenv("HOME", owner ? owner->pw_dir : "/", true);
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
static struct sockaddr_un address_in(int folder, const char *name) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", folder, name);
    return address;
}

/* Returns its size, with a NUL after it; or 0 if none comes, or it is too long. */
static size_t receive(int connection, char packet[LOCAL_PACKET_MAX], int timeout_s) {
    struct timeval timeout = {.tv_sec = timeout_s};
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    ssize_t size = TEMP_FAILURE_RETRY(recv(connection, packet, LOCAL_PACKET_MAX, 0));
    size = size > 0 && size < LOCAL_PACKET_MAX ? size : 0;
    packet[size] = '\0';
    return (size_t)size;
}

int local_socket_connect(const char *folder, const char *name) {
    int place = open_folder(folder);
    int connection = open_socket();
    struct sockaddr_un address = address_in(place, name);
    if (connect(connection, (struct sockaddr *)&address, sizeof address) != 0) {
        close(connection);
        connection = -1;
    }
    close(place);
    return connection;
}

size_t local_socket_ask(int connection, const void *request, size_t size,
                        char reply[LOCAL_PACKET_MAX]) {
    bool sent = send(connection, request, size, MSG_NOSIGNAL) > 0;
    size_t reply_size = sent ? receive(connection, reply, REPLY_TIMEOUT_S) : 0;
    close(connection);
    return reply_size;
}

/* The socket's mode keeps others out too, but an operator's chmod could undo that. */
static bool is_from_owner(const LocalListener *listener, int connection) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    struct stat status;
    return getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           fstat(listener->folder, &status) == 0 && peer.uid == status.st_uid;
}

static void serve(const LocalListener *listener, int connection) {
    char request[LOCAL_PACKET_MAX];
    char reply[LOCAL_PACKET_MAX];
    size_t size = receive(connection, request, REQUEST_TIMEOUT_S);
    send(connection, reply, listener->handler(listener->context, request, size, reply),
         MSG_NOSIGNAL);
}

static void *run_listener(void *data) {
    const LocalListener *listener = data;
    while (true) {
        int connection = accept4(listener->socket, NULL, NULL, SOCK_CLOEXEC);
        if (connection < 0 && errno == EINVAL) {
            return NULL; /* local_socket_stop() has shut the socket down */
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

LocalListener *local_socket_listen(const char *folder, const char *name, LocalHandler *handler,
                                   void *context, Error **error) {
    LocalListener *listener = g_new(LocalListener, 1);
    *listener = (LocalListener){open_folder(folder), -1, name, handler, context, NULL};
    struct sockaddr_un address = address_in(listener->folder, name);
    if (listener->folder >= 0) {
        unlinkat(listener->folder, name, 0); /* left by a crash */
        listener->socket = open_socket();
    }
    if (listener->socket < 0 ||
        bind(listener->socket, (struct sockaddr *)&address, sizeof address) != 0 ||
        fchmodat(listener->folder, listener->name, 0600, 0) != 0 ||
        listen(listener->socket, BACKLOG) != 0) {
        error_put(error, ERROR_IO, "cannot make %s/%s: %s", folder, name, g_strerror(errno));
        local_socket_stop(listener);
        return NULL;
    }
    listener->thread = g_thread_new("local-socket", run_listener, listener);
    return listener;
}

void local_socket_stop(LocalListener *listener) {
    unlinkat(listener->folder, listener->name, 0);
    shutdown(listener->socket, SHUT_RDWR);
    if (listener->thread) {
        g_thread_join(listener->thread);
    }
    close(listener->socket);
    close(listener->folder);
    g_free(listener);
}
