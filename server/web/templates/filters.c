#include "web/templates/filters.h"

#include "base/date.h"
#include "base/macros.h"
#include "replay/result.h"

#include <string.h>

static const char *text_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

/* 1234567 is "1,234,567". */
static void write_count(GString *text, const json_t *count) {
    json_append_integer(text, json_integer_value(count));
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3) {
        g_string_insert_c(text, at, ',');
    }
}

static void write_plural(GString *text, const json_t *count) {
    g_string_append(text, json_integer_value(count) == 1 ? "" : "s");
}

static void write_medal(GString *text, const json_t *rank) {
    static const char *const medals[] = {"", "gold", "silver", "bronze"};
    size_t place = (size_t)json_integer_value(rank);
    g_string_append(text, place < COUNT_OF(medals) ? medals[place] : "");
}

static void write_metres(GString *text, const json_t *height_px) {
    char result[RESULT_TEXT_SIZE];
    g_string_append(text, result_format_height(result, (int32_t)json_integer_value(height_px)));
}

static void write_time(GString *text, const json_t *ticks) {
    char result[RESULT_TEXT_SIZE];
    g_string_append(text, result_format_time(result, (uint32_t)json_integer_value(ticks)));
}

static void write_date(GString *text, const json_t *unix_seconds) {
    char date[DATE_TEXT_SIZE];
    json_int_t day = json_integer_value(unix_seconds) / DATE_SECONDS_PER_DAY;
    g_string_append(text, date_format(date, (int32_t)day));
}

/* "2027-03-01 18:00 UTC". */
static void write_moment(GString *text, const json_t *unix_seconds) {
    json_int_t minutes = json_integer_value(unix_seconds) % DATE_SECONDS_PER_DAY / 60;
    write_date(text, unix_seconds);
    g_string_append_printf(text, " %02lld:%02lld UTC", minutes / 60, minutes % 60);
}

/* "3 h 5 min", or "2 d 7 h". */
static void write_wait(GString *text, const json_t *seconds) {
    json_int_t minutes = (json_integer_value(seconds) + 59) / 60;
    if (minutes > 24 * 60) {
        g_string_append_printf(text, "%lld d %lld h", minutes / 60 / 24, minutes / 60 % 24);
        return;
    }
    if (minutes >= 60) {
        g_string_append_printf(text, "%lld h ", minutes / 60);
    }
    g_string_append_printf(text, "%lld min", minutes % 60);
}

static void write_url(GString *text, const json_t *value) {
    g_string_append_uri_escaped(text, text_of(value), ":@", false);
}

/* The path of a player's page. Browsers and proxies tidy dots and slashes out of a path even when
 * they are escaped, so such names go in the query. */
static void write_player(GString *text, const json_t *value) {
    const char *name = text_of(value);
    bool is_segment = !strpbrk(name, "/\\") && name[strspn(name, ".")] != '\0';
    g_string_append(text, is_segment ? "players/" : "players?name=");
    write_url(text, value);
}

/* Pairs of numbers, for an SVG line. */
static void write_points(GString *text, const json_t *points) {
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        g_string_append_printf(text, "%lld,%lld ", json_integer_value(json_array_get(point, 0)),
                               json_integer_value(json_array_get(point, 1)));
    }
}

const TemplateFilter template_filters[] = {
    {"count", write_count},   {"plural", write_plural}, {"medal", write_medal},
    {"metres", write_metres}, {"time", write_time},     {"date", write_date},
    {"moment", write_moment}, {"wait", write_wait},     {"url", write_url},
    {"player", write_player}, {"points", write_points}, {NULL, NULL},
};
