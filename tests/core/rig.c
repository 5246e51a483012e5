#include "rig.h"

#include "host/config.h"
#include "os/file.h"
#include "support/scratch.h"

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

static void start_core(Rig *rig) {
    CoreConfig config = {.policy = &rig->settings->policy,
                         .catalog = rig->catalog,
                         .dailies = rig->dailies,
                         .store = rig->store,
                         .copies = rig->copies,
                         .monitor = rig->monitor};
    rig->transport = (Transport){rig, send_down, backlog_down, close_down};
    rig->core = core_new(&config, rig->now);
}

static void start(Rig *rig) {
    Error *error = NULL;
    rig->catalog = catalog_load(*rig->settings->levels ? rig->settings->levels : NULL, &error);
    assert_no_error(error);
    rig->copies = rig->store_options.copies = copy_index_new(4 << 20);
    rig->store = store_open(rig->folder, &rig->store_options, &error);
    assert_no_error(error);
    AUTO(StoreReader) reader = store_reader_new(rig->store, NULL);
    rig->dailies = dailies_load(&rig->secret, reader, NULL);
    start_core(rig);
}

static void stop(Rig *rig) {
    core_free(rig->core);
    assert_int_equal(monitor_get(rig->monitor, METRIC_QUEUED_BYTES), 0);
    store_close(rig->store);
    dailies_free(rig->dailies);
    copy_index_free(rig->copies);
    catalog_free(rig->catalog);
}

int rig_setup(void **state) {
    Rig *rig = *state = g_new0(Rig, 1);
    rig->folder = scratch_new();
    rig->settings = settings_new();
    rig->monitor = monitor_new();
    rig->secret = (DailySecret){"the secret of the rig's dailies"};
    rig->now = (Clock){HOUR_MS, (int64_t)RIG_DAY * DAY_MS + 12 * HOUR_MS};
    rig->random = g_rand_new_with_seed(1);
    rig->clients = g_ptr_array_new_with_free_func(client_free);
    start(rig);
    return 0;
}

int rig_teardown(void **state) {
    Rig *rig = *state;
    stop(rig);
    g_ptr_array_unref(rig->clients);
    g_rand_free(rig->random);
    monitor_free(rig->monitor);
    settings_free(rig->settings);
    scratch_free(rig->folder);
    g_free(rig);
    return 0;
}

void rig_set(Rig *rig, const char *assignment) {
    Error *error = NULL;
    config_assign(rig->settings, assignment, &error);
    assert_no_error(error);
}

void rig_restart(Rig *rig) {
    stop(rig);
    start(rig);
}

static void copy_file(const char *from, const char *to, const char *name) {
    AUTO_FREE char *source = g_build_filename(from, name, NULL);
    AUTO_FREE char *target = g_build_filename(to, name, NULL);
    AUTO(Blob) bytes = file_read(source, SIZE_MAX, NULL);
    assert_non_null(bytes);
    assert_true(file_write(target, bytes->data, bytes->size, FILE_MODE_PRIVATE, NULL));
}

void rig_crash(Rig *rig) {
    char *wreck = scratch_new();
    copy_file(rig->folder, wreck, STORE_FILE_NAME);
    copy_file(rig->folder, wreck, STORE_FILE_NAME "-wal");
    stop(rig);
    scratch_free(rig->folder);
    rig->folder = wreck;
    start(rig);
}

void rig_renew_core(Rig *rig) {
    core_free(rig->core);
    assert_int_equal(monitor_get(rig->monitor, METRIC_QUEUED_BYTES), 0);
    g_ptr_array_set_size(rig->clients, 0);
    start_core(rig);
}

void rig_turn(Rig *rig) {
    rig->now.steady_ms += RIG_TURN_MS;
    rig->now.unix_ms += RIG_TURN_MS;
    core_set_time(rig->core, rig->now);
    for (guint i = 0; i < rig->clients->len; i++) {
        client_speak(rig->clients->pdata[i]);
    }
    if (!rig->store_stalled) {
        store_drain(rig->store);
    }
    core_step(rig->core);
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
    store_moderate(rig->store, &act, &error);
    assert_no_error(error);
    rig_turn(rig);
}

Client *rig_dial(Rig *rig, const char *player, IpAddress address) {
    Client *client = client_new(rig, player);
    g_ptr_array_add(rig->clients, client);
    client->peer =
        core_join(rig->core, &rig->transport, rig->clients->len - 1, address, &client->key);
    return client;
}

Client *rig_connect(Rig *rig, const char *player) {
    Client *client = rig_dial(rig, player, RIG_LOOPBACK);
    client_await(client, MSG_WELCOME, 0);
    return client;
}

sqlite3 *rig_lock_database(const Rig *rig) {
    AUTO_FREE char *path = g_build_filename(rig->folder, STORE_FILE_NAME, NULL);
    sqlite3 *lock = NULL;
    assert_int_equal(sqlite3_open(path, &lock), SQLITE_OK);
    sqlite3_busy_timeout(lock, MINUTE_MS);
    assert_int_equal(sqlite3_exec(lock, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    return lock;
}

void rig_connect_many(Rig *rig, Client **clients, size_t count) {
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *name = g_strdup_printf("Player %c", (int)('A' + i));
        clients[i] = rig_connect(rig, name);
    }
}
