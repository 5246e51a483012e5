#include "base/text.h"

#include <stdbool.h>

static bool steers_display(gunichar c) {
    enum {
        NON_JOINER = 0x200c,
        JOINER = 0x200d
    }; /* part of ordinary spelling in some scripts */
    GUnicodeType type = g_unichar_type(c);
    return type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
           type == G_UNICODE_PARAGRAPH_SEPARATOR ||
           (type == G_UNICODE_FORMAT && c != NON_JOINER && c != JOINER);
}

char *text_printable(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(printable, steers_display(c) ? 0xfffd : c);
    }
    return g_string_free(printable, FALSE);
}
