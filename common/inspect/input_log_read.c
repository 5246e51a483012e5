#include "inspect/input_log.h"

#include "base/number.h"
#include "files/course_open.h"
#include "replay/recorder.h"
#include "sim/names.h"

#include <glib.h>
#include <string.h>

#define BLANKS " \t\v\f"

/* The lines that describe the course. Those from SETTING_SIZE on spell out a level. */
typedef enum {
    SETTING_COURSE,
    SETTING_RULES,
    SETTING_SIZE,
    SETTING_START,
    SETTING_MOVEMENT,
    SETTING_PIT,
    SETTING_BOX,
    SETTING_COUNT,
} LogSetting;

static const char *const setting_names[SETTING_COUNT] = {"course",   "rules", "size", "start",
                                                         "movement", "pit",   "box"};

typedef struct {
    LogSource source;
    unsigned line; /* the one that an error is about */
    char *rest;    /* of that line */
    Error **error;

    unsigned line_of[SETTING_COUNT]; /* 0 until it is given */
    const char *course;
    int32_t rules_id;
    LevelPlan plan;
    GArray *boxes;

    Recorder *recorder; /* NULL until the course is complete */
} LogReader;

/* Cuts the next word off the line. It is empty at the end. */
static char *take_word(LogReader *reader, const char *separators) {
    char *word = reader->rest + strspn(reader->rest, separators);
    reader->rest = word + strcspn(word, separators);
    if (*reader->rest) {
        *reader->rest++ = '\0';
    }
    return word;
}

static bool take_number(LogReader *reader, const char *what, int32_t *number) {
    const char *word = take_word(reader, BLANKS);
    uint64_t value = 0;
    bool ok = number_parse(word + (*word == '+'), 0, INT32_MAX, &value);
    *number = (int32_t)value;
    return ok || terms_expected(what, word, reader->error);
}

static bool take_pair(LogReader *reader, const char *form, int32_t *first, int32_t *second) {
    return take_number(reader, form, first) && take_number(reader, form, second);
}

static bool take_choice(LogReader *reader, Terms terms, int *index) {
    return terms_parse(terms, take_word(reader, BLANKS), index, reader->error);
}

static bool take_end(LogReader *reader) {
    const char *word = take_word(reader, BLANKS);
    return !*word || terms_expected("the end of the line", word, reader->error);
}

static bool read_box(LogReader *reader) {
    const char *form = "whole pixels, as in `box KIND X Y WIDTH HEIGHT`";
    int kind = 0;
    int heading = 0;
    LevelBox box = {0};
    if (!take_choice(reader, (Terms)TERMS(sim_box_names), &kind) ||
        !take_pair(reader, form, &box.x_px, &box.y_px) ||
        !take_pair(reader, form, &box.width_px, &box.height_px) ||
        (box_has_heading((BoxKind)kind) &&
         !take_choice(reader, (Terms)TERMS(sim_heading_names), &heading)) ||
        (kind == BOX_MOVING &&
         !take_number(reader, "how far it moves, in whole pixels", &box.travel_px))) {
        return false;
    }
    if (reader->boxes->len == LEVEL_MAX_BOXES) {
        return error_set(reader->error, ERROR_TOO_LARGE, "expected at most %d boxes",
                         LEVEL_MAX_BOXES);
    }
    box.kind = (BoxKind)kind;
    box.heading = (Heading)heading;
    g_array_append_val(reader->boxes, box);
    return true;
}

static bool read_setting_value(LogReader *reader, LogSetting setting) {
    LevelPlan *plan = &reader->plan;
    int choice = 0;
    bool ok = false;
    switch (setting) {
    case SETTING_COURSE: /* the whole line, as a map's path may have spaces */
        reader->course = g_strstrip(take_word(reader, ""));
        return *reader->course || terms_expected("a course, such as ascent:42", "", reader->error);
    case SETTING_RULES:
        return take_number(reader, "a rules id", &reader->rules_id);
    case SETTING_SIZE:
        return take_pair(reader, "whole pixels, as in `size WIDTH HEIGHT`", &plan->width_px,
                         &plan->height_px);
    case SETTING_START:
        return take_pair(reader, "whole pixels, as in `start X Y`", &plan->start_x_px,
                         &plan->start_y_px);
    case SETTING_MOVEMENT:
        ok = take_choice(reader, (Terms)TERMS(sim_movement_names), &choice);
        plan->movement = (MovementKind)choice;
        return ok;
    case SETTING_PIT:
        ok = take_choice(reader, (Terms)TERMS(sim_pit_names), &choice);
        plan->pit = (PitRule)choice;
        return ok;
    default:
        return read_box(reader);
    }
}

static bool read_setting(LogReader *reader, LogSetting setting) {
    const char *name = setting_names[setting];
    if (reader->line_of[setting] && setting != SETTING_BOX) {
        return error_set(reader->error, ERROR_MALFORMED,
                         "expected only one `%s` line, and line %u is one", name,
                         reader->line_of[setting]);
    }
    if (reader->recorder) {
        return error_set(reader->error, ERROR_MALFORMED,
                         "expected `%s` before the first keys or expectation", name);
    }
    reader->line_of[setting] = reader->line;
    return read_setting_value(reader, setting) && take_end(reader);
}

static bool spells_out_level(const LogReader *reader) {
    for (LogSetting setting = SETTING_SIZE; setting < SETTING_COUNT; setting++) {
        if (reader->line_of[setting]) {
            return true;
        }
    }
    return false;
}

/* The course's name is then only a label, so the boxes can be edited. */
static Course *build_level(LogReader *reader) {
    const char *prefix = "level:";
    if (g_ascii_strncasecmp(reader->course, prefix, strlen(prefix)) != 0) {
        terms_expected("level:NAME, as the log describes a level", reader->course, reader->error);
        return NULL;
    }
    if (!reader->line_of[SETTING_SIZE] || !reader->line_of[SETTING_START] || !reader->boxes->len) {
        return error_null(reader->error, ERROR_MALFORMED,
                          "expected `size`, `start` and `box` lines, as the log describes a level");
    }
    reader->plan.boxes = &g_array_index(reader->boxes, LevelBox, 0);
    reader->plan.box_count = reader->boxes->len;
    return course_new_level(reader->course + strlen(prefix), &reader->plan,
                            (uint32_t)reader->rules_id, reader->error);
}

static Course *find_course(LogReader *reader) {
    AUTO(Course) course = course_open(reader->course, reader->source.folder, NULL, reader->error);
    if (!course || !reader->line_of[SETTING_RULES] ||
        course->record.rules_id == (uint32_t)reader->rules_id) {
        return TAKE(course);
    }
    CourseRecord record = course->record;
    record.rules_id = (uint32_t)reader->rules_id;
    reader->line = reader->line_of[SETTING_RULES];
    return course_new_from_record(&record, reader->error);
}

static bool start_run(LogReader *reader) {
    if (reader->recorder) {
        return true;
    }
    if (!reader->course) {
        return error_set(reader->error, ERROR_MALFORMED,
                         "expected a course first, such as `course ascent:42`");
    }
    unsigned line = reader->line;
    reader->line = reader->line_of[SETTING_COURSE];
    AUTO(Course) course = spells_out_level(reader) ? build_level(reader) : find_course(reader);
    if (!course) {
        /* The mistake is in the file, not on the command line. */
        if ((*reader->error)->code == ERROR_USAGE) {
            (*reader->error)->code = ERROR_MALFORMED;
        }
        return false;
    }
    reader->line = line;
    reader->recorder = recorder_new(course, ORIGIN_EDITED);
    return true;
}

static bool take_keys(LogReader *reader, SimKeys *keys) {
    const char *separators = BLANKS "+,";
    const char *word = take_word(reader, separators);
    if (g_ascii_strcasecmp(word, "none") == 0) {
        return take_end(reader);
    }
    do {
        int key = terms_find(key_terms, word);
        if (key < 0) {
            return terms_expected(*keys ? "left, right or jump" : "left, right, jump or none", word,
                                  reader->error);
        }
        *keys |= (SimKeys)(1U << key);
    } while (*(word = take_word(reader, separators)));
    return true;
}

static bool read_keys(LogReader *reader, const char *count) {
    guint64 ticks = 0;
    if (!number_parse(count, 1, UINT32_MAX, &ticks)) {
        return terms_expected("a whole number of ticks from 1 to 4294967295", count, reader->error);
    }
    SimKeys keys = KEYS_NONE;
    if (!start_run(reader) || !take_keys(reader, &keys)) {
        return false;
    }
    recorder_hold(reader->recorder, keys, (uint32_t)ticks, NULL);
    return true;
}

static bool read_expectation(LogReader *reader) {
    return start_run(reader) &&
           expectations_add(reader->source.expectations, g_strstrip(reader->rest),
                            recorder_state(reader->recorder)->tick, reader->line, reader->error);
}

static bool read_line(LogReader *reader) {
    reader->rest[strcspn(reader->rest, "#")] = '\0';
    const char *word = take_word(reader, BLANKS);
    if (!*word) {
        return true;
    }
    if (g_ascii_isdigit(*word) || *word == '-') {
        return read_keys(reader, word);
    }
    if (g_ascii_strcasecmp(word, "expect") == 0) {
        return read_expectation(reader);
    }
    int setting = terms_find((Terms)TERMS(setting_names), word);
    if (setting >= 0) {
        return read_setting(reader, (LogSetting)setting);
    }
    return terms_expected(reader->course ? "a number of ticks and keys, such as `30 right jump`"
                                         : "a course, such as `course ascent:42`",
                          word, reader->error);
}

/* Text that is copied from a web page has no-break spaces. */
static void make_spaces_plain(char *text) {
    for (char *space = text; (space = strstr(space, "\xc2\xa0"));) {
        space[0] = space[1] = ' ';
    }
}

/* A line ends with LF, CRLF or CR. */
static bool read_lines(LogReader *reader, char *text) {
    do {
        char *end = text + strcspn(text, "\r\n");
        reader->line++;
        reader->rest = text;
        text = end + (end[0] == '\r' && end[1] == '\n') + (*end != '\0');
        *end = '\0';
        if (!read_line(reader)) {
            return false;
        }
    } while (*text);
    return start_run(reader);
}

/* A copy of the text in UTF-8, or NULL if it is no text. A Windows shell saves it as UTF-16. */
static char *copy_text(const char *text, size_t size) {
    if (size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0)) {
        AUTO_FREE char *copy = g_convert(text, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL);
        return copy && strlen(copy) == size ? TAKE(copy) : NULL;
    }
    return memchr(text, '\0', size) ? NULL : g_strndup(text, size);
}

Run *input_log_read(const void *text, size_t size, LogSource source, Error **error) {
    if (size > INPUT_LOG_MAX_SIZE) {
        return error_null(error, ERROR_TOO_LARGE, "%s is larger than the limit of %d bytes",
                          source.name, INPUT_LOG_MAX_SIZE);
    }
    AUTO_FREE char *lines = copy_text(text, size);
    if (!lines) {
        return error_null(error, ERROR_MALFORMED,
                          "%s: expected a .ghost file or an input log, found other binary data",
                          source.name);
    }
    make_spaces_plain(lines);
    AUTO(Expectations) unwanted = source.expectations ? NULL : expectations_new();
    source.expectations = unwanted ? unwanted : source.expectations;
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(LevelBox));
    Error *mistake = NULL;
    LogReader reader = {
        .source = source, .error = &mistake, .rules_id = RULES_FIRST_FIT, .boxes = boxes};
    bool ok = read_lines(&reader, lines + terms_bom_size(lines));
    AUTO(Recorder) recorder = reader.recorder;
    if (!ok) {
        error_prefix(&mistake, "%s:%u: ", source.name, reader.line);
        error_pass(error, mistake);
        return NULL;
    }
    return recorder_run(recorder, NULL);
}
