/* The player's runs on their way to a server: streamed as they are played, and kept in the outbox
 * until they have a final verdict, which comes as a notice. All of it works offline too. */
#pragma once

#include "game/online/online.h"

typedef enum {
    RUN_OPEN,  /* for the course's open board */
    RUN_DAILY, /* and for today's daily, whose tower the course is */
    RUN_RACE,  /* in the room's current round */
} RunPurpose;

/* Announces a run at its first tick, abandoning any other. Leave practice runs out. It stays live
 * across a lost connection, or without one at first, for up to PROTO_HOLD_UP_MS. */
void online_run_start(Online *online, Course *course, RunOrigin origin, RunPurpose purpose);
/* The keys of one more tick. */
void online_run_keys(Online *online, SimKeys keys);
/* Ends the live part. The run may go on, and be finished. */
void online_run_pause(Online *online);
/* Ends the run and hands it in. */
void online_run_finish(Online *online, Run *run);
/* Ends the run without handing it in. On a daily, its live part stands. */
void online_run_abandon(Online *online);

/* NULL while the latest run counts as live, or did to its end; otherwise why it does not. */
const char *online_run_why_not_live(const Online *online);

/* A word for the present server, to keep with a recording so that it reaches the same server after
 * a crash. It has no spaces, and fits ONLINE_DESTINATION_SIZE with its NUL. */
const char *online_destination(const Online *online);
enum {
    ONLINE_DESTINATION_SIZE = 48
};

/* Puts a run in the outbox of a destination, or with NULL of the present server. The outbox keeps
 * its own copy, and a run that is already in it is not added again. */
void online_submit(Online *online, Run *run, const char *destination);

/* True once all that was finished or submitted is safe on disk, so its recording may be deleted. */
bool online_outbox_is_saved(const Online *online);
