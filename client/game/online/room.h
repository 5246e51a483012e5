/* Rooms, where friends start on one countdown. After a lost connection the room is joined again. */
#pragma once

#include "game/online/online.h"

typedef struct {
    RoomView view;
    Course *course;       /* NULL while a level of the server's is being downloaded */
    const RoomMember *me; /* NULL for a watcher */
    /* When view.round starts, or started. If me->racing, start a RUN_RACE then, once a round. */
    int64_t starts_us;
} OnlineRoom;

/* `text` is a Course.id, a code as it was typed, or NULL, as RoomVerb says. What follows is a
 * change in online_room(), or NOTICE_ROOM_REFUSED. */
void online_room_act(Online *online, RoomVerb verb, const char *text);

/* NULL unless the player is in a room. */
const OnlineRoom *online_room(const Online *online);
