/* Questions to the server: boards, ghosts, levels and dailies.
 *
 * A query is its asker's, and holds its own answer, so ghosts for a course that the player has left
 * can never turn up on another: free the query, and they stop. While there is no connection it
 * waits, and it is asked again after a reconnection. Its fields change only in online_update(). */
#pragma once

#include "game/online/online.h"

#include <glib.h>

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
    GArray *ghosts;    /* of OnlineGhost; it only grows */
    GPtrArray *levels; /* strings: the Course.id of each */
    Course *course;    /* a level, or a daily's tower */
    int32_t day;       /* of a daily */
    int64_t closes_us; /* of a daily */
} OnlineQuery;

/* `board` is a Course.id, "daily" or "daily:DATE". */
OnlineQuery *online_ask_board(Online *online, const char *board, uint32_t offset, uint32_t limit);
OnlineQuery *online_ask_board_around_me(Online *online, const char *board, uint32_t limit);
/* Takes only ghosts that run on `course`. With `board` NULL, it asks that course's open board. */
OnlineQuery *online_ask_ghosts(Online *online, Course *course, const char *board,
                               GhostChoice choice, uint32_t limit);
/* One ghost, on whatever course it has. */
OnlineQuery *online_ask_run(Online *online, const RunId *run);
/* The levels that the server ranks besides the built-in ones. */
OnlineQuery *online_ask_levels(Online *online);
/* Any course by name: one that this build has is there at once, and others are downloaded. */
OnlineQuery *online_ask_course(Online *online, const char *name);
/* `day` is in UTC days since 1970-01-01, or DAY_TODAY. */
OnlineQuery *online_ask_daily(Online *online, int32_t day);

/* Cancels it, if it is still waiting. NULL is allowed. */
void online_query_free(OnlineQuery *answer);
DEFINE_AUTO(OnlineQuery, online_query_free)

typedef struct {
    int32_t day;
    Course *course;
    int64_t closes_us;
} OnlineDaily;

/* Today's daily, kept up to date across midnight, or NULL until the server has told it. */
const OnlineDaily *online_daily(const Online *online);
