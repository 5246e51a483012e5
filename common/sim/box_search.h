/* Finds the boxes that are near a body, in a level or in the tower of `ascent`. Private to the
 * simulation. */
#pragma once

#include "sim/clearance.h"

/* Finds what the body's move may touch, and gives it a new clearance. */
void box_search_around(const Tick *tick, Search *search);

/* Lists the floors, at most LEVEL_MAX_NEAR, in reach of a move that looks several ticks ahead. */
size_t box_search_ahead(const Tick *tick, const Body *body, Move move, Obstacle *found);

/* How far the body's floor takes it along on tick `when`. */
int32_t box_search_carry(const Tick *tick, const Body *body, uint32_t when);

static inline int64_t world_width(const Tick *tick) {
    const Level *level = tick->course->level;
    return level ? SIM_PX(level->plan.width_px) : tick->rules->view_width;
}

/* As much of `dx` as the world's sides allow. */
static inline int64_t world_allow_dx(const Tick *tick, const Body *body, int64_t dx) {
    return int_clamp(body->x + dx, 0, world_width(tick) - tick->movement->width) - body->x;
}

/* A search knows a box by its place among these. */
static inline const Hitbox *box_search_hitboxes(const Tick *tick) {
    const Level *level = tick->course->level;
    return level ? level->hitboxes : tick->state->climb.pieces.boxes;
}

static inline uint32_t box_search_id(const Tick *tick, unsigned place) {
    const NearPieces *near = &tick->state->climb.pieces;
    return tick->course->level
               ? place
               : near->placements[place / PIECE_MAX_VARIANT_BOXES].number * PIECE_MAX_BOXES +
                     near->boxes[place].index;
}

static inline Obstacle box_search_obstacle(const Tick *tick, const Body *body, unsigned place) {
    const Hitbox *box = &box_search_hitboxes(tick)[place];
    return (Obstacle){.left = box->left - body->x,
                      .right = box->right - body->x,
                      .bottom = hitbox_above(box->bottom, body->y),
                      .top = hitbox_above(box->top, body->y),
                      .id = box_search_id(tick, place),
                      .solid = !box->ledge,
                      .kind = box->kind,
                      .heading = box->heading,
                      .place = (uint8_t)place};
}

static inline bool box_search_is_removed(const Tick *tick, unsigned place) {
    return tick->course->level &&
           level_progress_removed(&tick->state->progress, box_search_hitboxes(tick)[place].kind,
                                  place);
}
