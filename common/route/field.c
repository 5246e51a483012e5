#include "route/field.h"

#include "base/macros.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t node, strides;
} Seed;

static int compare_numbers(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static int compare_edges(const void *a, const void *b) {
    return compare_numbers(((const Touch *)a)->edge, ((const Touch *)b)->edge);
}

static int compare_seeds(const void *a, const void *b) {
    return compare_numbers(((const Seed *)a)->strides, ((const Seed *)b)->strides);
}

uint16_t field_after(const Field *field, const Touch *touch) {
    guint same = 0;
    /* Only an edge from a node that is no farther than its end can be on the way. */
    bool touches_too = field->strides[touch->from] <= field->strides[touch->to] &&
                       g_array_binary_search((GArray *)field->touches, touch, compare_edges, &same);
    uint16_t onwards = field->strides[touch->to];
    return touches_too ? MIN(onwards, field->after[same]) : onwards;
}

/* Breadth first and backwards, letting each seed join when the front has come as far as it is. */
static void spread(const Atlas *atlas, uint16_t *strides, const GArray *seeds) {
    uint32_t *queue = memory_new(uint32_t, atlas->node_count);
    size_t head = 0;
    size_t tail = 0;
    guint next_seed = 0;
    for (uint16_t far = 1; far < FIELD_UNREACHABLE && (head < tail || next_seed < seeds->len);
         far++) {
        for (size_t front_end = tail; head < front_end; head++) {
            const uint32_t *start = &atlas->source_starts[queue[head]];
            for (uint32_t i = start[0]; i < start[1]; i++) {
                if (strides[atlas->sources[i]] == FIELD_UNREACHABLE) {
                    strides[atlas->sources[i]] = far;
                    queue[tail++] = atlas->sources[i];
                }
            }
        }
        for (; next_seed < seeds->len && g_array_index(seeds, Seed, next_seed).strides == far;
             next_seed++) {
            uint32_t node = g_array_index(seeds, Seed, next_seed).node;
            if (strides[node] == FIELD_UNREACHABLE) {
                strides[node] = far;
                queue[tail++] = node;
            }
        }
    }
    free(queue);
}

Field field_new(const Atlas *atlas, uint32_t target, const Field *then) {
    const GArray *touches = atlas->touches->pdata[target];
    Field field = {memory_new(uint16_t, atlas->node_count), touches,
                   memory_new(uint16_t, touches->len)};
    memset(field.strides, 0xFF, atlas->node_count * sizeof *field.strides);

    g_autoptr(GArray) seeds = g_array_new(false, false, sizeof(Seed));
    for (guint i = 0; i < touches->len; i++) {
        const Touch *touch = &g_array_index(touches, Touch, i);
        field.after[i] = then ? field_after(then, touch) : 0;
        if (field.after[i] != FIELD_UNREACHABLE) {
            g_array_append_val(seeds, ((Seed){touch->from, field.after[i] + 1U}));
        }
    }
    g_array_sort(seeds, compare_seeds);
    spread(atlas, field.strides, seeds);
    return field;
}

void field_clear(Field *field) {
    RELEASE(field->strides, free);
    RELEASE(field->after, free);
}
