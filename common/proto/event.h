/* What both ends call an event, and where it stands. docs/events.md has the rules. */
#pragma once

#include "replay/course_spec.h"

enum {
    EVENT_TITLE_MAX_CHARS = 40,
    EVENT_TITLE_SIZE = 4 * EVENT_TITLE_MAX_CHARS + 1
};

/* These values are stored and sent. */
typedef enum {
    EVENT_KIND_SINGLE, /* an operator's */
    EVENT_KIND_SEASON, /* it has no courses, and adds up the events that end during it */
    EVENT_KIND_DAILY,
    EVENT_KIND_WEEK,
    EVENT_KIND_COUNT
} EventKind;
extern const char *const event_kind_names[EVENT_KIND_COUNT];

typedef enum {
    EVENT_PHASE_UPCOMING,
    EVENT_PHASE_OPEN,
    EVENT_PHASE_CLOSING, /* it is over, and what arrived in time is still being stored */
    EVENT_PHASE_HELD,    /* it is frozen, and a moderator has yet to release some top result */
    EVENT_PHASE_FINAL,
    EVENT_PHASE_COUNT
} EventPhase;
extern const char *const event_phase_names[EVENT_PHASE_COUNT];

/* The board of an event's course, which is numbered from 1. Returns `board`. */
const char *event_board_name(char board[COURSE_NAME_SIZE], const char *event, size_t number);
