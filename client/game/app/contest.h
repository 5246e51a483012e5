/* A course together with the board that it is raced for, and what the screens call it. */
#pragma once

#include "game/app/context.h"
#include "game/online/query.h"

enum {
    CONTEST_OPEN = -2,
    SECONDS_PER_DAY = 24 * 60 * 60
};

typedef struct {
    Course *course; /* borrowed, unless the holder says otherwise */
    int32_t day;    /* of a daily, in UTC days since 1970-01-01, or CONTEST_OPEN */
} Contest;

static inline Contest contest_open(Course *course) {
    return (Contest){course, CONTEST_OPEN};
}

/* The same, with a reference to its course. */
Contest contest_ref(Contest contest);

/* The UTC day by this machine's clock. */
int32_t contest_local_day(void);
/* The tower that everybody meets on this week. */
Course *contest_new_featured(SimMode mode);
/* A tower whose seed is short enough to tell a friend. */
Course *contest_new_random(SimMode mode);

/* These keep a name for a tower's seed, which its title shows from then on: the word in a course
 * as it was typed, and a daily's date. They do nothing for other courses. */
void contest_remember_word(App *app, const char *typed);
void contest_remember_day(App *app, Contest contest);

/* True for the daily that is still open. */
bool contest_is_today(const App *app, Contest contest);

/* These last as app_format()'s text does. */
const char *contest_board(App *app, Contest contest);
const char *contest_title(App *app, Contest contest);
const char *contest_date(App *app, int32_t day, const char *strftime_format);
