/* A runner as it is drawn: its place between two ticks, its pose, and its squash and stretch. A
 * plain value that follows a SimState and never feeds back into it. */
#pragma once

#include "view/path_history.h"

typedef struct {
    SimPoint from, to;    /* left edge and feet, in units, on the tick before and on this one */
    int32_t height_px;    /* the greatest so far */
    int64_t progress;     /* on a level: a rough measure of how far it has come, for standings */
    uint32_t tick;        /* of the state */
    uint32_t pose_age;    /* ticks since the pose changed */
    uint32_t over_age;    /* ticks since it stopped */
    uint32_t stretch_age; /* ticks since it last launched or landed */
    float stretch;        /* how much that stretched it; negative for a squash */
    float pace;           /* from 0, at the cruise or under, to 1 at full speed */
    int32_t vy;
    SimPose pose;
    SimEnd end;
    bool facing_left;
    bool respawned;   /* on this tick */
    PathHistory path; /* on a level */
} Avatar;

/* From this pace on, a runner is drawn sprinting. */
#define AVATAR_SPRINT_PACE 0.45F

static inline bool course_is_acrobatic(const SimCourse *course) {
    return sim_movement(course) == &course->rules->movements[MOVEMENT_ACROBAT];
}

/* At the start of a run, and after a seek. */
void avatar_reset(Avatar *avatar, const SimState *state, const SimCourse *course);

/* Once after each tick. Go on calling it when the run is over, so that the avatar fades. */
void avatar_step(Avatar *avatar, const SimState *state, const SimCourse *course);
