/* The avatars of the players who are on the course right now. Each keeps its own time. */
#pragma once

#include "game/online/online.h"
#include "view/scene.h"

typedef struct {
    uint32_t id; /* the rival's, or 0 if there is none */
    char name[PROTO_NAME_SIZE];
    Look look;
    bool finished; /* at the goal, fallen or given up */
    Avatar avatar;
    Avatar shown; /* fixed where the rival's own blend puts it */
} LiveAvatar;

/* Once a frame, with the ticks of real time since the last. `rival` is NULL for an empty slot. */
void live_avatar_update(LiveAvatar *live, const LiveRival *rival, const SimCourse *course,
                        uint32_t ticks);

/* Adds all but `except` to an array. */
void live_avatars_list(const LiveAvatar all[PROTO_MAX_RACERS], const LiveAvatar *except,
                       SceneGhost **listed);
