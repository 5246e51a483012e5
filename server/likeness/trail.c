#include "base/macros.h"
#include "likeness/marks.h"
#include "sim/random.h"

enum {
    /* Marks are made at fixed heights, so a stretch is known wherever a copy of it begins. */
    BAND_HEIGHT = SIM_PX(1200)
};

static uint64_t mix(uint64_t hash, uint64_t value) {
    return random_scramble(hash ^ random_next(&value));
}

uint64_t trail_owner(const uint8_t key[TRAIL_KEY_SIZE]) {
    ByteReader reader = bytes_reader(key, TRAIL_KEY_SIZE);
    return bytes_read_uint(&reader, sizeof(uint64_t));
}

Trail *trail_new(const Course *course, const uint8_t key[TRAIL_KEY_SIZE]) {
    const CourseRecord *record = &course->record;
    Trail *trail = g_new0(Trail, 1);
    trail->owner = trail_owner(key);
    trail->course_hash = mix(mix(record->rules_id, record->mode), record->seed);
    trail->movement = record->mode == MODE_LEVEL ? NULL : sim_movement(&course->sim);
    trail->last_x = course->sim.rules->view_width - sim_movement(&course->sim)->width;
    trail->marks = g_array_new(false, false, sizeof(Mark));
    trail->marked_band = -1;
    return trail;
}

void trail_free(Trail *trail) {
    if (trail) {
        g_array_unref(trail->marks);
        g_free(trail);
    }
}

/* False if the leaps so far are too few. */
static bool mark_stretch(Trail *trail, uint32_t tick) {
    Mark mark = {.hash = trail->course_hash, .tick = tick};
    uint32_t freedom = 0;
    uint32_t first = trail->leap_count;
    while (first > 0 && freedom < STRETCH_FREEDOM) {
        const Leap *leap = &trail->leaps[--first % STRETCH_MAX_LEAPS];
        mark.hash = mix(mark.hash, leap->hash);
        freedom += leap->freedom;
    }
    if (freedom < STRETCH_FREEDOM) {
        return false;
    }
    mark.middle_leap = (first + trail->leap_count) / 2;
    g_array_append_val(trail->marks, mark);
    return true;
}

/* A jump from a new highest platform shows that the last leap succeeded. */
static void end_leap(Trail *trail, const SimState *state) {
    if (state->body.floor > trail->top_floor && trail->leap.freedom > 0) {
        trail->top_floor = state->body.floor;
        trail->leaps[trail->leap_count++ % STRETCH_MAX_LEAPS] = trail->leap;
        int64_t band = state->body.y / BAND_HEIGHT;
        if (band > trail->marked_band && mark_stretch(trail, state->tick)) {
            trail->marked_band = band;
        }
    }
    trail->leap = (Leap){0};
}

static void add_jump(Leap *leap, SimPoint from, uint32_t freedom) {
    leap->hash = mix(mix(leap->hash, (uint64_t)from.x), (uint64_t)from.y);
    leap->freedom += freedom;
}

static void note_jump(Trail *trail, const SimState *state) {
    const Body *body = &state->body;
    SimPoint from = {body->x, body->y};
    if (body->vy >= trail->movement->jump_speed) {
        return; /* during a spring's throw, it changes nothing */
    }
    if (!body->on_ground && body->coyote_left == 0) {
        trail->air_jump = from;
        trail->is_air_jumping = true;
        return;
    }
    end_leap(trail, state);
    bool is_forced = body->on_ground && (trail->aloft_tick + 1 == state->tick || body->x == 0 ||
                                         body->x == trail->last_x);
    add_jump(&trail->leap, from, is_forced ? FORCED_JUMP : FREE_JUMP);
}

/* Looks at the state before keys are held, and returns for how many of their ticks it can look
 * away. It must see the tick before each jump, and the tick after each jump in the air. */
static uint32_t look(Trail *trail, const SimState *state, SimKeys keys, uint32_t ticks,
                     bool press_may_follow) {
    const Body *body = &state->body;
    /* A jump that a ceiling stops at once may have changed nothing. */
    if (trail->is_air_jumping && body->vy > 0) {
        add_jump(&trail->leap, trail->air_jump, FREE_JUMP);
    }
    trail->is_air_jumping = false;

    bool wants_jump = (keys & ~body->keys & KEYS_JUMP) || body->buffer_left > 0;
    if (wants_jump && body->jumps_left > 0) {
        note_jump(trail, state);
    }
    if (!body->on_ground) {
        trail->aloft_tick = state->tick;
    }
    if (wants_jump && !body->on_ground) {
        return 1;
    }
    return press_may_follow && ticks > 1 ? ticks - 1 : ticks;
}

/* Holds one span in a simulation. False if that will take no more. */
typedef bool Hold(void *simulation, Span span);

static void feed(Trail *trail, const SimState *state, Inputs piece, uint32_t until_tick, Hold *hold,
                 void *simulation) {
    for (size_t i = 0; i < piece.count; i++) {
        SimKeys keys = span_keys(piece.spans[i]);
        bool press_may_follow = !(keys & KEYS_JUMP) &&
                                (i + 1 == piece.count || span_keys(piece.spans[i + 1]) & KEYS_JUMP);
        for (uint32_t left = span_ticks(piece.spans[i]); left > 0;) {
            if (state->tick >= until_tick) {
                return;
            }
            uint32_t ticks = MIN(left, until_tick - state->tick);
            if (trail->movement && !sim_is_over(state)) {
                ticks = look(trail, state, keys, ticks, press_may_follow || ticks < left);
            }
            if (!hold(simulation, span_make(keys, ticks))) {
                return;
            }
            left -= ticks;
        }
    }
}

static bool hold_verifier(void *verifier, Span span) {
    return verifier_feed(verifier, (Inputs){&span, 1}) == VERIFY_OK;
}

VerifyFault trail_feed_verifier(Trail *trail, Verifier *verifier, Inputs piece) {
    feed(trail, &verifier->state, piece, UINT32_MAX, hold_verifier, verifier);
    return verifier->fault;
}

static bool hold_recorder(void *recorder, Span span) {
    return recorder_hold(recorder, span_keys(span), span_ticks(span), NULL) > 0;
}

void trail_feed_recorder(Trail *trail, Recorder *recorder, Inputs piece, uint32_t until_tick) {
    feed(trail, recorder_state(recorder), piece, until_tick, hold_recorder, recorder);
}

Blob *trail_save(const Trail *trail) {
    if (trail->marks->len == 0) {
        return NULL;
    }
    size_t size = (1 + trail->marks->len) * sizeof(uint64_t);
    ByteWriter writer = bytes_writer(g_malloc(size), size);
    bytes_write_uint(&writer, trail->owner, sizeof(uint64_t));
    for (guint i = 0; i < trail->marks->len; i++) {
        bytes_write_uint(&writer, g_array_index(trail->marks, Mark, i).hash, sizeof(uint64_t));
    }
    return blob_take(writer.data, size);
}
