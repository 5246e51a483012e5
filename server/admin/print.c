#include "admin/commands.h"

void admin_print_field(const char *label, const char *format, ...) {
    AUTO_FREE char *value = TEXT_FORMAT_ARGUMENTS(format);
    cli_print("%-10s%s", label, value);
}

void admin_print_json(json_t *object) {
    json_dumpf(object, stdout, JSON_ENSURE_ASCII);
    putchar('\n');
    json_decref(object);
}

int64_t admin_now(void) {
    return g_get_real_time() / G_USEC_PER_SEC;
}

bool admin_parse_time(const char *option, const char *text, int64_t *seconds, Error **error) {
    /* GLib insists on seconds, which the standard does not. */
    g_autoptr(GRegex) minutes = g_regex_new("^([^T ]+[T ]\\d\\d:\\d\\d)(?=[Z+-])", 0, 0, NULL);
    AUTO_FREE char *upper = g_ascii_strup(text, -1);
    AUTO_FREE char *whole =
        text_is_valid(text) ? g_regex_replace(minutes, upper, -1, 0, "\\1:00", 0, NULL) : NULL;
    g_autoptr(GDateTime) time = whole ? g_date_time_new_from_iso8601(whole, NULL) : NULL;
    *seconds = g_str_equal(upper, "NOW") ? admin_now() : time ? g_date_time_to_unix(time) : 0;
    return *seconds > 0 ||
           error_set(error, ERROR_USAGE,
                     "%s: '%s' is not a time with a zone, such as 2027-03-01T18:00:00Z or "
                     "2027-03-01T19:00+01:00",
                     option, text);
}

ShortText admin_time(int64_t seconds) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
    AUTO_FREE char *text = time ? g_date_time_format_iso8601(time) : NULL;
    ShortText result;
    g_strlcpy(result.text, text ? text : "unknown", sizeof result.text);
    return result;
}

ShortText admin_run_id(const RunId *id) {
    ShortText result;
    run_id_format(result.text, id);
    return result;
}
