#include "route/best_line.h"

#include "base/array.h"
#include "base/macros.h"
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

typedef struct {
    int64_t worth;
    uint32_t state; /* an index */
} Ranked;

typedef struct {
    LineSearch search;
    const SimCourse *course;
    SimState *kept, *made; /* arrays */
    Ranked *ranks;         /* an array, of the best of `made` in each cell */
    HashMap cells;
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

static void try_move(Beam *beam, const SimState *from, SimKeys keys) {
    SimState *state = arraddnptr(beam->made, 1);
    *state = *from;
    SimEvents events;
    sim_advance(state, beam->course, keys, MOVE_TICKS, &events);
    Ranked rank = {worth_of(&state->body, sim_movement(beam->course)),
                   (uint32_t)arrlenu(beam->made) - 1};
    if (!is_allowed(beam, state, &events)) {
        return;
    }
    uint32_t *slot = hash_map_slot(&beam->cells, hash_cell(&state->body));
    if (*slot == HASH_MAP_NONE) {
        *slot = (uint32_t)arrlenu(beam->ranks);
        arrput(beam->ranks, rank);
    } else if (rank.worth > beam->ranks[*slot].worth) {
        beam->ranks[*slot] = rank;
    }
}

static void keep_best(Beam *beam) {
    qsort(beam->ranks, arrlenu(beam->ranks), sizeof *beam->ranks, compare_ranks);
    HashMap areas = {0};
    arrsetlen(beam->kept, 0);
    for (size_t i = 0; i < arrlenu(beam->ranks) && arrlenu(beam->kept) < beam->search.width; i++) {
        const SimState *state = &beam->made[beam->ranks[i].state];
        const Body *body = &state->body;
        uint64_t area = (uint64_t)(body->y / AREA_SIZE * 64 + body->x / AREA_SIZE);
        uint32_t *count =
            hash_map_slot(&areas, random_scramble(area * 3 + (body->vy > 0 ? 2 : body->on_ground)));
        *count = *count == HASH_MAP_NONE ? 1 : *count + 1;
        if (*count <= beam->search.width / AREA_SHARE + 1) {
            arrput(beam->kept, *state);
        }
    }
    hash_map_clear(&areas);
}

static void advance(Beam *beam) {
    arrsetlen(beam->made, 0);
    arrsetlen(beam->ranks, 0);
    hash_map_clear(&beam->cells);
    beam->cells = (HashMap){0};
    for (size_t i = 0; i < arrlenu(beam->kept); i++) {
        SimKeys choices[MOVE_MAX_CHOICES];
        unsigned count = move_choices(&beam->kept[i].body, sim_movement(beam->course), choices);
        for (unsigned choice = 0; choice < count; choice++) {
            try_move(beam, &beam->kept[i], choices[choice]);
        }
    }
    keep_best(beam);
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
    Beam beam = {.search = search, .course = &dry};
    sim_start(arraddnptr(beam.kept, 1), &dry);

    LineResult result = {0};
    int32_t pieces = 0;
    while (result.height_px < search.height_px && result.ticks < search.max_ticks &&
           arrlenu(beam.kept) > 0) {
        advance(&beam);
        result.ticks += MOVE_TICKS;
        for (size_t i = 0; i < arrlenu(beam.kept); i++) {
            result.height_px = MAX(result.height_px, beam.kept[i].height_px);
        }
        for (; piece_ticks && pieces < MIN(result.height_px, search.height_px) / PIECE_HEIGHT_PX;
             pieces++) {
            piece_ticks[pieces] = result.ticks;
        }
    }
    arrfree(beam.kept);
    arrfree(beam.made);
    arrfree(beam.ranks);
    hash_map_clear(&beam.cells);
    return result;
}
