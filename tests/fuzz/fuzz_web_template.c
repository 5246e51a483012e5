/* A template, and what it makes of a name that is markup. */
#include "fuzz.h"

#include "web/templates/filters.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO_FREE char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    AUTO(Template) template = template_parse(text, NULL, template_filters, NULL);
    /* A block that includes itself is the author's bug, and asserts. */
    if (template && !strstr(text, "{{>")) {
        AUTO(json_t) page = json_pack("{s:s, s:[{s:i}]}", "name", "<b>", "rows", "n", 1234);
        g_autoptr(GString) html = g_string_new(NULL);
        template_render(template, "page", NULL, page, html);
        g_assert_true(strchr(text, '<') || !strchr(html->str, '<'));
    }
    return 0;
}
