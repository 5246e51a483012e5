/* A level as a server hands it on: its record, title and author. */
#pragma once

#include "base/blob.h"
#include "replay/course.h"

Blob *level_download_write(const Course *level);
Course *level_download_read(const Blob *download, Error **error);
