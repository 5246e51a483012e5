/* Works out a Room: a rectangle around the body's corner that holds nothing to hit. Most ticks stay
 * inside it, and so need no search for what is near. Private to the simulation. */
#pragma once

#include "sim/collision.h"

static inline bool room_holds(const Room *room, int64_t x, int64_t y) {
    return x >= room->left && x <= room->right && y >= room->bottom && y <= room->top;
}

/* Shrinks the room until the obstacle is outside it, or empties it if the body is inside. Any cut
 * would be right. This one is on the side that the body is likely to reach last. */
static inline void room_exclude(Room *room, const Body *body, const Obstacle *obstacle) {
    /* All there is to hit of a one-way box is its top. */
    int64_t bottom = obstacle->solid ? obstacle->bottom : obstacle->top - 1;
    int64_t away_x = int_max(obstacle->left, -obstacle->right);
    int64_t away_y = int_max(bottom, -obstacle->top);
    bool to_the_right = obstacle->left >= 0;
    bool nearing = to_the_right ? body->vx > 0 : body->vx < 0;
    bool cut_x = away_x >= 0 && (away_x > away_y || !nearing);

    if (cut_x && to_the_right) {
        room->right = int_min(room->right, body->x + obstacle->left);
    } else if (cut_x) {
        room->left = int_max(room->left, body->x + obstacle->right);
    } else if (obstacle->top <= 0) {
        room->bottom = int_max(room->bottom, body->y + obstacle->top);
    } else if (bottom >= 0) {
        room->top = int_min(room->top, body->y + bottom);
    } else {
        *room = SIM_NO_ROOM;
    }
}

/* Narrows the room to the floor that the body stands on, which must stay as it is. */
static inline void room_rest_on(Room *room, const Body *body, const Obstacle *floor) {
    room->left = int_max(room->left, body->x + floor->left + 1);
    room->right = int_min(room->right, body->x + floor->right - 1);
    room->has_floor = true;
}
