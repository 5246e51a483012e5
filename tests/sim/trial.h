/* A simulation to try things in, with shorthand for small levels and for checking positions. */
#pragma once

#include "replay/course.h"
#include "support/check.h"

typedef struct {
    Course *course;
    SimState state;
    SimEvents events; /* of the last hold */
} Trial;

enum {
    TRIAL_SIDE_PX = 8000,
    TRIAL_START_PX = 1000
};

/* Ground whose top is at the start's feet. */
#define GROUND(left, right)                                                                        \
    { .kind = BOX_SOLID, left, TRIAL_START_PX - 20, (right) - (left), 20 }
#define WIDE_GROUND GROUND(0, TRIAL_SIDE_PX)

/* A level of these boxes, with its start at (1000, 1000) and a goal far out of the way. */
#define trial_level(movement, ...)                                                                 \
    trial_level_of(movement, PIT_RESPAWN, (LevelBox[]){__VA_ARGS__},                               \
                   sizeof((LevelBox[]){__VA_ARGS__}) / sizeof(LevelBox))
Trial trial_level_of(MovementKind movement, PitRule pit, const LevelBox *boxes, size_t count);
Trial trial_climb(SimMode mode, uint64_t seed);

void trial_clear(Trial *trial);
DEFINE_AUTO_CLEAR(Trial, trial_clear)

void hold(Trial *trial, SimKeys keys, uint32_t ticks);
/* Holds keys until something happens, and returns the ticks that it took. */
uint32_t hold_until(Trial *trial, SimKeys keys, SimEvent event);
/* Puts the body in mid-air, with no jump left. */
void trial_place(Trial *trial, double x_px, double y_px, double vy_px_per_s);
SimPose pose(const Trial *trial);

/* Compare a length or a speed in the simulation's units with the rules' px and px/s. */
#define assert_px(units, px) assert_int_equal(units, to_units(px))
#define assert_speed(units, px_per_s) assert_int_equal(units, to_units((px_per_s) / 60.0))
int64_t to_units(double px);
