/* Any bytes as a name: one that is accepted is printable, and is accepted again unchanged. */
#include "fuzz.h"

#include "base/text.h"
#include "names/names.h"

#include <glib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO_FREE char *text = g_strndup((const char *)data, size);
    AUTO_CLEAR(NameForms) forms = names_forms(text);
    char name[NAME_SIZE];
    if (!names_check(text, name, NULL)) {
        return 0;
    }
    char again[NAME_SIZE];
    AUTO_FREE char *printable = text_printable(name);
    g_assert_true(names_check(name, again, NULL));
    g_assert_cmpstr(again, ==, name);
    g_assert_cmpstr(printable, ==, name);
    AUTO_CLEAR(NameForms) stored = names_forms(name);
    g_assert_cmpstr(stored.folded, ==, forms.folded);
    return 0;
}
