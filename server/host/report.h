/* The lines that tell an operator what a reload, here or on another server, has changed. */
#pragma once

#include "core/courses/catalog.h"

#include <glib.h>

/* The label and the first few items. An empty list adds nothing. */
void report_add_list(GString *report, const char *label, const TextList *list,
                     const char *separator);
/* A line each for the levels that were added, changed and removed. */
void report_add_level_changes(GString *report, const Catalog *old, const Catalog *fresh);
/* A line for the maps of the levels folder that are not served as it has them. */
void report_add_overruled_levels(GString *report, const Catalog *folder, const Catalog *served);

/* Logs it on one line. */
void report_log(const GString *report);
