/* The runs that one simulated player hands in. Bots play them before the test, so that it measures
 * the server and not the bots. */
#pragma once

#include "load/plan.h"

#include <glib.h>

/* Of Run. A live player's fill the test from end to end, and the first is cut at random, so that a
 * crowd's runs end at all moments. */
GPtrArray *bot_runs_new(const LoadPlan *plan, LoadRole role, GRand *random);
