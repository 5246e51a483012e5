#include "sim/box_search.h"

#include "sim/near_pieces.h"

/* Among more boxes than this, a wide clearance costs more to find than it saves. */
enum {
    CROWD = 32
};

static inline Obstacle obstacle_of(const Tick *tick, const Body *body, const LevelBox *box,
                                   uint32_t id) {
    int64_t x = SIM_PX(box->x_px) - body->x;
    int64_t y = SIM_PX((int64_t)box->y_px) - body->y;
    return (Obstacle){.left = x - tick->movement->width,
                      .right = x + SIM_PX(box->width_px),
                      .bottom = y - tick->movement->height,
                      .top = y + SIM_PX(box->height_px),
                      .id = id,
                      .solid = !box_is_ledge(box->kind),
                      .kind = (uint8_t)box->kind,
                      .heading = (uint8_t)box->heading};
}

static const NearPieces *pieces_around(const Tick *tick, const Body *body) {
    NearPieces *near = &tick->state->climb.pieces;
    if (body->y <= near->lowest_y || body->y >= near->highest_y) {
        near_pieces_load(near, tick->course, body->y);
    }
    return near;
}

/* The set of boxes that a move may touch, or be forgiven onto. */
static TICK_INLINE uint32_t pieces_near_move(const Tick *tick, const Body *body, Move move) {
    int32_t slack = tick->movement->corner_slack;
    return near_pieces_within(pieces_around(tick, body), body->x + int_min(move.dx, 0) - slack,
                              body->x + int_max(move.dx, 0) + slack, body->y + int_min(move.dy, 0),
                              body->y + int_max(move.dy, 0) + slack);
}

/* A box that is near the body. */
static LevelBox box_of(const Tick *tick, uint32_t id) {
    const Placement *placements = tick->state->climb.pieces.placements;
    return tick->course->level
               ? tick->course->level->plan.boxes[id]
               : placement_box(&placements[id / PIECE_MAX_BOXES % 2], id % PIECE_MAX_BOXES);
}

/* Brings a floor that moves or crumbles up to date, and returns whether a move can touch it, or be
 * forgiven onto it. */
static TICK_INLINE bool is_in_reach(const Tick *tick, const Body *body, Obstacle *floor, Move move,
                                    uint32_t now) {
    if (floor->kind == BOX_MOVING) {
        LevelBox box = box_of(tick, floor->id);
        Obstacle still = obstacle_of(tick, body, &box, floor->id);
        floor->left = still.left + box_shift(&box, now);
        floor->right = still.right + box_shift(&box, now);
        floor->bottom = still.bottom;
    }
    return obstacle_is_in_reach(floor, move, tick->movement->corner_slack) &&
           (floor->kind != BOX_CRUMBLING || wear_age(&tick->state->wear, tick->rules, floor->id,
                                                     now) <= tick->rules->crumble_ticks);
}

static TICK_INLINE size_t gather_in_tower(const Tick *tick, const Body *body, Move move,
                                          uint32_t now, uint32_t boxes, Obstacle *found) {
    size_t count = 0;
    for (uint32_t rest = boxes & tick->state->climb.pieces.floors; rest; rest &= rest - 1) {
        found[count] = box_search_obstacle(tick, body, (unsigned)__builtin_ctz(rest));
        count += is_in_reach(tick, body, &found[count], move, now);
    }
    return count;
}

static TICK_INLINE bool is_level_floor(const Tick *tick, uint32_t number) {
    return box_is_floor(tick->course->level->hitboxes[number].kind) &&
           !box_search_is_removed(tick, number);
}

/* How many there are can decide which way so long a move goes round a corner. So the cells of
 * `ascent`, and the depth of a level's ledges, are part of the rules here. */
size_t box_search_ahead(const Tick *tick, const Body *body, Move move, Obstacle *found) {
    const Level *level = tick->course->level;
    uint32_t now = tick->state->tick;
    if (!level) {
        return gather_in_tower(tick, body, move, now, pieces_near_move(tick, body, move), found);
    }
    uint32_t near_count = 0;
    const uint16_t *near = level_boxes_near(level, body->x, body->y, &near_count);
    size_t count = 0;
    for (uint32_t i = 0; i < near_count; i++) {
        if (is_level_floor(tick, near[i])) {
            found[count] = obstacle_of(tick, body, &level->plan.boxes[near[i]], near[i]);
            count += is_in_reach(tick, body, &found[count], move, now);
        }
    }
    return count;
}

static TICK_INLINE void search_level(const Tick *tick, const Body *body, Move move,
                                     Search *search) {
    const Level *level = tick->course->level;
    uint32_t near_count = 0;
    const uint16_t *near = level_grid_list(&level->coarse, body->x, body->y, &near_count);
    int64_t size = 1 << LEVEL_COARSE_BITS;
    int64_t margin = LEVEL_COARSE_MARGIN;
    if (near_count > CROWD) {
        near = level_boxes_near(level, body->x, body->y, &near_count);
        size = 1 << LEVEL_FINE_BITS;
        margin = 0;
    }
    Survey survey;
    survey_start(&survey, body, move, tick->movement->corner_slack);
    size_t count = 0;
    for (uint32_t i = 0; i < near_count; i++) {
        search->near[count] = near[i];
        count += !survey_exclude(&survey, &level->hitboxes[near[i]]);
    }
    search->near_count = count;
    search->floor_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_level_floor(tick, search->near[i])) {
            Obstacle *floor = &search->floors[search->floor_count];
            *floor = box_search_obstacle(tick, body, search->near[i]);
            search->floor_count += is_in_reach(tick, body, floor, move, search->now);
        }
    }

    /* No clearance reaches into the pit, so a fall is never missed. */
    int64_t left = body->x & -size;
    int64_t bottom = int_max(body->y, 0) & -size;
    Clearance area =
        clearance_over(int_max(left - margin, 0),
                       int_min(left + size + margin, world_width(tick) - tick->movement->width),
                       int_max(bottom - margin, -tick->movement->height), bottom + size + margin);
    survey_finish(&survey, &area, &tick->state->clearance);
}

/* The clearance is all that the index serves. At highest_y, a look ahead would move the index. */
static TICK_INLINE void search_tower(const Tick *tick, const Body *body, Move move,
                                     Search *search) {
    const NearPieces *near = &tick->state->climb.pieces;
    uint32_t boxes = pieces_near_move(tick, body, move);
    search->floor_count = gather_in_tower(tick, body, move, search->now, boxes, search->floors);
    search->near_count = 0;
    for (uint32_t areas = boxes & ~near->floors; areas; areas &= areas - 1) {
        search->near[search->near_count++] = (uint32_t)__builtin_ctz(areas);
    }
    Clearance *clearance = &tick->state->clearance;
    clearance->left = 0;
    clearance->right = world_width(tick) - tick->movement->width;
    clearance->bottom = near->lowest_y;
    clearance->top = clearance->fall_top = near->highest_y - 1;
    clearance->air_boxes = UINT32_MAX;
}

int32_t box_search_carry(const Tick *tick, const Body *body, uint32_t when) {
    LevelBox floor = box_of(tick, body->floor);
    return box_shift(&floor, when) - box_shift(&floor, when - 1);
}

void box_search_around(const Tick *tick, Search *restrict search) {
    const Body *body = &tick->state->body;
    search->wanted_dx = body->vx;
    if (!body->on_ground) {
        search->wanted_dx += body->wind;
    } else if (body->floor_kind == BOX_MOVING) {
        search->wanted_dx += box_search_carry(tick, body, search->now);
    }
    search->dx = world_allow_dx(tick, body, search->wanted_dx);
    Move move = {.dx = search->dx, .dy = body->vy};
    if (tick->course->level) {
        search_level(tick, body, move, search);
    } else {
        search_tower(tick, body, move, search);
    }
}
