#include "core/drain.h"

#include "core/dispatch.h"

static bool is_playing(Peer *peer) {
    const PeerParts *parts = peer_parts(peer);
    return parts->live.run || room_is_in_match(&parts->guest);
}

void drain_note_arrival(Peer *peer) {
    for (GList *link = peer->list->active.head; link; link = link->next) {
        Peer *earlier = link->data;
        if (is_playing(earlier) && player_key_equal(&earlier->device, &peer->device)) {
            peer_parts(peer)->may_resume_until_ms = peer_now_ms(peer) + PROTO_HOLD_UP_MS;
        }
    }
}

bool drain_listens_to(Peer *peer) {
    PeerParts *parts = peer_parts(peer);
    if (is_playing(peer)) {
        parts->may_resume_until_ms = 0;
        return true;
    }
    return peer_now_ms(peer) < parts->may_resume_until_ms;
}

static bool is_done(Peer *peer) {
    PeerParts *parts = peer_parts(peer);
    if (room_is_in_match(&parts->guest)) {
        parts->sees_score_until_ms = peer_now_ms(peer) + HEAT_BREAK_MS;
    }
    return !drain_listens_to(peer) && peer_now_ms(peer) >= parts->sees_score_until_ms &&
           peer->runs_with_store == 0 && parts->uploads.waiting.length == 0;
}

bool drain_tick(PeerList *peers) {
    Why why = message_why(REASON_DRAINING, "this server is about to restart");
    for (GList *link = peers->active.head, *next; link; link = next) {
        next = link->next;
        if (is_done(link->data)) {
            peer_dismiss(link->data, (Failure){true, why});
        }
    }
    return peers->active.length == 0;
}
