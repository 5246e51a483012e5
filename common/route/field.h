/* For each node of an atlas, the strides that it takes to touch a target and then do what another
 * field asks. A chain of them measures a whole tour, dead ends and keys included. Private to this
 * folder. */
#pragma once

#include "base/memory.h"
#include "route/atlas.h"

enum {
    FIELD_UNREACHABLE = UINT16_MAX,
    FIELD_NODES_PER_MOVE = 8 /* for budgets */
};

typedef struct {
    uint16_t *strides;     /* by node */
    const GArray *touches; /* the target's; borrowed from the atlas */
    uint16_t *after;       /* for each touch, the strides that are left after it */
} Field;

/* `then` is NULL for the last target. */
Field field_new(const Atlas *atlas, uint32_t target, const Field *then);
void field_clear(Field *field);
DEFINE_AUTO_CLEAR(Field, field_clear)

/* The strides that are left after an edge, which may itself touch the field's target. */
uint16_t field_after(const Field *field, const Touch *touch);
