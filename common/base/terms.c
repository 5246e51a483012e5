#include "base/terms.h"

#include "base/text.h"

#include <string.h>

int terms_find(Terms terms, const char *word) {
    for (int i = 0; i < terms.count; i++) {
        if (g_ascii_strcasecmp(word, terms.names[i]) == 0) {
            return i;
        }
    }
    return -1;
}

char *terms_list(Terms terms) {
    GString *list = g_string_new(terms.names[0]);
    for (int i = 1; i < terms.count; i++) {
        g_string_append_printf(list, "%s%s", i + 1 < terms.count ? ", " : " or ", terms.names[i]);
    }
    return g_string_free(list, FALSE);
}

bool terms_expected(const char *what, const char *found, GError **error) {
    enum {
        SHOWN = 40
    };
    if (!*found) {
        return error_set(error, ERROR_MALFORMED, "expected %s, found nothing", what);
    }
    g_autofree char *start = g_strndup(found, SHOWN);
    g_autofree char *printable = text_printable(start);
    return error_set(error, ERROR_MALFORMED, "expected %s, found '%s%s'", what, printable,
                     strlen(found) > SHOWN ? "..." : "");
}

bool terms_parse(Terms terms, const char *word, int *index, GError **error) {
    *index = terms_find(terms, word);
    if (*index < 0) {
        g_autofree char *list = terms_list(terms);
        return terms_expected(list, word, error);
    }
    return true;
}

char *terms_write_set(char *out, Terms terms, uint64_t set, char separator) {
    if (set == 0) {
        return g_stpcpy(out, "none");
    }
    for (int i = 0; i < terms.count; i++) {
        if ((set >> i) & 1U) {
            out = g_stpcpy(out, terms.names[i]);
            *out++ = separator;
        }
    }
    return out - 1;
}

size_t terms_bom_size(const char *text) {
    const char *mark = "\xef\xbb\xbf";
    return g_str_has_prefix(text, mark) ? strlen(mark) : 0;
}
