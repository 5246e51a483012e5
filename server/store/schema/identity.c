#include "store/identity.h"

#include "store/schema/schema.h"

/* False if there is none. */
static bool read_identity(Db *db, StoreIdentity *identity) {
    AUTO_CLEAR(DbQuery) query = db_query(db, "SELECT key, daily_secret FROM identity", NULL);
    if (!query_next(&query)) {
        return false;
    }
    query_copy(&query, 0, identity->key, sizeof identity->key);
    query_copy(&query, 1, identity->daily_secret, sizeof identity->daily_secret);
    return true;
}

bool store_read_identity(const char *url, StoreIdentity *identity, bool *is_new, Error **error) {
    int64_t version = 0;
    AUTO(Db) db = schema_inspect_postgres(url, &version, error);
    *is_new = !db || version == 0 || !read_identity(db, identity);
    return db && db_check(db, error);
}

bool store_claim_identity(const char *url, StoreIdentity *identity, Error **error) {
    AUTO(Db) db = schema_open_postgres(url, error);
    if (!db) {
        return false;
    }
    db_begin_write(db);
    db_run(db, "INSERT INTO identity SELECT ?, ? WHERE NOT EXISTS (SELECT 1 FROM identity)",
           DB_ARGS(db_blob(identity->key, STORE_SECRET_SIZE),
                   db_blob(identity->daily_secret, STORE_SECRET_SIZE)));
    read_identity(db, identity);
    return db_finish(db, error);
}
