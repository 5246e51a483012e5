#include "proto/event.h"

#include <stdio.h>

const char *const event_kind_names[EVENT_KIND_COUNT] = {"event", "season", "daily", "week"};
const char *const event_phase_names[EVENT_PHASE_COUNT] = {"upcoming", "open", "closing", "held",
                                                          "final"};

const char *event_board_name(char board[COURSE_NAME_SIZE], const char *event, size_t number) {
    snprintf(board, COURSE_NAME_SIZE, "event:%s:%zu", event, number);
    return board;
}
