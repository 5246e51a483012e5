/* UTF-8 text. Whatever returns `char *` returns new text, for free(). */
#pragma once

#include "base/memory.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#define PRINTF_LIKE(format_at, rest_at) __attribute__((format(printf, format_at, rest_at)))

/* Gives NULL for NULL. */
char *text_copy(const char *text);
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);
char *text_format_list(const char *format, va_list arguments) PRINTF_LIKE(1, 0);
/* In a function whose last named parameter is `format`: the text that its arguments make. */
#define TEXT_FORMAT_ARGUMENTS(format)                                                              \
    __extension__({                                                                                \
        va_list arguments_;                                                                        \
        va_start(arguments_, format);                                                              \
        char *text_ = text_format_list(format, arguments_);                                        \
        va_end(arguments_);                                                                        \
        text_;                                                                                     \
    })
/* Replaces *text, which may be NULL. It is copied each time, so this is for short text. */
void text_append(char **text, const char *format, ...) PRINTF_LIKE(2, 3);

/* Copies into a buffer as many whole characters as fit, and a NUL. */
void text_store(char *buffer, size_t size, const char *text);

/* Removes white space from both ends, in place, and returns `text`. */
char *text_trim(char *text);

bool text_starts_with(const char *text, const char *start);
bool text_ends_with(const char *text, const char *end);
/* Only the letters A to Z have cases here, in any locale. */
char text_lower(char letter);
bool text_equal_any_case(const char *a, const char *b);

enum {
    TEXT_INVALID = 0x110000
};
/* The character at *at, or TEXT_INVALID for a byte that begins none. Moves past it. */
uint32_t text_next_char(const char **at);
bool text_is_valid(const char *text);
size_t text_char_count(const char *text);

/* Makes other people's text harmless to show: valid UTF-8 on one line, which cannot steer a
 * terminal. Control and direction characters become U+FFFD. */
char *text_printable(const char *text);

/* Texts in order. Zeroed, it is empty. */
typedef struct {
    char **items;
    size_t count;
} TextList;

void text_list_add(TextList *list, const char *format, ...) PRINTF_LIKE(2, 3);
void text_list_clear(TextList *list);
DEFINE_AUTO_CLEAR(TextList, text_list_clear)
