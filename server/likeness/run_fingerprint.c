#include "likeness/run_fingerprint.h"

#include "base/array.h"
#include "base/macros.h"
#include "likeness/rhythm.h"
#include "sim/random.h"

/* The evidence that makes a stretch. */
enum {
    /* Two people share a given stretch less than once in a billion tries. */
    PATH_BITS = 30,
    /* Keys give it several times as fast as the path, so there is room to ask for more. */
    FIRST_KEYS_BITS = 48,
    /* A whole run to the goal has only one chance to coincide with another. */
    WHOLE_RUN_BITS = 20,
};

enum {
    /* On a tower, stretches end at fixed heights, so they are known wherever a copy begins. */
    BAND_HEIGHT = SIM_PX(1200),
    /* On a level, one ends at each of the first jumps. */
    LEVEL_MAX_JUMPS = 128,
    RECENT_JUMPS = 64,
    MAX_PENDING_JUMPS = 4,
};

typedef struct {
    SimPoint from;
    int32_t vx, vy;
    int8_t kick_side; /* before it */
    bool is_at_wall; /* on meeting one, where an early press waits for it: its timing is not free */
    int64_t across_ticks; /* the distance from the jump before, at running speed or more */
    int64_t air_ticks; /* of a jump in the air: the runner's vertical speed, in ticks of falling */
    uint32_t across_bits; /* the most that `across_ticks` can be worth */
    bool in_air;
    uint64_t stamp;
} ObservedJump;

typedef struct {
    ObservedJump recent[RECENT_JUMPS]; /* by their number */
    uint32_t count, stamped;
    uint32_t pending;  /* after `count`. On a tower, they count once they prove to gain height */
    int64_t top_floor; /* as floor_order() gives it */
    int64_t last_band;
    int64_t last_x;        /* of the last jump, pending, dropped or not */
    int32_t last_vx;       /* likewise */
    uint32_t last_tick;    /* likewise */
    uint32_t aloft_tick;   /* the last at which the runner was seen in the air */
    ObservedJump air_jump; /* made on the last tick, if its `in_air` is set */
} PathObserver;

typedef struct {
    uint64_t hash, stamp;
    uint32_t bits;
    uint32_t wait_ticks; /* before the first press */
    uint32_t change_tick;
    SimKeys held;
    bool is_done;
    Rhythm rhythms[2]; /* of the holds without jump, and with it */
} KeyObserver;

typedef struct RunObserver {
    const SimCourse *course; /* borrowed */
    const Movement *movement;
    uint64_t course_hash;
    PathObserver path;
    KeyObserver keys;
} RunObserver;

static uint64_t mix(uint64_t hash, uint64_t value) {
    return random_scramble(hash ^ random_next(&value));
}

static uint64_t hash_course(const CourseRecord *record) {
    uint64_t hash = mix(mix(record->rules_id, record->mode), record->seed);
    for (const char *name = record->level_name; *name; name++) {
        hash = mix(hash, (uint8_t)*name);
    }
    return hash;
}

uint64_t run_fingerprint_owner(const uint8_t key[RUN_FINGERPRINT_KEY_SIZE]) {
    ByteReader reader = bytes_reader(key, RUN_FINGERPRINT_KEY_SIZE);
    return bytes_read_uint(&reader, sizeof(uint64_t));
}

RunFingerprint *run_fingerprint_new(const Course *course,
                                    const uint8_t key[RUN_FINGERPRINT_KEY_SIZE]) {
    RunObserver *observer = memory_new(RunObserver, 1);
    observer->movement = sim_movement(&course->sim);
    observer->course = &course->sim;
    observer->course_hash = observer->keys.hash = hash_course(&course->record);
    observer->path.last_band = -1;
    RunFingerprint fingerprint = {.owner = run_fingerprint_owner(key), .observer = observer};
    return memory_copy(&fingerprint, sizeof fingerprint);
}

void run_fingerprint_free(RunFingerprint *fingerprint) {
    arrfree(fingerprint->stretches);
    free(fingerprint->observer);
    free(fingerprint);
}

static ObservedJump *jump_at(PathObserver *path, uint32_t number) {
    return &path->recent[number % RECENT_JUMPS];
}

/* Goes back from the latest jump until there is evidence enough. False if there never is. */
static bool add_path_stretch(RunFingerprint *fingerprint, uint32_t tick) {
    PathObserver *path = &fingerprint->observer->path;
    Stretch stretch = {.hash = fingerprint->observer->course_hash, .tick = tick};
    Rhythm across[2] = {0};
    Rhythm air = {0};
    uint32_t bits = 0;
    for (uint32_t age = 1; age <= MIN(path->count, RECENT_JUMPS - MAX_PENDING_JUMPS); age++) {
        const ObservedJump *jump = jump_at(path, path->count - age);
        uint32_t across_bits = rhythm_add(&across[jump->in_air], jump->across_ticks);
        bits += MIN(across_bits, jump->across_bits);
        bits += jump->in_air && !jump->is_at_wall ? rhythm_add(&air, jump->air_ticks) : 0;
        stretch.hash = mix(mix(stretch.hash, (uint64_t)jump->from.x), (uint64_t)jump->from.y);
        if (bits >= PATH_BITS) {
            stretch.stamp = jump_at(path, path->count - (age + 1) / 2)->stamp;
            arrput(fingerprint->stretches, stretch);
            return true;
        }
    }
    return false;
}

/* Counts the pending jumps, and ends a stretch if this band has none yet. */
static void count_jumps(RunFingerprint *fingerprint, int64_t band, uint32_t tick) {
    PathObserver *path = &fingerprint->observer->path;
    path->count += path->pending;
    path->pending = 0;
    if (band > path->last_band && add_path_stretch(fingerprint, tick)) {
        path->last_band = band;
    }
}

static void add_jump(RunFingerprint *fingerprint, ObservedJump jump, uint32_t tick) {
    RunObserver *observer = fingerprint->observer;
    PathObserver *path = &observer->path;
    uint32_t number = path->count + path->pending;
    int64_t across = jump.from.x - jump_at(path, number - 1)->from.x;
    int64_t speed = observer->course->rules->extended ? int_abs(jump.vx) : 0;
    jump.across_ticks = across / int_max(speed, observer->movement->run_speed);
    jump.across_bits = across == 0 ? 0 : jump.across_bits;
    if (path->pending < MAX_PENDING_JUMPS) {
        *jump_at(path, number) = jump;
        path->pending++;
    }
    if (observer->course->level && number < LEVEL_MAX_JUMPS) {
        count_jumps(fingerprint, number, tick);
    }
}

static bool is_against_box(const RunObserver *observer, const Body *body, LevelBox box) {
    int64_t bottom = SIM_PX((int64_t)box.y_px);
    return (body->x + observer->movement->width == SIM_PX(box.x_px) ||
            body->x == SIM_PX(box.x_px + box.width_px)) &&
           body->y + observer->movement->height > bottom &&
           body->y < bottom + SIM_PX(box.height_px);
}

static bool is_against_wall(const RunObserver *observer, const Body *body) {
    const SimCourse *course = observer->course;
    const Level *level = course->level;
    int64_t right = body->x + observer->movement->width;
    bool against =
        body->x == 0 || right == (level ? SIM_PX(level->plan.width_px) : course->rules->view_width);
    uint32_t count = 0;
    const uint16_t *near = level ? level_boxes_near(level, body->x, body->y, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        against |= is_against_box(observer, body, level->plan.boxes[near[i]]);
    }
    /* Boxes are on whole pixels and a runner seldom is, which saves looking up the piece. */
    if (course->mode == MODE_ASCENT && body->x % SIM_UNITS_PER_PX == 0) {
        Placement placement = ascent_placement(course, ascent_piece_at(body->y));
        for (uint32_t i = 0; i < placement.piece->box_count; i++) {
            against |= placement_has(&placement, i) &&
                       is_against_box(observer, body, placement_box(&placement, i));
        }
    }
    return against;
}

/* Whether it has gone one way since the last jump. An acrobat gathers speed as it does so. */
static bool has_kept_course(const RunObserver *observer, const SimState *state) {
    const PathObserver *path = &observer->path;
    int64_t ticks = state->tick - path->last_tick;
    int64_t across = state->body.x - path->last_x;
    int64_t at_end = state->body.vx * ticks;
    int64_t at_start = path->last_vx * ticks;
    bool gathers = observer->movement->grip > 0 && at_start * at_end > 0;
    return across == at_end ||
           (gathers && across >= int_min(at_start, at_end) && across <= int_max(at_start, at_end));
}

/* Grows with height. In `ascent` ids do not, and `combo_y` is where the runner last landed. */
static int64_t floor_order(const RunObserver *observer, const Body *body) {
    return observer->course->mode == MODE_ASCENT ? body->combo_y : body->floor;
}

/* The most evidence that there can be in how far along a jump is made. */
static uint32_t freedom_across(const RunObserver *observer, const SimState *state, bool in_air) {
    const Body *body = &state->body;
    const PathObserver *path = &observer->path;
    bool is_at_once = body->on_ground && path->aloft_tick + 1 == state->tick;
    bool kept_course = has_kept_course(observer, state);
    /* With no turn, the place follows from the landing, or from a timing that is counted anyway. */
    if (is_against_wall(observer, body) || (kept_course && (is_at_once || in_air))) {
        return 0;
    }
    return is_at_once ? 1 : RHYTHM_FREE_BITS;
}

static void note_jump(RunFingerprint *fingerprint, const SimState *state) {
    RunObserver *observer = fingerprint->observer;
    PathObserver *path = &observer->path;
    const Body *body = &state->body;
    bool in_air = !body->on_ground && body->coyote_left == 0;
    ObservedJump jump = {.from = {body->x, body->y},
                         .vx = body->vx,
                         .vy = body->vy,
                         .kick_side = body->kick_side,
                         .is_at_wall =
                             body->wall_side != 0 &&
                             body->wall_speed_until == state->tick + observer->movement->kick_ticks,
                         .air_ticks = body->vy / observer->movement->gravity,
                         .across_bits = freedom_across(observer, state, in_air),
                         .in_air = in_air};
    if (in_air) {
        path->air_jump = jump;
        return;
    }
    path->last_x = body->x;
    path->last_vx = body->vx;
    path->last_tick = state->tick;
    /* A jump from a new highest platform shows that those before it succeeded. */
    int64_t floor = floor_order(observer, body);
    if (!observer->course->level && floor > path->top_floor && path->pending > 0) {
        path->top_floor = floor;
        count_jumps(fingerprint, body->y / BAND_HEIGHT, state->tick);
    }
    path->pending = 0;
    add_jump(fingerprint, jump, state->tick);
}

/* Whether the last tick's press made a jump in the air. One that a ceiling stops at once may have
 * changed nothing. Under extended rules a press may also kick a wall, be wasted, or wait. */
static bool has_jumped_in_air(const RunObserver *observer, const Body *body) {
    const ObservedJump *jump = &observer->path.air_jump;
    bool launched = body->kick_side != jump->kick_side || (body->air_jumped && body->vy > jump->vy);
    return jump->in_air && body->vy > 0 &&
           (!observer->course->rules->extended || (launched && !body->thrown));
}

/* Looks at the state before keys are held. True if it must see the next tick too: it needs the tick
 * before each jump, and the tick after each jump in the air. */
static bool observe_path(RunFingerprint *fingerprint, const SimState *state, SimKeys keys) {
    PathObserver *path = &fingerprint->observer->path;
    const Body *body = &state->body;
    if (has_jumped_in_air(fingerprint->observer, body)) {
        path->last_x = path->air_jump.from.x;
        path->last_vx = body->vx;
        path->last_tick = state->tick - 1;
        add_jump(fingerprint, path->air_jump, state->tick);
    }
    path->air_jump.in_air = false;

    bool wants_jump = (keys & ~body->keys & KEYS_JUMP) || body->buffer_left > 0;
    /* A jump during a spring's throw changes nothing. */
    bool may_jump = body->jumps_left > 0 && body->vy < fingerprint->observer->movement->jump_speed;
    bool may_kick = state->tick < body->wall_until;
    if (wants_jump && (may_jump || may_kick)) {
        note_jump(fingerprint, state);
    }
    if (!body->on_ground) {
        path->aloft_tick = state->tick;
    }
    return wants_jump && !body->on_ground;
}

static void add_key_stretch(RunFingerprint *fingerprint, uint32_t tick) {
    KeyObserver *keys = &fingerprint->observer->keys;
    arrput(fingerprint->stretches, ((Stretch){keys->hash, tick, keys->stamp}));
    keys->is_done = true;
}

static void note_key_change(RunFingerprint *fingerprint, uint32_t tick, SimKeys held) {
    KeyObserver *keys = &fingerprint->observer->keys;
    uint32_t ticks = tick - keys->change_tick;
    if (keys->held == KEYS_NONE && keys->change_tick == 0) {
        keys->wait_ticks = ticks;
        ticks = 0;
    } else {
        keys->bits += rhythm_add(&keys->rhythms[(keys->held & KEYS_JUMP) != 0], ticks);
    }
    keys->hash = mix(keys->hash, (uint64_t)ticks << 8 | held);
    keys->held = held;
    keys->change_tick = tick;
    if (keys->bits >= FIRST_KEYS_BITS) {
        add_key_stretch(fingerprint, tick);
    }
}

/* The wait before the first press is easy to change, so it is left out if the rest will do. */
static void note_goal(RunFingerprint *fingerprint, uint32_t tick) {
    KeyObserver *keys = &fingerprint->observer->keys;
    if (keys->bits < WHOLE_RUN_BITS && keys->wait_ticks > 0) {
        keys->hash = mix(keys->hash, keys->wait_ticks);
        keys->bits += RHYTHM_FREE_BITS;
    }
    /* A rhythm's first beats pass for free presses, which would be much of so small a sum. */
    bool is_rhythmic = keys->bits < keys->rhythms[0].count + keys->rhythms[1].count;
    if (keys->bits >= WHOLE_RUN_BITS && !is_rhythmic) {
        add_key_stretch(fingerprint, tick);
    }
    keys->is_done = true;
}

/* Holds a span in whichever of the two is not NULL. False if that will take no more. */
static bool hold(Verifier *verifier, Recorder *recorder, Span span) {
    return verifier ? verifier_feed(verifier, (Inputs){&span, 1}) == VERIFY_OK
                    : recorder_hold(recorder, span_keys(span), span_ticks(span), NULL) > 0;
}

static bool feed_span(RunFingerprint *fingerprint, Verifier *verifier, Recorder *recorder,
                      Span span, bool press_may_follow) {
    const SimState *state = verifier ? &verifier->state : recorder_state(recorder);
    const KeyObserver *observed = &fingerprint->observer->keys;
    SimKeys keys = span_keys(span);
    if (!observed->is_done && keys != observed->held && !sim_is_over(state)) {
        note_key_change(fingerprint, state->tick, keys);
    }
    for (uint32_t left = span_ticks(span), ticks; left > 0; left -= ticks) {
        /* Whether a jump comes at once on landing shows on the tick before the press. */
        ticks = press_may_follow && left > 1 ? left - 1 : left;
        if (!sim_is_over(state) && observe_path(fingerprint, state, keys)) {
            ticks = 1;
        }
        if (!hold(verifier, recorder, span_make(keys, ticks))) {
            return false;
        }
    }
    return true;
}

void run_fingerprint_feed(RunFingerprint *fingerprint, Verifier *verifier, Recorder *recorder,
                          Inputs piece) {
    for (size_t i = 0; i < piece.count; i++) {
        bool press_may_follow = !(span_keys(piece.spans[i]) & KEYS_JUMP) &&
                                (i + 1 == piece.count || span_keys(piece.spans[i + 1]) & KEYS_JUMP);
        if (!feed_span(fingerprint, verifier, recorder, piece.spans[i], press_may_follow)) {
            break;
        }
    }
    const SimState *state = verifier ? &verifier->state : recorder_state(recorder);
    if (!fingerprint->observer->keys.is_done && state->end == END_GOAL) {
        note_goal(fingerprint, state->tick);
    }
}

RunFingerprint *run_fingerprint_of(const Run *run, const uint8_t key[RUN_FINGERPRINT_KEY_SIZE]) {
    RunFingerprint *fingerprint = run_fingerprint_new(run->course, key);
    Verifier verifier;
    verifier_start(&verifier, &run->course->sim, &run->content);
    run_fingerprint_feed(fingerprint, &verifier, NULL, run->content.inputs);
    return fingerprint;
}

void run_fingerprint_stamp(RunFingerprint *fingerprint, uint64_t stamp) {
    PathObserver *path = &fingerprint->observer->path;
    KeyObserver *keys = &fingerprint->observer->keys;
    while (path->stamped < path->count) {
        jump_at(path, path->stamped++)->stamp = stamp;
    }
    if (!keys->stamp && keys->bits >= WHOLE_RUN_BITS / 2) {
        keys->stamp = stamp;
    }
}

Blob *run_fingerprint_save(const RunFingerprint *fingerprint) {
    return run_fingerprint_save_from(fingerprint, 0);
}

Blob *run_fingerprint_save_from(const RunFingerprint *fingerprint, size_t first) {
    const Stretch *stretches = fingerprint->stretches;
    if (arrlenu(stretches) <= first) {
        return NULL;
    }
    size_t size = (1 + arrlenu(stretches) - first) * sizeof(uint64_t);
    ByteWriter writer = bytes_writer(memory_alloc(size), size);
    bytes_write_uint(&writer, fingerprint->owner, sizeof(uint64_t));
    for (size_t i = first; i < arrlenu(stretches); i++) {
        bytes_write_uint(&writer, stretches[i].hash, sizeof(uint64_t));
    }
    return blob_take(writer.data, size);
}
