#include "tiled/json_prune.h"

#include "base/macros.h"

#include <string.h>

#define BLANKS " \t\r\n"

/* Each of these is given an opening mark, and stops at the text's end if that is never closed. */
static char *skip_string(char *at) {
    for (at++; *(at += strcspn(at, "\"\\")) == '\\';) {
        at += at[1] ? 2 : 1;
    }
    return at + (*at != '\0');
}

static char *find_closing_bracket(char *at) {
    for (size_t depth = 0; *(at += strcspn(at, "\"[]"));) {
        if (*at == '"') {
            at = skip_string(at);
        } else if ((depth = *at == '[' ? depth + 1 : depth - 1) > 0) {
            at++;
        } else {
            break;
        }
    }
    return at;
}

static void quote_tile_ids(char *key, char *array) {
    char *end = array + 1 + strspn(array + 1, "0123456789,.eE+-" BLANKS);
    if (*end == ']') {
        static const char new_key[] = "\"csv\" ";
        memcpy(key, new_key, sizeof new_key - 1);
        for (char *at = array; at < end; at++) {
            *at = MAX(*at, ' '); /* a string may hold no tab or line break */
        }
        *array = *end = '"';
    }
}

static void quote_points(char *array) {
    char *end = array + 1 + strspn(array + 1, "{}\":xy0123456789,.eE+-" BLANKS);
    if (*end == ']') {
        for (char *at = array; at < end; at++) {
            *at = strchr("{}\":" BLANKS, *at) ? ' ' : *at;
        }
        *array = *end = '"';
    }
}

/* Prunes what follows a string, if that is the key of an array. Returns the string's end. */
static char *prune_member(char *key) {
    static const char *const unread[] = {"\"animation\"", "\"terrain\"", "\"wangsets\""};
    char *end = skip_string(key);
    char *value = end + strspn(end, ":" BLANKS);
    if (*value == '[' && text_starts_with(key, "\"data\"")) {
        quote_tile_ids(key, value);
    } else if (*value == '[' &&
               (text_starts_with(key, "\"polygon\"") || text_starts_with(key, "\"polyline\""))) {
        quote_points(value);
    }
    for (size_t i = 0; *value == '[' && i < COUNT_OF(unread); i++) {
        if (text_starts_with(key, unread[i])) {
            memset(value + 1, ' ', (size_t)(find_closing_bracket(value) - value - 1));
        }
    }
    return end;
}

bool json_prune(char *text, TiledBudget *budget, Error **error) {
    for (char *at = text; *(at += strcspn(at, "\"{[,"));) {
        if (*at == '"') {
            at = prune_member(at);
        } else if (!tiled_budget_take(budget, *at++ != ',', 1, error)) {
            return false;
        }
    }
    return true;
}
