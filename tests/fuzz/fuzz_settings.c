#include "fuzz.h"
#include "game/profile/settings.h"

#include <assert.h>
#include <string.h>

/* Whatever was read can be written, and reads back with no complaint. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GPtrArray) complaints = g_ptr_array_new_with_free_func(g_free);
    Settings settings = settings_default();
    settings_parse(&settings, (const char *)data, size, complaints);

    AUTO_FREE char *text = settings_format(&settings);
    Settings again = settings_default();
    g_ptr_array_set_size(complaints, 0);
    settings_parse(&again, text, strlen(text), complaints);
    assert(complaints->len == 0);
    assert(strcmp(again.name, settings.name) == 0);
    assert(memcmp(again.keys, settings.keys, sizeof again.keys) == 0);
    return 0;
}
