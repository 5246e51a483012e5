/* The two sources of a level's medal runs, which have no labels yet. Any thread. */
#pragma once

#include "bot/bot.h"

/* Those of the built-in levels are kept in the program, and cost no search. For any other course
 * this is false, and leaves NULLs. */
bool bot_medals_load(Course *course, Run *runs[MEDAL_COUNT]);

/* Plays them. Each reaches the goal sooner than the one before, or as soon where the level has no
 * place to lose time. If no route is known, this is false and the runs stand at the start. */
bool bot_medals_make(Course *course, Run *runs[MEDAL_COUNT]);

/* The file that keeps a medal's run, as uncompressed content: "cave-gold.run". For free(). */
char *bot_medals_file_name(const Course *course, Medal medal);
