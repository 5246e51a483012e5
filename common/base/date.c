#include "base/date.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

const char *date_format(char text[DATE_TEXT_SIZE], int32_t day) {
    time_t midnight = (time_t)day * DATE_SECONDS_PER_DAY;
    struct tm date;
    if (!gmtime_r(&midnight, &date) || !strftime(text, DATE_TEXT_SIZE, "%Y-%m-%d", &date)) {
        text[0] = '\0';
    }
    return text;
}

int32_t date_monday(int32_t day) {
    return day - (day + 3) % 7; /* day 0 was a Thursday */
}

bool date_parse(const char *text, int32_t *day) {
    if (strlen(text) != DATE_TEXT_SIZE - 1 || text[4] != '-' || text[7] != '-') {
        return false;
    }
    struct tm date = {
        .tm_year = atoi(text) - 1900, .tm_mon = atoi(text + 5) - 1, .tm_mday = atoi(text + 8)};
    int32_t found = (int32_t)(timegm(&date) / DATE_SECONDS_PER_DAY);
    /* Nonsense, and days such as 02-30, come back as some other date. */
    char again[DATE_TEXT_SIZE];
    if (found < 0 || strcmp(date_format(again, found), text) != 0) {
        return false;
    }
    *day = found;
    return true;
}
