#include "admin/commands.h"

void admin_print_field(const char *label, const char *format, ...) {
    AUTO_FREE char *value = TEXT_FORMAT_ARGUMENTS(format);
    cli_print("%-10s%s", label, value);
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
