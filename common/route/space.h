/* The places that a body's corner can take in a level, cut along every edge of every box's outline.
 * Within a patch nothing changes: it is all blocked or all free, and touches the same things.
 *
 * Even columns and rows are the cuts themselves, of no thickness, as a body fits a gap of exactly
 * its size. Odd ones lie between two cuts. Private to this folder. */
#pragma once

#include "base/memory.h"
#include "route/stride.h"

#include <glib.h>

typedef struct {
    const SimCourse *course;
    GArray *xs, *ys; /* the cuts: int64_t, in units, rising */
    uint32_t columns, rows;
} Space;

typedef struct {
    uint32_t column, row; /* row 0 is in the pit */
} Patch;

typedef struct {
    bool blocked;
    bool on_floor;
    bool at_key;
} Surroundings;

Space space_new(const SimCourse *course);
void space_clear(Space *space);
DEFINE_AUTO_CLEAR(Space, space_clear)

Patch space_start(const Space *space);
/* With its edges included. */
Outline space_outline(const Space *space, Patch patch);
/* Adds the targets that a free patch touches to `targets`, a GArray of uint32_t, or NULL. */
Surroundings space_look(const Space *space, Patch patch, bool has_key, GArray *targets);
