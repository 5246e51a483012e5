#include "proto/day_set.h"

#include "base/macros.h"

#include <string.h>

static unsigned length_of(Streak streak) {
    return (unsigned)(streak.last - streak.first + 1);
}

static void drop_shortest(Streak *streaks, size_t count) {
    size_t shortest = 0;
    for (size_t i = 1; i + 2 < count; i++) {
        shortest = length_of(streaks[i]) < length_of(streaks[shortest]) ? i : shortest;
    }
    memmove(&streaks[shortest], &streaks[shortest + 1], (count - shortest - 1) * sizeof *streaks);
}

void day_set_add(DaySet *set, Streak days) {
    days = (Streak){MAX(days.first, 0), MIN(days.last, DAY_SET_LAST_DAY)};
    if (days.first > days.last) {
        return;
    }
    Streak all[DAY_SET_MAX_STREAKS + 1];
    size_t count = 0;
    size_t i = 0;
    for (; i < set->count && set->streaks[i].last + 1 < days.first; i++) {
        all[count++] = set->streaks[i];
    }
    for (; i < set->count && set->streaks[i].first <= days.last + 1; i++) {
        days.first = MIN(days.first, set->streaks[i].first);
        days.last = MAX(days.last, set->streaks[i].last);
    }
    all[count++] = days;
    for (; i < set->count; i++) {
        all[count++] = set->streaks[i];
    }
    if (count > DAY_SET_MAX_STREAKS) {
        drop_shortest(all, count--);
    }
    memcpy(set->streaks, all, count * sizeof *all);
    set->count = count;
}

bool day_set_merge(DaySet *set, const DaySet *other, int32_t last_day) {
    DaySet before = *set;
    for (size_t i = 0; i < other->count; i++) {
        day_set_add(set, (Streak){other->streaks[i].first, MIN(other->streaks[i].last, last_day)});
    }
    return !day_set_equal(set, &before);
}

bool day_set_equal(const DaySet *a, const DaySet *b) {
    return a->count == b->count && memcmp(a->streaks, b->streaks, a->count * sizeof(Streak)) == 0;
}

/* The days in a row that end with this one. */
static unsigned days_up_to(const DaySet *set, int32_t day) {
    for (size_t i = 0; i < set->count; i++) {
        if (set->streaks[i].first <= day && day <= set->streaks[i].last) {
            return length_of((Streak){set->streaks[i].first, day});
        }
    }
    return 0;
}

bool day_set_has(const DaySet *set, int32_t day) {
    return days_up_to(set, day) > 0;
}

unsigned day_set_streak(const DaySet *set, int32_t today) {
    return days_up_to(set, day_set_has(set, today) ? today : today - 1);
}

unsigned day_set_longest(const DaySet *set) {
    unsigned longest = 0;
    for (size_t i = 0; i < set->count; i++) {
        longest = MAX(longest, length_of(set->streaks[i]));
    }
    return longest;
}

/* Each streak is told from the first day that it could start on, so no bytes are out of order. */
void day_set_write(ByteWriter *writer, const DaySet *set) {
    bytes_write_varint(writer, set->count);
    int32_t earliest = 0;
    for (size_t i = 0; i < set->count; i++) {
        bytes_write_varint(writer, (uint64_t)(set->streaks[i].first - earliest));
        bytes_write_varint(writer, length_of(set->streaks[i]) - 1);
        earliest = set->streaks[i].last + 2;
    }
}

DaySet day_set_read(ByteReader *reader) {
    DaySet set = {.count = (size_t)bytes_read_varint(reader, DAY_SET_MAX_STREAKS)};
    int32_t earliest = 0;
    for (size_t i = 0; i < set.count; i++) {
        Streak *streak = &set.streaks[i];
        streak->first = earliest + (int32_t)bytes_read_varint(reader, DAY_SET_LAST_DAY);
        streak->last = streak->first + (int32_t)bytes_read_varint(reader, DAY_SET_LAST_DAY);
        reader->failed |= streak->last > DAY_SET_LAST_DAY;
        earliest = streak->last + 2;
    }
    return reader->failed ? (DaySet){0} : set;
}
