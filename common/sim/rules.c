#include "sim/rules.h"

#include "sim/ascent.h"

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])
#define UP_TO(last_kind) ((2U << (last_kind)) - 1)

/* 75 * (1 - sqrt(1 - gap / 100)), rounded down, for gaps of 60 to 90: three quarters of the
 * distance that a climber runs while a jump rises through the gap. */
static const uint8_t max_steps_px[] = {27, 28, 28, 29, 30, 30, 31, 31, 32, 33, 33,
                                       34, 35, 36, 36, 37, 38, 39, 39, 40, 41, 42,
                                       43, 44, 45, 45, 46, 47, 49, 50, 51};

static const Zone classic_zones[] = {{.name = "Shaft", .min_width_px = 90, .max_width_px = 180}};

/* clang-format off */
static const Zone rush_zones[] = {
    /*                      width     safe line, %          shortcuts, %          ledge
     * name          from   min  max  oneway moving crumble start crumble spring  width */
    {"Cellar",          0,   90, 180,      0,     0,      0,   25,      0,    50,    72},
    {"Garden",       1200,   80, 160,     20,     0,      0,   35,      0,   100,    64},
    {"Clockworks",   4000,   70, 140,      5,    35,      0,   25,     20,    60,    56},
    {"Ruins",        9000,   60, 120,      0,    10,     45,   30,     70,    60,    48},
    {"Sky",         16000,   50, 100,     10,    30,     35,   35,     80,    70,    40},
};
/* clang-format on */

static const Tide rush_tide = {
    .grace_ticks = 3 * SIM_TICKS_PER_SECOND,
    .start = SIM_PX(-110),
    .start_speed = SIM_PX_PER_S(20),
    .gain = 8,
    .surge_tick = 360 * SIM_TICKS_PER_SECOND,
    .surge_gain = 48,
    .max_lag = SIM_PX(100),
};

#define PIECES(count) ((count)*PIECE_HEIGHT_PX)

/* The first zones are short, so that a beginner sees several. Each later one is a full round. */
static const Zone ascent_zones[] = {
    {"Courtyard", .from_px = PIECES(0)},    {"Garden", .from_px = PIECES(2)},
    {"Chimneys", .from_px = PIECES(4)},     {"Clockworks", .from_px = PIECES(7)},
    {"Ruins", .from_px = PIECES(13)},       {"Foundry", .from_px = PIECES(21)},
    {"Brambles", .from_px = PIECES(29)},    {"Glacier", .from_px = PIECES(37)},
    {"Observatory", .from_px = PIECES(45)}, {"Gale", .from_px = PIECES(53)},
    {"Clouds", .from_px = PIECES(61)},      {"Summit", .from_px = PIECES(69)},
};

static const Tide ascent_tide = {
    .grace_ticks = 5 * SIM_TICKS_PER_SECOND,
    .start = SIM_PX(-260),
    .start_speed = SIM_PX_PER_S(36),
    .gain = 24,
    .surge_tick = 120 * SIM_TICKS_PER_SECOND,
    .surge_gain = 60,
    .max_lag = SIM_PX(800),
};

/* The movements of rules 1, but for the figures that new kinds of box change. */
#define CLIMBER                                                                                    \
    .width = SIM_PX(32), .height = SIM_PX(32), .run_speed = SIM_PX_PER_S(200),                     \
    .sprint_speed = SIM_PX_PER_S(200), .ease = 1, .gravity = SIM_PX_PER_S2(800),                   \
    .jump_speed = SIM_PX_PER_S(400), .air_jump_speed = SIM_PX_PER_S(400), .jumps = 2,              \
    .coyote_ticks = 6, .buffer_ticks = 5
#define SMOOTH                                                                                     \
    .width = SIM_PX(34), .height = SIM_PX(44), .run_speed = SIM_PX_PER_S(260),                     \
    .sprint_speed = SIM_PX_PER_S(260), .ease = 5, .gravity = SIM_PX_PER_S2(1400),                  \
    .jump_speed = SIM_PX_PER_S(560), .jumps = 1, .coyote_ticks = 6, .buffer_ticks = 5
#define GROUNDED                                                                                   \
    .width = SIM_PX(32), .height = SIM_PX(48), .run_speed = SIM_PX_PER_S(200),                     \
    .sprint_speed = SIM_PX_PER_S(200), .ease = 1, .gravity = SIM_PX_PER_S2(1400),                  \
    .jump_speed = SIM_PX_PER_S(560), .jumps = 1, .buffer_ticks = 5, .ceiling_bounces = true

#define TOP_SPEED(run, rise)                                                                       \
    .top_speed = {SIM_PX_PER_S(run), SIM_PX_PER_S(rise), SIM_PX_PER_S(1200)}

/* A boost on the quickest moving box or in wind, and a jump from a boost, each with a slip of 6 px
 * round a corner. */
#define BOOSTED_RUN (800 + 360)
#define ACROBAT_TOP_SPEED TOP_SPEED(BOOSTED_RUN + 360, 1330 + 360)

static const Rules rules_1 = {
    .id = 1,
    .allowed = {.modes = UP_TO(MODE_LEVEL),
                .movements = UP_TO(MOVEMENT_GROUNDED),
                .boxes = UP_TO(BOX_GOAL)},
    .movements[MOVEMENT_CLIMBER] = {CLIMBER, TOP_SPEED(200, 400)},
    .movements[MOVEMENT_SMOOTH] = {SMOOTH, TOP_SPEED(260, 560)},
    .movements[MOVEMENT_GROUNDED] = {GROUNDED, TOP_SPEED(200, 560)},
    .towers[MODE_CLASSIC] = {classic_zones, COUNT_OF(classic_zones), NULL, TOP_SPEED(200, 400)},
    .towers[MODE_RUSH] = {rush_zones, COUNT_OF(rush_zones), &rush_tide, TOP_SPEED(200 + 48, 800)},

    .view_width = SIM_PX(800),
    .view_height = SIM_PX(600),
    .camera_start = SIM_PX(200),
    .camera_lead = SIM_PX(100),
    .fall_margin = SIM_PX(50),
    .build_ahead = SIM_PX(200),

    .start_width = SIM_PX(300),
    .thickness = SIM_PX(20),
    .min_gap_px = 60,
    .max_gap_px = 90,
    .min_step_px = 15,
    .max_step_px = max_steps_px,

    .min_drift = SIM_PX_PER_S(28),
    .max_drift = SIM_PX_PER_S(48),
    .crumble_ticks = 45,
    .regrow_ticks = 165,
    .spring_speed = SIM_PX_PER_S(800),
    .min_ledges = 2,
    .max_ledges = 3,
    .spring_clear_rows = 5,
    .shortcut_reach_px = 70,
    .stranded_px = 140,
    .shortcut_margin_px = 40,

    .falling_pose_speed = SIM_PX_PER_S(50),
    .coin_score = 10,
};

static const Rules rules_2 = {
    .id = 2,
    .allowed = {.modes = 1U << MODE_LEVEL | 1U << MODE_ASCENT,
                .movements = UP_TO(MOVEMENT_ACROBAT),
                .boxes = UP_TO(BOX_ORB)},
    .extended = true,
    .movements[MOVEMENT_CLIMBER] = {CLIMBER, .spring_speed = SIM_PX_PER_S(760),
                                    TOP_SPEED(BOOSTED_RUN, 760)},
    .movements[MOVEMENT_SMOOTH] = {SMOOTH, .air_jump_speed = SIM_PX_PER_S(560),
                                   .spring_speed = SIM_PX_PER_S(1000),
                                   TOP_SPEED(BOOSTED_RUN, 1000)},
    .movements[MOVEMENT_GROUNDED] = {GROUNDED, .air_jump_speed = SIM_PX_PER_S(560),
                                     .spring_speed = SIM_PX_PER_S(1000),
                                     TOP_SPEED(BOOSTED_RUN, 1000)},
    .movements[MOVEMENT_ACROBAT] =
        {
            .width = SIM_PX(32),
            .height = SIM_PX(32),
            .run_speed = SIM_PX_PER_S(280),
            .grip = SIM_PX_PER_S2(3600),
            .sprint_speed = SIM_PX_PER_S(600),
            .sprint_gain = SIM_PX_PER_S2(400),
            .gravity = SIM_PX_PER_S2(2000),
            .cut_gravity = SIM_PX_PER_S2(3000),
            .jump_speed = SIM_PX_PER_S(680),
            .air_jump_speed = SIM_PX_PER_S(600),
            .spring_speed = SIM_PX_PER_S(1200),
            .jump_bonus = 5,
            .corner_slack = SIM_PX(6),
            ACROBAT_TOP_SPEED,
            .jumps = 2,
            .coyote_ticks = 6,
            .buffer_ticks = 5,
            .patience_ticks = 5,
            .kick_ticks = 6,
            .kick_coast_ticks = 10,
        },
    .towers[MODE_ASCENT] = {ascent_zones, COUNT_OF(ascent_zones), &ascent_tide, ACROBAT_TOP_SPEED,
                            .pieces = ascent_pieces},
    .boxes = {.boost_speed = SIM_PX_PER_S(800),
              .wind_speed = SIM_PX_PER_S(160),
              .ice_grip = SIM_PX_PER_S2(900),
              .knock_speed = SIM_PX_PER_S(200),
              .knock_rise = SIM_PX_PER_S(400),
              .coast_ticks = 15,
              .hurt_ticks = 45},

    .view_width = SIM_PX(PIECE_WIDTH_PX),
    .view_height = SIM_PX(600),
    .thickness = SIM_PX(20),
    .crumble_ticks = 40,
    .regrow_ticks = 140,
    .falling_pose_speed = SIM_PX_PER_S(50),
    .coin_score = 10,
};

const Rules *rules_find(uint32_t id) {
    static const Rules *const table[] = {NULL, &rules_1, &rules_2};
    return id < COUNT_OF(table) ? table[id] : NULL;
}

unsigned rules_zone_at(const TowerRules *tower, int64_t y) {
    unsigned zone = tower->zone_count - 1U;
    while (zone > 0 && y < SIM_PX((int64_t)tower->zones[zone].from_px)) {
        zone--;
    }
    return zone;
}
