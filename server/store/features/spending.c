#include "store/spending.h"

#include "store/jobs/jobs.h"
#include "store/read/reader_private.h"

/* At the time ?1. A clock that is set back counts as time passed, so no debt outlasts its price. */
#define OWED "(meters.owed_ms - abs(?1 - meters.as_of_ms))"

static void add_spending(StoreWrite *write, WriteBatch *batch) {
    const StoreSpendingJob *job = ((StoreJob *)write)->subject;
    if (job->sweeps) {
        db_run(batch->db, "DELETE FROM meters WHERE " OWED " <= 0", DB_ARGS(db_int(job->now_ms)));
    }
    for (guint i = 0; i < job->items->len; i++) {
        const StoreSpending *spent = &g_array_index(job->items, StoreSpending, i);
        db_run(batch->db,
               "INSERT INTO meters (as_of_ms, id, owed_ms) VALUES (?1, ?2, ?3) ON CONFLICT (id) "
               "DO UPDATE SET as_of_ms = ?1, "
               "owed_ms = ?3 + CASE WHEN " OWED " > 0 THEN " OWED " ELSE 0 END",
               DB_ARGS(db_int(job->now_ms), db_int((int64_t)spent->meter), db_int(spent->ms)));
        changes_add_news(batch->changes, &(StoreNews){STORE_NEWS_SPENDING, .spent = *spent,
                                                      .spender = batch->server});
    }
}

static void finish_spending(StoreWrite *write, const Error *failure) {
    StoreJob *job = (StoreJob *)write;
    ((StoreSpendingJob *)job->subject)->is_done = !failure;
    job_finish(job);
}

bool store_add_spending(Store *store, StoreSpendingJob *job, StoreDone *done, void *data) {
    StoreJob posted = {{add_spending, .finish = finish_spending}, NULL, job, done, .data = data};
    return job_post(store, &posted, sizeof posted);
}

bool store_list_owed(StoreReader *reader, int64_t now_ms, GArray *items, Error **error) {
    AUTO_CLEAR(DbQuery) query = db_query(
        reader->db, "SELECT id, " OWED " FROM meters WHERE " OWED " > 0", DB_ARGS(db_int(now_ms)));
    while (query_next(&query)) {
        StoreSpending owed = {(uint64_t)query_int(&query, 0), query_int(&query, 1)};
        g_array_append_val(items, owed);
    }
    return db_check(reader->db, error);
}
