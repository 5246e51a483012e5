#include "support/server/core_server.h"

#include "host/config.h"
#include "os/file.h"
#include "support/check.h"
#include "support/database/test_database.h"
#include "support/scratch.h"

void core_server_init_on(CoreServer *server, const Clock *clock, const char *url) {
    *server = (CoreServer){clock,
                           scratch_new(),
                           g_strdup(url),
                           settings_new(),
                           .secret = {"the secret of the rig's dailies"},
                           .monitor = monitor_new()};
}

void core_server_init(CoreServer *server, const Clock *clock) {
    core_server_init_on(server, clock, NULL);
    server->url = test_database_reset();
}

void core_server_clear(CoreServer *server) {
    core_server_stop(server);
    monitor_free(server->monitor);
    settings_free(server->settings);
    g_free(server->url);
    scratch_free(server->folder);
}

void core_server_set(CoreServer *server, const char *assignment) {
    AUTO(Error) error = NULL;
    config_assign(server->settings, assignment, &error);
    assert_no_error(error);
}

static void start_core(CoreServer *server) {
    CoreConfig config = {.policy = &server->settings->policy,
                         .catalog = server->catalog,
                         .dailies = server->dailies,
                         .store = server->store,
                         .copies = server->copies,
                         .monitor = server->monitor,
                         .local_site = server->local_site,
                         .remote_site = server->remote_site};
    server->core = core_new(&config, *server->clock);
}

static void stop_core(CoreServer *server) {
    RELEASE(server->core, core_free);
    assert_int_equal(monitor_get(server->monitor, METRIC_QUEUED_BYTES), 0);
}

void core_server_start(CoreServer *server) {
    AUTO(Error) error = NULL;
    const char *levels = server->settings->levels;
    server->catalog = catalog_load(*levels ? levels : NULL, &error);
    assert_no_error(error);
    server->copies = server->store_options.copies = copy_index_new(4 << 20);
    g_auto(GStrv) levels_served = catalog_list_boards(server->catalog);
    server->store_options.served_levels = levels_served;
    server->store_options.url = server->url;
    server->store = store_open(server->folder, &server->store_options, &error);
    assert_no_error(error);
    AUTO(StoreReader) reader = store_reader_new(server->store, NULL);
    server->dailies =
        dailies_load(server->settings->is_solo ? NULL : &server->secret, reader, NULL);
    start_core(server);
}

void core_server_stop(CoreServer *server) {
    stop_core(server);
    RELEASE(server->store, store_close);
    RELEASE(server->dailies, dailies_free);
    RELEASE(server->copies, copy_index_free);
    RELEASE(server->catalog, catalog_free);
}

static void copy_file(const char *from, const char *to, const char *name) {
    AUTO_FREE char *source = g_build_filename(from, name, NULL);
    AUTO_FREE char *target = g_build_filename(to, name, NULL);
    AUTO(Blob) bytes = file_read(source, SIZE_MAX, NULL);
    assert_non_null(bytes);
    assert_true(file_write(target, bytes->data, bytes->size, FILE_MODE_PRIVATE, NULL));
}

/* It is then at once taken for dead. */
static void crash_on_postgres(CoreServer *server) {
    test_database_set_away(server->url, true);
    core_server_stop(server);
    test_database_set_away(server->url, false);
    AUTO(Db) db = test_database_open(NULL, server->url);
    db_script(db, "DELETE FROM servers");
}

void core_server_crash(CoreServer *server) {
    if (server->url) {
        crash_on_postgres(server);
        return;
    }
    char *wreck = scratch_new();
    copy_file(server->folder, wreck, STORE_FILE_NAME);
    copy_file(server->folder, wreck, STORE_FILE_NAME "-wal");
    core_server_stop(server);
    scratch_free(server->folder);
    server->folder = wreck;
}

void core_server_renew_core(CoreServer *server) {
    stop_core(server);
    start_core(server);
}
