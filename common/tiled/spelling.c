#include "tiled/spelling.h"

#include <glib.h>
#include <string.h>

/* A name may be looked at for each of many objects, so a huge one must not be read through. */
enum {
    MAX_TYPED = 64
};

typedef struct {
    char letters[MAX_TYPED + 1];
} Typed;

static Typed normalise(const char *text, size_t length) {
    Typed typed = {0};
    char *out = typed.letters;
    for (size_t i = 0; length < MAX_TYPED && i < length; i++) {
        if (!g_ascii_isspace(text[i]) && text[i] != '-' && text[i] != '_') {
            *out++ = text_lower(text[i]);
        }
    }
    return typed;
}

static Typed whole(const char *text) {
    return normalise(text, strnlen(text, MAX_TYPED));
}

/* "coin" of "coins2". */
static Typed stem(Typed typed) {
    size_t length = strlen(typed.letters);
    while (length > 0 && g_ascii_isdigit(typed.letters[length - 1])) {
        length--;
    }
    length -= length > 0 && typed.letters[length - 1] == 's';
    typed.letters[length] = '\0';
    return typed;
}

static int find_noun(Terms words, Typed typed) {
    int found = terms_find(words, typed.letters);
    return found != SPELLING_NONE ? found : terms_find(words, stem(typed).letters);
}

int spelling_find(Terms words, const char *text) {
    return terms_find(words, whole(text).letters);
}

int spelling_find_noun(Terms words, const char *text) {
    return find_noun(words, whole(text));
}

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

int spelling_find_typo(Terms words, const char *text) {
    Typed typed = whole(text);
    for (int i = 0; i < words.count; i++) {
        if (one_typo_apart(typed.letters, words.names[i]) ||
            one_typo_apart(stem(typed).letters, words.names[i])) {
            return i;
        }
    }
    return SPELLING_NONE;
}

bool spelling_mentions(Terms words, const char *text) {
    for (size_t start = 0, end = 0; start < MAX_TYPED && text[start]; start = end) {
        for (end++; end < MAX_TYPED && g_ascii_isalpha(text[start]) && g_ascii_isalpha(text[end]) &&
                    !(g_ascii_islower(text[end - 1]) && g_ascii_isupper(text[end]));) {
            end++;
        }
        if (find_noun(words, normalise(text + start, end - start)) != SPELLING_NONE) {
            return true;
        }
    }
    return false;
}
