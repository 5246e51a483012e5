/* From an import to a plan that the simulation accepts, or to the reason why not, in the terms of
 * the editor. */
#include "tiled/import.h"

#include "base/macros.h"
#include "tiled/shape.h"

#include <string.h>

static MapEdges edges_shared(MapEdges a, MapEdges b) {
    return (MapEdges){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                      MIN(a.bottom, b.bottom)};
}

static MapEdges body_at(const Import *import, int32_t feet_x, int32_t feet_y) {
    const Movement *movement = &rules_first_allowing((Kinds){.movements = 1U << import->movement})
                                    ->movements[import->movement];
    int32_t half_width = movement->width / SIM_UNITS_PER_PX / 2;
    return (MapEdges){feet_x - half_width, feet_y - movement->height / SIM_UNITS_PER_PX,
                      feet_x + half_width, feet_y};
}

static MapEdges start_body(const Import *import) {
    return body_at(import, import->start_x, import->start_y);
}

static MapBox *box_at(const Import *import, guint index) {
    return &g_array_index(import->boxes, MapBox, index);
}

static void grow_to_fit(Import *import) {
    const int32_t sky_px = 256; /* so that a runner on the highest floor stays in view */
    int32_t stated_top = import->bounds.top;
    MapEdges feet = start_body(import);
    feet.top = feet.bottom;
    import->bounds = edges_union(import->bounds, feet);
    for (guint i = 0; i < import->boxes->len; i++) {
        import->bounds = edges_union(import->bounds, box_at(import, i)->edges);
    }
    import->bounds.top -= import->bounds.top < stated_top ? sky_px : 0;
}

static void cut_to_fit(Import *import) {
    guint kept = 0;
    for (guint i = 0; i < import->boxes->len; i++) {
        MapBox box = *box_at(import, i);
        MapEdges inside = edges_shared(box.edges, import->bounds);
        if (edges_are_empty(inside)) {
            import_note(import, NOTE_OUTSIDE, "%s", box.label);
            continue;
        }
        if (memcmp(&inside, &box.edges, sizeof inside) != 0) {
            import_note(import, NOTE_CUT, "%s", box.label);
        }
        if (box.is_step) {
            import_note(import, NOTE_STEPS, "%s", box.label);
        }
        box.edges = inside;
        *box_at(import, kept++) = box;
    }
    g_array_set_size(import->boxes, kept);
}

static LevelBox to_level_box(const Import *import, const MapBox *box) {
    MapEdges edges = box->edges;
    return (LevelBox){.kind = (BoxKind)box->role.kind,
                      .x_px = edges.left - import->bounds.left,
                      .y_px = import->bounds.bottom - edges.bottom,
                      .width_px = edges.right - edges.left,
                      .height_px = edges.bottom - edges.top,
                      .heading = box->role.heading,
                      .travel_px = box->role.travel_px};
}

static int compare_boxes(const void *a, const void *b, void *import) {
    LevelBox first = to_level_box(import, a);
    LevelBox second = to_level_box(import, b);
    return level_compare_boxes(&first, &second);
}

static LevelPlan plan_of(Import *import) {
    g_array_sort_with_data(import->boxes, compare_boxes, import);
    LevelBox *boxes = g_new(LevelBox, import->boxes->len);
    uint32_t count = 0;
    for (guint i = 0; i < import->boxes->len; i++) {
        if (i > 0 && compare_boxes(box_at(import, i - 1), box_at(import, i), import) == 0) {
            import_note(import, NOTE_REPEAT, "%s", box_at(import, i)->label);
        } else {
            boxes[count++] = to_level_box(import, box_at(import, i));
        }
    }
    return (LevelPlan){.movement = import->movement,
                       .pit = import->pit,
                       .width_px = import->bounds.right - import->bounds.left,
                       .height_px = import->bounds.bottom - import->bounds.top,
                       .start_x_px = import->start_x - import->bounds.left,
                       .start_y_px = import->bounds.bottom - import->start_y,
                       .boxes = boxes,
                       .box_count = count};
}

static LevelFault try_building(const LevelPlan *plan) {
    const Rules *rules = rules_first_allowing(level_kinds(plan));
    size_t grid_size = 0;
    LevelFault fault = level_measure(plan, rules, &grid_size);
    if (fault != LEVEL_OK) {
        return fault;
    }
    AUTO_FREE void *grid = g_malloc(grid_size);
    Level level;
    return level_build(&level, plan, rules, grid);
}

/* Any box of that kind, or NULL. With `place`, one that overlaps it. */
static const MapBox *find_box(const Import *import, BoxKind kind, const MapEdges *place) {
    for (guint i = 0; i < import->boxes->len; i++) {
        const MapBox *box = box_at(import, i);
        if (box->role.kind == (int)kind &&
            (!place || !edges_are_empty(edges_shared(*place, box->edges)))) {
            return box;
        }
    }
    return NULL;
}

/* A start that was put on a slope may be inside the steps that stand in for it. */
static void lift_start_onto_steps(Import *import) {
    MapEdges body = start_body(import);
    for (guint i = 0; i < import->boxes->len; i++) {
        const MapBox *box = box_at(import, i);
        if (box->is_step && box->role.kind == BOX_SOLID &&
            !edges_are_empty(edges_shared(body, box->edges)) &&
            box->edges.top >= body.bottom - 2 * SHAPE_STEP_PX) {
            import->start_y = MIN(import->start_y, box->edges.top);
        }
    }
}

/* A goal opens with the last coin, so a run may start in one if it has to fetch a coin first. */
static bool has_coin_to_fetch(const Import *import, MapEdges body) {
    for (guint i = 0; i < import->boxes->len; i++) {
        const MapBox *box = box_at(import, i);
        if (box->role.kind == BOX_COIN && edges_are_empty(edges_shared(body, box->edges))) {
            return true;
        }
    }
    return false;
}

/* Where a runner appears. */
static void check_room(Import *import, const char *noun, const char *label, MapEdges body) {
    if (body.left < import->bounds.left || body.right > import->bounds.right ||
        body.bottom < import->bounds.top || body.bottom > import->bounds.bottom) {
        import_fail(import, ERROR_MALFORMED,
                    "the %s, %s, puts the runner outside the map; move it in", noun, label);
    }
    const BoxKind obstacles[] = {BOX_SOLID, BOX_DOOR, BOX_HAZARD};
    for (size_t i = 0; i < COUNT_OF(obstacles); i++) {
        const MapBox *box = find_box(import, obstacles[i], &body);
        if (box) {
            MapEdges overlap = edges_shared(body, box->edges);
            import_fail(import, ERROR_MALFORMED,
                        "the %s, %s, puts the runner %d x %d px into %s; move it so that "
                        "a body of %d x %d px can stand on it",
                        noun, label, overlap.right - overlap.left, overlap.bottom - overlap.top,
                        box->label, body.right - body.left, body.bottom - body.top);
        }
    }
}

static void check_start(Import *import) {
    MapEdges body = start_body(import);
    check_room(import, "start", import->start_label, body);
    const MapBox *goal = find_box(import, BOX_GOAL, &body);
    if (goal && !has_coin_to_fetch(import, body)) {
        import_fail(import, ERROR_MALFORMED,
                    "the start, %s, is inside the goal, %s, so a run would take no time; move them "
                    "apart",
                    import->start_label, goal->label);
    }
}

/* The runner comes back at its bottom centre. One that is sunk into the ground is cut off there. */
static void check_checkpoint(Import *import, MapBox *box) {
    int32_t half_width = body_at(import, 0, 0).right;
    int32_t x = CLAMP(box->edges.left + (box->edges.right - box->edges.left) / 2,
                      import->bounds.left + half_width, import->bounds.right - half_width);
    MapEdges body = body_at(import, x, box->edges.bottom);
    const MapBox *ground = find_box(import, BOX_SOLID, &body);
    if (ground && ground->edges.top > box->edges.top) {
        box->edges.bottom = ground->edges.top;
    }
    check_room(import, "checkpoint", box->label, body_at(import, x, box->edges.bottom));
}

static void check_boxes(Import *import) {
    for (guint i = 0; i < import->boxes->len; i++) {
        MapBox *box = box_at(import, i);
        MapEdges edges = box->edges;
        int32_t swing =
            box->role.heading == HEADING_LEFT ? -box->role.travel_px : box->role.travel_px;
        if (edges.left + swing < import->bounds.left ||
            edges.right + swing > import->bounds.right) {
            import_fail(import, ERROR_MALFORMED,
                        "%s would move out of the map; change its \"travel\" or its \"heading\"",
                        box->label);
        }
        if (box->role.kind == BOX_CHECKPOINT &&
            import_spend(import, box->label, import->boxes->len)) {
            check_checkpoint(import, box);
        }
    }
}

/* Counts the corners in each square of the map, and blames a box in the fullest. */
static void explain_density(Import *import) {
    const int32_t square_px = 128;
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    const MapBox *culprit = box_at(import, 0);
    guint most = 0;
    for (guint i = 0; i < import->boxes->len; i++) {
        LevelBox box = to_level_box(import, box_at(import, i));
        void *square =
            GINT_TO_POINTER(box.x_px / square_px * LEVEL_MAX_SIDE_PX + box.y_px / square_px);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, square)) + 1;
        g_hash_table_insert(counts, square, GUINT_TO_POINTER(count));
        if (count > most) {
            most = count;
            culprit = box_at(import, i);
        }
    }
    import_fail(
        import, ERROR_TOO_LARGE,
        "the map is too crowded, most of all around %s at (%d, %d): at most %d boxes may be "
        "within a runner's reach, and large boxes may not pile up; merge or remove some",
        culprit->label, culprit->edges.left, culprit->edges.top, LEVEL_MAX_NEAR);
}

static void explain(Import *import, const LevelPlan *plan, LevelFault fault) {
    switch (fault) {
    case LEVEL_OK:
        return;
    case LEVEL_BAD_SIZE:
        import_fail(import, ERROR_TOO_LARGE,
                    "the map is %d x %d px, but a side must be from the runner's size to %d px; "
                    "use Map > Resize Map",
                    plan->width_px, plan->height_px, LEVEL_MAX_SIDE_PX);
        break;
    case LEVEL_TOO_MANY_BOXES:
        import_fail(import, ERROR_TOO_LARGE,
                    "the map makes %u boxes, and the limit is %d; simplify it", plan->box_count,
                    LEVEL_MAX_BOXES);
        break;
    case LEVEL_TOO_MANY_PICKUPS:
        import_fail(import, ERROR_TOO_LARGE, "the map has more than %d coins and keys; remove some",
                    LEVEL_MAX_PICKUPS);
        break;
    case LEVEL_TOO_DENSE:
        explain_density(import);
        break;
    default: /* the checks above have named it, in the editor's terms */
        if (import->report.problems.count == 0) {
            import_fail(import, ERROR_MALFORMED,
                        "the map makes a level that the rules do not allow");
        }
    }
}

bool import_build_plan(Import *import, LevelPlan *plan) {
    if (!import_goes_on(import)) {
        return false;
    }
    if (import->infinite) {
        grow_to_fit(import);
    }
    cut_to_fit(import);
    if (import->start_label) {
        lift_start_onto_steps(import);
        check_start(import);
    } else {
        import_fail(import, ERROR_MALFORMED,
                    "the map has no start; add a point to an object layer, and set its Class (Type "
                    "before Tiled 1.9) to \"start\"");
    }
    if (!find_box(import, BOX_GOAL, NULL)) {
        import_fail(import, ERROR_MALFORMED,
                    "the map has no goal; add a rectangle to an object layer, and set its Class "
                    "(Type before Tiled 1.9) to \"goal\"");
    }
    check_boxes(import);
    const MapBox *door = find_box(import, BOX_DOOR, NULL);
    if (door && !find_box(import, BOX_KEY, NULL)) {
        import_note(import, NOTE_LOCKED_DOOR, "%s", door->label);
    }
    *plan = plan_of(import);
    explain(import, plan, try_building(plan));
    return import->report.problems.count == 0;
}
