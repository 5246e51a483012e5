/* Builds a short line of text without libc. Start from {0}. What does not fit is left out. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    LABEL_SIZE = 256
};

typedef struct {
    char text[LABEL_SIZE];
    size_t size;
} Label;

void label_add(Label *label, const char *text);
/* At most `size` bytes, and never part of a character. */
void label_add_part(Label *label, const char *text, size_t size);
/* With its last `decimals` digits after the point: (-1250, 3) is "-1.250". */
void label_add_number(Label *label, int64_t value, unsigned decimals);
void label_add_hex(Label *label, uint64_t value);

size_t label_length_of(const char *text);
/* The offset of the UTF-8 character that holds the byte at `offset`. */
size_t label_character_start(const char *text, size_t offset);
