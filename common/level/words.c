#include "level/words.h"

#include <glib.h>
#include <stdbool.h>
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

static int find(const char *text, const char *const *words, int count,
                bool (*matches)(const char *, const char *)) {
    g_autofree char *typed = g_strstrip(g_ascii_strdown(text, -1));
    for (int i = 0; i < count; i++) {
        if (matches(typed, words[i])) {
            return i;
        }
    }
    return WORDS_NONE;
}

int words_find(const char *text, const char *const *words, int count) {
    return find(text, words, count, same);
}

int words_find_misspelt(const char *text, const char *const *words, int count) {
    return find(text, words, count, one_slip_apart);
}

char *words_list(const char *const *words, int count) {
    GString *list = g_string_new(words[0]);
    for (int i = 1; i < count; i++) {
        g_string_append_printf(list, "%s%s", i + 1 < count ? ", " : " or ", words[i]);
    }
    return g_string_free(list, false);
}
