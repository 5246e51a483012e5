#include "os/unicode.h"

#include "base/memory.h"

#include <glib.h>

char *unicode_fold(const char *text) {
    AUTO_FREE char *folded = g_utf8_casefold(text, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
}
