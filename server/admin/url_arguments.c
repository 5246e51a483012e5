#include "admin/url_arguments.h"

#include "base/text.h"

#include <glib.h>
#include <string.h>

bool url_is_in(const char *text) {
    AUTO_FREE char *lower = g_ascii_strdown(text, -1);
    return strstr(lower, "postgresql:/") || strstr(lower, "postgres:/");
}

bool url_arguments_check(char **argv, const char *lead, const char *usage, Error **error) {
    AUTO_FREE char *joined = text_format("%s=", lead ? lead : "");
    for (char **word = argv + 1; *word; word++) {
        bool is_in_place = lead && (g_str_equal(word[-1], lead) || g_str_has_prefix(*word, joined));
        if (url_is_in(*word) && !is_in_place) {
            error_clear(error);
            return error_set(error, ERROR_USAGE,
                             "the command line is wrong, and is not shown as it holds a database's "
                             "URL; give that as %s",
                             usage);
        }
    }
    return true;
}

void url_arguments_hide(char **argv) {
    for (char **word = argv + 1; *word; word++) {
        if (url_is_in(*word)) {
            char *rest = strchr(*word, ':') + 1;
            memset(rest, '*', strlen(rest));
        }
    }
}
