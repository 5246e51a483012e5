/* All that the game has of the network. Each part has a header of its own, and hides its inside.
 *
 * In each frame, call online_update() after the platform's events. What the parts return is
 * borrowed until the next such call, or the next that changes the part. Times are the platform's
 * monotonic microseconds. */
#pragma once

#include "game/online/daily_tracker.h"
#include "game/online/device_client.h"
#include "game/online/event_tracker.h"
#include "game/online/live_rivals.h"
#include "game/online/progress_client.h"
#include "game/online/room_client.h"
#include "game/online/run_stream.h"

typedef struct {
    ServerConnection *connection;
    const OnlineStatus *status; /* the connection's */
    Queries *queries;
    DailyTracker *daily;
    EventTracker events;
    LiveRivals *rivals;
    RoomClient *room;
    DeviceClient *devices;
    ProgressClient *progress;
    RunStream *stream;
    Uploader *uploader;
} Online;

/* Borrows the first three. It is idle until its connection is given a server. `name` is the one
 * that the player chose, or "". */
Online *online_new(const GamePlatform *platform, Notices *notices, RunStore *runs,
                   const char *name);
/* Free all queries first. */
void online_free(Online *online);

void online_handle(Online *online, const PlatformEvent *event, int64_t now_us);
/* True if time has changed something that the game can see. */
bool online_update(Online *online, int64_t now_us);
/* The longest that an idle game may sleep before the next update, if no event comes. */
int online_wait_ms(const Online *online);
