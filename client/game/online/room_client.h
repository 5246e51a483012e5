/* Rooms, where friends start on one countdown. After a lost connection the room is joined again. */
#pragma once

#include "game/online/queries.h"

typedef struct {
    RoomView view;
    Course *course;       /* NULL while a level of the server's is being downloaded */
    const RoomMember *me; /* NULL for a watcher */
    /* When view.round starts, or started. If me->racing, start a RUN_RACE then, once a round. */
    int64_t starts_us;
} OnlineRoom;

typedef struct RoomClient RoomClient;

/* `text` is a Course.id, a code as it was typed, or NULL, as RoomVerb says. What follows is a
 * change in room_client_room(), or NOTICE_ROOM_REFUSED. */
void room_client_act(RoomClient *client, RoomVerb verb, const char *text);

/* NULL unless the player is in a room. */
const OnlineRoom *room_client_room(const RoomClient *client);

/* The rest is for this folder. */

RoomClient *room_client_new(const OnlineContext *online, Queries *queries);
void room_client_free(RoomClient *client);
void room_client_receive(RoomClient *client, const Message *message);
void room_client_update(RoomClient *client);
void room_client_connected(RoomClient *client);
void room_client_disconnected(RoomClient *client);
void room_client_forget(RoomClient *client);
