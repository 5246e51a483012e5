/* Bots for levels. They plan a route, and then press its keys as a person would: a little off,
 * with stops to look ahead, and with slips that they need time to notice. Any thread. */
#pragma once

#include "replay/run.h"

enum {
    RACER_MIN_SKILL = 1,
    RACER_MAX_SKILL = 10,
    RACER_MEDAL_COUNT = 3
};

/* The same arguments give the same run, which has no label. It may fall short of the goal: by a
 * slip into a pit that loses, at `max_ticks`, or because no route is known. */
Run *racer_play(Course *course, unsigned skill, uint64_t variant, uint32_t max_ticks);

/* Bronze, silver and gold, with no labels. Each reaches the goal sooner than the one before, or
 * as soon where the level has no place to lose time. If no route is known, this returns false and
 * the runs stand at the start. Those of a built-in level are kept in the program and cost no
 * search. */
bool racer_medals(Course *course, Run *runs[RACER_MEDAL_COUNT]);

/* The two halves of that. The first is false, and leaves NULLs, if it has none for the course. */
bool racer_kept_medals(const Course *course, Run *runs[RACER_MEDAL_COUNT]);
bool racer_make_medals(Course *course, Run *runs[RACER_MEDAL_COUNT]);

/* The name under which a medal is kept, by its place: "cave-1.ghost" is gold. For free(). */
char *racer_medal_file_name(const Course *course, unsigned medal);
