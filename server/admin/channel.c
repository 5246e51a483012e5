#include "admin/channel.h"

#include "admin/change.h"

#include <string.h>

struct AdminListener {
    LocalListener *socket;
    Store *store;
};

char *admin_ask(int connection, char **words, Error **error) {
    g_autoptr(GString) request = g_string_new(NULL);
    for (; *words; words++) {
        g_string_append_len(request, *words, (gssize)strlen(*words) + 1);
    }
    char reply[LOCAL_PACKET_MAX];
    if (local_socket_ask(connection, request->str, request->len, reply) == 0) {
        error_put(error, ERROR_NETWORK,
                  "the server did not answer; `log` shows whether it did as asked");
    } else if (reply[0] != 0) {
        error_put(error, reply[0] - 1, "%s", reply + 1);
    } else {
        return g_strdup(reply + 1);
    }
    return NULL;
}

static size_t answer(void *context, char *request, size_t size, char *reply) {
    const AdminListener *listener = context;
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (size_t at = 0; at < size; at += strlen(request + at) + 1) {
        g_ptr_array_add(words, request + at);
    }
    g_ptr_array_add(words, NULL);
    AUTO(Error) error = size == 0 ? error_new(ERROR_USAGE, "the command is too long") : NULL;
    AUTO_FREE char *sentence =
        error ? NULL : change_apply(listener->store, true, (char **)words->pdata, &error);
    reply[0] = (char)(error ? 1 + error->code : 0);
    text_store(reply + 1, LOCAL_PACKET_MAX - 2, error ? error->message : sentence);
    return 1 + strlen(reply + 1);
}

AdminListener *admin_listen(const char *folder, Store *store, Error **error) {
    AUTO_FREE AdminListener *listener =
        memory_copy(&(AdminListener){NULL, store}, sizeof(AdminListener));
    listener->socket = local_socket_listen(folder, ADMIN_SOCKET_NAME, answer, listener, error);
    return listener->socket ? TAKE(listener) : NULL;
}

void admin_stop(AdminListener *listener) {
    if (listener) {
        local_socket_stop(listener->socket);
        free(listener);
    }
}
