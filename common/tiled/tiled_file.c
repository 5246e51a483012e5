#include "tiled/tiled_file.h"

#include "base/terms.h"
#include "os/file.h"
#include "tiled/json_prune.h"
#include "tiled/xml_file.h"

#include <string.h>

bool tiled_budget_take(TiledBudget *budget, int containers, int values, Error **error) {
    budget->containers -= containers;
    budget->values -= values;
    bool many_values = budget->values < 0;
    return (!many_values && budget->containers >= 0) ||
           error_set(
               error, ERROR_TOO_LARGE,
               "the map and its files have more than %d %s; remove what the game does not use",
               many_values ? LEVEL_MAP_MAX_VALUES : LEVEL_MAP_MAX_CONTAINERS,
               many_values ? "values" : "objects and arrays");
}

/* Pruning moves no byte, but takes out line breaks, so lines are counted in the original. */
static void explain_syntax(const char *text, const json_error_t *fault, Error **error) {
    int line = 1;
    int column = 0;
    for (int i = 0; i < fault->position; i++) {
        bool starts_character = ((uint8_t)text[i] & 0xC0) != 0x80;
        line += text[i] == '\n';
        column = text[i] == '\n' ? 0 : column + starts_character;
    }
    AUTO_FREE char *reason = text_printable(fault->text);
    bool cut = json_error_code(fault) == json_error_premature_end_of_input;
    error_put(error, cut ? ERROR_TRUNCATED : ERROR_MALFORMED,
              "the map is not valid JSON at line %d, column %d: %s", line, column, reason);
}

static json_t *parse_json(const char *text, size_t size, TiledBudget *budget, Error **error) {
    AUTO_FREE char *pruned = g_strndup(text, size);
    if (!json_prune(pruned, budget, error)) {
        return NULL;
    }
    json_error_t fault;
    json_t *root = json_loads(pruned, 0, &fault);
    if (!root) {
        explain_syntax(text, &fault, error);
    }
    return root;
}

json_t *tiled_file_parse(const void *text, size_t size, TiledBudget *budget, Error **error) {
    const char *start = text;
    const char *end = size > 0 ? start + size : start;
    if (size > LEVEL_MAP_MAX_FILE_SIZE) {
        return error_null(error, ERROR_TOO_LARGE,
                          "the map is larger than %d MiB; in Map Properties, set Tile Layer Format "
                          "to a compressed one",
                          LEVEL_MAP_MAX_FILE_SIZE >> 20);
    }
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0)) {
        return error_null(error, ERROR_MALFORMED, "the map is in UTF-16; save it as UTF-8");
    }
    if (size >= 3) {
        start += terms_bom_size(start);
    }
    const char *first = start;
    while (first != end && g_ascii_isspace(*first)) {
        first++;
    }
    if (first == end) {
        return error_null(error, ERROR_EMPTY, "the map is empty");
    }
    return *first == '<' ? xml_file_parse(first, (size_t)(end - first), budget, error)
                         : parse_json(start, (size_t)(end - start), budget, error);
}

json_t *tiled_file_load_linked(const char *path, TiledBudget *budget, Error **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return NULL; /* a pipe or a device could keep us waiting */
    }
    AUTO(Blob) bytes = file_read(path, MIN(budget->linked_bytes, LEVEL_MAP_MAX_FILE_SIZE), error);
    if (!bytes) {
        return NULL;
    }
    budget->linked_bytes -= bytes->size;
    return tiled_file_parse(bytes->data, bytes->size, budget, error);
}
