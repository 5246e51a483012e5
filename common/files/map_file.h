/* A Tiled map as a course. Any thread; each call waits for the disk. */
#pragma once

#include "replay/course.h"

/* It is named after its file, unless `name` is not NULL. The map's notes are added to `notes`,
 * unless that is NULL. */
Course *map_file_open(const char *path, const char *name, TextList *notes, Error **error);

/* The name that a file gives its level. */
void map_file_name(char name[LEVEL_NAME_SIZE], const char *path);
