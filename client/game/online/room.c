#include "game/online/parts.h"

#include <string.h>

const OnlineRoom *online_room(const Online *online) {
    return online->room.room.view.code[0] ? &online->room.room : NULL;
}

void room_part_clear(Online *online) {
    online_query_free(online->room.course_query);
    online->room = (RoomPart){0};
    online->changed = true;
}

static uint32_t send_action(Online *online, const RoomAction *action) {
    online->room.request =
        session_ask(online->session, (Message){.type = MSG_ROOM_ACTION, .room_action = *action});
    return online->room.request;
}

static void refuse_offline(Online *online) {
    notices_say(&online->notices, NOTICE_ROOM_REFUSED, true,
                "there is no connection to the server");
}

void online_room_act(Online *online, RoomVerb verb, const char *text) {
    RoomAction action = {.verb = verb};
    MESSAGE_SET_TEXT(action.text, text ? text : "");
    if (online->session) {
        send_action(online, &action);
    } else if (verb == ROOM_LEAVE) {
        room_part_clear(online);
    } else if (online->status.state == ONLINE_CONNECTING) {
        online->room.next = action;
        online->room.has_next = true;
    } else {
        refuse_offline(online);
    }
}

void room_part_connected(Online *online) {
    RoomPart *part = &online->room;
    if (part->has_next) {
        part->has_next = false;
        send_action(online, &part->next);
    } else if (online_room(online)) {
        RoomAction action = {.verb = part->room.me ? ROOM_JOIN : ROOM_WATCH};
        MESSAGE_SET_TEXT(action.text, part->room.view.code);
        part->rejoin_request = send_action(online, &action);
    }
}

void room_part_disconnected(Online *online) {
    if (online->room.has_next) {
        refuse_offline(online);
    }
    online->room.has_next = false;
    online->room.request = online->room.rejoin_request = 0;
}

static void take_view(Online *online, const RoomView *view) {
    RoomPart *part = &online->room;
    OnlineRoom *room = &part->room;
    if (!part->course_query || strcmp(view->course, room->view.course) != 0) {
        online_query_free(part->course_query);
        part->course_query = online_ask_course(online, view->course);
        room->course = NULL;
    }
    /* The news took half a round trip to come, so all count down to the same moment. */
    if (view->round != room->view.round || strcmp(view->code, room->view.code) != 0) {
        int64_t left_ms = (int64_t)view->starts_in_ms - online->status.round_trip_ms / 2;
        room->starts_us = online->now_us + 1000 * MAX(left_ms, 0);
    }
    room->view = *view;
    room->view.members = part->members;
    room->me = NULL;
    for (size_t i = 0; i < view->count; i++) {
        part->members[i] = view->members[i];
        room->me = view->members[i].is_me ? &part->members[i] : room->me;
    }
}

void room_part_hear(Online *online, const Message *message) {
    RoomPart *part = &online->room;
    if (message->type == MSG_ROOM && message->room.code[0]) {
        take_view(online, &message->room);
    } else if (message->type == MSG_ROOM) {
        uint32_t request = part->request;
        room_part_clear(online);
        part->request = request;
    } else if (message->type == MSG_FAILURE && part->request != 0 &&
               message->request == part->request) {
        notices_say(&online->notices, NOTICE_ROOM_REFUSED, true, "%s", message->failure.why.detail);
        if (message->request == part->rejoin_request) {
            room_part_clear(online);
        }
    }
}

void room_part_update(Online *online) {
    RoomPart *part = &online->room;
    const OnlineQuery *query = part->course_query;
    part->room.course = query ? query->course : NULL;
    if (query && query->state == QUERY_FAILED) {
        notices_say(&online->notices, NOTICE_ROOM_REFUSED, true,
                    "the room's course cannot be had: %s", query->why.detail);
        online_room_act(online, ROOM_LEAVE, NULL);
        room_part_clear(online);
    }
}
