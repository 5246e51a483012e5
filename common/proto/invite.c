#include "proto/invite.h"

#include <string.h>

size_t invite_parse(char code[DEVICE_CODE_SIZE], const char *typed, Error **error) {
    const char *query = strstr(typed, INVITE_QUERY);
    const char *start = query ? query + strlen(INVITE_QUERY) : typed;
    AUTO_FREE char *text = text_format("%.*s", (int)strcspn(start, "&#"), start);
    size_t letters = strstr(text, "://") ? 0 : device_code_spell(code, text);
    if (letters == INVITE_CODE_LETTERS || (letters > 0 && device_code_parse(code, text, NULL))) {
        return letters;
    }
    *code = '\0';
    error_put(error, ERROR_USAGE,
              "An invitation is a link with " INVITE_QUERY
              " in it, or a code of %d letters and digits.",
              INVITE_CODE_LETTERS);
    return 0;
}
