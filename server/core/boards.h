/* Answers that fit a message: a page of a board, the server's levels, and the daily. */
#pragma once

#include "core/state.h"

void boards_send_page(Peer *peer, const Message *message);
void boards_send_levels(Peer *peer, const Message *message);
void boards_send_daily(Peer *peer, const Message *message);

/* A board as a client names it, with all that is needed to find it on another thread. */
typedef struct {
    char text[COURSE_NAME_SIZE];
    const Course *level; /* the catalog's, if the text names one */
    int32_t today;
    PlayerKey key;
    char player[PROTO_NAME_SIZE];
} BoardQuestion;

BoardQuestion boards_question(const Peer *peer, const char *text);
bool boards_find(const BoardQuestion *question, StoreReader *reader, StoreBoard *board,
                 GError **error);
BoardRow boards_row(const BoardQuestion *question, const StoreRow *row);
