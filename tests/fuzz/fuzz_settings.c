#include "desktop/platform/settings_file.h"
#include "fuzz.h"

#include <assert.h>
#include <string.h>

/* Whatever was read can be written, and reads back with no complaint. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO_CLEAR(TextList) problems = {0};
    Settings settings = settings_default();
    settings_file_parse(&settings, (const char *)data, size, &problems);

    AUTO_FREE char *text = settings_file_format(&settings);
    Settings again = settings_default();
    text_list_clear(&problems);
    settings_file_parse(&again, text, strlen(text), &problems);
    assert(problems.count == 0);
    assert(strcmp(again.name, settings.name) == 0);
    assert(memcmp(again.keys, settings.keys, sizeof again.keys) == 0);
    return 0;
}
