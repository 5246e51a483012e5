#include "route/patch_grid.h"

#include "route/sort.h"
#include "sim/integer.h"

static Body start_body(const SimCourse *course) {
    SimState state;
    sim_start(&state, course);
    return state.body;
}

PatchGrid patch_grid_new(const SimCourse *course) {
    const LevelPlan *plan = &course->level->plan;
    const Movement *movement = sim_movement(course);
    PatchGrid grid = {.course = course};
    int64_t right = SIM_PX(plan->width_px) - movement->width;
    arrput(grid.xs, 0);
    arrput(grid.xs, right);
    arrput(grid.xs, start_body(course).x);
    arrput(grid.ys, -movement->height - SIM_PX(1));
    arrput(grid.ys, SIM_PX(plan->height_px + 1)); /* stands for the open sky */
    arrput(grid.ys, start_body(course).y);
    for (uint32_t i = 0; i < plan->box_count; i++) {
        Outline outline = outline_of(&plan->boxes[i], movement);
        arrput(grid.xs, int_max(outline.left, 0));
        arrput(grid.xs, int_min(outline.right, right));
        arrput(grid.ys, outline.bottom);
        arrput(grid.ys, outline.top);
    }
    sort_unique(grid.xs);
    sort_unique(grid.ys);
    grid.columns = 2 * (uint32_t)arrlenu(grid.xs) - 1;
    grid.rows = 2 * (uint32_t)arrlenu(grid.ys) - 1;
    return grid;
}

void patch_grid_clear(PatchGrid *grid) {
    arrfree(grid->xs);
    arrfree(grid->ys);
}

static uint32_t place_of(const int64_t *cuts, int64_t cut) {
    const int64_t *found = bsearch(&cut, cuts, arrlenu(cuts), sizeof cut, sort_compare);
    return 2 * (uint32_t)(found - cuts);
}

Patch patch_grid_start(const PatchGrid *grid) {
    Body body = start_body(grid->course);
    return (Patch){place_of(grid->xs, body.x), place_of(grid->ys, body.y)};
}

Outline patch_grid_outline(const PatchGrid *grid, Patch patch) {
    return (Outline){grid->xs[patch.column / 2], grid->xs[(patch.column + 1) / 2],
                     grid->ys[patch.row / 2], grid->ys[(patch.row + 1) / 2]};
}

PatchContents patch_grid_look(const PatchGrid *grid, Patch patch, bool has_key, int64_t **targets) {
    const Level *level = grid->course->level;
    Outline edges = patch_grid_outline(grid, patch);
    int64_t x = (edges.left + edges.right) / 2;
    int64_t y = (edges.bottom + edges.top) / 2;
    size_t targets_before = targets ? arrlenu(*targets) : 0;

    PatchContents found = {0};
    uint32_t count = 0;
    const uint16_t *near = level_boxes_near(level, x, y, &count);
    for (uint32_t i = 0; i < count; i++) {
        BoxKind kind = level->plan.boxes[near[i]].kind;
        Outline box = outline_of(&level->plan.boxes[near[i]], sim_movement(grid->course));
        bool inside = outline_holds(box, x, y);
        bool solid = kind == BOX_SOLID || (kind == BOX_DOOR && !has_key);
        found.blocked |= solid && inside;
        found.on_floor |=
            (solid || kind == BOX_ONEWAY) && y == box.top && outline_holds(box, x, y - 1);
        found.at_key |= kind == BOX_KEY && inside;
        if (targets && inside && (kind == BOX_COIN || kind == BOX_GOAL)) {
            arrput(*targets, kind == BOX_COIN ? near[i] : target_goal(level));
        }
    }
    if (targets && found.blocked) {
        arrsetlen(*targets, targets_before);
    }
    return found;
}
