#include "base/terms.h"

#include "base/text.h"

#include <string.h>

int terms_find(Terms terms, const char *word) {
    for (int i = 0; i < terms.count; i++) {
        if (text_equal_any_case(word, terms.names[i])) {
            return i;
        }
    }
    return -1;
}

char *terms_list(Terms terms) {
    char *list = text_copy(terms.names[0]);
    for (int i = 1; i < terms.count; i++) {
        text_append(&list, "%s%s", i + 1 < terms.count ? ", " : " or ", terms.names[i]);
    }
    return list;
}

bool terms_expected(const char *what, const char *found, Error **error) {
    enum {
        SHOWN = 40
    };
    if (!*found) {
        return error_set(error, ERROR_MALFORMED, "expected %s, found nothing", what);
    }
    AUTO_FREE char *start = text_format("%.*s", SHOWN, found);
    AUTO_FREE char *printable = text_printable(start);
    return error_set(error, ERROR_MALFORMED, "expected %s, found '%s%s'", what, printable,
                     strlen(found) > SHOWN ? "..." : "");
}

bool terms_parse(Terms terms, const char *word, int *index, Error **error) {
    *index = terms_find(terms, word);
    if (*index < 0) {
        AUTO_FREE char *list = terms_list(terms);
        return terms_expected(list, word, error);
    }
    return true;
}

char *terms_write_set(char *out, Terms terms, uint64_t set, char separator) {
    if (set == 0) {
        return stpcpy(out, "none");
    }
    for (int i = 0; i < terms.count; i++) {
        if ((set >> i) & 1U) {
            out = stpcpy(out, terms.names[i]);
            *out++ = separator;
        }
    }
    return out - 1;
}

size_t terms_bom_size(const char *text) {
    const char *mark = "\xef\xbb\xbf";
    return text_starts_with(text, mark) ? strlen(mark) : 0;
}
