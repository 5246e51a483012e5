/* Dust, sparks and confetti: a ring in which the newest replaces the oldest. */
#pragma once

#include "sim/sim.h"
#include "view/palette.h"

enum {
    PARTICLES_MAX = 192
};

typedef enum {
    BURST_JUMP,
    BURST_DOUBLE_JUMP,
    BURST_LAND,
    BURST_KICK,
    BURST_STEP,
    BURST_SPARKLE,
    BURST_SPARK,
    BURST_CHARGE,
    BURST_HURT,
    BURST_RUBBLE,
    BURST_SPLASH,
    BURST_CONFETTI,
    BURST_COUNT,
} Burst;

typedef struct {
    SimPoint origin; /* in units */
    float vx, vy;    /* px a tick, y up */
    Color color;
    uint8_t burst, age, life; /* dead once age reaches life */
} Particle;

typedef struct {
    Particle ring[PARTICLES_MAX];
    uint32_t emitted;
} Particles;

void particles_emit(Particles *particles, Burst burst, SimPoint at);
void particles_step(Particles *particles);
