#include "route/tour.h"

#include "base/macros.h"
#include "route/field.h"
#include "route/target.h"

#include <string.h>

enum {
    MAX_SHIFTED_STOPS = 16,
    TRIALS_PER_MOVE = 32
};

/* The start is one more stop, after the targets in number and before them in order. */
typedef struct {
    uint32_t stop_count;
    uint16_t *strides; /* from each stop to each */
    uint32_t *order;
    uint32_t length; /* of the order so far */
} Tour;

/* A leg that cannot be made outweighs any number of others. */
static int64_t leg(const Tour *tour, uint32_t from, uint32_t to) {
    uint16_t strides = tour->strides[from * tour->stop_count + to];
    return strides == FIELD_UNREACHABLE ? INT32_MAX : strides;
}

static void measure_legs_to(Tour *tour, const Atlas *atlas, uint32_t to) {
    AUTO_CLEAR(Field) field = field_new(atlas, to, NULL);
    uint32_t start = tour->stop_count - 1;
    tour->strides[start * tour->stop_count + to] = field.strides[ATLAS_START];
    for (uint32_t from = 0; from < start; from++) {
        const GArray *touches = atlas->touches->pdata[from];
        uint16_t least = FIELD_UNREACHABLE;
        for (guint i = 0; i < touches->len; i++) {
            uint16_t strides = field_after(&field, &g_array_index(touches, Touch, i));
            least = MIN(least, strides);
        }
        tour->strides[from * tour->stop_count + to] = least;
    }
}

/* What it adds to pass through a stretch of stops on the way between two others. */
static int64_t detour(const Tour *tour, uint32_t before, uint32_t first, uint32_t last,
                      uint32_t after) {
    return leg(tour, before, first) + leg(tour, last, after) - leg(tour, before, after);
}

/* The place in the order where a stretch adds least. Ties go to `preferred`. */
static uint32_t best_place(const Tour *tour, uint32_t first, uint32_t last, uint32_t preferred) {
    const uint32_t *order = tour->order;
    uint32_t best = preferred;
    int64_t least = detour(tour, order[best - 1], first, last, order[best]);
    for (uint32_t place = 1; place < tour->length; place++) {
        int64_t added = detour(tour, order[place - 1], first, last, order[place]);
        if (added < least) {
            least = added;
            best = place;
        }
    }
    return best;
}

static uint32_t insert(Tour *tour, const uint32_t *stops, uint32_t count, uint32_t preferred) {
    uint32_t place = best_place(tour, stops[0], stops[count - 1], preferred);
    uint32_t *at = tour->order + place;
    memmove(at + count, at, (tour->length - place) * sizeof *at);
    memcpy(at, stops, count * sizeof *at);
    tour->length += count;
    return place;
}

/* Takes a stretch out and puts it back where it is best. True if that is somewhere else. */
static bool shift(Tour *tour, uint32_t place, uint32_t count) {
    uint32_t stops[MAX_SHIFTED_STOPS];
    uint32_t *at = tour->order + place;
    memcpy(stops, at, count * sizeof *at);
    tour->length -= count;
    memmove(at, at + count, (tour->length - place) * sizeof *at);
    return insert(tour, stops, count, place) != place;
}

static void improve(Tour *tour, Budget *budget) {
    uint64_t pass_cost =
        (uint64_t)tour->length * tour->length * MAX_SHIFTED_STOPS / TRIALS_PER_MOVE;
    for (bool improved = true; improved && budget_spend(budget, pass_cost);) {
        improved = false;
        for (uint32_t count = 1; count <= MAX_SHIFTED_STOPS; count++) {
            for (uint32_t place = 1; place + count < tour->length; place++) {
                improved |= shift(tour, place, count);
            }
        }
    }
}

static int compare_by_distance(const void *a, const void *b, void *context) {
    const Tour *tour = context;
    uint32_t start = tour->stop_count - 1;
    return (int)(leg(tour, start, *(const uint32_t *)a) - leg(tour, start, *(const uint32_t *)b));
}

static void insert_coins(Tour *tour, uint32_t coin_count) {
    g_autoptr(GArray) coins = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t coin = 0; coin < coin_count; coin++) {
        g_array_append_val(coins, coin);
    }
    g_array_sort_with_data(coins, compare_by_distance, tour);
    for (guint i = 0; i < coins->len; i++) {
        insert(tour, &g_array_index(coins, uint32_t, i), 1, tour->length - 1);
    }
}

uint32_t *tour_plan(const Atlas *atlas, Budget *budget) {
    const Level *level = atlas->course->level;
    uint32_t start = target_count(level);
    if (!budget_spend(budget, (uint64_t)start * atlas->node_count / FIELD_NODES_PER_MOVE)) {
        return NULL;
    }
    AUTO_FREE uint16_t *strides = memory_new(uint16_t, (start + 1) * (start + 1));
    AUTO_FREE uint32_t *order = memory_new(uint32_t, start + 1);
    Tour tour = {.stop_count = start + 1, .strides = strides, .order = order, .length = 2};
    order[0] = start;
    order[1] = target_goal(level);
    for (uint32_t target = 0; target < start; target++) {
        measure_legs_to(&tour, atlas, target);
    }
    insert_coins(&tour, level->coin_count);
    improve(&tour, budget);
    return budget->ran_out ? NULL : memory_copy(order + 1, start * sizeof *order);
}
