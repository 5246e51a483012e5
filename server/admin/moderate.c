/* The commands that change something, and how they reach a running server. */
#include "admin/commands.h"
#include "base/terms.h"

#include <string.h>

const char *const admin_act_names[ACT_COUNT] = {"remove", "restore", "ban",    "unban",
                                                "rename", "erase",   "release"};

static bool parse(char **words, StoreAct *act, Error **error) {
    int kind = words[0] ? terms_find((Terms)TERMS(admin_act_names), words[0]) : -1;
    if (kind < 0 || g_strv_length(words) != (kind == ACT_RENAME ? 3 : 2)) {
        return error_set(error, ERROR_USAGE, "the running server does not know this command");
    }
    *act = (StoreAct){
        .kind = (StoreActKind)kind, .name = words[1], .new_name = words[2], .now = admin_now()};
    return !store_act_is_on_run(act->kind) || run_id_parse(&act->run, words[1], error);
}

static char *describe(const StoreAct *act) {
    const char *name = act->player.name;
    ShortText run = admin_run_id(&act->run);
    const char *ban = act->player.banned ? ", who is banned" : "";
    switch (act->kind) {
    case ACT_REMOVE:
        return g_strdup_printf(act->changed ? "removed %s by %s%s; `restore` undoes this"
                                            : "%s by %s%s was removed already",
                               run.text, name, ban);
    case ACT_RESTORE:
        return g_strdup_printf(act->changed ? "restored %s by %s%s" : "%s by %s%s was not removed",
                               run.text, name, ban);
    case ACT_RELEASE:
        return g_strdup_printf(act->changed ? "released %s by %s%s"
                                            : "%s by %s%s was released already",
                               run.text, name, ban);
    case ACT_BAN:
        return g_strdup_printf(
            act->changed ? "banned %s; `unban` undoes this" : "%s was banned already", name);
    case ACT_UNBAN:
        return g_strdup_printf(act->changed ? "unbanned %s" : "%s was not banned", name);
    case ACT_RENAME:
        return act->changed ? g_strdup_printf("renamed %s to %s", act->old_name, name)
                            : g_strdup_printf("%s has that name already", name);
    default:
        return g_strdup_printf("erased %s and all their runs, for good", name);
    }
}

char *admin_moderate(const AdminServer *server, char **words, Error **error) {
    Store *store = server->store;
    bool in_server = server->host != NULL;
    if (g_strv_length(words) == 1 && g_str_equal(words[0], "reload") && in_server) {
        return server->reload(server->host, error);
    }
    if (g_strv_length(words) == 3 && g_str_equal(words[0], "invite")) {
        return admin_change_invite(server, words[1], words[2], error);
    }
    if (g_strv_length(words) == 2 && g_str_equal(words[0], "event")) {
        return admin_change_event(store, in_server, words[1], error);
    }
    StoreAct act;
    if (!parse(words, &act, error) || !store_moderate(store, &act, error)) {
        return NULL;
    }
    char *sentence = describe(&act);
    if (in_server && act.kind == ACT_ERASE) {
        g_message("admin: erased a player");
    } else if (in_server && act.changed) {
        g_message("admin: %s", sentence);
    }
    return sentence;
}

/* A request is one packet of words, each ending with a
 * NUL. The reply is one packet: a byte that is 0 for success or else 1 + the ErrorCode, then a
 * sentence. */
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
    AUTO_FREE char *sentence = error ? NULL : admin_moderate(server, (char **)words->pdata, &error);
    reply[0] = (char)(error ? 1 + error->code : 0);
    text_store(reply + 1, LOCAL_PACKET_MAX - 2, error ? error->message : sentence);
    return 1 + strlen(reply + 1);
}

LocalListener *admin_listen(const char *folder, AdminServer *server, Error **error) {
    return local_socket_listen(folder, ADMIN_SOCKET_NAME, answer, server, error);
}
