/* sim_hash(). Stored runs hold its values, so what it covers and how are part of the rules. */

#include "sim/random.h"
#include "sim/sim.h"

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

static uint64_t pair(int64_t high, int64_t low) {
    return (uint64_t)high << 32 | (uint32_t)low;
}

static uint64_t quad(unsigned a, unsigned b, unsigned c, unsigned d) {
    return (uint64_t)a << 48 | (uint64_t)b << 32 | (uint64_t)c << 16 | d;
}

/* `floor` is left out: it follows from the position. */
static uint64_t mix_body(uint64_t hash, const Body *body) {
    hash = mix(hash, (uint64_t)body->x);
    hash = mix(hash, (uint64_t)body->y);
    hash = mix(hash, pair(body->vx, body->vy));
    hash = mix(hash, quad(body->keys, body->jumps_left, body->coyote_left, body->buffer_left));
    return mix(hash, quad(body->on_ground, body->on_wall, body->facing_left, body->air_jumped));
}

static uint64_t hash_platform(const Platform *platform) {
    uint64_t hash = mix((uint64_t)platform->top, pair(platform->x, platform->width));
    hash = mix(hash, quad(platform->drift, platform->phase, platform->kind, platform->shortcut));
    return hash + platform->touched_tick;
}

static uint64_t mix_climb(uint64_t hash, const Climb *climb) {
    const Tower *tower = &climb->tower;
    hash = mix(hash, (uint64_t)climb->camera_y);
    hash = mix(hash, (uint64_t)climb->tide_y);
    hash = mix(hash, pair(climb->tide_speed, tower->lane_x));
    hash = mix(hash, pair(climb->first, climb->end));
    hash = mix(hash, tower->random);
    hash = mix(hash, quad(0, tower->hurried, tower->lane_rows, tower->lane_ledges));
    for (uint32_t id = climb->first; id < climb->end; id++) {
        hash = mix(hash, hash_platform(climb_platform(climb, id)));
    }
    return hash;
}

static uint64_t mix_progress(uint64_t hash, const LevelProgress *progress, const Level *level) {
    for (uint32_t word = 0; word * 64 < level->pickup_count; word++) {
        hash = mix(hash, progress->taken[word]);
    }
    return mix(hash, pair(progress->coins, progress->has_key));
}

/* What extended rules add. */
static uint64_t mix_extensions(uint64_t hash, const SimState *state, const SimCourse *course) {
    const Body *body = &state->body;
    hash = mix(hash, quad(body->thrown, body->in_updraft, body->floor_kind, body->combo));
    hash = mix(hash, pair(body->wall_side, body->kick_side));
    hash = mix(hash, pair(body->wind, body->wall_speed));
    hash = mix(hash, pair(body->wall_until, body->wall_speed_until));
    hash = mix(hash, pair(body->coast_until, body->boost_until));
    hash = mix(hash, pair(body->hurt_until, course->level ? state->progress.checkpoint : 0));
    hash = mix(hash, (uint64_t)body->combo_y);
    const Wear *wear = &state->wear;
    for (uint32_t back = 1; back <= wear->count && back <= WEAR_MAX_BOXES; back++) {
        WearMark mark = wear->marks[(wear->count - back) % WEAR_MAX_BOXES];
        if (state->tick - mark.tick >= course->rules->regrow_ticks) {
            break;
        }
        hash = mix(hash, pair(mark.box, mark.tick));
    }
    return hash;
}

static uint64_t mix_ascent(uint64_t hash, const Climb *climb, uint64_t seed) {
    return mix(mix(mix(hash, (uint64_t)climb->tide_y), (uint64_t)climb->tide_speed), seed);
}

uint64_t sim_hash(const SimState *state, const SimCourse *course) {
    uint64_t hash = mix(state->score, pair(state->tick, state->end));
    hash = mix(hash, pair(state->height_px, state->height_tick));
    hash = mix_body(hash, &state->body);
    if (course->rules->extended) {
        hash = mix_extensions(hash, state, course);
    }
    hash = course->level                 ? mix_progress(hash, &state->progress, course->level)
           : course->mode == MODE_ASCENT ? mix_ascent(hash, &state->climb, course->seed)
                                         : mix_climb(hash, &state->climb);
    return random_scramble(hash);
}
