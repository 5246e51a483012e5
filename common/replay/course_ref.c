#include "replay/course_ref.h"

#include "sim/names.h"
#include "sim/random.h"

#include <string.h>

enum {
    MAX_WORD_SIZE = 256,
    HASH_DIGITS = 16
};
#define DIGITS "0123456789"

static bool consists_of(const char *text, const char *letters) {
    return *text && text[strspn(text, letters)] == '\0';
}

uint64_t course_digest(const void *data, size_t size) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    uint8_t digest[32];
    gsize length = sizeof digest;
    g_checksum_update(checksum, data, (gssize)size);
    g_checksum_get_digest(checksum, digest, &length);
    ByteReader reader = bytes_reader(digest, length);
    return bytes_read_uint(&reader, sizeof(uint64_t));
}

static bool parse_seed(CourseRef *ref, const char *seed, GError **error) {
    if (consists_of(seed, DIGITS)) {
        return g_ascii_string_to_unsigned(seed, 10, 0, UINT64_MAX, &ref->seed, NULL) ||
               error_set(error, ERROR_USAGE,
                         "the seed %s is too large: the greatest is %" G_GUINT64_FORMAT, seed,
                         UINT64_MAX);
    }
    /* A mistyped number would otherwise pass as a word, and give an unrelated tower. */
    if (!*seed || consists_of(seed, DIGITS "+-.,_ ") || strlen(seed) > MAX_WORD_SIZE ||
        !g_utf8_validate(seed, -1, NULL)) {
        return error_set(error, ERROR_USAGE,
                         "'%s' is not a seed: give plain digits or a word, as in %s:42", seed,
                         sim_mode_names[ref->mode]);
    }
    g_autofree char *folded = g_utf8_casefold(seed, -1);
    g_autofree char *word = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
    ref->seed = course_digest(word, strlen(word));
    return true;
}

static bool parse_climb(CourseRef *ref, const char *text, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, "@", 2);
    if (!parse_seed(ref, parts[0] ? parts[0] : "", error)) {
        return false;
    }
    guint64 id = RULES_CURRENT_ID;
    if (parts[1] && !g_ascii_string_to_unsigned(parts[1], 10, 1, UINT32_MAX, &id, NULL)) {
        return error_set(error, ERROR_USAGE, "'@%s' is not a rules id: give a number, as in @%d",
                         parts[1], RULES_CURRENT_ID);
    }
    ref->rules_id = (uint32_t)id;
    return true;
}

static bool parse_level(CourseRef *ref, const char *text, GError **error) {
    if (strpbrk(text, "./\\")) {
        ref->kind = REF_LEVEL_FILE;
        ref->path = text;
        return true;
    }
    ref->kind = REF_LEVEL;
    size_t length = 0;
    for (; length < LEVEL_NAME_SIZE - 1 && content_is_name_letter(g_ascii_tolower(text[length]));
         length++) {
        ref->level_name[length] = g_ascii_tolower(text[length]);
    }
    const char *rest = text + length;
    if (length == 0 || (*rest && *rest != '@')) {
        return error_set(error, ERROR_USAGE,
                         "'%s' is neither a level's name nor the path of a .tmj map", text);
    }
    ref->has_level_hash = *rest == '@';
    if (ref->has_level_hash &&
        (strlen(rest + 1) != HASH_DIGITS ||
         !g_ascii_string_to_unsigned(rest + 1, 16, 0, UINT64_MAX, &ref->level_hash, NULL))) {
        return error_set(error, ERROR_USAGE, "'%s' is not a level's hash, which has %d hex digits",
                         rest, HASH_DIGITS);
    }
    return true;
}

static bool parse_day(CourseRef *ref, const char *text, GError **error) {
    g_autofree char *midnight = g_strconcat(text, "T00:00:00Z", NULL);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(midnight, NULL);
    if (!time ||
        !g_pattern_match_simple("????"
                                "-??"
                                "-??",
                                text) ||
        g_date_time_to_unix(time) < 0) {
        return error_set(error, ERROR_USAGE, "'%s' is not a date: write it as daily:YYYY-MM-DD",
                         text);
    }
    ref->day = (int32_t)(g_date_time_to_unix(time) / (G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND));
    return true;
}

/* Returns what follows "word:", or NULL. */
static const char *after(const char *text, const char *word) {
    size_t length = strlen(word);
    return g_ascii_strncasecmp(text, word, length) == 0 && text[length] == ':' ? text + length + 1
                                                                               : NULL;
}

bool course_ref_parse(CourseRef *ref, const char *text, GError **error) {
    *ref = (CourseRef){.kind = REF_CLIMB, .rules_id = RULES_CURRENT_ID, .day = COURSE_REF_TODAY};
    for (ref->mode = 0; ref->mode < MODE_COUNT; ref->mode++) {
        const char *rest = after(text, sim_mode_names[ref->mode]);
        if (rest) {
            return ref->mode == MODE_LEVEL ? parse_level(ref, rest, error)
                                           : parse_climb(ref, rest, error);
        }
    }
    ref->kind = REF_DAILY;
    ref->mode = MODE_RUSH;
    const char *date = after(text, "daily");
    if (date) {
        return parse_day(ref, date, error);
    }
    if (g_str_has_suffix(text, ".tmj")) {
        return error_set(error, ERROR_USAGE, "'%s' is not a course: write level:%s", text, text);
    }
    return g_ascii_strcasecmp(text, "daily") == 0 ||
           error_set(error, ERROR_USAGE,
                     "'%s' is not a course: expected rush:SEED, classic:SEED, level:NAME, "
                     "level:PATH.tmj, daily or daily:YYYY-MM-DD",
                     text);
}

uint64_t course_featured_seed(int32_t day) {
    enum {
        DAYS_SINCE_MONDAY_AT_EPOCH = 3
    };
    uint64_t week = (uint64_t)(day + DAYS_SINCE_MONDAY_AT_EPOCH) / 7;
    return (uint64_t)random_between(&week, 100000, 999999); /* short enough to read out */
}
