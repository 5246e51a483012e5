#include "replay/level_name.h"

#include "base/sha256.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void level_name_distinguish(char name[LEVEL_NAME_SIZE], const char *text) {
    char start[LEVEL_NAME_SIZE - sizeof "-12345678" + 1];
    text_store(start, sizeof start, name);
    snprintf(name, LEVEL_NAME_SIZE, "%s-%08" PRIx32, start,
             (uint32_t)sha256_short(text, strlen(text)));
}

void level_name_make(char name[LEVEL_NAME_SIZE], const char *text) {
    AUTO_FREE char *kept = text_printable(text);
    bool is_mangled = strcmp(kept, text) != 0;
    char *end = kept;
    for (const char *at = kept; *at; at++) {
        char letter = *at == ' ' ? '-' : text_lower(*at);
        if (content_is_name_letter(letter)) {
            *end++ = letter;
        }
    }
    *end = '\0';
    text_store(name, LEVEL_NAME_SIZE, *kept ? kept : "custom");
    if (is_mangled || (*text && strcmp(name, kept) != 0)) {
        level_name_distinguish(name, *kept && !is_mangled ? kept : text);
    }
}

void level_name_set_title(Course *level, const char *title, const char *author) {
    bool is_built_in = !strchr(level->name, '@');
    if (!is_built_in) {
        AUTO_FREE char *printable_title = text_printable(title);
        AUTO_FREE char *printable_author = text_printable(author);
        text_store(level->title, sizeof level->title, printable_title);
        text_store(level->author, sizeof level->author, printable_author);
    }
}
