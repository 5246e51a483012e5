#include "core/rooms/activity.h"

void activity_send(const Rooms *rooms, Peer *peer, uint32_t request) {
    OpenRoom open[PROTO_MAX_LISTED];
    Visitor visitors[PROTO_MAX_LISTED];
    Activity activity = {open, rooms_list(rooms, PROTO_MAX_RACERS - 1, open), .visitors = visitors};
    GList *first = ip_address_is_loopback(peer->address) ? peer->list->active.head : NULL;
    for (GList *link = first; link; link = link->next) {
        const Peer *other = link->data;
        if (other == peer || other->login != LOGIN_DONE || !peer_is_listening(other)) {
            continue;
        }
        if (activity.visitor_total++ < PROTO_MAX_LISTED) {
            MESSAGE_SET_TEXT(visitors[activity.visitor_count].name, other->name);
            activity.visitor_count++;
        }
    }
    peer_send(peer, &(Message){MSG_ACTIVITY, request, .activity = activity});
}
