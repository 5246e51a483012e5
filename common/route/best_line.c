#include "route/best_line.h"

#include "base/array.h"
#include "base/macros.h"
#include "replay/recorder.h"
#include "route/hash_map.h"
#include "route/move.h"
#include "sim/ascent.h"
#include "sim/integer.h"
#include "sim/random.h"

enum {
    MOVE_TICKS = 6,
    /* States in one cell count as alike, and only the best is kept. */
    CELL_WIDTH = SIM_PX(24),
    CELL_HEIGHT = SIM_PX(20),
    CELL_RUN_SPEED = SIM_PX_PER_S(100),
    CELL_RISE_SPEED = SIM_PX_PER_S(200),
    /* No area may fill more than a share of the beam, or one dead end would take it all. */
    AREA_SIZE = SIM_PX(100),
    AREA_SHARE = 40,
    GROUND_WORTH = SIM_PX(110),
    JUMP_WORTH = SIM_PX(60),
    SPEED_WORTH_TICKS = 20
};

/* One move of a line. Those of all lines are kept, to trace the best one back. */
typedef struct {
    uint32_t before; /* an index; 0 stands for the start */
    SimKeys keys;
} LineMove;

typedef struct {
    int64_t worth;
    uint32_t state; /* an index */
    LineMove move;
} Ranked;

typedef struct {
    uint32_t state, move; /* indices */
} LineEnd;

typedef struct {
    LineSearch search;
    const SimCourse *course;
    /* The pointers are arrays. */
    LineEnd *kept;
    SimState *states, *made; /* after the last move, and after the next */
    Ranked *ranks;           /* of the best of `made` in each cell */
    LineMove *moves;
    HashMap cells, areas;
    int32_t height_px;
    uint32_t highest; /* the move that reached it */
} Beam;

static int compare_ranks(const void *a, const void *b) {
    const Ranked *first = a;
    const Ranked *second = b;
    return first->worth != second->worth ? (first->worth < second->worth ? 1 : -1)
                                         : (first->state > second->state ? 1 : -1);
}

/* The height that it has, and that which its speed and jumps promise. */
static int64_t worth_of(const Body *body, const Movement *movement) {
    int64_t climb = (int64_t)body->vy * body->vy / (2 * movement->gravity);
    /* Every jump comes down before it lands, so a short fall loses nothing. */
    climb = body->vy > 0 ? climb : int_min(climb, GROUND_WORTH);
    return body->y + climb + (body->on_ground ? GROUND_WORTH : 0) +
           (body->jumps_left > 0 ? JUMP_WORTH : 0) + int_abs(body->vx) * SPEED_WORTH_TICKS;
}

static uint64_t hash_cell(const Body *body) {
    const int64_t parts[] = {
        body->x / CELL_WIDTH,       body->y / CELL_HEIGHT, body->vx / CELL_RUN_SPEED,
        body->vy / CELL_RISE_SPEED, body->on_ground,       body->jumps_left,
        body->keys & KEYS_JUMP,     body->kick_side,
    };
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        hash = hash * UINT64_C(0x9E3779B97F4A7C15) + (uint64_t)parts[i];
    }
    return random_scramble(hash);
}

static bool is_allowed(const Beam *beam, const SimState *state, const SimEvents *events) {
    uint32_t allowed = beam->search.allowed;
    if (allowed == LINE_ANYTHING) {
        return true;
    }
    uint32_t needs = ascent_placement(beam->course, ascent_piece_at(state->body.y)).piece->needs;
    allowed |= (needs & NEEDS_KICK ? LINE_KICKS : 0U) |
               (needs & NEEDS_DOUBLE_JUMP ? LINE_DOUBLE_JUMPS : 0U);
    if (sim_happened(events, EVENT_LAND) && !(allowed & LINE_FAST_LEDGES)) {
        uint32_t box = events->subjects[EVENT_LAND];
        if (box % PIECE_MAX_BOXES >=
            ascent_placement(beam->course, box / PIECE_MAX_BOXES).piece->safe_count) {
            return false;
        }
    }
    return (!sim_happened(events, EVENT_KICK) || (allowed & LINE_KICKS)) &&
           (!sim_happened(events, EVENT_DOUBLE_JUMP) || (allowed & LINE_DOUBLE_JUMPS));
}

static void try_move(Beam *beam, LineEnd from, SimKeys keys) {
    SimState *state = arraddnptr(beam->made, 1);
    *state = beam->states[from.state];
    SimEvents events;
    sim_advance(state, beam->course, keys, MOVE_TICKS, &events);
    Ranked rank = {worth_of(&state->body, sim_movement(beam->course)),
                   (uint32_t)arrlenu(beam->made) - 1,
                   {from.move, keys}};
    if (sim_is_over(state) || !is_allowed(beam, state, &events)) {
        arrsetlen(beam->made, rank.state);
        return;
    }
    uint32_t *slot = hash_map_slot(&beam->cells, hash_cell(&state->body));
    if (*slot == HASH_MAP_NONE) {
        *slot = (uint32_t)arrlenu(beam->ranks);
        arrput(beam->ranks, rank);
    } else if (rank.worth > beam->ranks[*slot].worth) {
        beam->ranks[*slot] = rank;
    } else {
        arrsetlen(beam->made, rank.state);
    }
}

/* False if its area has had its share. */
static bool take_place(Beam *beam, const Body *body) {
    uint64_t area = (uint64_t)(body->y / AREA_SIZE * 64 + body->x / AREA_SIZE);
    uint32_t *count = hash_map_slot(
        &beam->areas, random_scramble(area * 3 + (body->vy > 0 ? 2 : body->on_ground)));
    *count = *count == HASH_MAP_NONE ? 1 : *count + 1;
    return *count <= beam->search.width / AREA_SHARE + 1;
}

static void keep_best(Beam *beam) {
    arrsetlen(beam->kept, 0);
    if (arrlenu(beam->ranks) > 0) {
        qsort(beam->ranks, arrlenu(beam->ranks), sizeof *beam->ranks, compare_ranks);
    }
    for (size_t i = 0; i < arrlenu(beam->ranks) && arrlenu(beam->kept) < beam->search.width; i++) {
        const Ranked *rank = &beam->ranks[i];
        const SimState *state = &beam->made[rank->state];
        if (take_place(beam, &state->body)) {
            arrput(beam->kept, ((LineEnd){rank->state, (uint32_t)arrlenu(beam->moves)}));
            arrput(beam->moves, rank->move);
            if (state->height_px > beam->height_px) {
                beam->height_px = state->height_px;
                beam->highest = arrlast(beam->kept).move;
            }
        }
    }
    SimState *spent = beam->states;
    beam->states = beam->made;
    beam->made = spent;
}

static void advance(Beam *beam) {
    arrsetlen(beam->made, 0);
    arrsetlen(beam->ranks, 0);
    hash_map_empty(&beam->cells);
    hash_map_empty(&beam->areas);
    for (size_t i = 0; i < arrlenu(beam->kept); i++) {
        SimKeys choices[MOVE_MAX_CHOICES];
        unsigned count = move_choices(&beam->states[beam->kept[i].state].body,
                                      sim_movement(beam->course), choices);
        for (unsigned choice = 0; choice < count; choice++) {
            try_move(beam, beam->kept[i], choices[choice]);
        }
    }
    keep_best(beam);
}

static Beam beam_start(const SimCourse *course, LineSearch search) {
    Beam beam = {.search = search, .course = course};
    sim_start(arraddnptr(beam.states, 1), course);
    arrput(beam.moves, (LineMove){0});
    arrput(beam.kept, (LineEnd){0});
    return beam;
}

static void beam_clear(Beam *beam) {
    arrfree(beam->kept);
    arrfree(beam->states);
    arrfree(beam->made);
    arrfree(beam->ranks);
    arrfree(beam->moves);
    hash_map_clear(&beam->cells);
    hash_map_clear(&beam->areas);
}

LineResult best_line_search(const SimCourse *course, LineSearch search, uint32_t *piece_ticks) {
    Rules rules = *course->rules;
    rules.towers[MODE_ASCENT].tide = NULL;
    Movement *movement = &rules.movements[MOVEMENT_ACROBAT];
    if (!(search.allowed & LINE_MOMENTUM)) {
        movement->sprint_speed = movement->run_speed;
    }
    SimCourse dry = *course;
    dry.rules = &rules;
    Beam beam = beam_start(&dry, search);

    LineResult result = {0};
    int32_t pieces = 0;
    while (result.height_px < search.height_px && result.ticks < search.max_ticks &&
           arrlenu(beam.kept) > 0) {
        advance(&beam);
        result = (LineResult){beam.height_px, result.ticks + MOVE_TICKS};
        for (; piece_ticks && pieces < MIN(result.height_px, search.height_px) / PIECE_HEIGHT_PX;
             pieces++) {
            piece_ticks[pieces] = result.ticks;
        }
    }
    beam_clear(&beam);
    return result;
}

Run *best_line_play(Course *course, uint32_t width) {
    Beam beam = beam_start(&course->sim, (LineSearch){.allowed = LINE_ANYTHING, .width = width});
    while (arrlenu(beam.kept) > 0) {
        advance(&beam);
    }
    AUTO_ARRAY SimKeys *backwards = NULL;
    for (uint32_t move = beam.highest; move > 0; move = beam.moves[move].before) {
        arrput(backwards, beam.moves[move].keys);
    }
    beam_clear(&beam);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    while (arrlenu(backwards) > 0) {
        recorder_hold(recorder, arrpop(backwards), MOVE_TICKS, NULL);
    }
    recorder_hold(recorder, KEYS_NONE, SIM_MAX_TICKS, NULL); /* until the tide comes */
    return recorder_run(recorder, NULL);
}
