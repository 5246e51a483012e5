#include "core/verdicts.h"

bool verdict_allows_origin(const Peer *peer, RunOrigin origin, Why *why) {
    if (origin == ORIGIN_PRACTICE) {
        *why = message_why("practice", "a run that was taken over for practice is never ranked");
        return false;
    }
    BotPolicy bots = peer->core->config.policy->bots;
    if (origin == ORIGIN_PLAYED || bots == BOTS_FROM_ANYONE ||
        (bots == BOTS_FROM_LOOPBACK && net_ip_is_loopback(peer->ip))) {
        return true;
    }
    *why = message_why("origin", "this server takes only played runs, and this one is marked '%s'",
                       run_origin_names[origin]);
    return false;
}

Verdict verdict_refusal(Why why, uint32_t tick) {
    return (Verdict){.status = VERDICT_REFUSED, .why = why, .tick = tick};
}

Verdict verdict_retry(Why why) {
    return (Verdict){.status = VERDICT_RETRY, .why = why};
}

Verdict verdict_copied(uint32_t tick) {
    char time[RESULT_TEXT_SIZE];
    Why why = message_why("copied", "up to %s, a stretch of this run is exactly another player's",
                          result_format_time(time, tick));
    return verdict_refusal(why, tick);
}

Verdict verdict_unfinished(const RunResult *result) {
    Why why = message_why("unfinished", "a run on a level is ranked only if it reaches the goal");
    return verdict_refusal(why, result->ticks);
}

void verdict_send(Peer *peer, MessageType type, uint32_t request, const Verdict *verdict,
                  int64_t since_ms) {
    Monitor *monitor = peer->core->config.monitor;
    monitor_add(monitor, METRIC_VERDICTS + verdict->status, 1);
    monitor_time_verdict(monitor, peer->core->now.steady_ms - since_ms);
    if (verdict->status == VERDICT_REFUSED) {
        g_debug("refused a run by %s: %s", peer->name, verdict->why.detail);
    }
    peer_send(peer, &(Message){.type = type, .request = request, .verdict = *verdict});
}
