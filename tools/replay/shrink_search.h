/* Looks for a short way to a condition from the start, whatever the original run did.
 *
 * Taking lines out of a climb seldom works, as each jump depends on the one before. So this tries
 * all logs of one line, then of two, and so on, keeping one log for each rough state of the body.
 */
#pragma once

#include "shrinker.h"

/* Uses at most half of the work that is left. */
void shrink_search(Shrinker *shrinker);
