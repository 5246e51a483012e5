/* From what a person typed to a course, which may be in a map file. Any thread. */
#pragma once

#include "replay/course.h"

/* Finds a climb, a built-in level or a map file: see replay/course_spec.h. A relative path starts
 * from `folder`; with NULL, files are refused, as they must be for text from strangers. A map's
 * notes are added to `notes`, if that is not NULL. A daily needs a server, and is an error here. */
Course *course_open(const char *text, const char *folder, TextList *notes, Error **error);
