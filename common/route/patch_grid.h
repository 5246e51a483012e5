/* The places that a body's corner can take in a level, cut along every edge of every box's outline.
 * Within a patch nothing changes: it is all blocked or all free, and touches the same things.
 *
 * Even columns and rows are the cuts themselves, of no thickness, as a body fits a gap of exactly
 * its size. Odd ones lie between two cuts. */
#pragma once

#include "route/target.h"

typedef struct {
    const SimCourse *course; /* borrowed */
    int64_t *xs, *ys;        /* the cuts, in units, rising */
    uint32_t columns, rows;
} PatchGrid;

typedef struct {
    uint32_t column, row; /* row 0 is in the pit */
} Patch;

typedef struct {
    bool blocked, on_floor, at_key;
} PatchContents;

PatchGrid patch_grid_new(const SimCourse *course);
void patch_grid_clear(PatchGrid *grid);
DEFINE_AUTO_CLEAR(PatchGrid, patch_grid_clear)

Patch patch_grid_start(const PatchGrid *grid);
/* With its edges included. */
Outline patch_grid_outline(const PatchGrid *grid, Patch patch);
/* Adds the targets that a free patch touches to the array `*targets`, unless that is NULL. */
PatchContents patch_grid_look(const PatchGrid *grid, Patch patch, bool has_key, int64_t **targets);
