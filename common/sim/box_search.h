/* Lists the boxes near a body, from a level's grid or from the pieces of `ascent`. Private to the
 * simulation, and inline for its speed. */
#pragma once

#include "sim/movement.h"

typedef struct {
    int64_t below, above; /* how far the feet may go. In a level, the grid's cell decides */
    bool for_clearance;   /* all that ever is there; otherwise the floors, as they are now */
} BoxSearch;

/* The state keeps the last few, as a body stays among the same pieces for a hundred ticks. */
static inline const Placement *box_search_piece(const Tick *tick, uint32_t number) {
    Placement *kept = &tick->state->climb.pieces[number % CLIMB_KEPT_PIECES];
    if (kept->number != number || !kept->piece) {
        *kept = ascent_placement(tick->course, number);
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
    int64_t bottom = body->y - search.below;
    int64_t top = body->y + search.above + tick->movement->height;
    size_t count = 0;
    for (uint32_t number = ascent_piece_at(bottom - 1); number <= ascent_piece_at(top); number++) {
        const Placement *placement = box_search_piece(tick, number);
        const TowerPiece *piece = placement->piece;
        int64_t bottom_px = bottom / SIM_UNITS_PER_PX - placement_bottom_px(placement) - 1;
        int64_t top_px = top / SIM_UNITS_PER_PX - placement_bottom_px(placement);
        for (uint32_t rest = piece->variants[placement->variant]; rest; rest &= rest - 1) {
            uint32_t index = (uint32_t)__builtin_ctz(rest);
            const LevelBox *box = &piece->boxes[index];
            if (box->y_px <= top_px && box->y_px + box->height_px >= bottom_px) {
                count += box_search_add(tick, body, search, placement_box(placement, index),
                                        number * PIECE_MAX_BOXES + index, &found[count]);
            }
        }
    }
    return count;
}

/* Writes at most LEVEL_MAX_NEAR obstacles, in the order of their ids. */
__attribute__((always_inline)) static inline size_t box_search(const Tick *tick, const Body *body,
                                                               BoxSearch search, Obstacle *found) {
    return tick->course->level ? box_search_level(tick, body, search, found)
                               : box_search_tower(tick, body, search, found);
}
