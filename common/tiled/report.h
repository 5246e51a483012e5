/* What a map's author is told: all problems in one message, or a few notes. Private to this folder.
 */
#pragma once

#include "base/error.h"

/* The gravest first. Each topic is one note, which lists what it applies to. */
typedef enum {
    NOTE_UNREAD_TILESET,
    NOTE_LOCKED_DOOR,
    NOTE_SCALE,
    NOTE_OUTSIDE,
    NOTE_FOREIGN_CLASS,
    NOTE_CLASS_OF_LAYER,
    NOTE_NO_SIZE,
    NOTE_STEPS,
    NOTE_NOT_COLLIDING,
    NOTE_CUT,
    NOTE_REPEAT,
    NOTE_SCENERY,
    NOTE_PROPERTY,
    NOTE_TOPIC_COUNT
} NoteTopic;

/* Zeroed, it is empty. */
typedef struct {
    TextList problems;
    ErrorCode code;  /* of the first */
    bool past_limit; /* one was ERROR_TOO_LARGE, and no more are taken */
    TextList subjects[NOTE_TOPIC_COUNT];
} Report;

/* What was said before is not said again. */
void report_problem(Report *report, ErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4);
void report_note(Report *report, NoteTopic topic, const char *format, ...) PRINTF_LIKE(3, 4);

/* NULL if there is no problem. */
Error *report_error(const Report *report);
void report_list_notes(const Report *report, TextList *notes);

void report_clear(Report *report);
