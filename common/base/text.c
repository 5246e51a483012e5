#include "base/text.h"

#include "base/array.h"
#include "base/macros.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

char *text_copy(const char *text) {
    return text ? memory_copy(text, strlen(text) + 1) : NULL;
}

char *text_format_list(const char *format, va_list arguments) {
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    assert(length >= 0);
    return text;
}

char *text_format(const char *format, ...) {
    return TEXT_FORMAT_ARGUMENTS(format);
}

void text_append(char **text, const char *format, ...) {
    AUTO_FREE char *start = *text;
    AUTO_FREE char *end = TEXT_FORMAT_ARGUMENTS(format);
    *text = text_format("%s%s", start ? start : "", end);
}

static bool continues_char(char byte) {
    return (byte & 0xc0) == 0x80;
}

void text_store(char *buffer, size_t size, const char *text) {
    size_t length = strnlen(text, size - 1);
    while (length > 0 && continues_char(text[length])) {
        length--;
    }
    memmove(buffer, text, length);
    buffer[length] = '\0';
}

char *text_trim(char *text) {
    static const char spaces[] = " \t\n\f\r";
    const char *start = text + strspn(text, spaces);
    size_t length = strlen(start);
    while (length > 0 && strchr(spaces, start[length - 1])) {
        length--;
    }
    text_store(text, length + 1, start);
    return text;
}

bool text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

char text_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

bool text_equal_any_case(const char *a, const char *b) {
    for (; *a && text_lower(*a) == text_lower(*b); a++, b++) {
    }
    return *a == *b;
}

uint32_t text_next_char(const char **at) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000}; /* that needs so many more bytes */
    const char *next = *at;
    uint32_t c = (uint8_t)*next++;
    *at = next;
    if (c < 0xc0 || c >= 0xf8) {
        return c < 0x80 ? c : TEXT_INVALID;
    }
    int more = 1 + (c >= 0xe0) + (c >= 0xf0);
    c &= 0x3fU >> more;
    for (int i = 0; i < more; i++, next++) {
        if (!continues_char(*next)) {
            return TEXT_INVALID;
        }
        c = c << 6 | ((uint8_t)*next & 0x3fU);
    }
    if (c < least[more] || c >= TEXT_INVALID || (c >= 0xd800 && c <= 0xdfff)) {
        return TEXT_INVALID;
    }
    *at = next;
    return c;
}

bool text_is_valid(const char *text) {
    while (*text) {
        if (text_next_char(&text) == TEXT_INVALID) {
            return false;
        }
    }
    return true;
}

size_t text_char_count(const char *text) {
    size_t count = 0;
    for (; *text; text++) {
        count += !continues_char(*text);
    }
    return count;
}

/* Unicode's categories Cc, Cf, Zl and Zp, less the two joiners that some scripts are spelt with. */
static bool steers_display(uint32_t c) {
    static const uint32_t ranges[][2] = {
        {0x0, 0x1f},        {0x7f, 0x9f},       {0xad, 0xad},       {0x600, 0x605},
        {0x61c, 0x61c},     {0x6dd, 0x6dd},     {0x70f, 0x70f},     {0x890, 0x891},
        {0x8e2, 0x8e2},     {0x180e, 0x180e},   {0x200b, 0x200b},   {0x200e, 0x200f},
        {0x2028, 0x202e},   {0x2060, 0x2064},   {0x2066, 0x206f},   {0xfeff, 0xfeff},
        {0xfff9, 0xfffb},   {0x110bd, 0x110bd}, {0x110cd, 0x110cd}, {0x13430, 0x1343f},
        {0x1bca0, 0x1bca3}, {0x1d173, 0x1d17a}, {0xe0001, 0xe0001}, {0xe0020, 0xe007f},
    };
    for (size_t i = 0; i < COUNT_OF(ranges) && c >= ranges[i][0]; i++) {
        if (c <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

char *text_printable(const char *text) {
    static const char replacement[] = "\xef\xbf\xbd";
    char *printable = memory_alloc(strlen(text) * strlen(replacement) + 1);
    for (char *out = printable; *text;) {
        const char *start = text;
        uint32_t c = text_next_char(&text);
        out = c == TEXT_INVALID || steers_display(c) ? stpcpy(out, replacement)
                                                     : mempcpy(out, start, (size_t)(text - start));
    }
    return printable;
}

void text_list_add(TextList *list, const char *format, ...) {
    char *text = TEXT_FORMAT_ARGUMENTS(format);
    arrput(list->items, text);
    list->count++;
}

void text_list_clear(TextList *list) {
    while (list->count > 0) {
        free(list->items[--list->count]);
    }
    arrfree(list->items);
}
