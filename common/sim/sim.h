/* The game, as a pure function: a state, a course and the keys held go in; the next state and what
 * happened come out.
 *
 * It uses no floats, allocation, clock, globals or I/O, so every machine gets the same answer, and
 * any thread may call it. A state is a plain value: copy it to branch or to rewind. Units are those
 * of rules.h. */
#pragma once

#include "sim/level.h"
#include "sim/tower.h"

typedef uint8_t SimKeys;
enum {
    KEYS_NONE = 0,
    KEYS_LEFT = 1,
    KEYS_RIGHT = 2,
    KEYS_JUMP = 4,
    KEYS_ALL = 7
};

/* These values are stored in replays. A run that is still going counts as stopped. */
typedef enum {
    END_STOPPED,
    END_FELL,
    END_TIDE,
    END_GOAL,
    END_LIMIT,
    END_COUNT
} SimEnd;

typedef enum {
    POSE_IDLE,
    POSE_RUN,
    POSE_JUMP,
    POSE_FALL,
    POSE_DOUBLE_JUMP,
    POSE_WALL_JUMP,
    POSE_COUNT,
} SimPose;

typedef struct {
    const Rules *rules;
    SimMode mode;
    uint64_t seed;      /* of a climb */
    const Level *level; /* of MODE_LEVEL; borrowed */
} SimCourse;

typedef struct {
    int64_t x, y;   /* left edge and feet */
    int32_t vx, vy; /* its own speed, without that of a platform that carries it */
    uint32_t floor; /* while on_ground: the id of the platform, or the number of the level's box */
    SimKeys keys;   /* held on the last tick */
    uint8_t jumps_left;
    uint8_t coyote_left, buffer_left;
    bool on_ground, on_wall;
    bool facing_left;
    bool air_jumped; /* its last launch was not the ground jump */
} Body;

enum {
    CLIMB_WINDOW = 32
};

typedef struct {
    int64_t camera_y; /* the view's centre */
    int64_t tide_y;   /* its surface; SIM_NO_TIDE in a mode without one */
    int32_t tide_speed;
    uint32_t first, end; /* platforms with ids in [first, end) exist: see climb_platform() */
    Tower tower;
    /* These follow from the rest, and are kept to save work. */
    uint32_t cursor;           /* where the search for platforms near the body starts */
    uint32_t tide_change_tick; /* when the tide next speeds up */
    int64_t scroll_y;          /* the window is right until the camera passes this */
    int64_t tide_depth;        /* the tide is never further than this below the feet's peak */
    Platform window[CLIMB_WINDOW];
} Climb;

#define SIM_NO_TIDE (INT64_MIN / 2)

typedef struct {
    uint32_t coins;
    bool has_key;
    uint64_t taken[LEVEL_MAX_PICKUPS / 64]; /* see level_progress_has() */
} LevelProgress;

/* Where the body's corner can go without touching anything, edges included. It only saves work: an
 * empty one, with `left` above `right`, gives the same outcome. */
typedef struct {
    int64_t left, right, bottom, top;
    /* While the body stays on the ground: how far it can walk each way and still be on its floor,
     * how far the floor takes it along on each tick, and the last tick for which that holds. */
    int32_t walk_left, walk_right;
    int32_t carry;
    uint32_t floor_until;
    /* While it stays against a wall: -1 or 1 for the side, and the heights between which it is. */
    int32_t wall_side;
    int64_t wall_bottom, wall_top;
} Clearance;

#define SIM_NO_CLEARANCE ((Clearance){.left = 1})

typedef struct {
    uint32_t tick;
    SimEnd end;
    int64_t peak_y;       /* the greatest height that the feet reached */
    int32_t height_px;    /* the same, in whole pixels */
    uint32_t height_tick; /* when they first reached that pixel */
    uint32_t score;
    Body body;
    Clearance clearance;
    union {
        Climb climb;            /* MODE_CLASSIC and MODE_RUSH */
        LevelProgress progress; /* MODE_LEVEL */
    };
} SimState;

typedef enum {
    EVENT_JUMP,
    EVENT_DOUBLE_JUMP,
    EVENT_LAND,
    EVENT_BUMP, /* the head met a ceiling */
    EVENT_WALL, /* the body met a wall that it was not touching */
    EVENT_SPRING,
    EVENT_CRUMBLE, /* a platform began to */
    EVENT_COIN,
    EVENT_KEY,
    EVENT_RESPAWN,
    EVENT_END,
    EVENT_COUNT,
} SimEvent;

#define SIM_NO_SUBJECT UINT32_MAX

typedef struct {
    uint32_t happened;              /* a bit for each SimEvent: see sim_happened() */
    uint32_t subjects[EVENT_COUNT]; /* the platform or box of each that did, or SIM_NO_SUBJECT */
} SimEvents;

void sim_start(SimState *state, const SimCourse *course);

/* Holds `keys` for `ticks` ticks, or until the run ends, and returns the ticks that passed.
 * `events`, if not NULL, is set to what happened in them. */
uint32_t sim_advance(SimState *state, const SimCourse *course, SimKeys keys, uint32_t ticks,
                     SimEvents *events);

/* Covers all that decides the future, field by field, so it is the same on every machine. */
uint64_t sim_hash(const SimState *state, const SimCourse *course);

SimPose sim_pose(const SimState *state, const SimCourse *course);

typedef struct {
    int64_t x, y;
} SimPoint;

/* The view's centre. In a level it follows the body and stops at the map's edges. */
SimPoint sim_camera(const SimState *state, const SimCourse *course);

static inline const Movement *sim_movement(const SimCourse *course) {
    return &course->rules
                ->movements[course->level ? course->level->plan.movement : MOVEMENT_CLIMBER];
}

static inline bool sim_is_over(const SimState *state) {
    return state->end != END_STOPPED;
}

static inline bool sim_happened(const SimEvents *events, SimEvent event) {
    return (events->happened >> event) & 1U;
}

static inline const Platform *climb_platform(const Climb *climb, uint32_t id) {
    return &climb->window[id % CLIMB_WINDOW];
}

static inline bool level_progress_has(const LevelProgress *progress, uint32_t box) {
    return (progress->taken[box / 64] >> (box % 64)) & 1U;
}
