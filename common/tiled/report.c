#include "tiled/report.h"

#include "base/macros.h"
#include "tiled/level_map.h"

#include <string.h>

static const char *const topics[NOTE_TOPIC_COUNT] = {
    [NOTE_UNREAD_TILESET] = "cannot be read, so its tiles' classes and shapes go unseen",
    [NOTE_LOCKED_DOOR] = "a door never opens, as the map has no key",
    [NOTE_SCALE] = "the runner is made for tiles of about 32 px",
    [NOTE_OUTSIDE] = "left out, as it lies outside the map",
    [NOTE_FOREIGN_CLASS] = "left out, as the game has no such class",
    [NOTE_CLASS_OF_LAYER] = "read as what its layer is, as the game has no such class",
    [NOTE_NO_SIZE] = "left out, as it has no size",
    [NOTE_STEPS] = "slopes and curves became steps",
    [NOTE_NOT_COLLIDING] = "left out where \"collides\" is false",
    [NOTE_CUT] = "cut off at the edge of the map",
    [NOTE_REPEAT] = "left out, as it repeats another box",
    [NOTE_SCENERY] = "left out as scenery, where nothing gives it a kind",
    [NOTE_PROPERTY] = "left out, as the game has no such map property",
};

/* Keeps one more than is shown, to know that there are more. */
static void add_once(TextList *list, const char *text) {
    if (list->count > LEVEL_MAP_MAX_LISTED) {
        return;
    }
    AUTO_FREE char *printable = text_printable(text);
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], printable) == 0) {
            return;
        }
    }
    text_list_add(list, "%s", printable);
}

void report_problem(Report *report, ErrorCode code, const char *format, ...) {
    if (!report->past_limit) {
        AUTO_FREE char *text = TEXT_FORMAT_ARGUMENTS(format);
        report->code = report->problems.count == 0 ? code : report->code;
        report->past_limit = code == ERROR_TOO_LARGE;
        add_once(&report->problems, text);
    }
}

void report_note(Report *report, NoteTopic topic, const char *format, ...) {
    if (!report->past_limit) {
        AUTO_FREE char *text = TEXT_FORMAT_ARGUMENTS(format);
        add_once(&report->subjects[topic], text);
    }
}

static char *write_note(const Report *report, NoteTopic topic) {
    const TextList *subjects = &report->subjects[topic];
    char *note = text_copy(topics[topic]);
    for (size_t i = 0; i < subjects->count; i++) {
        text_append(&note, "%s %s", i == 0 ? ":" : ",",
                    i < LEVEL_MAP_MAX_LISTED ? subjects->items[i] : "and more");
    }
    return note;
}

Error *report_error(const Report *report) {
    const TextList *problems = &report->problems;
    if (problems->count == 0) {
        return NULL;
    }
    AUTO_FREE char *message = problems->count == 1 ? text_copy(problems->items[0]) : NULL;
    for (size_t i = 0; problems->count > 1 && i < problems->count; i++) {
        text_append(&message, "%s(%zu) %s", i == 0 ? "" : ". ", i + 1,
                    i < LEVEL_MAP_MAX_LISTED ? problems->items[i] : "and more");
    }
    /* These may be why a start or a goal is missing, or does not fit. */
    const NoteTopic causes[] = {NOTE_UNREAD_TILESET, NOTE_SCALE, NOTE_OUTSIDE, NOTE_NO_SIZE};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (report->subjects[causes[i]].count > 0) {
            AUTO_FREE char *note = write_note(report, causes[i]);
            text_append(&message, ". Note: %s", note);
        }
    }
    return error_new(report->code, "%s", message);
}

void report_list_notes(const Report *report, TextList *notes) {
    for (NoteTopic topic = 0; topic < NOTE_TOPIC_COUNT; topic++) {
        if (report->subjects[topic].count > 0) {
            AUTO_FREE char *note = write_note(report, topic);
            text_list_add(notes, "%s", note);
        }
    }
}

void report_clear(Report *report) {
    text_list_clear(&report->problems);
    for (NoteTopic topic = 0; topic < NOTE_TOPIC_COUNT; topic++) {
        text_list_clear(&report->subjects[topic]);
    }
}
