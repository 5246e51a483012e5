#include "base/hex.h"

#include "base/number.h"

#include <string.h>

const char *hex_format(char *text, const uint8_t *bytes, size_t size) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < size; i++) {
        text[2 * i] = digits[bytes[i] >> 4];
        text[2 * i + 1] = digits[bytes[i] & 15];
    }
    text[2 * size] = '\0';
    return text;
}

bool hex_parse(uint8_t *bytes, size_t size, const char *text) {
    if (strlen(text) != 2 * size) {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        uint64_t value = 0;
        if (!number_parse_hex((char[]){text[2 * i], text[2 * i + 1], '\0'}, &value)) {
            return false;
        }
        bytes[i] = (uint8_t)value;
    }
    return true;
}
