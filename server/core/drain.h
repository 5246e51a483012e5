/* Emptying a server before it stops. Whoever is in a live run or a match plays it to its end.
 * Everybody else is sent away once they have had their verdicts, and their games connect again.
 * What they say meanwhile is ignored: a game repeats it to its next server. */
#pragma once

#include "core/players/peer.h"

/* Call these only while PeerList.is_draining. */

/* Lets a player stay who may be coming back to their run or match. */
void drain_note_arrival(Peer *peer);
bool drain_listens_to(Peer *peer);
/* Dismisses those who are done. Returns true if nobody is left. */
bool drain_tick(PeerList *peers);
