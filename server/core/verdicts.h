/* The rules on runs that need no simulation, and the sending of verdicts. */
#pragma once

#include "core/peer.h"

/* False, with the reason, if runs of this origin are not taken from this peer. */
bool verdict_allows_origin(const Peer *peer, RunOrigin origin, Why *why);

Verdict verdict_refusal(Why why, uint32_t tick);
Verdict verdict_retry(Why why);
/* `tick` is where the stretch that is another player's ends. */
Verdict verdict_copied(uint32_t tick);
/* For a run that result_is_ranked() leaves out. */
Verdict verdict_unfinished(const RunResult *result);

/* `type` is MSG_VERDICT or MSG_DAILY_VERDICT. `since_ms` is when the run arrived. */
void verdict_send(Peer *peer, MessageType type, uint32_t request, const Verdict *verdict,
                  int64_t since_ms);
