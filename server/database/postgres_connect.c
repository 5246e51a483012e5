#include "database/postgres_connect.h"

#include "database/postgres.h"

#include <string.h>

/* - Either end notices within seconds that the other has gone, and a server that freezes in a
 *   transaction loses the writers' lock.
 * - Statements are planned once, perhaps while the tables are empty. So, like SQLite, the planner
 *   keeps to indexes and to the order of the joins.
 * - No write waits long for its turn, unless the operator has set how long.
 * - A commit is durable, whatever the cluster's default. */
static const char session_settings[] =
    "SET tcp_keepalives_idle = 2; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 3;"
    "SET tcp_user_timeout = '5s'; SET idle_in_transaction_session_timeout = '10s';"
    "SET statement_timeout = 0; SET client_min_messages = error;"
    "SET plan_cache_mode = force_generic_plan; SET join_collapse_limit = 1; SET jit = off;"
    "SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off;"
    "SET enable_mergejoin = off; SET max_parallel_workers_per_gather = 0;"
    "SELECT set_config('lock_timeout', '3s', false) WHERE current_setting('lock_timeout') = '0';"
    "SELECT set_config('synchronous_commit', 'on', false) "
    "WHERE current_setting('synchronous_commit') = 'off'";

/* libpq would take the rest of a password with a bare @ or / for a host or a port, and name that in
 * its errors. */
static bool is_unambiguous(const char *url, const PQconninfoOption *options) {
    const char *rest = strstr(url, "://") + 3;
    const char *last_at = strrchr(rest, '@');
    if (last_at && last_at != rest + strcspn(rest, "@/?")) {
        return false;
    }
    for (const PQconninfoOption *option = options; option->keyword; option++) {
        if (option->val && g_str_equal(option->keyword, "port")) {
            return option->val[strspn(option->val, "0123456789,")] == '\0';
        }
    }
    return true;
}

bool db_check_url(const char *url, Error **error) {
    bool is_url = g_str_has_prefix(url, "postgresql://") || g_str_has_prefix(url, "postgres://");
    PQconninfoOption *options = is_url ? PQconninfoParse(url, NULL) : NULL;
    bool is_sound = options && is_unambiguous(url, options);
    PQconninfoFree(options);
    return is_sound ||
           error_set(error, ERROR_USAGE,
                     "a database's URL is postgresql://USER:PASSWORD@HOST:PORT/NAME, with any "
                     "@ / ? %% or & in the password written as %%40 %%2F %%3F %%25 or %%26");
}

void postgres_put_error(Error **error, const char *message) {
    AUTO_FREE char *line = g_strndup(message, strcspn(message, "\n"));
    error_put(error, ERROR_IO, "%s", *line ? line : "the connection to PostgreSQL is lost");
}

/* libpq would print them. Whatever matters also fails a statement. */
static void ignore_notice(void *data G_GNUC_UNUSED, const char *message G_GNUC_UNUSED) {
}

static bool set_up(PGconn *connection, Error **error) {
    if (PQstatus(connection) != CONNECTION_OK) {
        postgres_put_error(error, PQerrorMessage(connection));
        return false;
    }
    if (g_strcmp0(PQparameterStatus(connection, "server_encoding"), "UTF8") != 0) {
        return error_set(error, ERROR_IO, "the database must be created with the encoding UTF8");
    }
    PQsetNoticeProcessor(connection, ignore_notice, NULL);
    PGresult *result = PQexec(connection, session_settings);
    bool is_set = PQresultStatus(result) == PGRES_TUPLES_OK;
    PQclear(result);
    if (!is_set) {
        postgres_put_error(error, PQerrorMessage(connection));
    }
    return is_set;
}

PGconn *postgres_connect(const char *url, Error **error) {
    /* The URL may override those before it. */
    const struct {
        const char *keyword, *value;
    } settings[] = {{"connect_timeout", "3"},           {"tcp_user_timeout", "5000"},
                    {"keepalives_idle", "2"},           {"keepalives_interval", "1"},
                    {"keepalives_count", "3"},          {"target_session_attrs", "read-write"},
                    {"application_name", "ghostclimb"}, {"dbname", url},
                    {"client_encoding", "UTF8"},        {NULL, NULL}};
    const char *keywords[G_N_ELEMENTS(settings)];
    const char *values[G_N_ELEMENTS(settings)];
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        keywords[i] = settings[i].keyword;
        values[i] = settings[i].value;
    }
    PGconn *connection = PQconnectdbParams(keywords, values, true);
    if (!set_up(connection, error)) {
        RELEASE(connection, PQfinish);
    }
    return connection;
}

static bool takes_connections(const PGconn *connection, const char *url) {
    PGconn *second = postgres_connect(url, NULL);
    bool is_same = second && g_str_equal(PQhost(second), PQhost(connection)) &&
                   g_str_equal(PQport(second), PQport(connection));
    PQfinish(second);
    return is_same;
}

bool postgres_await(PGconn *connection, const char *url) {
    enum {
        SLICE_MS = 100, /* as TLS may hold bytes that the socket no longer shows */
        SILENT_SLICES = 20
    };
    for (int silent = 0; PQisBusy(connection);) {
        GPollFD socket = {.fd = PQsocket(connection), .events = G_IO_IN};
        silent = g_poll(&socket, 1, SLICE_MS) == 0 ? silent + 1 : 0;
        if (!PQconsumeInput(connection)) {
            break; /* the result says why */
        }
        if (silent > 0 && silent % SILENT_SLICES == 0 && PQisBusy(connection) &&
            !takes_connections(connection, url)) {
            return false;
        }
    }
    return true;
}
