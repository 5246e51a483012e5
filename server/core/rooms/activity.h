/* Tells a player what goes on: the open rooms and, for the one who hosts, who has connected. */
#pragma once

#include "core/rooms/room.h"

void activity_send(const Rooms *rooms, Peer *peer, uint32_t request);
