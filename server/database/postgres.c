/* Statements go into libpq's pipeline, and are waited for only when rows are wanted. */
#include "database/postgres.h"

#include "database/engine.h"
#include "database/postgres_connect.h"
#include "database/postgres_copy.h"
#include "database/postgres_statement.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MAX_UNANSWERED = 8192,
    /* After a failed attempt to connect, statements fail at once for this long. */
    RECONNECT_PAUSE_US = 250000,
    /* A connection that has been idle for longer may have been closed meanwhile. */
    IDLE_US = 20000
};

#define WRITERS_LOCK "1198015340" /* spells "GhCl" */

/* The rows of a query. It is counted, as it may be read ahead for several. */
typedef struct {
    PGresult *result; /* NULL until it has come, and after a failure */
} Answer;

/* A message whose result is still to be read. */
typedef struct {
    const char *prepares; /* its SQL, if it does that */
    Answer *answer;       /* or NULL */
} Sent;

typedef struct {
    char name[16];
    bool gives_rows;
} Statement;

typedef struct {
    Db db;
    char *url;
    PGconn *connection; /* NULL while there is none */
    Error *connect_failure;
    int64_t last_used_us;   /* or of the last attempt to connect */
    GHashTable *statements; /* those prepared, by the address of their SQL */
    unsigned statement_count;
    GArray *unanswered;  /* Sent */
    GHashTable *answers; /* read ahead or kept, by postgres_query_key() */
    bool is_in_transaction, is_reading_ahead, lacks_answers;
    bool only_reads; /* of the transaction, whose answers then stay true */
    int64_t changes;
} Postgres;

static void answer_clear(void *answer) {
    PQclear(((Answer *)answer)->result);
}

static void answer_unref(void *answer) {
    g_rc_box_release_full(answer, answer_clear);
}

static void sent_clear(void *sent) {
    RELEASE(((Sent *)sent)->answer, answer_unref);
}

static void disconnect(Postgres *postgres) {
    RELEASE(postgres->connection, PQfinish);
    g_array_set_size(postgres->unanswered, 0);
    g_hash_table_remove_all(postgres->statements);
}

static void fail_and_disconnect(Postgres *postgres) {
    postgres_put_error(&postgres->db.error, PQerrorMessage(postgres->connection));
    disconnect(postgres);
}

static bool is_still_open(PGconn *connection) {
    PQconsumeInput(connection); /* the server's last words, if any, and then the end */
    return PQconsumeInput(connection) && PQstatus(connection) == CONNECTION_OK;
}

/* A transaction never moves to a new connection, where it would not have the lock. */
static bool connect_if_needed(Postgres *postgres) {
    if (postgres->is_in_transaction || postgres->unanswered->len > 0) {
        return postgres->connection ||
               error_set(&postgres->db.error, ERROR_IO, "the connection to PostgreSQL is lost");
    }
    if (postgres->db.is_reachable && !*postgres->db.is_reachable) {
        return error_set(&postgres->db.error, ERROR_IO, "the database cannot be reached");
    }
    int64_t idle_us = g_get_monotonic_time() - postgres->last_used_us;
    if (postgres->connection && idle_us > IDLE_US && !is_still_open(postgres->connection)) {
        disconnect(postgres);
    }
    if (!postgres->connection && (!postgres->connect_failure || idle_us > RECONNECT_PAUSE_US)) {
        error_clear(&postgres->connect_failure);
        postgres->connection = postgres_connect(postgres->url, &postgres->connect_failure);
        postgres->last_used_us = g_get_monotonic_time();
        PQenterPipelineMode(postgres->connection);
    }
    return postgres->connection ||
           error_set(&postgres->db.error, ERROR_IO, "%s", postgres->connect_failure->message);
}

/* False if the statement failed, or was skipped as an earlier one had. */
static bool check_result(Postgres *postgres, PGresult *result) {
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_COMMAND_OK) {
        postgres->changes += strtol(PQcmdTuples(result), NULL, 10);
    }
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) {
        return true;
    }
    if (!postgres->db.error) {
        const char *code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
        const char *cause = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
        postgres->db.lacks_room = g_strcmp0(code, "53100") == 0;
        postgres_put_error(&postgres->db.error,
                           cause ? cause : PQerrorMessage(postgres->connection));
    }
    return false;
}

static bool is_read_only(const PGresult *result) {
    return g_strcmp0(PQresultErrorField(result, PG_DIAG_SQLSTATE), "25006") == 0;
}

/* NULL if the database hangs. */
static PGresult *next_result(Postgres *postgres) {
    if (postgres_await(postgres->connection, postgres->url)) {
        return PQgetResult(postgres->connection);
    }
    if (!postgres->db.error) {
        error_put(&postgres->db.error, ERROR_IO, "PostgreSQL does not answer");
    }
    return NULL;
}

/* False if the connection is of no more use. */
static bool take_result(Postgres *postgres, const Sent *sent) {
    PGresult *result = next_result(postgres);
    bool is_usable = result && !is_read_only(result); /* a primary that has become a standby */
    if (!check_result(postgres, result)) {
        g_hash_table_remove(postgres->statements, sent->prepares);
    } else if (sent->answer) {
        sent->answer->result = TAKE(result);
    }
    PQclear(result);
    if (!is_usable || PQstatus(postgres->connection) != CONNECTION_OK) {
        return false;
    }
    result = PQgetResult(postgres->connection); /* NULL ends each statement's results */
    PQclear(result);
    return !result;
}

static void wait_for_answers(Db *db) {
    Postgres *postgres = (Postgres *)db;
    GArray *unanswered = postgres->unanswered;
    if (unanswered->len == 0) {
        return;
    }
    bool is_usable = PQpipelineSync(postgres->connection);
    for (guint i = 0; is_usable && i < unanswered->len; i++) {
        is_usable = take_result(postgres, &g_array_index(unanswered, Sent, i));
    }
    PGresult *last = is_usable ? next_result(postgres) : NULL;
    if (PQresultStatus(last) != PGRES_PIPELINE_SYNC) {
        fail_and_disconnect(postgres);
    }
    PQclear(last);
    g_array_set_size(unanswered, 0);
    postgres->last_used_us = g_get_monotonic_time();
}

static const Statement *prepare(Postgres *postgres, const char *sql, const PostgresArgs *args) {
    Statement *statement = g_hash_table_lookup(postgres->statements, sql);
    if (statement) {
        return statement;
    }
    statement = g_new(Statement, 1);
    statement->gives_rows = postgres_gives_rows(sql);
    g_snprintf(statement->name, sizeof statement->name, "s%u", postgres->statement_count++);
    g_hash_table_insert(postgres->statements, (char *)sql, statement);
    g_array_append_vals(postgres->unanswered, (&(Sent){.prepares = sql}), 1);
    AUTO_FREE char *text = postgres_translate(sql);
    return PQsendPrepare(postgres->connection, statement->name, text, args->count, args->types)
               ? statement
               : NULL;
}

/* Returns where its rows will be, for answer_unref(); or NULL if there will be none. */
static Answer *send_query(Postgres *postgres, const char *sql, const PostgresArgs *args) {
    if (postgres->unanswered->len >= MAX_UNANSWERED) {
        wait_for_answers(&postgres->db);
    }
    if (postgres->db.error || !connect_if_needed(postgres)) {
        return NULL;
    }
    const Statement *statement = prepare(postgres, sql, args);
    if (!statement || !PQsendQueryPrepared(postgres->connection, statement->name, args->count,
                                           args->values, args->sizes, args->formats, 1)) {
        fail_and_disconnect(postgres);
        return NULL;
    }
    Sent sent = {.answer = statement->gives_rows ? g_rc_box_new0(Answer) : NULL};
    g_array_append_val(postgres->unanswered, sent);
    return sent.answer ? g_rc_box_acquire(sent.answer) : NULL;
}

static Answer *recall_or_send(Postgres *postgres, const char *sql, const PostgresArgs *args,
                              bool remembers) {
    g_autoptr(GBytes) key = postgres_query_key(sql, args);
    Answer *answer = g_hash_table_lookup(postgres->answers, key);
    answer = answer ? g_rc_box_acquire(answer) : send_query(postgres, sql, args);
    if (answer && remembers) {
        g_hash_table_replace(postgres->answers, TAKE(key), g_rc_box_acquire(answer));
    } else if (!postgres->only_reads) {
        g_hash_table_remove(postgres->answers, key);
    }
    return answer;
}

static void start_query(DbQuery *query, const char *sql, const DbValue *values, bool is_kept) {
    Postgres *postgres = (Postgres *)query->db;
    PostgresArgs args;
    postgres_args_init(&args, values);
    bool remembers = postgres->is_reading_ahead || (is_kept && postgres->is_in_transaction);
    bool is_read = g_str_has_prefix(sql, "SELECT");
    assert(is_read || !remembers);
    Answer *answer = remembers || (is_read && g_hash_table_size(postgres->answers) > 0)
                         ? recall_or_send(postgres, sql, &args, remembers)
                         : send_query(postgres, sql, &args);
    postgres_args_clear(&args);
    if (answer && !answer->result && postgres->is_reading_ahead) {
        postgres->lacks_answers = true;
    } else if (answer && !answer->result) {
        wait_for_answers(query->db);
    }
    query->rows = answer;
}

static PGresult *result_of(const DbQuery *query) {
    return ((const Answer *)query->rows)->result;
}

static bool next_row(DbQuery *query) {
    return ++query->row < PQntuples(result_of(query));
}

static int64_t get_int(const DbQuery *query, int column) {
    const PGresult *result = result_of(query);
    return postgres_read_int(PQgetvalue(result, query->row, column),
                             PQgetlength(result, query->row, column));
}

static const void *get_bytes(const DbQuery *query, int column, bool is_text G_GNUC_UNUSED,
                             size_t *size) {
    const PGresult *result = result_of(query);
    *size = (size_t)PQgetlength(result, query->row, column);
    return PQgetisnull(result, query->row, column) ? NULL : PQgetvalue(result, query->row, column);
}

static bool read_ahead(Db *db) {
    Postgres *postgres = (Postgres *)db;
    bool goes_on = !postgres->is_reading_ahead || postgres->lacks_answers;
    if (postgres->lacks_answers) {
        wait_for_answers(db);
    }
    postgres->lacks_answers = false;
    postgres->is_reading_ahead = goes_on && !db->error;
    assert(postgres->is_in_transaction || !postgres->is_reading_ahead);
    return postgres->is_reading_ahead;
}

static void forget(Db *db) {
    g_hash_table_remove_all(((Postgres *)db)->answers);
}

/* A pipeline takes only one statement at a time, and no COPY. */
static bool leave_pipeline(Postgres *postgres) {
    wait_for_answers(&postgres->db);
    if (postgres->db.error || !connect_if_needed(postgres)) {
        return false;
    }
    PQexitPipelineMode(postgres->connection);
    return true;
}

/* Takes over the result of what was done outside it. */
static void rejoin_pipeline(Postgres *postgres, PGresult *result) {
    check_result(postgres, result);
    PQclear(result);
    PQclear(PQgetResult(postgres->connection)); /* NULL ends a COPY's results */
    if (PQstatus(postgres->connection) != CONNECTION_OK ||
        !PQenterPipelineMode(postgres->connection)) {
        fail_and_disconnect(postgres);
    }
}

static void script(Db *db, const char *sql) {
    Postgres *postgres = (Postgres *)db;
    if (leave_pipeline(postgres)) {
        rejoin_pipeline(postgres, PQexec(postgres->connection, sql));
    }
}

PGconn *postgres_begin_copy(Db *db, const char *sql) {
    Postgres *postgres = (Postgres *)db;
    if (!leave_pipeline(postgres)) {
        return NULL;
    }
    PGresult *result = PQexec(postgres->connection, sql);
    if (PQresultStatus(result) != PGRES_COPY_IN && PQresultStatus(result) != PGRES_COPY_OUT) {
        rejoin_pipeline(postgres, result);
        return NULL;
    }
    PQclear(result);
    return postgres->connection;
}

void postgres_end_copy(Db *db) {
    Postgres *postgres = (Postgres *)db;
    rejoin_pipeline(postgres, PQgetResult(postgres->connection));
}

/* A writer sees each statement's own moment, and so all that was committed before it had the lock.
 */
static void begin(Db *db, bool writes) {
    Postgres *postgres = (Postgres *)db;
    wait_for_answers(db);
    db_run(db,
           writes ? "BEGIN ISOLATION LEVEL READ COMMITTED"
                  : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
           NULL);
    postgres->is_in_transaction = true;
    postgres->only_reads = !writes;
    if (writes) {
        Answer *unread = send_query(postgres, "SELECT pg_advisory_xact_lock(" WRITERS_LOCK ")",
                                    &(PostgresArgs){0});
        RELEASE(unread, answer_unref);
    }
}

static void end(Db *db) {
    Postgres *postgres = (Postgres *)db;
    /* COMMIT would roll back in silence if a failure had been checked and dropped. This fails. */
    db_run(db, "SET LOCAL jit = off", NULL);
    db_run(db, "COMMIT", NULL);
    wait_for_answers(db);
    if (postgres->connection && PQtransactionStatus(postgres->connection) != PQTRANS_IDLE) {
        Error *failure = TAKE(db->error);
        script(db, "ROLLBACK");
        error_pass(&failure, TAKE(db->error));
        db->error = failure;
    }
    postgres->is_in_transaction = false;
}

void db_end_silent_writer(Db *db, uint32_t silence_ms) {
    db_run(db,
           "SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid) "
           "WHERE locktype = 'advisory' AND objid = " WRITERS_LOCK " AND granted "
           "AND datname = current_database() AND usename = current_user "
           "AND wait_event IN ('ClientRead', 'ClientWrite') "
           "AND state_change < now() - ? * interval '1 ms'",
           DB_ARGS(db_int(silence_ms)));
}

static int64_t count_changes(Db *db) {
    return ((Postgres *)db)->changes;
}

static int64_t count_bytes(Db *db) {
    return db_run(db, "SELECT pg_database_size(current_database())", NULL);
}

static void close_connection(Db *db) {
    Postgres *postgres = (Postgres *)db;
    disconnect(postgres);
    g_hash_table_unref(postgres->answers);
    g_hash_table_unref(postgres->statements);
    g_array_unref(postgres->unanswered);
    error_clear(&postgres->connect_failure);
    g_free(postgres->url);
}

static const DbEngine engine = {.start_query = start_query,
                                .next_row = next_row,
                                .get_int = get_int,
                                .get_bytes = get_bytes,
                                .end_query = answer_unref,
                                .script = script,
                                .begin = begin,
                                .end = end,
                                .count_changes = count_changes,
                                .count_bytes = count_bytes,
                                .close = close_connection,
                                .wait = wait_for_answers,
                                .read_ahead = read_ahead,
                                .forget = forget};

Db *db_open_postgres(const char *url, Error **error) {
    if (!db_check_url(url, error)) {
        return NULL;
    }
    Postgres *postgres = g_new(Postgres, 1);
    *postgres =
        (Postgres){db_make(&engine, true), g_strdup(url),
                   .statements = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                   .unanswered = g_array_new(false, false, sizeof(Sent)),
                   .answers = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                                    (GDestroyNotify)g_bytes_unref, answer_unref)};
    g_array_set_clear_func(postgres->unanswered, sent_clear);
    AUTO(Db) db = &postgres->db;
    connect_if_needed(postgres);
    if (!db_check(db, error)) {
        error_prefix(error, "cannot use the database: ");
        return NULL;
    }
    return TAKE(db);
}
