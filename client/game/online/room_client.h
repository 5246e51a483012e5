/* Rooms, where friends play matches. After a lost connection the room is joined again. */
#pragma once

#include "game/online/queries.h"

enum {
    ACTIVITY_REFRESH_US = 2 * 1000 * 1000
};

typedef struct {
    RoomView view;
    Course *course;       /* NULL while a level of the server's is being downloaded */
    const RoomMember *me; /* NULL for a watcher */
    const RoomMember *standings[PROTO_MAX_RACERS]; /* the members by rank, then as they joined */
    /* Of the heat view.round. While me->racing, each RUN_RACE between the two is an attempt. */
    int64_t starts_us, ends_us;
} OnlineRoom;

extern const char *const emote_words[EMOTE_COUNT];

typedef struct RoomClient RoomClient;

/* `text` is a Course.id, a code as it was typed, or NULL, as RoomVerb says. What follows is a
 * change in room_client_room(), or NOTICE_ROOM_REFUSED. */
void room_client_act(RoomClient *client, RoomVerb verb, const char *text);
/* The same for a verb that takes a number. */
void room_client_act_with(RoomClient *client, RoomVerb verb, uint32_t number);

/* NULL until the server has answered. For as long as this is called, it is asked again every
 * ACTIVITY_REFRESH_US. */
const Activity *room_client_activity(RoomClient *client);

/* NULL unless the player is in a room. */
const OnlineRoom *room_client_room(const RoomClient *client);

/* The rest is for this folder. */

RoomClient *room_client_new(const OnlineContext *online, Queries *queries);
void room_client_free(RoomClient *client);
void room_client_receive(RoomClient *client, const Message *message);
/* As queries_follow(). The action is then sent again on each connection, until it is answered. */
bool room_client_follow(RoomClient *client, uint32_t request);
void room_client_update(RoomClient *client);
void room_client_connected(RoomClient *client);
void room_client_disconnected(RoomClient *client);
void room_client_forget(RoomClient *client);
