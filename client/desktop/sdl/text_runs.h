/* Cuts a line into runs that one font can shape in one go: each of one script and one direction. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int start, length; /* in characters */
    int position;      /* among the line's characters, from the left */
    GUnicodeScript script;
    bool right_to_left;
} TextRun;

/* An array of TextRun, as they stand from left to right. */
GArray *text_runs_of(const gunichar *text, int length);
