/* The one reader of settings files: the server's and the game's.
 *
 *     [section]
 *     key = value          # a comment starts with # or ; at the start of a line or after a space
 *     key: "a # b ""c"""   ; in quotes nothing is special, and a doubled quote stands for one
 *
 * The text is UTF-8, with or without a byte order mark, with any line endings, and in lines of any
 * length. Space of any kind around names and values is dropped. Any thread. */
#pragma once

#include "base/error.h"

#include <glib.h>

typedef struct {
    const char *path;   /* for messages */
    const char *quotes; /* the marks that may enclose a value */
    void *context;
    /* Gets each setting in order. Names keep their letter case; `section` is "" above the first. */
    bool (*take)(void *context, const char *section, const char *key, const char *value,
                 Error **error);
} IniReader;

/* Reads on past a line that is malformed or not taken, and adds "PATH:LINE: why" for it to
 * `problems`. */
void ini_read(const IniReader *reader, const char *data, size_t size, TextList *problems);

/* Reads on, yes, true or 1, or their opposites, in any letter case. */
bool ini_parse_switch(const char *value, bool *on);

/* Appends a value, in double quotes if it needs them. A line break becomes a space. */
void ini_append_value(GString *text, const char *value);
