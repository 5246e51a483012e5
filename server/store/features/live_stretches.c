#include "store/live_stretches.h"

#include "store/jobs/jobs.h"

static void add_stretches(StoreWrite *write, WriteBatch *batch) {
    const GPtrArray *fingerprints = ((StoreJob *)write)->subject;
    for (guint i = 0; i < fingerprints->len; i++) {
        changes_add_fingerprint(batch->changes, fingerprints->pdata[i]);
    }
}

static void finish_stretches(StoreWrite *write, const Error *failure G_GNUC_UNUSED) {
    job_finish((StoreJob *)write);
}

void store_share_stretches(Store *store, GPtrArray *fingerprints) {
    StoreJob job = {{add_stretches, .finish = finish_stretches},
                    .subject = fingerprints,
                    .done = (StoreDone *)g_ptr_array_unref,
                    .data = fingerprints};
    if (job_post(store, &job, sizeof job)) {
        g_ptr_array_ref(fingerprints);
    }
}
