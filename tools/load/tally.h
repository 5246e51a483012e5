/* What a load test saw. */
#pragma once

#include "proto/message.h"

#include <glib.h>

typedef enum {
    WAIT_LOGIN,
    WAIT_LIVE_VERDICT,
    WAIT_UPLOAD_VERDICT,
    WAIT_BOARD,
    WAIT_GHOSTS,
    WAIT_COUNT
} WaitKind;

typedef struct {
    GArray *waits_ms[WAIT_COUNT]; /* of double: one for each request that was answered */
    uint64_t verdicts[VERDICT_STATUS_COUNT];
    uint64_t ghosts, ghost_bytes;
    uint64_t live_ticks, rival_ticks; /* sent, and heard of */
    uint64_t unanswered;
    double seconds;       /* that the test proper took */
    GHashTable *troubles; /* how often each reason was given for a refusal or a lost connection */
} Tally;

Tally tally_new(void);
void tally_add_wait(Tally *tally, WaitKind kind, int64_t wait_us);
void tally_add_trouble(Tally *tally, const char *what, const char *reason);

/* `fraction` is 0.5 for the median. Gives 0 if there were none. */
double tally_wait_ms(Tally *tally, WaitKind kind, double fraction);
void tally_print(Tally *tally);
/* On standard error. */
void tally_print_troubles(const Tally *tally);

void tally_clear(Tally *tally);
DEFINE_AUTO_CLEAR(Tally, tally_clear)
