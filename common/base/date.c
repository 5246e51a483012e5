#include "base/date.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Without strftime(), which is slow for a page with a date in each row. */
const char *date_format(char text[DATE_TEXT_SIZE], int32_t day) {
    time_t midnight = (time_t)day * DATE_SECONDS_PER_DAY;
    struct tm date;
    text[0] = '\0';
    if (!gmtime_r(&midnight, &date) || date.tm_year < -1900 || date.tm_year > 9999 - 1900) {
        return text;
    }
    int digits = ((date.tm_year + 1900) * 100 + date.tm_mon + 1) * 100 + date.tm_mday;
    memcpy(text, "0000-00-00", DATE_TEXT_SIZE);
    for (int i = DATE_TEXT_SIZE - 2; i >= 0; i--) {
        if (text[i] != '-') {
            text[i] = (char)('0' + digits % 10);
            digits /= 10;
        }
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
