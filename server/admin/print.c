#include "admin/commands.h"

#include <string.h>

_Static_assert((int)RUN_ID_SIZE == (int)STORE_RUN_ID_SIZE, "players see the store's ids");

void admin_print_field(const char *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cli_print("%-10s%s", label, value);
}

Words admin_time(int64_t seconds) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
    AUTO_FREE char *text = time ? g_date_time_format_iso8601(time) : NULL;
    Words words;
    g_strlcpy(words.text, text ? text : "unknown", sizeof words.text);
    return words;
}

Words admin_run_id(const uint8_t id[STORE_RUN_ID_SIZE]) {
    RunId run;
    memcpy(run.bytes, id, RUN_ID_SIZE);
    Words words;
    run_id_format(words.text, &run);
    return words;
}
