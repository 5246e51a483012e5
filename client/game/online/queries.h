/* Questions to the server: boards, ghosts, levels and dailies.
 *
 * A query is its asker's, and holds its own answer, so ghosts for a course that the player has left
 * can never turn up on another: free the query, and they stop. While there is no connection it
 * waits, and it is asked again after a reconnection. Its fields change only in the calls of
 * online.h. */
#pragma once

#include "game/online/connection.h"

typedef enum {
    QUERY_WAITING, /* ghosts may have begun to arrive */
    QUERY_DONE,
    QUERY_FAILED
} QueryState;

typedef struct {
    BoardRow row;
    Run *run; /* labelled with its player's name */
} OnlineGhost;

typedef struct {
    QueryState state;
    Why why; /* of QUERY_FAILED */

    BoardPage board;
    StandingsPage standings;
    OnlineGhost *ghosts; /* an array, which only grows */
    LevelEntry *levels;  /* an array */
    Course *course;      /* a level, or a daily's tower */
    int32_t day;         /* of a daily */
    int64_t closes_us;   /* of a daily */
} OnlineQuery;

typedef struct Queries Queries;

/* `board` is a Course.id, "daily", "daily:DATE" or an event's. Up to PROTO_MAX_ROWS rows. */
OnlineQuery *queries_ask_board(Queries *queries, const char *board, AskBoard rows);
OnlineQuery *queries_ask_standings(Queries *queries, const char *event, bool around_me,
                                   uint32_t limit);
/* Takes only ghosts that run on `course`. With `board` NULL, it asks that course's open board. */
OnlineQuery *queries_ask_ghosts(Queries *queries, Course *course, const char *board,
                                GhostChoice choice, uint32_t limit);
/* The player's bests from all their devices, each on its own course. */
OnlineQuery *queries_ask_own_bests(Queries *queries);
/* One ghost, on whatever course it has. */
OnlineQuery *queries_ask_run(Queries *queries, const RunId *run);
/* The levels that the server ranks besides the built-in ones. */
OnlineQuery *queries_ask_levels(Queries *queries);
/* Any course by name: one that this build has is there at once, and others are downloaded. */
OnlineQuery *queries_ask_course(Queries *queries, const char *name);
/* Tells a tower as it was typed, such as "rush:banana". There is no answer. */
void queries_tell_tower_word(Queries *queries, const char *course);
/* `day` is in UTC days since 1970-01-01, or DAY_TODAY. */
OnlineQuery *queries_ask_daily(Queries *queries, int32_t day);
/* Joins or watches a room once there is a connection. room_client.h then has the room. */
OnlineQuery *queries_ask_to_join(Queries *queries, RoomVerb verb, const char *code);
/* Is done once the server has kept the report. */
OnlineQuery *queries_report(Queries *queries, const Report *report);

/* Cancels it, if it is still waiting. NULL is allowed. */
void online_query_free(OnlineQuery *answer);
DEFINE_AUTO(OnlineQuery, online_query_free)

/* The rest is for this folder. */

Queries *queries_new(const OnlineContext *online);
void queries_free(Queries *queries);
void queries_receive(Queries *queries, const Message *message, Blob *blob);
/* True if the request is a query's, and this is the first time that it is sent elsewhere. */
bool queries_follow(Queries *queries, uint32_t request);
void queries_update(Queries *queries);
void queries_disconnected(Queries *queries);
