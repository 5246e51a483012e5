#include "proto/device.h"

#include <string.h>

/* Crockford's base 32. */
static const char alphabet[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

void device_code_make(char code[DEVICE_CODE_SIZE], const uint8_t *random, size_t letters) {
    for (size_t i = 0; i < letters; i++) {
        if (i > 0 && i % 4 == 0) {
            *code++ = '-';
        }
        *code++ = alphabet[random[i] % 32];
    }
    *code = '\0';
}

/* Its place in the alphabet, or NULL for what is neither a letter nor a digit. */
static const char *find_letter(char typed) {
    static const char mistaken[] = "OILU";
    int upper = typed >= 'a' && typed <= 'z' ? typed - 'a' + 'A' : typed;
    const char *mistake = strchr(mistaken, upper);
    return strchr(alphabet, mistake ? "011V"[mistake - mistaken] : upper);
}

size_t device_code_spell(char code[DEVICE_CODE_SIZE], const char *typed) {
    uint8_t values[RECOVERY_CODE_LETTERS];
    size_t letters = 0;
    for (; *typed; typed++) {
        const char *letter = find_letter(*typed);
        if (letter && letters++ < RECOVERY_CODE_LETTERS) {
            values[letters - 1] = (uint8_t)(letter - alphabet);
        }
    }
    device_code_make(code, values, letters <= RECOVERY_CODE_LETTERS ? letters : 0);
    return letters;
}

size_t device_code_parse(char code[DEVICE_CODE_SIZE], const char *typed, Error **error) {
    char spelt[DEVICE_CODE_SIZE] = "";
    size_t letters = device_code_spell(spelt, typed);
    if (letters != JOIN_CODE_LETTERS && letters != LONG_JOIN_CODE_LETTERS &&
        letters != RECOVERY_CODE_LETTERS) {
        error_put(error, ERROR_USAGE,
                  "A code has %d, %d or %d letters and digits, and this has %zu.",
                  JOIN_CODE_LETTERS, LONG_JOIN_CODE_LETTERS, RECOVERY_CODE_LETTERS, letters);
        return 0;
    }
    memcpy(code, spelt, sizeof spelt);
    return letters;
}
