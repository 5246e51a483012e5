#include "tiled/finish.h"

#include "base/macros.h"

#include <string.h>

static Edges edges_union(Edges a, Edges b) {
    return (Edges){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                   MAX(a.bottom, b.bottom)};
}

static Edges edges_shared(Edges a, Edges b) {
    return (Edges){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                   MIN(a.bottom, b.bottom)};
}

static bool edges_are_empty(Edges edges) {
    return edges.right <= edges.left || edges.bottom <= edges.top;
}

static Edges start_body(const Draft *draft) {
    const Movement *movement = &rules_first_allowing((Kinds){.movements = 1U << draft->movement})
                                    ->movements[draft->movement];
    int32_t half_width = movement->width / SIM_UNITS_PER_PX / 2;
    return (Edges){draft->start_x - half_width,
                   draft->start_y - movement->height / SIM_UNITS_PER_PX,
                   draft->start_x + half_width, draft->start_y};
}

static Piece *piece_at(const Draft *draft, guint index) {
    return &g_array_index(draft->pieces, Piece, index);
}

static void grow_to_fit(Draft *draft) {
    const int32_t sky_px = 256; /* so that a runner on the highest floor stays in view */
    int32_t stated_top = draft->bounds.top;
    Edges feet = start_body(draft);
    feet.top = feet.bottom;
    draft->bounds = edges_union(draft->bounds, feet);
    for (guint i = 0; i < draft->pieces->len; i++) {
        draft->bounds = edges_union(draft->bounds, piece_at(draft, i)->edges);
    }
    draft->bounds.top -= draft->bounds.top < stated_top ? sky_px : 0;
}

static void cut_to_fit(Draft *draft) {
    for (guint i = 0; i < draft->pieces->len; i++) {
        Piece *piece = piece_at(draft, i);
        Edges inside = edges_shared(piece->edges, draft->bounds);
        if (edges_are_empty(inside)) {
            draft_fail(draft, ERROR_MALFORMED,
                       "%s lies outside the map at (%d, %d); move it in, or use Map > Resize Map",
                       piece->label, piece->edges.left, piece->edges.top);
        } else if (memcmp(&inside, &piece->edges, sizeof inside) != 0) {
            draft_note(draft, "%s is cut off at the edge of the map", piece->label);
            piece->edges = inside;
        }
    }
}

static LevelBox box_of(const Draft *draft, const Piece *piece) {
    Edges edges = piece->edges;
    return (LevelBox){piece->kind, edges.left - draft->bounds.left,
                      draft->bounds.bottom - edges.bottom, edges.right - edges.left,
                      edges.bottom - edges.top};
}

static int compare_pieces(const void *a, const void *b, void *draft) {
    LevelBox first = box_of(draft, a);
    LevelBox second = box_of(draft, b);
    return level_compare_boxes(&first, &second);
}

static LevelPlan plan_of(Draft *draft) {
    g_array_sort_with_data(draft->pieces, compare_pieces, draft);
    LevelBox *boxes = g_new(LevelBox, draft->pieces->len);
    uint32_t count = 0;
    for (guint i = 0; i < draft->pieces->len; i++) {
        if (i > 0 && compare_pieces(piece_at(draft, i - 1), piece_at(draft, i), draft) == 0) {
            draft_note(draft, "%s is left out: it repeats %s", piece_at(draft, i)->label,
                       piece_at(draft, i - 1)->label);
        } else {
            boxes[count++] = box_of(draft, piece_at(draft, i));
        }
    }
    return (LevelPlan){.movement = draft->movement,
                       .pit = draft->pit,
                       .width_px = draft->bounds.right - draft->bounds.left,
                       .height_px = draft->bounds.bottom - draft->bounds.top,
                       .start_x_px = draft->start_x - draft->bounds.left,
                       .start_y_px = draft->bounds.bottom - draft->start_y,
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

static void explain_blocked_start(Draft *draft) {
    Edges body = start_body(draft);
    for (guint i = 0; i < draft->pieces->len; i++) {
        const Piece *piece = piece_at(draft, i);
        Edges overlap = edges_shared(body, piece->edges);
        if ((piece->kind == BOX_SOLID || piece->kind == BOX_DOOR) && !edges_are_empty(overlap)) {
            draft_fail(draft, ERROR_MALFORMED,
                       "the start, %s, puts the runner %d x %d px into %s; move the start so that "
                       "a body of %d x %d px can stand on it",
                       draft->start_label, overlap.right - overlap.left,
                       overlap.bottom - overlap.top, piece->label, body.right - body.left,
                       body.bottom - body.top);
        }
    }
}

/* Counts the corners in each square of the map, and blames a piece in the fullest. */
static void explain_density(Draft *draft) {
    const int32_t square_px = 128;
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    const Piece *culprit = piece_at(draft, 0);
    guint most = 0;
    for (guint i = 0; i < draft->pieces->len; i++) {
        LevelBox box = box_of(draft, piece_at(draft, i));
        void *square =
            GINT_TO_POINTER(box.x_px / square_px * LEVEL_MAX_SIDE_PX + box.y_px / square_px);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, square)) + 1;
        g_hash_table_insert(counts, square, GUINT_TO_POINTER(count));
        if (count > most) {
            most = count;
            culprit = piece_at(draft, i);
        }
    }
    draft_fail(draft, ERROR_TOO_LARGE,
               "the map is too crowded, most of all around %s at (%d, %d): at most %d boxes may be "
               "within a runner's reach, and large boxes may not pile up; merge or remove some",
               culprit->label, culprit->edges.left, culprit->edges.top, LEVEL_MAX_NEAR);
}

static void explain(Draft *draft, const LevelPlan *plan, LevelFault fault) {
    switch (fault) {
    case LEVEL_OK:
    case LEVEL_NEEDS_OTHER_RULES: /* its rules were chosen to fit */
        return;
    case LEVEL_BAD_SIZE:
        draft_fail(draft, ERROR_TOO_LARGE,
                   "the map is %d x %d px, but a side must be from the runner's size to %d px; "
                   "use Map > Resize Map",
                   plan->width_px, plan->height_px, LEVEL_MAX_SIDE_PX);
        break;
    case LEVEL_TOO_MANY_BOXES:
        draft_fail(draft, ERROR_TOO_LARGE,
                   "the map makes %u boxes, and the limit is %d; simplify it", plan->box_count,
                   LEVEL_MAX_BOXES);
        break;
    case LEVEL_TOO_MANY_PICKUPS:
        draft_fail(draft, ERROR_TOO_LARGE, "the map has more than %d coins and keys; remove some",
                   LEVEL_MAX_PICKUPS);
        break;
    case LEVEL_TOO_DENSE:
        explain_density(draft);
        break;
    case LEVEL_NO_GOAL:
        draft_fail(draft, ERROR_MALFORMED,
                   "the map has no goal; add a rectangle to an object layer, and set its Class "
                   "(Type before Tiled 1.9) to \"goal\"");
        break;
    case LEVEL_START_OUTSIDE:
        draft_fail(draft, ERROR_MALFORMED,
                   "the start, %s, puts the runner outside the map; move it in",
                   draft->start_label);
        break;
    case LEVEL_START_BLOCKED:
        explain_blocked_start(draft);
        break;
    case LEVEL_BOX_OUTSIDE:
    case LEVEL_NOT_CANONICAL:
        break; /* cut_to_fit() and plan_of() rule these out */
    }
    g_assert(!draft_ok(draft));
}

static void note_doors_without_key(Draft *draft) {
    const Piece *door = NULL;
    for (guint i = 0; i < draft->pieces->len; i++) {
        if (piece_at(draft, i)->kind == BOX_KEY) {
            return;
        }
        door = piece_at(draft, i)->kind == BOX_DOOR ? piece_at(draft, i) : door;
    }
    if (door) {
        draft_note(draft, "%s is a door that never opens: the map has no key", door->label);
    }
}

LevelMap *draft_finish(Draft *draft) {
    if (!draft->start_label) {
        draft_fail(draft, ERROR_MALFORMED,
                   "the map has no start; add a point to an object layer, and set its Class (Type "
                   "before Tiled 1.9) to \"start\"");
    }
    if (draft->infinite) {
        grow_to_fit(draft);
    }
    cut_to_fit(draft);
    if (!draft_ok(draft)) {
        return NULL;
    }
    note_doors_without_key(draft);
    AUTO(LevelMap) map = g_new(LevelMap, 1);
    *map = (LevelMap){plan_of(draft), g_ptr_array_ref(draft->notes)};
    explain(draft, &map->plan, try_building(&map->plan));
    return draft_ok(draft) ? TAKE(map) : NULL;
}
