/* What a race holds out to the player: the next to beat, the lines in a tower, and the split at
 * each zone. Text lasts as ui_format()'s does. */
#pragma once

#include "game/race/race.h"

typedef struct {
    const Run *run; /* NULL if there is nothing to beat yet */
    const char *name;
    Icon icon;
} RaceGoal;

/* The nearest player or medal that beats `best`, which may be NULL, and that the runner has not
 * passed. With none left, it is that best itself. */
RaceGoal race_goal_after(const Race *race, const Run *best);

/* "Next to beat: Silver, 42.10 m", or NULL. */
const char *race_goal_text(Ui *ui, RaceGoal goal);

/* Sets the scene's goal, marks and split. */
void race_goals_show(Race *race, Scene *scene);
/* Call after each tick of a run. It takes splits, and returns the title of a medal that the player
 * has just won, or NULL. */
const char *race_goals_step(Race *race);
