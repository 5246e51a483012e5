/* Where the view's centre goes from tick to tick. A plain value, in the units of sim/rules.h.
 *
 * An acrobat's camera aims at where the present jump or fall will end, and follows that aim through
 * a chain of lags. So its speed and its acceleration both change gradually, and it never
 * overshoots. Other runners get the camera of their rules. */
#pragma once

#include "sim/sim.h"

enum {
    CAMERA_STAGES = 2
};

typedef struct {
    SimPoint from, to; /* on the tick before, and on this one */
    SimPoint aim, stages[CAMERA_STAGES];
    int64_t free_y; /* the aim, before the course's edges limit it */
    int64_t drift;  /* the runner's speed across, over the last half second */
} CameraTrack;

void camera_track_reset(CameraTrack *track, const SimState *state, const SimCourse *course);
void camera_track_step(CameraTrack *track, const SimState *state, const SimCourse *course);
