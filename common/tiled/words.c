#include "tiled/words.h"

#include <glib.h>
#include <string.h>

static bool same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static bool one_slip_apart(const char *a, const char *b) {
    for (; *a && *a == *b; a++) {
        b++;
    }
    if (!*a || !*b) {
        return strlen(a) + strlen(b) <= 1;
    }
    bool swapped = a[0] == b[1] && a[1] == b[0] && same(a + 2, b + 2);
    return swapped || same(a + 1, b) || same(a, b + 1) || same(a + 1, b + 1);
}

/* A layer's name is looked at for each of its objects, so a huge one must not be copied. */
static char *tidy(const char *text) {
    const size_t too_long = 256;
    return g_strstrip(g_ascii_strdown(strnlen(text, too_long) < too_long ? text : "", -1));
}

int words_find(Terms words, const char *text) {
    AUTO_FREE char *typed = tidy(text);
    return terms_find(words, typed);
}

int words_find_misspelt(Terms words, const char *text) {
    AUTO_FREE char *typed = tidy(text);
    for (int i = 0; i < words.count; i++) {
        if (one_slip_apart(typed, words.names[i])) {
            return i;
        }
    }
    return WORDS_NONE;
}
