/* The days on which a player has played the daily, as a plain value. Days are UTC days since
 * 1970-01-01, so no time zone changes them. Two sets merge in any order, and again to no effect. */
#pragma once

#include "base/bytes.h"

enum {
    /* Past this many, the shortest streak is forgotten, but never one of the latest two. */
    DAY_SET_MAX_STREAKS = 64,
    DAY_SET_MAX_BYTES = 1 + DAY_SET_MAX_STREAKS * 6,
    DAY_SET_LAST_DAY = (1 << 21) - 1, /* in the year 7711 */
};

typedef struct {
    int32_t first, last;
} Streak;

/* Zeroed, it is empty. */
typedef struct {
    Streak streaks[DAY_SET_MAX_STREAKS]; /* in order, with a gap between each two */
    size_t count;
} DaySet;

/* Leaves out days before 0 or past DAY_SET_LAST_DAY. */
void day_set_add(DaySet *set, Streak days);
/* Adds the other's days up to `last_day`. True if the set has changed. */
bool day_set_merge(DaySet *set, const DaySet *other, int32_t last_day);
bool day_set_equal(const DaySet *a, const DaySet *b);
bool day_set_has(const DaySet *set, int32_t day);

/* The days in a row up to today, or up to yesterday while today is still to be played. */
unsigned day_set_streak(const DaySet *set, int32_t today);
unsigned day_set_longest(const DaySet *set);

void day_set_write(ByteWriter *writer, const DaySet *set);
DaySet day_set_read(ByteReader *reader);
