/* Lists the boxes near a body, from a level's grid or from the pieces of `ascent`. Private to the
 * simulation, and inline for its speed. */
#pragma once

#include "sim/movement.h"

typedef struct {
    /* How far the feet may go, and whether they can land. In a level, the grid's cell decides. */
    int64_t below, above;
    bool ledges;
    bool for_clearance; /* all that ever is there; otherwise the floors, as they are now */
} BoxSearch;

void box_search_keep(KeptPiece *kept, Placement placement, const Movement *movement);

/* The state keeps the last two, as a body stays among the same pieces for a hundred ticks. */
static inline const KeptPiece *box_search_piece(const Tick *tick, uint32_t number) {
    KeptPiece *kept = &tick->state->climb.pieces[number % CLIMB_KEPT_PIECES];
    if (kept->placement.number != number || !kept->placement.piece) {
        box_search_keep(kept, ascent_placement(tick->course, number), tick->movement);
    }
    return kept;
}

/* Returns how many obstacles it wrote: 0 or 1. */
__attribute__((always_inline)) static inline size_t box_search_add(const Tick *tick,
                                                                   const Body *body,
                                                                   BoxSearch search, LevelBox box,
                                                                   uint32_t id, Obstacle *found) {
    int64_t x = -body->x;
    if (search.for_clearance) {
        box = box_cover(box);
    } else if (!box_is_floor(box.kind) ||
               (box.kind == BOX_CRUMBLING &&
                wear_age(&tick->state->wear, tick->rules, id, tick->state->tick) >
                    tick->rules->crumble_ticks)) {
        return 0;
    } else if (box.kind == BOX_MOVING) {
        x += box_shift(&box, tick->state->tick);
    }
    x += SIM_PX(box.x_px);
    int64_t y = SIM_PX((int64_t)box.y_px) - body->y;
    *found = (Obstacle){.left = x - tick->movement->width,
                        .right = x + SIM_PX(box.width_px),
                        .bottom = y - tick->movement->height,
                        .top = y + SIM_PX(box.height_px),
                        .id = id,
                        .solid = !box_is_ledge(box.kind),
                        .kind = (uint8_t)box.kind,
                        .heading = (uint8_t)box.heading};
    return 1;
}

__attribute__((always_inline)) static inline size_t
box_search_level(const Tick *tick, const Body *body, BoxSearch search, Obstacle *found) {
    const Level *level = tick->course->level;
    uint32_t near_count = 0;
    const uint16_t *near = level_boxes_near(level, body->x, body->y, &near_count);
    size_t count = 0;
    for (uint32_t i = 0; i < near_count; i++) {
        const LevelBox *box = &level->plan.boxes[near[i]];
        if (!level_progress_removed(&tick->state->progress, box->kind, near[i])) {
            count += box_search_add(tick, body, search, *box, near[i], &found[count]);
        }
    }
    return count;
}

__attribute__((always_inline)) static inline size_t
box_search_tower(const Tick *tick, const Body *body, BoxSearch search, Obstacle *found) {
    /* Bands are counted up the whole tower. A top on a band's lower edge is in the band under it.
     */
    int64_t y = body->y + SIM_PX(PIECE_ENTRY_PX);
    uint64_t low = (uint64_t)int_max(y - search.below - 1, 0) / SIM_PX(PIECE_BAND_PX);
    uint64_t high =
        (uint64_t)int_max(y + search.above + tick->movement->height, 0) / SIM_PX(PIECE_BAND_PX);
    uint32_t number = (uint32_t)low / PIECE_BANDS;
    uint32_t first = (uint32_t)low % PIECE_BANDS;
    size_t count = 0;
    for (int64_t last = (int64_t)(high - low + first); last >= 0; last -= PIECE_BANDS) {
        const KeptPiece *kept = box_search_piece(tick, number);
        uint32_t near = kept->from_band[first] & kept->to_band[int_min(last, PIECE_BANDS - 1)];
        near &= search.for_clearance ? UINT32_MAX : kept->floors;
        if (!search.ledges) { /* but for those that it may walk onto */
            near &= (uint16_t)~kept->ledges | (body->on_ground ? kept->to_band[first] : 0U);
        }
        int64_t rise = SIM_PX((int64_t)placement_bottom_px(&kept->placement)) - body->y;
        for (; near; near &= near - 1) {
            const KeptBox *box = &kept->boxes[__builtin_ctz(near)];
            uint32_t id = number * PIECE_MAX_BOXES + box->index;
            if (!search.for_clearance && (near & -near & kept->changing)) {
                LevelBox now = placement_box(&kept->placement, box->index);
                count += box_search_add(tick, body, search, now, id, &found[count]);
            } else {
                found[count++] = (Obstacle){box->left - body->x,
                                            box->right - body->x,
                                            box->bottom + rise,
                                            box->top + rise,
                                            id,
                                            box->solid,
                                            box->kind,
                                            box->heading};
            }
        }
        number++;
        first = 0;
    }
    return count;
}

/* Writes at most LEVEL_MAX_NEAR obstacles, in the order of their ids. */
__attribute__((always_inline)) static inline size_t box_search(const Tick *tick, const Body *body,
                                                               BoxSearch search, Obstacle *found) {
    return tick->course->level ? box_search_level(tick, body, search, found)
                               : box_search_tower(tick, body, search, found);
}
