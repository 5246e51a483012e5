#include "inspect/input_log.h"

#include "base/array.h"
#include "base/number.h"
#include "files/course_open.h"
#include "inspect/clip.h"
#include "sim/names.h"

#include <glib.h>
#include <string.h>

#define BLANKS " \t\v\f"

enum {
    MAX_PLATFORM_Y_PX = 1000000
};

/* The lines that come before the keys. Those from SETTING_BOX on may be repeated. */
typedef enum {
    SETTING_COURSE,
    SETTING_RULES,
    SETTING_SIZE,
    SETTING_START,
    SETTING_MOVEMENT,
    SETTING_PIT,
    SETTING_BOX,
    SETTING_PLATFORM,
    SETTING_STATE,
    SETTING_COUNT,
} LogSetting;

static const char *const setting_names[SETTING_COUNT] = {
    "course", "rules", "size", "start", "movement", "pit", "box", "platform", "state"};

typedef struct {
    LogSource source;
    unsigned line; /* the one that an error is about */
    char *rest;    /* of that line */
    Error **error;

    unsigned line_of[SETTING_COUNT]; /* 0 until it is given */
    const char *course;
    int32_t rules_id;
    LevelPlan plan;
    LevelBox *boxes;     /* an array */
    unsigned *box_lines; /* an array */
    unsigned platform_lines[RESUME_MAX_PLATFORMS];
    ClipSetup setup;

    Clip *clip;    /* NULL until the course is complete */
    Span *spans;   /* an array */
    uint32_t tick; /* after those, if the game lasts */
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
    bool ok = number_parse(word + (*word == '+' || *word == '-'), 0, INT32_MAX / 2, &value);
    *number = *word == '-' ? -(int32_t)value : (int32_t)value;
    return ok || terms_expected(what, word, reader->error);
}

static bool take_within(LogReader *reader, const char *what, int32_t least, int32_t most,
                        int32_t *number) {
    AUTO_FREE char *range = text_format("%s from %d to %d", what, least, most);
    return take_number(reader, range, number) &&
           ((*number >= least && *number <= most) ||
            error_set(reader->error, ERROR_MALFORMED, "expected %s, found %d", range, *number));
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
    if (arrlenu(reader->boxes) == LEVEL_MAX_BOXES) {
        return error_set(reader->error, ERROR_TOO_LARGE, "expected at most %d boxes",
                         LEVEL_MAX_BOXES);
    }
    box.kind = (BoxKind)kind;
    box.heading = (Heading)heading;
    arrput(reader->boxes, box);
    arrput(reader->box_lines, reader->line);
    return true;
}

/* Only the modes of rules 1 have platforms, so its figures are the limits. */
static bool read_platform(LogReader *reader) {
    const Rules *rules = rules_of_mode(MODE_RUSH);
    OwnPlatforms *own = &reader->setup.own;
    if (own->count == RESUME_MAX_PLATFORMS) {
        return error_set(reader->error, ERROR_TOO_LARGE, "expected at most %d platforms",
                         RESUME_MAX_PLATFORMS);
    }
    int32_t shaft_px = rules->view_width / SIM_UNITS_PER_PX;
    int64_t last_top = own->count > 0 ? own->platforms[own->count - 1].top : 0;
    int kind = 0;
    int32_t x = 0;
    int32_t y = 0;
    int32_t width = 0;
    int32_t speed = 0;
    int32_t phase = 0;
    if (!take_choice(reader, (Terms)TERMS(sim_platform_names), &kind) ||
        !take_within(reader, "its left edge, in whole pixels", 0, shaft_px - 1, &x) ||
        !take_within(reader, "its top, as the lowest platform comes first, in whole pixels",
                     (int32_t)(last_top / SIM_UNITS_PER_PX), MAX_PLATFORM_Y_PX, &y) ||
        !take_within(reader, "its width, in whole pixels", 1, shaft_px - x, &width) ||
        (kind == PLATFORM_MOVING &&
         (!take_within(reader, "its speed, in whole px/s", rules->min_drift / SIM_PX_PER_S(1),
                       rules->max_drift / SIM_PX_PER_S(1), &speed) ||
          !take_within(reader, "its phase, in ticks", 0, 2 * PLATFORM_SWING_TICKS - 1, &phase)))) {
        return false;
    }
    Platform platform = {.top = SIM_PX((int64_t)y),
                         .x = SIM_PX(x),
                         .width = SIM_PX(width),
                         .drift = (uint16_t)SIM_PX_PER_S(speed),
                         .phase = (uint8_t)phase,
                         .kind = (unsigned)kind & 0x7fU};
    reader->platform_lines[own->count] = reader->line;
    own->platforms[own->count++] = platform;
    return platform.x + platform_cover(&platform) <= rules->view_width ||
           error_set(reader->error, ERROR_MALFORMED,
                     "expected a platform that stays in the shaft as it moves");
}

/* Commas and spaces round the = let a failed expectation's values be pasted in. */
static bool read_state(LogReader *reader) {
    const char *separators = BLANKS ",=";
    const char *name = take_word(reader, separators);
    do {
        StateValue value;
        if (!state_value_parse(name, take_word(reader, separators), &value, reader->error)) {
            return false;
        }
        if (arrlenu(reader->setup.values) == STATE_MAX_VALUES) {
            return error_set(reader->error, ERROR_TOO_LARGE,
                             "expected a state of at most %d values", STATE_MAX_VALUES);
        }
        arrput(reader->setup.values, value);
    } while (*(name = take_word(reader, separators)));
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
        return take_within(reader, "a rules id", 0, INT32_MAX / 2, &reader->rules_id);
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
    case SETTING_BOX:
        return read_box(reader);
    case SETTING_PLATFORM:
        return read_platform(reader);
    default:
        return read_state(reader);
    }
}

static bool read_setting(LogReader *reader, LogSetting setting) {
    const char *name = setting_names[setting];
    if (reader->line_of[setting] && setting < SETTING_BOX) {
        return error_set(reader->error, ERROR_MALFORMED,
                         "expected only one `%s` line, and line %u is one", name,
                         reader->line_of[setting]);
    }
    if (reader->clip) {
        return error_set(reader->error, ERROR_MALFORMED,
                         "expected `%s` before the first keys or expectation", name);
    }
    reader->line_of[setting] = reader->line;
    return read_setting_value(reader, setting) && take_end(reader);
}

static bool names_level(const LogReader *reader) {
    return g_ascii_strncasecmp(reader->course, "level:", strlen("level:")) == 0;
}

static bool spells_out_level(const LogReader *reader) {
    for (LogSetting setting = SETTING_SIZE; setting < SETTING_BOX; setting++) {
        if (reader->line_of[setting]) {
            return true;
        }
    }
    return reader->boxes && names_level(reader);
}

/* The course's name is then only a label, so the boxes can be edited. */
static Course *build_level(LogReader *reader) {
    if (!names_level(reader)) {
        terms_expected("level:NAME, as the log describes a level", reader->course, reader->error);
        return NULL;
    }
    if (!reader->line_of[SETTING_SIZE] || !reader->line_of[SETTING_START] || !reader->boxes) {
        return error_null(reader->error, ERROR_MALFORMED,
                          "expected `size`, `start` and `box` lines, as the log describes a level");
    }
    reader->plan.boxes = reader->boxes;
    reader->plan.box_count = (uint32_t)arrlenu(reader->boxes);
    return course_new_level(strchr(reader->course, ':') + 1, &reader->plan,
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

/* What keeps a box, with its height in the piece, from being part of `ascent`; or NULL. */
static const char *fault_in_piece(LevelBox box) {
    const unsigned of_levels =
        1U << BOX_COIN | 1U << BOX_KEY | 1U << BOX_DOOR | 1U << BOX_GOAL | 1U << BOX_CHECKPOINT;
    if (of_levels & 1U << box.kind) {
        return "a kind of box that a tower has: no coin, key, door, goal or checkpoint";
    }
    if ((box.heading == HEADING_UP && box.kind != BOX_WIND) ||
        (box.kind == BOX_MOVING && (box.travel_px < 1 || box.travel_px > BOX_MAX_TRAVEL_PX))) {
        return "a travel of 1 to 540 px, and only wind to head up";
    }
    LevelBox cover = box_cover(box);
    bool fits = box.width_px > 0 && box.height_px > 0 && cover.x_px >= 0 && box.y_px >= 0 &&
                cover.width_px <= PIECE_WIDTH_PX - cover.x_px &&
                box.height_px <= PIECE_HEIGHT_PX - box.y_px;
    return fits ? NULL : "a box of some size that stays within x 0 to 800 and y -20 to 620";
}

static bool check_own_tower(LogReader *reader, const SimCourse *course) {
    ClipSetup *setup = &reader->setup;
    for (uint32_t i = 0; i < setup->own.count; i++) {
        reader->line = reader->platform_lines[i];
        if (layout_has_boxes(course) ||
            (course->mode != MODE_RUSH && setup->own.platforms[i].kind != PLATFORM_SOLID)) {
            return error_set(reader->error, ERROR_MALFORMED, "expected %s",
                             layout_has_boxes(course) ? "`box`, as this course has no platforms"
                                                      : "solid, as only rush has other platforms");
        }
    }
    for (size_t i = 0; !course->level && i < arrlenu(reader->boxes); i++) {
        reader->line = reader->box_lines[i];
        LevelBox box = reader->boxes[i];
        box.y_px += PIECE_ENTRY_PX;
        const char *fault = !layout_has_boxes(course) ? "`platform`, as this tower has no boxes"
                            : i == PIECE_MAX_VARIANT_BOXES ? "at most 16 boxes in a tower"
                                                           : fault_in_piece(box);
        if (fault) {
            return error_set(reader->error, ERROR_MALFORMED, "expected %s", fault);
        }
        setup->boxes[setup->box_count++] = box;
    }
    return true;
}

static bool start_run(LogReader *reader) {
    if (reader->clip) {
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
    if (!check_own_tower(reader, &course->sim)) {
        return false;
    }
    reader->line = reader->line_of[reader->setup.values ? SETTING_STATE : SETTING_COURSE];
    reader->clip = clip_new(course, &reader->setup, reader->error);
    if (!reader->clip) {
        return false;
    }
    reader->line = line;
    reader->tick = reader->clip->start.tick;
    return true;
}

static bool take_keys(LogReader *reader, SimKeys *keys) {
    const char *separators = BLANKS "+,";
    const char *word = take_word(reader, separators);
    if (g_ascii_strcasecmp(word, "none") == 0) {
        return take_end(reader);
    }
    do {
        int key = terms_find((Terms)TERMS(key_names), word);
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
    uint32_t held = (uint32_t)MIN(ticks, SIM_MAX_TICKS - reader->tick);
    size_t spans = arrlenu(reader->spans);
    arrsetcap(reader->spans, spans + held / SPAN_MAX_TICKS + 1);
    spans = inputs_append(reader->spans, spans, keys, held);
    arrsetlen(reader->spans, spans);
    reader->tick += held;
    return true;
}

static bool read_expectation(LogReader *reader) {
    return start_run(reader) &&
           expectations_add(reader->source.expectations, g_strstrip(reader->rest), reader->tick,
                            reader->line, reader->error);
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

static void reader_clear(LogReader *reader) {
    arrfree(reader->boxes);
    arrfree(reader->box_lines);
    arrfree(reader->setup.values);
    arrfree(reader->spans);
    RELEASE(reader->clip, clip_unref);
}
DEFINE_AUTO_CLEAR(LogReader, reader_clear)

Clip *input_log_read_clip(const void *text, size_t size, LogSource source, Error **error) {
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
    Error *mistake = NULL;
    AUTO_CLEAR(LogReader) reader = {
        .source = source, .error = &mistake, .rules_id = RULES_FIRST_FIT};
    if (!read_lines(&reader, lines + terms_bom_size(lines))) {
        error_prefix(&mistake, "%s:%u: ", source.name, reader.line);
        error_pass(error, mistake);
        return NULL;
    }
    clip_set_keys(reader.clip, (Inputs){reader.spans, arrlenu(reader.spans)});
    return TAKE(reader.clip);
}

Run *input_log_read(const void *text, size_t size, LogSource source, Error **error) {
    AUTO(Clip) clip = input_log_read_clip(text, size, source, error);
    return clip ? clip_run(clip, source.name, error) : NULL;
}
