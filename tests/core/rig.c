#include "rig.h"

static Client *client_of(Rig *rig, uint64_t connection) {
    return rig->clients->pdata[connection];
}

static void send_down(void *context, uint64_t connection, const uint8_t *data, size_t size) {
    Rig *rig = context;
    Client *client = client_of(rig, connection);
    assert_false(client->gone);
    pipe_put(&client->down, &client->weather, rig->random, rig->now.steady_ms, data, size);
}

static size_t backlog_down(void *rig, uint64_t connection) {
    return client_of(rig, connection)->down.bytes;
}

static void close_down(void *rig, uint64_t connection) {
    client_of(rig, connection)->gone = true;
}

static Rig *rig_new(void) {
    Rig *rig = g_new0(Rig, 1);
    rig->now = (Clock){HOUR_MS, (int64_t)RIG_DAY * DAY_MS + 12 * HOUR_MS};
    rig->random = g_rand_new_with_seed(1);
    rig->clients = g_ptr_array_new_with_free_func(client_free);
    rig->transport = (Transport){rig, send_down, backlog_down, close_down};
    return rig;
}

Rig *rig_new_beside(const Rig *first) {
    Rig *rig = rig_new();
    core_server_init_on(&rig->server, &rig->now, first->server.url);
    core_server_start(&rig->server);
    return rig;
}

int rig_setup(void **state) {
    Rig *rig = *state = rig_new();
    core_server_init(&rig->server, &rig->now);
    core_server_start(&rig->server);
    return 0;
}

int rig_teardown(void **state) {
    Rig *rig = *state;
    core_server_clear(&rig->server);
    g_ptr_array_unref(rig->clients);
    g_rand_free(rig->random);
    g_free(rig);
    return 0;
}

void rig_set(Rig *rig, const char *assignment) {
    core_server_set(&rig->server, assignment);
}

void rig_restart(Rig *rig) {
    core_server_stop(&rig->server);
    core_server_start(&rig->server);
}

void rig_crash(Rig *rig) {
    core_server_crash(&rig->server);
    core_server_start(&rig->server);
}

void rig_renew_core(Rig *rig) {
    core_server_renew_core(&rig->server);
    g_ptr_array_set_size(rig->clients, 0);
}

void rig_turn(Rig *rig) {
    rig->now.steady_ms += RIG_TURN_MS;
    rig->now.unix_ms += RIG_TURN_MS;
    core_set_time(rig->server.core, rig->now);
    for (guint i = 0; i < rig->clients->len; i++) {
        client_speak(rig->clients->pdata[i]);
    }
    if (!rig->store_stalled) {
        store_drain(rig->server.store);
    }
    core_step(rig->server.core);
    for (guint i = 0; i < rig->clients->len; i++) {
        client_listen(rig->clients->pdata[i]);
    }
}

void rig_pass(Rig *rig, int64_t ms) {
    for (int64_t passed = 0; passed < ms; passed += RIG_TURN_MS) {
        rig_turn(rig);
    }
}

void rig_moderate(Rig *rig, StoreAct act) {
    Error *error = NULL;
    store_moderate(rig->server.store, &act, &error);
    assert_no_error(error);
    rig_turn(rig);
}

Client *rig_dial(Rig *rig, const char *player, IpAddress address) {
    Hello hello = {0};
    MESSAGE_SET_TEXT(hello.name, player);
    return rig_dial_as(rig, player, hello, address);
}

Client *rig_dial_as(Rig *rig, const char *device, Hello hello, IpAddress address) {
    Client *client = client_new(rig, device, hello);
    g_ptr_array_add(rig->clients, client);
    client->peer =
        core_join(rig->server.core, &rig->transport, rig->clients->len - 1, address, &client->key);
    return client;
}

Client *rig_connect(Rig *rig, const char *player) {
    Client *client = rig_dial(rig, player, RIG_LOOPBACK);
    client_await(client, MSG_WELCOME, 0);
    return client;
}

Db *rig_lock_database(const Rig *rig) {
    Db *lock = test_database_open(rig->server.folder, rig->server.url);
    db_begin_write(lock);
    assert_true(db_check(lock, NULL));
    return lock;
}

void rig_connect_many(Rig *rig, Client **clients, size_t count) {
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *name = g_strdup_printf("Player %c", (int)('A' + i));
        clients[i] = rig_connect(rig, name);
    }
}
