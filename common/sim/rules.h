/* Every figure that decides a run's outcome, as rows of one table.
 *
 * A run names its row by id. A released row never changes, so that old runs still verify. New
 * modes, movements and kinds of box come in a new row, and a course takes the first row that has
 * all it uses. So a new row leaves every existing course with its name, its hash and its board.
 *
 * Lengths are in units of 1/900 px, speeds in units a tick and gravity in units a tick squared,
 * unless a name says otherwise. At that size every speed and gravity is a whole number. y is up. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    SIM_TICKS_PER_SECOND = 60,
    SIM_UNITS_PER_PX = 900,
    RULES_FIRST_FIT = 0 /* in place of an id: the first row that has all that the course uses */
};

/* Any run ends, and counts, at six hours. */
enum {
    SIM_MAX_TICKS = 6 * 60 * 60 * SIM_TICKS_PER_SECOND
};

#define SIM_PX(px) ((px)*SIM_UNITS_PER_PX)
#define SIM_PX_PER_S(speed) (SIM_PX(speed) / SIM_TICKS_PER_SECOND)
#define SIM_PX_PER_S2(gravity) (SIM_PX_PER_S(gravity) / SIM_TICKS_PER_SECOND)

/* These values are stored in replays. */
typedef enum {
    MODE_CLASSIC,
    MODE_RUSH,
    MODE_LEVEL,
    MODE_ASCENT,
    MODE_COUNT
} SimMode;
typedef enum {
    MOVEMENT_CLIMBER,
    MOVEMENT_SMOOTH,
    MOVEMENT_GROUNDED,
    MOVEMENT_ACROBAT,
    MOVEMENT_COUNT
} MovementKind;
typedef enum {
    BOX_COIN, /* pick-ups come first: a pick-up's number is its box's */
    BOX_KEY,
    BOX_SOLID,
    BOX_ONEWAY,
    BOX_DOOR,
    BOX_GOAL,
    BOX_HAZARD,
    BOX_CHECKPOINT,
    BOX_SPRING,
    BOX_CRUMBLING,
    BOX_MOVING,
    BOX_BOOSTER,
    BOX_ICE,
    BOX_WIND,
    BOX_ORB,
    BOX_KIND_COUNT
} BoxKind;

/* Sets of the above, with a bit for each value. */
typedef struct {
    uint32_t modes, movements, boxes;
} Kinds;

/* The most that a body can move in a tick, whatever drives it. */
typedef struct {
    int32_t run, rise, fall;
} SpeedBounds;

typedef struct {
    int32_t width, height;
    int32_t run_speed;                 /* the cruise */
    int32_t ease;                      /* each tick closes 1/ease of the gap to the wanted speed, */
    int32_t grip;                      /* or this much of it, unless that is 0 */
    int32_t sprint_speed, sprint_gain; /* with grip, a held direction goes on past the cruise */
    int32_t gravity;
    int32_t cut_gravity; /* is added while it rises from a jump whose key is released */
    int32_t jump_speed, air_jump_speed, spring_speed;
    int32_t jump_bonus;    /* in quarters, for each unit of speed over the cruise */
    int32_t corner_slack;  /* a head slips past a corner, and feet onto a ledge, by this much */
    SpeedBounds top_speed; /* in a level. Falling is capped at it */
    uint8_t jumps;
    uint8_t coyote_ticks;     /* the ground jump outlives the ground by this long */
    uint8_t buffer_ticks;     /* a press with no jump left is remembered for this long */
    uint8_t patience_ticks;   /* a press in the air waits for a floor or a wall that is so near */
    uint8_t kick_ticks;       /* a wall can be kicked for this long after it is met; 0 for never */
    uint8_t kick_coast_ticks; /* keys cannot brake a kick for this long */
    bool ceiling_bounces;
} Movement;

/* What the kinds of box after BOX_GOAL do, whatever the movement. */
typedef struct {
    int32_t boost_speed, wind_speed, ice_grip;
    int32_t knock_speed, knock_rise; /* from a hazard in a tower */
    uint32_t coast_ticks;            /* keys cannot brake a boost or a knock for this long */
    uint32_t hurt_ticks;             /* after a knock, hazards do nothing for this long */
} BoxRules;

/* A band of a tower with its own look and mix of platforms. Chances are in percent. In `ascent`
 * it has only a name and a height: its pieces are the rest. */
typedef struct {
    const char *name;
    int32_t from_px;
    int32_t min_width_px, max_width_px;
    uint8_t oneway_chance, moving_chance,
        crumbling_chance;    /* on the safe line; the rest is solid */
    uint8_t shortcut_chance; /* that one starts at a free row */
    uint8_t shortcut_crumbling_chance, spring_chance;
    int32_t ledge_width_px; /* of a shortcut */
} Zone;

typedef struct {
    uint32_t grace_ticks;
    int32_t start; /* height of its surface */
    int32_t start_speed;
    int32_t gain;        /* added to its speed each second */
    uint32_t surge_tick; /* from here on it gains `surge_gain` instead, which no runner outlasts */
    int32_t surge_gain;
    int32_t max_lag; /* below the view; in `ascent`, below the feet's peak */
} Tide;

typedef struct PieceGroup PieceGroup;

typedef struct {
    const Zone *zones;
    uint8_t zone_count;
    const Tide *tide;         /* NULL if there is none */
    SpeedBounds top_speed;    /* with its springs and moving platforms */
    const PieceGroup *pieces; /* of `ascent`, by zone */
} TowerRules;

typedef struct {
    uint32_t id;
    Kinds allowed;
    bool extended; /* has what rules 2 added to a body and to its hash */
    Movement movements[MOVEMENT_COUNT];
    TowerRules towers[MODE_COUNT];
    BoxRules boxes;

    int32_t view_width, view_height; /* the shaft is as wide as the view */
    int32_t camera_start;
    int32_t camera_lead; /* how far the body's centre gets above the camera's */
    int32_t fall_margin; /* how far below the view the body's centre gets before the run ends */
    int32_t build_ahead; /* platforms exist this far above the view */

    int32_t start_width, thickness;
    int32_t min_gap_px, max_gap_px;
    int32_t min_step_px;
    const uint8_t *max_step_px; /* for each gap, from the least */

    int32_t min_drift, max_drift; /* a moving platform's speed */
    uint32_t crumble_ticks;       /* from the first touch until it gives way */
    uint32_t regrow_ticks;        /* from the first touch until it, or an orb, is back */
    int32_t spring_speed;
    uint8_t min_ledges, max_ledges; /* in a shortcut */
    uint8_t spring_clear_rows;      /* rows above a spring that have no solid over it */
    int32_t shortcut_reach_px;      /* how far to one side each ledge may be from the last */
    int32_t stranded_px;        /* a last ledge further than this from the safe line is a spring */
    int32_t shortcut_margin_px; /* room that a shortcut keeps on both sides */

    int32_t falling_pose_speed;
    uint32_t coin_score;
} Rules;

/* Ids count from 1. Returns NULL for one that this build does not know. */
const Rules *rules_find(uint32_t id);

static inline bool rules_allow(const Rules *rules, Kinds used) {
    return !(used.modes & ~rules->allowed.modes) && !(used.movements & ~rules->allowed.movements) &&
           !(used.boxes & ~rules->allowed.boxes);
}

/* The last row, if none does. */
static inline const Rules *rules_first_allowing(Kinds used) {
    uint32_t id = 1;
    while (!rules_allow(rules_find(id), used) && rules_find(id + 1)) {
        id++;
    }
    return rules_find(id);
}

/* The rules that a tower's bare name, such as rush:42, means. */
static inline const Rules *rules_of_mode(SimMode mode) {
    return rules_first_allowing((Kinds){.modes = 1U << mode});
}

/* The index of the zone that holds a height. */
unsigned rules_zone_at(const TowerRules *tower, int64_t y);
