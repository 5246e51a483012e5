/* Works out a Clearance: a rectangle around the body's corner that holds nothing to hit. Most ticks
 * stay inside it, and so need no search for what is near. Private to the simulation. */
#pragma once

#include "sim/movement.h"

/* What a search found for the move of tick `now`. */
typedef struct {
    uint32_t now;
    int64_t wanted_dx, dx; /* before the world's sides have their say, and after */
    size_t floor_count, near_count;
    Obstacle floors[LEVEL_MAX_NEAR];   /* in its reach */
    uint32_t near[LEVEL_MAX_NEAR + 1]; /* whatever the new clearance has yet to keep out */
} Search;

/* True if the new clearance needs nothing more. */
static inline bool search_is_empty(const Search *search) {
    return search->floor_count + search->near_count == 0;
}

/* The edge of a clearance that keeps a box out. */
enum {
    EDGE_LEFT,
    EDGE_RIGHT,
    EDGE_BOTTOM,
    EDGE_TOP,
    EDGE_FALL_TOP, /* in place of the top, for a ledge */
    EDGE_SLOTS = 8
};

/* One pass over the boxes near a move, which both finds those that it may touch and measures the
 * room that the others leave. A mark is a gap times EDGE_SLOTS, plus the edge that it is at. */
typedef struct {
    int64_t left, right, bottom, top; /* all that the move covers */
    uint32_t marks[EDGE_SLOTS];       /* by edge, the least so far */
} Survey;

static inline void survey_start(Survey *survey, const Body *body, Move move, int32_t slack) {
    survey->left = body->x + int_min(move.dx, 0) - slack;
    survey->right = body->x + int_max(move.dx, 0) + slack;
    survey->bottom = body->y + int_min(move.dy, 0) - 1; /* feet touch a top that they are on */
    survey->top = body->y + int_max(move.dy, 0) + slack;
    for (unsigned edge = 0; edge < EDGE_SLOTS; edge++) {
        survey->marks[edge] = INT32_MAX;
    }
}

static inline int32_t survey_better_mark(int32_t mark, int32_t gap, int32_t edge) {
    int32_t other = gap * EDGE_SLOTS + edge;
    return other > mark ? other : mark;
}

/* Keeps a box out, at the edge where its gap is widest. False if it has none, so that the move may
 * touch it. There is no branch, as none would be predicted. */
static inline bool survey_exclude(Survey *survey, const Hitbox *box) {
    int32_t mark = ((int32_t)survey->left - box->right) * EDGE_SLOTS + EDGE_LEFT;
    mark = survey_better_mark(mark, box->left - (int32_t)survey->right, EDGE_RIGHT);
    mark = survey_better_mark(mark, -hitbox_above(box->top, survey->bottom), EDGE_BOTTOM);
    mark = survey_better_mark(mark, hitbox_above(box->bottom, survey->top), EDGE_TOP + box->ledge);
    uint32_t *least = &survey->marks[(uint32_t)mark % EDGE_SLOTS];
    *least = (uint32_t)mark < *least ? (uint32_t)mark : *least;
    return mark >= 0;
}

static inline int64_t survey_room(const Survey *survey, unsigned edge) {
    return survey->marks[edge] / EDGE_SLOTS;
}

/* Makes a clearance of the room that is left within the area that was searched. */
static inline void survey_finish(const Survey *survey, const Clearance *area,
                                 Clearance *clearance) {
    clearance->left = int_max(area->left, survey->left - survey_room(survey, EDGE_LEFT));
    clearance->right = int_min(area->right, survey->right + survey_room(survey, EDGE_RIGHT));
    clearance->bottom = int_max(area->bottom, survey->bottom - survey_room(survey, EDGE_BOTTOM));
    clearance->top = int_min(area->top, survey->top + survey_room(survey, EDGE_TOP));
    clearance->fall_top = int_min(area->fall_top, survey->top + survey_room(survey, EDGE_FALL_TOP));
}

static inline Clearance clearance_over(int64_t left, int64_t right, int64_t bottom, int64_t top) {
    return (Clearance){left, right, bottom, top, .fall_top = top};
}

/* Shrinks the clearance until a box that the last move came near is outside it. */
static inline void clearance_exclude(Clearance *clearance, const Body *body, const Hitbox *box) {
    Survey survey;
    survey_start(&survey, body, (Move){0}, 0);
    if (survey_exclude(&survey, box)) {
        survey_finish(&survey, clearance, clearance);
    } else if (box->ledge) {
        clearance->fall_top =
            int_min(clearance->fall_top, body->y + hitbox_above(box->bottom, body->y));
    } else {
        *clearance = SIM_NO_CLEARANCE;
    }
}

/* Shrinks the clearance until all of it is inside an area that the body is in. */
static inline void clearance_confine(Clearance *clearance, const Body *body, const Obstacle *area) {
    clearance->left = int_max(clearance->left, body->x + area->left + 1);
    clearance->right = int_min(clearance->right, body->x + area->right - 1);
    clearance->bottom = int_max(clearance->bottom, body->y + area->bottom + 1);
    clearance->top = int_min(clearance->top, body->y + area->top - 1);
}

static inline void clearance_rest_on(Clearance *clearance, const Obstacle *floor, int32_t carry,
                                     uint32_t until) {
    clearance->walk_left = (int32_t)-floor->left - 1;
    clearance->walk_right = (int32_t)floor->right - 1;
    clearance->carry = carry;
    clearance->floor_until = until;
}

/* Notes the wall, if any, that stopped the move just made. */
static inline void clearance_lean_on(Clearance *clearance, const Body *body, Move move,
                                     bool wall_stays) {
    clearance->wall_side = 0;
    if (move.wall && wall_stays) {
        clearance->wall_side = move.wall->left == move.dx ? 1 : -1;
        clearance->wall_bottom = body->y - move.dy + move.wall->bottom;
        clearance->wall_top = body->y - move.dy + move.wall->top;
    }
}

/* Notes a walk of `dx`, as the floor sees it. */
static inline void clearance_note_walk(Clearance *clearance, int32_t dx) {
    clearance->walk_left += dx;
    clearance->walk_right -= dx;
}

static inline bool clearance_spans(const Clearance *clearance, int64_t x) {
    return x >= clearance->left && x <= clearance->right;
}

/* True if a body at `x`, which has `walked` so far since that was last noted, can go on by `vx`. */
static inline bool clearance_lets_walk(const Clearance *clearance, int64_t x, int32_t vx,
                                       int32_t walked) {
    return clearance_spans(clearance, x + (vx + clearance->carry)) &&
           walked + vx >= -clearance->walk_left && walked + vx <= clearance->walk_right;
}

static inline bool clearance_lets_fly(const Clearance *clearance, const Body *body, int32_t dx) {
    int64_t y = body->y + body->vy;
    return clearance_spans(clearance, body->x + dx) && y > clearance->bottom &&
           y <= clearance->top && (body->y <= clearance->fall_top || body->vy > 0);
}

/* True if a body that is against a wall presses on it, and stays beside it. */
static inline bool clearance_keeps_wall(const Clearance *clearance, const Body *body) {
    int64_t y = body->y + body->vy;
    return body->vx * clearance->wall_side > 0 && int_min(y, body->y) > clearance->wall_bottom &&
           int_max(y, body->y) < clearance->wall_top;
}
