/* A level's name, as in `level:NAME`: at most 32 bytes of a-z, 0-9, '-', '_' and the printable
 * characters beyond ASCII. */
#pragma once

#include "replay/course.h"

/* Makes a name of any text, and leaves a name as it is. Spaces become '-', and other ASCII marks
 * are dropped. A text that is too long, or leaves nothing, is told from its like by a hash. Only A
 * to Z are made small here: fold other scripts first. */
void level_name_make(char name[LEVEL_NAME_SIZE], const char *text);

/* Ends a name with a hash of `text`, and shortens it as far as that needs. */
void level_name_distinguish(char name[LEVEL_NAME_SIZE], const char *text);

/* For a level that was just made. Any text will do. A built-in level is shared, and keeps its own.
 */
void level_name_set_title(Course *level, const char *title, const char *author);
