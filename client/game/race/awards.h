/* Counts the player's medals and the days of their streak, and says which looks they unlock. */
#pragma once

#include "game/race/course_choice.h"
#include "view/looks.h"

/* Once a frame. It compares new bests with the bots, one course at a time, and so also finds the
 * medals of runs from before they were counted. It shares the look and the streak with the server.
 */
void awards_update(const Services *services);

/* Call it as a run starts. It counts the day, if this is today's daily, and the medals of the
 * player's `best`, which may be NULL, or have been played on another device. */
void awards_note_run(const Services *services, CourseChoice choice, const Run *best);
/* Dailies in a row. The day is the server's, where there is one. */
unsigned awards_streak(const Services *services);
bool awards_has_played_today(const Services *services);

unsigned awards_medals_for(Look look);
/* The first look that is still locked, or LOOK_COUNT. */
Look awards_next_look(const Services *services);
