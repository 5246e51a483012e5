/* A moment of a race as a picture: the world, the ghosts, the runner, and what is laid over them.
 * Everything in a Scene is borrowed for the call. */
#pragma once

#include "levels/builtin.h"
#include "replay/result.h"
#include "view/draw.h"
#include "view/looks.h"
#include "view/scene_animation.h"

/* Gives a ghost its colour. A crowd ghost has no name tag, edge marker or row in the standings. */
typedef enum {
    GHOST_RIVAL,
    GHOST_OWN_BEST,
    GHOST_LEADER,
    GHOST_LIVE,
    GHOST_NEARBY, /* a player who is shown only while they are near */
    GHOST_BRONZE,
    GHOST_SILVER,
    GHOST_GOLD,
    GHOST_DIAMOND,
    GHOST_BOT,   /* likewise */
    GHOST_PACER, /* a bot on another clock, which takes no place in the standings */
    GHOST_CROWD,
    GHOST_KIND_COUNT,
} GhostKind;

typedef struct {
    const Avatar *avatar;
    const char *name;
    GhostKind kind;
    /* On a level: the ticks in which its run reaches the goal. 0 if it never does, or may yet. */
    uint32_t finish_ticks;
    bool undecided; /* a live rival whose run goes on */
    Look look;      /* a crowd wears none */
    float faded;    /* from 0, as usual, to 1, unseen */
} SceneGhost;

/* A line across a tower, in the colour of that kind of ghost. */
typedef struct {
    int32_t height_px;
    const char *name;
    GhostKind kind;
} SceneMark;

/* The next to beat. */
typedef struct {
    const char *name; /* NULL if there is none */
    const RunResult *result;
} SceneGoal;

/* When a zone was reached, beside another run. It is shown over the zone's name. */
typedef struct {
    uint32_t zone, tick; /* both 0 if there is none */
    uint32_t other_tick; /* 0 if there is no other */
    char other[32];
} SceneSplit;

typedef struct {
    const SimCourse *course;
    const SimState *state; /* of the runner who is followed */
    const SceneAnimation *animation;
    const char *name; /* theirs, in the standings; NULL for "You" */
    Look look;
    const LevelHint *hints; /* ended by one with no text; or NULL */
    const SceneGhost *ghosts;
    size_t ghost_count;
    float blend;            /* from 0, the tick before, to 1, the state's tick */
    int32_t best_height_px; /* past it, the score is a record; or 0 */
    float ghost_opacity;    /* 0 to 1; 0.5 is usual */
    float covered; /* px at the foot of the route that a screen hides: the runner is kept above them
                    */
    bool reduced_motion; /* no particles, squash, parallax, flashing or confetti */
    const SceneMark *marks;
    size_t mark_count;
    SceneGoal goal;
    SceneSplit split;
    const char *cheer; /* the words of the animation's celebration */
    bool out_of_keys;  /* the runner is a replay that has stopped, while others go on */
} Scene;

/* Fills the whole frame. */
void scene_draw(DrawList *list, const Scene *scene);

/* Height or time, coins and key, the gap to the nearest rival, the standings, the tide warning, and
 * banners for a zone and a new best.  */
void scene_draw_hud(DrawList *list, const Scene *scene);

/* Collision boxes, speeds and the state hash. */
void scene_draw_debug(DrawList *list, const Scene *scene);

/* Fills the frame with a zone's scenery, to stand behind a menu. It is still, so it needs no
 * redrawing. `title` adds a runner and ghosts on ledges, beside a menu up to 360 wide. */
void scene_draw_menu_backdrop(DrawList *list, unsigned zone, bool title);

/* The colour of the ghost at this index of a scene's list, for charts that go with it. */
Color scene_ghost_color(GhostKind kind, size_t index);

/* The followed runner's place among all the ghosts, from 1. When it drops, they have overtaken. */
size_t scene_place(const Scene *scene);

/* From 0, while the tide is `far_px` below or absent, to 1 when it is about to end the run. */
float scene_tide_nearness(const SimState *state, const SimCourse *course, float far_px);
#define SCENE_TIDE_WARNING_PX 170
