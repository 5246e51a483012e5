#include "proto/ids.h"

#include "base/hex.h"

#include <string.h>

bool player_key_equal(const PlayerKey *a, const PlayerKey *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

const char *run_id_format(char text[RUN_ID_TEXT_SIZE], const RunId *id) {
    return hex_format(text, id->bytes, RUN_ID_SIZE);
}

bool run_id_parse(RunId *id, const char *text, Error **error) {
    return hex_parse(id->bytes, RUN_ID_SIZE, text) ||
           error_set(error, ERROR_USAGE, "'%s' is not a run id, which is %d hex digits", text,
                     2 * RUN_ID_SIZE);
}
