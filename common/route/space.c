#include "route/space.h"

#include "route/target.h"
#include "sim/integer.h"

static int compare_cuts(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static void add_cut(GArray *cuts, int64_t cut) {
    g_array_append_val(cuts, cut);
}

/* Returns how many columns or rows the cuts make. */
static uint32_t sort_cuts(GArray *cuts) {
    g_array_sort(cuts, compare_cuts);
    int64_t *values = &g_array_index(cuts, int64_t, 0);
    guint kept = 1;
    for (guint i = 1; i < cuts->len; i++) {
        if (values[i] != values[kept - 1]) {
            values[kept++] = values[i];
        }
    }
    g_array_set_size(cuts, kept);
    return 2 * kept - 1;
}

static Body start_body(const SimCourse *course) {
    SimState state;
    sim_start(&state, course);
    return state.body;
}

Space space_new(const SimCourse *course) {
    const LevelPlan *plan = &course->level->plan;
    const Movement *movement = sim_movement(course);
    Space space = {.course = course,
                   .xs = g_array_new(false, false, sizeof(int64_t)),
                   .ys = g_array_new(false, false, sizeof(int64_t))};
    int64_t right = SIM_PX(plan->width_px) - movement->width;
    add_cut(space.xs, 0);
    add_cut(space.xs, right);
    add_cut(space.xs, start_body(course).x);
    add_cut(space.ys, -movement->height - SIM_PX(1));
    add_cut(space.ys, SIM_PX(plan->height_px + 1)); /* stands for the open sky */
    add_cut(space.ys, start_body(course).y);
    for (uint32_t i = 0; i < plan->box_count; i++) {
        Outline outline = outline_of(&plan->boxes[i], movement);
        add_cut(space.xs, int_max(outline.left, 0));
        add_cut(space.xs, int_min(outline.right, right));
        add_cut(space.ys, outline.bottom);
        add_cut(space.ys, outline.top);
    }
    space.columns = sort_cuts(space.xs);
    space.rows = sort_cuts(space.ys);
    return space;
}

void space_clear(Space *space) {
    g_array_unref(space->xs);
    g_array_unref(space->ys);
}

static uint32_t place_of(GArray *cuts, int64_t cut) {
    guint index = 0;
    g_array_binary_search(cuts, &cut, compare_cuts, &index);
    return 2 * index;
}

Patch space_start(const Space *space) {
    Body body = start_body(space->course);
    return (Patch){place_of(space->xs, body.x), place_of(space->ys, body.y)};
}

Outline space_outline(const Space *space, Patch patch) {
    return (Outline){g_array_index(space->xs, int64_t, patch.column / 2),
                     g_array_index(space->xs, int64_t, (patch.column + 1) / 2),
                     g_array_index(space->ys, int64_t, patch.row / 2),
                     g_array_index(space->ys, int64_t, (patch.row + 1) / 2)};
}

Surroundings space_look(const Space *space, Patch patch, bool has_key, GArray *targets) {
    const Level *level = space->course->level;
    Outline edges = space_outline(space, patch);
    int64_t x = (edges.left + edges.right) / 2;
    int64_t y = (edges.bottom + edges.top) / 2;
    guint targets_before = targets ? targets->len : 0;

    Surroundings found = {0};
    uint32_t count = 0;
    const uint16_t *near = level_boxes_near(level, x, y, &count);
    for (uint32_t i = 0; i < count; i++) {
        BoxKind kind = level->plan.boxes[near[i]].kind;
        Outline box = outline_of(&level->plan.boxes[near[i]], sim_movement(space->course));
        bool inside = outline_holds(box, x, y);
        bool solid = kind == BOX_SOLID || (kind == BOX_DOOR && !has_key);
        found.blocked |= solid && inside;
        found.on_floor |=
            (solid || kind == BOX_ONEWAY) && y == box.top && outline_holds(box, x, y - 1);
        found.at_key |= kind == BOX_KEY && inside;
        if (targets && inside && (kind == BOX_COIN || kind == BOX_GOAL)) {
            uint32_t target = kind == BOX_COIN ? near[i] : target_goal(level);
            g_array_append_val(targets, target);
        }
    }
    if (targets && found.blocked) {
        g_array_set_size(targets, targets_before);
    }
    return found;
}
