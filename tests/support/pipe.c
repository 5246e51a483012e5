#include "support/pipe.h"

#include "base/macros.h"

enum {
    /* ENet's timers, as common/net tunes them. */
    MIN_VARIANCE_MS = 25,
    MAX_EXTRA_WAIT_MS = 300,
    TIMER_SLACK_MS = 25
};

typedef struct {
    int64_t due_ms;
    Blob *bytes;
} Parcel;

void pipe_put(Pipe *pipe, const Weather *weather, GRand *random, int64_t now_ms,
              const uint8_t *data, size_t size) {
    int64_t sent_ms = now_ms;
    int round_trip_ms = 2 * weather->delay_ms + weather->jitter_ms;
    int longest_ms = round_trip_ms + MAX(MAX_EXTRA_WAIT_MS, round_trip_ms);
    int resend_ms = MIN(round_trip_ms + 4 * MAX(MIN_VARIANCE_MS, weather->jitter_ms), longest_ms);
    while ((sent_ms >= weather->outage_from_ms && sent_ms < weather->outage_until_ms) ||
           g_rand_int_range(random, 0, 100) < weather->loss_percent) {
        sent_ms += resend_ms + TIMER_SLACK_MS;
        resend_ms = MIN(2 * resend_ms, longest_ms);
    }
    Parcel *parcel = g_new(Parcel, 1);
    parcel->due_ms =
        sent_ms + weather->delay_ms + g_rand_int_range(random, 0, weather->jitter_ms + 1);
    parcel->bytes = blob_copy(data, size);
    g_queue_push_tail(&pipe->messages, parcel);
    pipe->bytes += size;
}

Blob *pipe_take(Pipe *pipe, int64_t now_ms) {
    const Parcel *first = g_queue_peek_head(&pipe->messages);
    if (!first || first->due_ms > now_ms) {
        return NULL;
    }
    AUTO_FREE Parcel *parcel = g_queue_pop_head(&pipe->messages);
    pipe->bytes -= parcel->bytes->size;
    return parcel->bytes;
}

void pipe_clear(Pipe *pipe) {
    for (Blob *bytes; (bytes = pipe_take(pipe, INT64_MAX));) {
        blob_unref(bytes);
    }
}
