/* A course together with the board that it is raced for, and what the screens call it. */
#pragma once

#include "game/race/services.h"

enum {
    CHOICE_NOT_DAILY = -2
};

typedef struct {
    Course *course; /* borrowed, unless the holder says otherwise */
    int32_t day;    /* of a daily, in UTC days since 1970-01-01, or CHOICE_NOT_DAILY */
    char event_board[COURSE_NAME_SIZE]; /* or "" */
} CourseChoice;

/* For the course's open board. */
static inline CourseChoice course_choice_of(Course *course) {
    return (CourseChoice){.course = course, .day = CHOICE_NOT_DAILY};
}

/* The same, with a reference to its course. */
CourseChoice course_choice_ref(CourseChoice choice);

/* The UTC day by this machine's clock. */
int32_t course_choice_today(const Services *services);
/* That of today's daily: the server's, if it has told it. */
int32_t course_choice_daily_day(const Services *services);
/* The tower that everybody meets on this week. */
Course *course_choice_new_featured(const Services *services, SimMode mode);
/* The first of the levels that teach the movement of the daily. */
Course *course_choice_new_lesson(void);
/* A tower whose seed is short enough to tell a friend. */
Course *course_choice_new_random(const Services *services, SimMode mode);
bool course_choice_parse(const Services *services, CourseSpec *spec, const char *typed,
                         Error **error);

/* These keep a name for a tower's seed, which its title shows from then on: the word in a course
 * as it was typed, and a daily's date. They do nothing for other courses. */
void course_choice_remember_word(const Services *services, const char *typed);
/* Tells the server such a word, once it has a board for the tower. */
void course_choice_tell_word(const Services *services, const Course *course);
void course_choice_remember_day(const Services *services, CourseChoice choice);

bool course_choice_is_todays_daily(const Services *services, CourseChoice choice);

/* Whether it is today's, by this machine's clock, and the one that needs no server. */
bool course_choice_is_public_daily(const Services *services, CourseChoice choice);
/* Of the built-in level with the course's name, or one past the last. */
size_t course_builtin_index(const Course *course);

/* These last as ui_format()'s text does. */
const char *course_choice_board(Ui *ui, CourseChoice choice);
const char *course_choice_title(const Services *services, CourseChoice choice);
const char *course_choice_credit(Ui *ui, const char *title, const char *author);
