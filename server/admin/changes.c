/* The commands that change something, and how they reach a running server. */
#include "admin/commands.h"

#include <string.h>

char *admin_apply(const AdminServer *server, char **words, Error **error) {
    Store *store = server->store;
    bool in_server = server->host != NULL;
    guint count = g_strv_length(words);
    if (count == 1 && g_str_equal(words[0], "reload") && in_server) {
        return server->reload(server->host, error);
    }
    if (count == 1 && g_str_equal(words[0], "drain")) {
        return in_server ? server->drain(server->host) : text_copy("there is nobody to wait for");
    }
    if (count == 3 && g_str_equal(words[0], "invite")) {
        return admin_change_invite(store, words[1], words[2], error);
    }
    if (count == 2 && g_str_equal(words[0], "event")) {
        return admin_change_event(store, in_server, words[1], error);
    }
    if (count < 2) {
        return error_null(error, ERROR_USAGE, ADMIN_UNKNOWN_COMMAND);
    }
    AdminOrder order = {words[0], words[1], count > 2 ? words[2] : "",
                        .until = count > 3 ? words[3] : ""};
    return admin_act(store, &order, in_server, error);
}

/* A request is one packet of words, each ending with a NUL. The reply is one packet: a byte that is
 * 0 for success or else 1 + the ErrorCode, then a sentence. */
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
        error_put(error, (ErrorCode)(reply[0] - 1), "%s", reply + 1);
    } else {
        return g_strdup(reply + 1);
    }
    return NULL;
}

static size_t answer(void *server, char *request, size_t size, char *reply) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (size_t at = 0; at < size; at += strlen(request + at) + 1) {
        g_ptr_array_add(words, request + at);
    }
    g_ptr_array_add(words, NULL);
    AUTO(Error) error = size == 0 ? error_new(ERROR_USAGE, "the command is too long") : NULL;
    AUTO_FREE char *sentence = error ? NULL : admin_apply(server, (char **)words->pdata, &error);
    reply[0] = (char)(error ? 1 + error->code : 0);
    text_store(reply + 1, LOCAL_PACKET_MAX - 2, error ? error->message : sentence);
    return 1 + strlen(reply + 1);
}

LocalListener *admin_listen(const char *folder, AdminServer *server, Error **error) {
    return local_socket_listen(folder, ADMIN_SOCKET_NAME, answer, server, error);
}
