/* Runs for the core's tests to hand in, and assertions about verdicts. */
#pragma once

#include "rig.h"

/* A good bot's climb, still going after that long, and marked as played. */
Run *runs_climb(Course *course, uint64_t variant, uint32_t seconds);
/* The same on classic:1. */
Run *runs_classic(uint64_t variant, uint32_t seconds);
/* The same on the rig's daily tower, which the client asks for. */
Run *runs_daily(Client *client, uint64_t variant, uint32_t seconds);

/* The run's keys up to a tick, recorded anew. */
Run *runs_cut(const Run *run, uint32_t ticks, RunOrigin origin);
/* Shuffles on the spot for six hours, with a key change on each tick. */
Run *runs_longest(void);

void assert_verdict(const Verdict *verdict, VerdictStatus status, const char *reason);
/* The client was shown this player's whole run, to its end. */
void assert_saw(const Client *client, const char *player, const Run *run);
