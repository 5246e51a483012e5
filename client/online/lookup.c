#include "online/lookup.h"

#include <glib.h>

struct Lookup {
    ServerName name;
    NetAddress address;
    Error *error;
    GAsyncQueue *done; /* gets one item, after which the thread touches nothing above */
};

static void clear(void *data) {
    Lookup *lookup = data;
    error_clear(&lookup->error);
    g_async_queue_unref(lookup->done);
}

void lookup_free(Lookup *lookup) {
    g_atomic_rc_box_release_full(lookup, clear);
}

static void *resolve(void *data) {
    AUTO(Lookup) lookup = data;
    server_name_resolve(&lookup->name, &lookup->address, &lookup->error);
    g_async_queue_push(lookup->done, lookup);
    return NULL;
}

Lookup *lookup_start(const ServerName *name) {
    Lookup *lookup = g_atomic_rc_box_new0(Lookup);
    lookup->name = *name;
    lookup->done = g_async_queue_new();
    g_thread_unref(g_thread_new("lookup", resolve, g_atomic_rc_box_acquire(lookup)));
    return lookup;
}

bool lookup_wait(Lookup *lookup, int patience_ms) {
    return g_async_queue_timeout_pop(lookup->done, (uint64_t)patience_ms * 1000) != NULL;
}

bool lookup_result(const Lookup *lookup, NetAddress *address, Error **error) {
    *address = lookup->address;
    if (lookup->error) {
        error_pass(error, error_copy(lookup->error));
    }
    return !lookup->error;
}
