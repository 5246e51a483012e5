/* Streams the player's runs to the server as they are played. Each is kept until it has its last
 * verdict, so that a new connection can send it again from its start, and the server carries on
 * where it was. Verdicts come as notices. All of it may be called offline too. */
#pragma once

#include "game/online/live_rivals.h"
#include "game/online/room_client.h"
#include "game/online/uploader.h"

typedef enum {
    RUN_OPEN,  /* for the course's open board */
    RUN_DAILY, /* and for today's daily, whose tower the course is */
    RUN_EVENT, /* and for an event that counts only live play */
    RUN_RACE,  /* in the room's current heat */
} RunPurpose;

typedef struct RunStream RunStream;

/* Announces a run at its first tick, abandoning any other. Leave practice runs out. */
void run_stream_start(RunStream *stream, Course *course, RunOrigin origin, RunPurpose purpose);
/* The keys of one more tick. */
void run_stream_keys(RunStream *stream, SimKeys keys);
/* Ends the live part. The run may go on, and be finished. */
void run_stream_pause(RunStream *stream);
/* Ends a run that run_store_finish() has been given, and asks for its verdict. */
void run_stream_finish(RunStream *stream, Run *run);
/* Ends the run without that. On a daily, its live part stands. */
void run_stream_abandon(RunStream *stream);

/* NULL while the latest run counts as live, or did to its end; otherwise why it does not. */
const char *run_stream_why_not_live(const RunStream *stream);

/* The rest is for this folder. */

RunStream *run_stream_new(const OnlineContext *online, Uploader *uploader, LiveRivals *rivals,
                          const RoomClient *room);
void run_stream_free(RunStream *stream);
void run_stream_receive(RunStream *stream, const Message *message);
/* True if a run cannot wait for the back-off, so it is time to try to connect. */
bool run_stream_update(RunStream *stream);
/* True while it needs frequent updates. */
bool run_stream_is_busy(const RunStream *stream);
void run_stream_connected(RunStream *stream);
void run_stream_disconnected(RunStream *stream);
/* Whether the server has part of a run that is yet to be ended or judged there. */
bool run_stream_is_awaited(const RunStream *stream);
/* Stops waiting to resume any run. */
void run_stream_give_up(RunStream *stream);
