#include "sim/rules.h"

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

static const Rules table[] = {{
    .id = 1,
    .allowed = {.modes = UP_TO(MODE_LEVEL),
                .movements = UP_TO(MOVEMENT_GROUNDED),
                .boxes = UP_TO(BOX_GOAL)},
    .movements[MOVEMENT_CLIMBER] =
        {
            .width = SIM_PX(32),
            .height = SIM_PX(32),
            .run_speed = SIM_PX_PER_S(200),
            .ease = 1,
            .gravity = SIM_PX_PER_S2(800),
            .jump_speed = SIM_PX_PER_S(400),
            .top_speed = {SIM_PX_PER_S(200), SIM_PX_PER_S(400), SIM_PX_PER_S(1200)},
            .jumps = 2,
            .coyote_ticks = 6,
            .buffer_ticks = 5,
        },
    .movements[MOVEMENT_SMOOTH] =
        {
            .width = SIM_PX(34),
            .height = SIM_PX(44),
            .run_speed = SIM_PX_PER_S(260),
            .ease = 5,
            .gravity = SIM_PX_PER_S2(1400),
            .jump_speed = SIM_PX_PER_S(560),
            .top_speed = {SIM_PX_PER_S(260), SIM_PX_PER_S(560), SIM_PX_PER_S(1200)},
            .jumps = 1,
            .coyote_ticks = 6,
            .buffer_ticks = 5,
        },
    .movements[MOVEMENT_GROUNDED] =
        {
            .width = SIM_PX(32),
            .height = SIM_PX(48),
            .run_speed = SIM_PX_PER_S(200),
            .ease = 1,
            .gravity = SIM_PX_PER_S2(1400),
            .jump_speed = SIM_PX_PER_S(560),
            .top_speed = {SIM_PX_PER_S(200), SIM_PX_PER_S(560), SIM_PX_PER_S(1200)},
            .jumps = 1,
            .buffer_ticks = 5,
            .ceiling_bounces = true,
        },
    .towers[MODE_CLASSIC] = {classic_zones, COUNT_OF(classic_zones), NULL,
                             .top_speed = {SIM_PX_PER_S(200), SIM_PX_PER_S(400),
                                           SIM_PX_PER_S(1200)}},
    .towers[MODE_RUSH] = {rush_zones, COUNT_OF(rush_zones), &rush_tide,
                          .top_speed = {SIM_PX_PER_S(200 + 48), SIM_PX_PER_S(800),
                                        SIM_PX_PER_S(1200)}},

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
}};

const Rules *rules_find(uint32_t id) {
    return id >= 1 && id <= COUNT_OF(table) ? &table[id - 1] : NULL;
}

unsigned rules_zone_at(const TowerRules *tower, int64_t y) {
    unsigned zone = tower->zone_count - 1U;
    while (zone > 0 && y < SIM_PX((int64_t)tower->zones[zone].from_px)) {
        zone--;
    }
    return zone;
}
