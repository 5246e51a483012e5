#include "tiled/spelling.h"

#include <glib.h>
#include <string.h>

static bool one_typo_apart(const char *a, const char *b) {
    for (; *a && *a == *b; a++) {
        b++;
    }
    if (!*a || !*b) {
        return strlen(a) + strlen(b) <= 1;
    }
    bool swapped = a[0] == b[1] && a[1] == b[0] && g_str_equal(a + 2, b + 2);
    return swapped || g_str_equal(a + 1, b) || g_str_equal(a, b + 1) || g_str_equal(a + 1, b + 1);
}

/* A layer's name is looked at for each of its objects, so a huge one must not be copied. */
static char *normalise(const char *text) {
    const size_t too_long = 256;
    return g_strstrip(g_ascii_strdown(strnlen(text, too_long) < too_long ? text : "", -1));
}

int spelling_find(Terms words, const char *text) {
    AUTO_FREE char *typed = normalise(text);
    return terms_find(words, typed);
}

int spelling_find_typo(Terms words, const char *text) {
    AUTO_FREE char *typed = normalise(text);
    for (int i = 0; i < words.count; i++) {
        if (one_typo_apart(typed, words.names[i])) {
            return i;
        }
    }
    return SPELLING_NONE;
}
