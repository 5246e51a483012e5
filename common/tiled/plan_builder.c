/* From an import to a plan that the simulation accepts, or to the reason why not, in the terms of
 * the editor. */
#include "tiled/import.h"

#include "base/macros.h"

#include <string.h>

static MapEdges edges_union(MapEdges a, MapEdges b) {
    return (MapEdges){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                      MAX(a.bottom, b.bottom)};
}

static MapEdges edges_shared(MapEdges a, MapEdges b) {
    return (MapEdges){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                      MIN(a.bottom, b.bottom)};
}

static bool edges_are_empty(MapEdges edges) {
    return edges.right <= edges.left || edges.bottom <= edges.top;
}

static MapEdges start_body(const Import *import) {
    const Movement *movement = &rules_first_allowing((Kinds){.movements = 1U << import->movement})
                                    ->movements[import->movement];
    int32_t half_width = movement->width / SIM_UNITS_PER_PX / 2;
    return (MapEdges){import->start_x - half_width,
                      import->start_y - movement->height / SIM_UNITS_PER_PX,
                      import->start_x + half_width, import->start_y};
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
    for (guint i = 0; i < import->boxes->len; i++) {
        MapBox *box = box_at(import, i);
        MapEdges inside = edges_shared(box->edges, import->bounds);
        if (edges_are_empty(inside)) {
            import_fail(import, ERROR_MALFORMED,
                        "%s lies outside the map at (%d, %d); move it in, or use Map > Resize Map",
                        box->label, box->edges.left, box->edges.top);
        } else if (memcmp(&inside, &box->edges, sizeof inside) != 0) {
            import_note(import, "%s is cut off at the edge of the map", box->label);
            box->edges = inside;
        }
    }
}

static LevelBox to_level_box(const Import *import, const MapBox *box) {
    MapEdges edges = box->edges;
    return (LevelBox){box->kind, edges.left - import->bounds.left,
                      import->bounds.bottom - edges.bottom, edges.right - edges.left,
                      edges.bottom - edges.top};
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
            import_note(import, "%s is left out: it repeats %s", box_at(import, i)->label,
                        box_at(import, i - 1)->label);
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

static void explain_blocked_start(Import *import) {
    MapEdges body = start_body(import);
    for (guint i = 0; i < import->boxes->len; i++) {
        const MapBox *box = box_at(import, i);
        MapEdges overlap = edges_shared(body, box->edges);
        if ((box->kind == BOX_SOLID || box->kind == BOX_DOOR) && !edges_are_empty(overlap)) {
            import_fail(import, ERROR_MALFORMED,
                        "the start, %s, puts the runner %d x %d px into %s; move the start so that "
                        "a body of %d x %d px can stand on it",
                        import->start_label, overlap.right - overlap.left,
                        overlap.bottom - overlap.top, box->label, body.right - body.left,
                        body.bottom - body.top);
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
    case LEVEL_NEEDS_OTHER_RULES: /* its rules were chosen to fit */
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
    case LEVEL_NO_GOAL:
        import_fail(import, ERROR_MALFORMED,
                    "the map has no goal; add a rectangle to an object layer, and set its Class "
                    "(Type before Tiled 1.9) to \"goal\"");
        break;
    case LEVEL_START_OUTSIDE:
        import_fail(import, ERROR_MALFORMED,
                    "the start, %s, puts the runner outside the map; move it in",
                    import->start_label);
        break;
    case LEVEL_START_BLOCKED:
        explain_blocked_start(import);
        break;
    case LEVEL_BAD_MOTION:
    case LEVEL_CHECKPOINT_BLOCKED:
    case LEVEL_BOX_OUTSIDE:
    case LEVEL_NOT_CANONICAL:
        break; /* cut_to_fit() and plan_of() rule these out */
    }
    g_assert(!import_ok(import));
}

static void note_doors_without_key(Import *import) {
    const MapBox *door = NULL;
    for (guint i = 0; i < import->boxes->len; i++) {
        if (box_at(import, i)->kind == BOX_KEY) {
            return;
        }
        door = box_at(import, i)->kind == BOX_DOOR ? box_at(import, i) : door;
    }
    if (door) {
        import_note(import, "%s is a door that never opens: the map has no key", door->label);
    }
}

LevelMap *import_build_plan(Import *import) {
    if (!import->start_label) {
        import_fail(import, ERROR_MALFORMED,
                    "the map has no start; add a point to an object layer, and set its Class (Type "
                    "before Tiled 1.9) to \"start\"");
    }
    if (import->infinite) {
        grow_to_fit(import);
    }
    cut_to_fit(import);
    if (!import_ok(import)) {
        return NULL;
    }
    note_doors_without_key(import);
    AUTO(LevelMap) map = g_new(LevelMap, 1);
    *map = (LevelMap){plan_of(import), g_ptr_array_ref(import->notes)};
    explain(import, &map->plan, try_building(&map->plan));
    return import_ok(import) ? TAKE(map) : NULL;
}
