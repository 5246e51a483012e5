#include "replay/course_spec.h"

#include "base/date.h"
#include "base/number.h"
#include "base/sha256.h"
#include "base/terms.h"
#include "levels/builtin.h"
#include "replay/level_name.h"
#include "sim/names.h"
#include "sim/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_WORD_SIZE = 256,
    HASH_DIGITS = 16
};
#define DIGITS "0123456789"

static bool consists_of(const char *text, const char *letters) {
    return *text && text[strspn(text, letters)] == '\0';
}

static bool parse_seed(CourseSpec *spec, const char *seed, WordFolder fold, Error **error) {
    if (consists_of(seed, DIGITS)) {
        return number_parse(seed, 0, UINT64_MAX, &spec->seed) ||
               error_set(error, ERROR_USAGE, "the seed %s is too large: the greatest is %" PRIu64,
                         seed, UINT64_MAX);
    }
    /* A mistyped number would otherwise pass as a word, and give an unrelated tower. */
    if (!*seed || consists_of(seed, DIGITS "+-.,_ ") || strlen(seed) > MAX_WORD_SIZE ||
        !text_is_valid(seed)) {
        return error_set(error, ERROR_USAGE,
                         "'%s' is not a seed: give plain digits or a word, as in %s:42", seed,
                         sim_mode_names[spec->mode]);
    }
    AUTO_FREE char *word = fold(seed);
    spec->seed = sha256_short(word, strlen(word));
    return true;
}

static bool parse_climb(CourseSpec *spec, const char *text, WordFolder fold, Error **error) {
    AUTO_FREE char *seed = text_copy(text);
    char *suffix = strchr(seed, '@');
    if (suffix) {
        *suffix++ = '\0';
    }
    if (!parse_seed(spec, seed, fold, error)) {
        return false;
    }
    uint64_t id = rules_of_mode(spec->mode)->id;
    if (suffix && !number_parse(suffix, 1, UINT32_MAX, &id)) {
        return error_set(error, ERROR_USAGE, "'@%s' is not a rules id: give a number, as in @1",
                         suffix);
    }
    spec->rules_id = (uint32_t)id;
    return true;
}

static bool is_map_path(const char *text) {
    static const char *const endings[] = {".tmj", ".tmx", ".json", ".xml"};
    const char *ending = strrchr(text, '.');
    return ending && terms_find((Terms)TERMS(endings), ending) >= 0;
}

/* A map is named as its file is, which may have a dot or an '@' in its name. */
static bool parse_level(CourseSpec *spec, const char *text, WordFolder fold, Error **error) {
    if (strpbrk(text, "/\\") || is_map_path(text)) {
        spec->kind = SPEC_LEVEL_FILE;
        spec->path = text;
        return true;
    }
    spec->kind = SPEC_LEVEL;
    const char *rest = strrchr(text, '@');
    if (!rest || rest[1 + strspn(rest + 1, DIGITS "abcdefABCDEF")]) {
        rest = text + strlen(text);
    }
    AUTO_FREE char *name = text_format("%.*s", (int)(rest - text), text);
    if (!*name || strlen(name) > MAX_WORD_SIZE || !text_is_valid(name)) {
        return error_set(error, ERROR_USAGE,
                         "'%s' is neither a level's name nor the path of a Tiled map", text);
    }
    AUTO_FREE char *folded = fold(name);
    level_name_make(spec->level_name, folded);
    spec->has_level_hash = *rest == '@';
    if (spec->has_level_hash &&
        (strlen(rest + 1) != HASH_DIGITS || !number_parse_hex(rest + 1, &spec->level_hash))) {
        return error_set(error, ERROR_USAGE, "'%s' is not a level's hash, which has %d hex digits",
                         rest, HASH_DIGITS);
    }
    return true;
}

static bool parse_day(CourseSpec *spec, const char *text, Error **error) {
    return date_parse(text, &spec->day) ||
           error_set(error, ERROR_USAGE, "'%s' is not a date: write it as daily:YYYY-MM-DD", text);
}

static bool parse_event(CourseSpec *spec, const char *text, Error **error) {
    AUTO_FREE char *name = text_copy(text);
    char *suffix = strchr(name, ':');
    if (suffix) {
        *suffix++ = '\0';
    }
    for (char *at = name; *at; at++) {
        *at = text_lower(*at);
    }
    uint64_t number = 0;
    if (!consists_of(name, DIGITS "abcdefghijklmnopqrstuvwxyz-_") ||
        strlen(name) >= EVENT_NAME_SIZE ||
        (suffix && !number_parse(suffix, 1, EVENT_MAX_COURSES, &number))) {
        return error_set(error, ERROR_USAGE,
                         "'%s' is not an event: write event:NAME, or event:NAME:1 for its first "
                         "course",
                         text);
    }
    spec->kind = SPEC_EVENT;
    text_store(spec->event_name, sizeof spec->event_name, name);
    spec->event_course = (uint32_t)number;
    return true;
}

/* Returns what follows "word:", or NULL. */
static const char *after(const char *text, const char *word) {
    for (; *word && text_lower(*text) == *word; text++, word++) {
    }
    return !*word && *text == ':' ? text + 1 : NULL;
}

bool course_spec_parse(CourseSpec *spec, const char *text, WordFolder fold, Error **error) {
    *spec = (CourseSpec){.kind = SPEC_CLIMB, .day = DAY_TODAY};
    for (spec->mode = 0; spec->mode < MODE_COUNT; spec->mode++) {
        const char *rest = after(text, sim_mode_names[spec->mode]);
        if (rest) {
            return spec->mode == MODE_LEVEL ? parse_level(spec, rest, fold, error)
                                            : parse_climb(spec, rest, fold, error);
        }
    }
    spec->kind = SPEC_DAILY;
    spec->mode = COURSE_FEATURED_MODE;
    if (after(text, "event") || after(text, "season")) {
        return parse_event(spec, strchr(text, ':') + 1, error);
    }
    const char *date = after(text, "daily");
    if (date) {
        return parse_day(spec, date, error);
    }
    if (is_map_path(text)) {
        return error_set(error, ERROR_USAGE, "'%s' is not a course: write level:%s", text, text);
    }
    return text_equal_any_case(text, "daily") ||
           error_set(
               error, ERROR_USAGE,
               "'%s' is not a course: expected ascent:SEED, rush:SEED, classic:SEED, level:NAME, "
               "level:PATH.tmx, daily or daily:YYYY-MM-DD",
               text);
}

void course_spec_format_level(char text[COURSE_NAME_SIZE], const CourseSpec *spec) {
    snprintf(text, COURSE_NAME_SIZE, spec->has_level_hash ? "level:%s@%016" PRIx64 : "level:%s",
             spec->level_name, spec->level_hash);
}

static Course *find_builtin(const CourseSpec *spec, Error **error) {
    AUTO(Course) course = course_new_builtin(spec->level_name);
    if (!course) {
        AUTO_FREE char *names = NULL;
        for (size_t i = 0; level_builtin_at(i); i++) {
            text_append(&names, "%s%s", i > 0 ? ", " : "", level_builtin_at(i)->name);
        }
        return error_null(
            error, ERROR_USAGE,
            "there is no built-in level '%s': choose %s, or give the path of a Tiled map",
            spec->level_name, names);
    }
    if (spec->has_level_hash && spec->level_hash != course->level_hash) {
        return error_null(
            error, ERROR_USAGE,
            "this Ghostclimb has %s, not that version of it; a .ghost file of a run on "
            "that version carries its map",
            course->id);
    }
    return TAKE(course);
}

Course *course_spec_find(const CourseSpec *spec, Error **error) {
    switch (spec->kind) {
    case SPEC_CLIMB:
        return course_new_from_record(
            &(CourseRecord){.rules_id = spec->rules_id, .mode = spec->mode, .seed = spec->seed},
            error);
    case SPEC_LEVEL:
        return find_builtin(spec, error);
    case SPEC_LEVEL_FILE:
        error_put(error, ERROR_USAGE, "a map file cannot be named here");
        break;
    case SPEC_EVENT:
        error_put(error, ERROR_USAGE, "only a server knows an event's courses: name the course");
        break;
    case SPEC_DAILY:
        error_put(error, ERROR_USAGE,
                  "only a server knows the daily's tower: use its seed, as ascent:SEED");
        break;
    }
    return NULL;
}

uint64_t course_featured_seed(int32_t day) {
    uint64_t week = (uint64_t)(date_monday(day) + 3) / 7;   /* since that of day 0 */
    return (uint64_t)random_between(&week, 100000, 999999); /* short enough to read out */
}

Course *course_new_public_daily(int32_t day) {
    uint64_t state = (uint64_t)day << 32; /* far from any week's */
    return course_new_climb(COURSE_FEATURED_MODE,
                            (uint64_t)random_between(&state, 1000000, 9999999));
}
