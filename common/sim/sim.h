/* The game, as a pure function: a state, a course and the keys held go in; the next state and what
 * happened come out.
 *
 * It uses no floats, allocation, clock, globals or I/O, so every machine gets the same answer, and
 * any thread may call it. A state is a plain value: copy it to branch or to rewind. Units are those
 * of rules.h. */
#pragma once

#include "sim/ascent.h"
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
    POSE_SKID,
    POSE_KICK,
    POSE_HURT,
    POSE_COUNT,
} SimPose;

typedef struct {
    const Rules *rules;
    SimMode mode;
    uint64_t seed;      /* of a climb */
    const Level *level; /* of MODE_LEVEL; borrowed */
    /* For trying pieces of MODE_ASCENT: if not NULL, these stand in place of the seed's, and the
     * last of them repeats. Borrowed. */
    const Placement *stack;
    uint32_t stack_count;
} SimCourse;

typedef struct {
    int64_t x, y;   /* left edge and feet */
    int32_t vx, vy; /* its own speed, without that of a platform that carries it */
    uint32_t floor; /* while on_ground: the id of the platform or box */
    SimKeys keys;   /* held on the last tick */
    uint8_t jumps_left;
    uint8_t coyote_left, buffer_left;
    bool on_ground, on_wall;
    bool facing_left;
    bool air_jumped; /* its last launch was not the ground jump */

    /* Only extended rules use the rest. An `until` is the last tick on which something holds. */
    bool thrown;        /* it rises from a spring or a knock, which the jump key does not cut */
    bool in_updraft;    /* gravity is halved */
    uint8_t floor_kind; /* while on_ground: a BoxKind */
    int8_t wall_side;   /* of the last wall met that can be kicked: -1 for left, 1 for right */
    int8_t kick_side;   /* of the last wall kicked since it landed, or 0 */
    uint16_t combo;     /* landings and kicks in a row, each higher than the last */
    int32_t wind;       /* takes it along while it is in the air */
    int32_t wall_speed; /* at which it met that wall */
    uint32_t wall_until, wall_speed_until;
    uint32_t coast_until; /* keys cannot brake it */
    uint32_t boost_until, hurt_until;
    int64_t combo_y; /* of the last landing or kick */
} Body;

enum {
    CLIMB_WINDOW = 32,
    NEAR_CELL_SIZE = 1 << 15,
    NEAR_COLUMNS = SIM_PX(PIECE_WIDTH_PX) / NEAR_CELL_SIZE + 3,
    NEAR_ROWS = 64 /* more than two pieces take */
};

/* An index of the two pieces around the body. Each set has a bit for each of `boxes`. */
typedef struct {
    Placement placements[2];
    int64_t lowest_y, highest_y; /* it serves feet between these */
    uint32_t floors, ledges;
    uint32_t columns[NEAR_COLUMNS], rows[NEAR_ROWS];
    Hitbox boxes[2 * PIECE_MAX_VARIANT_BOXES];
} NearPieces;

/* MODE_ASCENT has only the tide and the pieces. */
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
    union {
        Platform window[CLIMB_WINDOW];
        NearPieces pieces;
    };
} Climb;

#define SIM_NO_TIDE (INT64_MIN / 2)

typedef struct {
    uint32_t coins;
    uint32_t checkpoint; /* one more than the number of the last one touched, or 0 */
    bool has_key;
    uint64_t taken[LEVEL_MAX_PICKUPS / 64]; /* see level_progress_has() */
} LevelProgress;

enum {
    WEAR_MAX_BOXES = 16
};

typedef struct {
    uint32_t box, tick;
} WearMark;

/* The boxes that this runner last set crumbling, and the orbs that it last took. */
typedef struct {
    uint32_t count; /* ever; the next goes at count % WEAR_MAX_BOXES */
    WearMark marks[WEAR_MAX_BOXES];
} Wear;

/* Where the body's corner can go without touching anything, edges included. It only saves work: an
 * empty one, with `left` above `right`, gives the same outcome. In `ascent` it leaves the boxes
 * to NearPieces. */
typedef struct {
    int64_t left, right, bottom, top;
    int64_t fall_top; /* above this it may only rise, as it may have passed a ledge */
    /* While the body stays on the ground: how far it can walk each way and still be on its floor,
     * how far the floor takes it along on each tick, and the last tick for which that holds. */
    int32_t walk_left, walk_right;
    int32_t carry;
    uint32_t floor_until;
    /* While it stays against a wall: -1 or 1 for the side, and the heights between which it is. */
    int32_t wall_side;
    int64_t wall_bottom, wall_top;
    /* In `ascent`: the set of near boxes without the areas that it is in, and that without its
     * floor. */
    uint32_t air_boxes, walk_boxes;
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
    Wear wear;
    union {
        Climb climb;            /* any other mode */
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
    EVENT_KICK,
    EVENT_BOOST,
    EVENT_HURT, /* it touched a hazard */
    EVENT_ORB,
    EVENT_CHECKPOINT,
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

typedef struct {
    SimKeys keys;
    uint32_t ticks;
} KeyHold;

/* The same for one hold after another, which is quicker than a call for each. */
uint32_t sim_play(SimState *state, const SimCourse *course, const KeyHold *holds, size_t count,
                  SimEvents *events);

/* Covers all that decides the future, field by field, so it is the same on every machine. */
uint64_t sim_hash(const SimState *state, const SimCourse *course);

SimPose sim_pose(const SimState *state, const SimCourse *course);

typedef struct {
    int64_t x, y;
} SimPoint;

/* The view's centre. In a level it follows the body and stops at the map's edges. In `ascent` it
 * follows the body, and decides nothing. */
SimPoint sim_camera(const SimState *state, const SimCourse *course);

/* The piece at a place in the tower of MODE_ASCENT. */
Placement ascent_placement(const SimCourse *course, uint32_t number);

/* A box of a level or of MODE_ASCENT, by the id that events and `floor` give. */
LevelBox sim_box(const SimCourse *course, uint32_t id);

/* True while it is taken, opened or fallen away. */
bool sim_box_is_gone(const SimState *state, const SimCourse *course, uint32_t id);

static inline const Movement *sim_movement(const SimCourse *course) {
    MovementKind of_tower = course->mode == MODE_ASCENT ? MOVEMENT_ACROBAT : MOVEMENT_CLIMBER;
    return &course->rules->movements[course->level ? course->level->plan.movement : of_tower];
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

/* True once the box has been picked up or opened. */
static inline bool level_progress_removed(const LevelProgress *progress, BoxKind kind,
                                          uint32_t box) {
    return kind <= BOX_KEY ? level_progress_has(progress, box)
                           : kind == BOX_DOOR && progress->has_key;
}

/* Ticks since the box began to crumble or was taken, counting that tick; 0 while it is whole. */
static inline uint32_t wear_age(const Wear *wear, const Rules *rules, uint32_t box, uint32_t now) {
    for (uint32_t back = 1; back <= wear->count && back <= WEAR_MAX_BOXES; back++) {
        WearMark mark = wear->marks[(wear->count - back) % WEAR_MAX_BOXES];
        uint32_t age = now - mark.tick + 1;
        if (age > rules->regrow_ticks) {
            break;
        }
        if (mark.box == box) {
            return age;
        }
    }
    return 0;
}

static inline uint32_t sim_box_wear(const SimState *state, const SimCourse *course, uint32_t id) {
    return wear_age(&state->wear, course->rules, id, state->tick);
}
