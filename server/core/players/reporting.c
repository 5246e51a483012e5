#include "core/players/reporting.h"

#include "store/reports.h"

typedef struct {
    Peer *peer;
    uint32_t request;
    StoreNewReport report;
} ReportJob;

static void on_stored(void *data) {
    AUTO_FREE ReportJob *job = data;
    AUTO(Peer) peer = job->peer;
    AUTO(Error) error = job->report.error;
    if (!error) {
        peer_send(peer, &(Message){.type = MSG_DONE, .request = job->request});
    } else if (error->code == ERROR_IO) {
        account_refund(&peer->account, LIMIT_REPORTS, 1);
        peer_fail(peer, job->request, failure_busy());
    } else {
        peer_fail(peer, job->request, failure_from_error(error));
    }
}

void reporting_receive(Store *store, Peer *peer, const Message *message) {
    Failure failure = {0};
    if (!account_spend(&peer->account, LIMIT_REPORTS, 1, &failure.why)) {
        peer_fail(peer, message->request, failure);
        return;
    }
    ReportJob *job = g_new(ReportJob, 1);
    *job = (ReportJob){peer_ref(peer),
                       message->request,
                       {message->report, peer->player, .now = clock_unix_seconds(peer->list->now)}};
    if (!store_report(store, &job->report, on_stored, job)) {
        error_put(&job->report.error, ERROR_IO, "the store's queue is full");
        on_stored(job);
    }
}
