/* Calendar dates. A day is counted from 1970-01-01, in UTC. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    DATE_SECONDS_PER_DAY = 24 * 60 * 60,
    DATE_TEXT_SIZE = sizeof "2027-01-02"
};

/* Writes YYYY-MM-DD, and returns `text`. */
const char *date_format(char text[DATE_TEXT_SIZE], int32_t day);
/* The first day of the week, Monday to Sunday, that the day is in. */
int32_t date_monday(int32_t day);
/* False unless the text is a real date from 1970 on, written just so. */
bool date_parse(const char *text, int32_t *day);
