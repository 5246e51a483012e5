#include "tiled/shape.h"

#include <math.h>
#include <string.h>

enum {
    ELLIPSE_CORNERS = 16,
    LINE_PX = 8,          /* how thick a line becomes */
    POINT_PX = 20,        /* and how large a point */
    NARROWEST_STEP_PX = 4 /* on a steep slope */
};

/* An edge within this part of a tile's side is on it, and an outline that lacks no more than this
 * part of its bounds fills them. Shapes are drawn by hand, and a floor must have no seams. */
static const double NEARLY = 0.1;

typedef enum {
    OUTLINE_AREA,
    OUTLINE_LINE,
    OUTLINE_POINT
} OutlineType;

typedef struct {
    OutlineType type;
    GArray *corners; /* MapPoint */
} Outline;

typedef struct {
    MapPoint low, high;
} Bounds;

static void outline_clear(Outline *outline) {
    g_array_unref(outline->corners);
}
DEFINE_AUTO_CLEAR(Outline, outline_clear)

/* Past the last comes the first. */
static MapPoint *corner_at(const Outline *outline, guint index) {
    return &g_array_index(outline->corners, MapPoint, index % outline->corners->len);
}

static MapPoint frame_point(ShapeFrame frame, double across, double down) {
    return (MapPoint){frame.corner.x + across * frame.across.x + down * frame.down.x,
                      frame.corner.y + across * frame.across.y + down * frame.down.y};
}

ShapeFrame shape_frame(MapPoint at, MapPoint size, MapPoint anchor, double degrees) {
    double turn = fmod(degrees, 360) * G_PI / 180;
    bool is_square = fmod(degrees, 90) == 0; /* which must move no edge by a rounding error */
    double c = is_square ? round(cos(turn)) : cos(turn);
    double s = is_square ? round(sin(turn)) : sin(turn);
    ShapeFrame frame = {at, {c * size.x, s * size.x}, {-s * size.y, c * size.y}};
    frame.corner = frame_point(frame, -anchor.x, -anchor.y);
    return frame;
}

static void add_corner(Outline *outline, ShapeFrame frame, double across, double down) {
    MapPoint corner = frame_point(frame, across, down);
    g_array_append_val(outline->corners, corner);
}

static Outline outline_of_frame(ShapeFrame frame) {
    Outline outline = {OUTLINE_AREA, g_array_new(false, false, sizeof(MapPoint))};
    for (int i = 0; i < 4; i++) {
        add_corner(&outline, frame, i == 1 || i == 2, i >= 2);
    }
    return outline;
}

static bool has_mark(const json_t *object, const char *key) {
    return json_object_get(object, key) && !json_is_false(json_object_get(object, key));
}

/* From XML's "0,0 70,-70", or from what json_prune() leaves, where each number follows its axis. */
static bool add_points(Outline *outline, ShapeFrame frame, const char *text) {
    double pair[2] = {0};
    for (int count = 0; *(text += strspn(text, " ,")); count ^= 1) {
        int axis = *text == 'x' || *text == 'y' ? *text++ - 'x' : count;
        char *end = NULL;
        pair[axis] = g_ascii_strtod(text, &end);
        if (end == text || !(fabs(pair[axis]) <= UINT32_MAX)) {
            return false;
        }
        if (count == 1) {
            add_corner(outline, frame, pair[0], pair[1]);
        }
        text = end;
    }
    return true;
}

/* It has at least one corner. */
static Outline outline_of_object(Import *import, const char *label, const json_t *object,
                                 MapPoint offset) {
    const json_t *line = json_object_get(object, "polyline");
    const json_t *points = line ? line : json_object_get(object, "polygon");
    MapPoint at = {offset.x + import_number(import, label, object, "x"),
                   offset.y + import_number(import, label, object, "y")};
    MapPoint size = {MAX(import_number(import, label, object, "width"), 0),
                     MAX(import_number(import, label, object, "height"), 0)};
    ShapeFrame frame = shape_frame(at, points ? (MapPoint){1, 1} : size, (MapPoint){0, 0},
                                   import_number(import, label, object, "rotation"));
    Outline outline = outline_of_frame(frame);
    if (has_mark(object, "point")) {
        outline.type = OUTLINE_POINT;
        g_array_set_size(outline.corners, 1);
    } else if (points) {
        g_array_set_size(outline.corners, 0);
        if (!json_is_string(points) || !add_points(&outline, frame, json_string_value(points))) {
            import_fail(import, ERROR_MALFORMED,
                        "%s: its points are damaged; save the map again in Tiled", label);
        }
        if (outline.corners->len == 0) {
            add_corner(&outline, frame, 0, 0);
        }
        MapPoint first = *corner_at(&outline, 0);
        MapPoint last = *corner_at(&outline, outline.corners->len - 1);
        bool is_closed = outline.corners->len > 3 && first.x == last.x && first.y == last.y;
        outline.type = line && !is_closed ? OUTLINE_LINE : OUTLINE_AREA;
    } else if (has_mark(object, "ellipse")) {
        g_array_set_size(outline.corners, 0);
        for (int i = 0; i < ELLIPSE_CORNERS; i++) {
            double angle = 2 * G_PI * i / ELLIPSE_CORNERS;
            add_corner(&outline, frame, (1 + cos(angle)) / 2, (1 + sin(angle)) / 2);
        }
    }
    import_spend(import, label, 4 + json_string_length(points));
    return outline;
}

static Bounds bounds_of(const Outline *outline) {
    Bounds bounds = {*corner_at(outline, 0), *corner_at(outline, 0)};
    for (guint i = 1; i < outline->corners->len; i++) {
        MapPoint corner = *corner_at(outline, i);
        bounds.low = (MapPoint){MIN(bounds.low.x, corner.x), MIN(bounds.low.y, corner.y)};
        bounds.high = (MapPoint){MAX(bounds.high.x, corner.x), MAX(bounds.high.y, corner.y)};
    }
    return bounds;
}

typedef struct {
    Import *import;
    MapBox model;
    GArray *list;
    guint first; /* of this shape's boxes in it */
} ShapeSink;

static bool follows_outline(int kind) {
    return kind == BOX_SOLID || kind == BOX_ONEWAY || kind == BOX_ICE || kind == BOX_HAZARD ||
           kind == BOX_WIND;
}

static void emit(ShapeSink *sink, MapEdges edges) {
    if (edges_are_empty(edges)) {
        return;
    }
    if (!follows_outline(sink->model.role.kind) && sink->list->len > sink->first) {
        MapBox *only = &g_array_index(sink->list, MapBox, sink->first);
        only->edges = edges_union(only->edges, edges);
        return;
    }
    sink->model.edges = edges;
    import_add_box(sink->import, sink->list, sink->model);
}

static MapEdges round_bounds(const Import *import, Bounds bounds) {
    return (MapEdges){import_pixel(import, bounds.low.x), import_pixel(import, bounds.low.y),
                      import_pixel(import, bounds.high.x), import_pixel(import, bounds.high.y)};
}

/* To the level's pixels, in which the steps are then cut. */
static void round_corners(const Import *import, Outline *outline) {
    for (guint i = 0; i < outline->corners->len; i++) {
        MapPoint *corner = corner_at(outline, i);
        *corner = (MapPoint){import_pixel(import, corner->x), import_pixel(import, corner->y)};
    }
}

static int count_steps(double width, double rise) {
    return (int)MAX(MIN(ceil(rise / SHAPE_STEP_PX), floor(width / NARROWEST_STEP_PX)), 1);
}

static int32_t part_way(double from, double to, double part) {
    return (int32_t)floor(from + (to - from) * part + 0.5);
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Fills `heights` with where the outline crosses x, from the top. Returns the steepest slope. */
static double find_crossings(const Outline *outline, double x, GArray *heights) {
    double steepest = 0;
    g_array_set_size(heights, 0);
    for (guint i = 0; i < outline->corners->len; i++) {
        MapPoint a = *corner_at(outline, i);
        MapPoint b = *corner_at(outline, i + 1);
        if ((a.x < x) != (b.x < x)) {
            double slope = (b.y - a.y) / (b.x - a.x);
            double y = floor(a.y + (x - a.x) * slope + 0.5);
            g_array_append_val(heights, y);
            steepest = MAX(steepest, fabs(slope));
        }
    }
    g_array_sort(heights, compare_numbers);
    return steepest;
}

/* Cuts an area into columns at its corners, and again wherever it slopes. A step is as high as the
 * slope is at its middle. */
static void add_columns(ShapeSink *sink, const Outline *outline) {
    g_autoptr(GArray) cuts = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) heights = g_array_new(false, false, sizeof(double));
    for (guint i = 0; i < outline->corners->len; i++) {
        g_array_append_val(cuts, corner_at(outline, i)->x);
    }
    g_array_sort(cuts, compare_numbers);
    for (guint i = 1; i < cuts->len && import_goes_on(sink->import); i++) {
        double left = g_array_index(cuts, double, i - 1);
        double right = g_array_index(cuts, double, i);
        double slope = left < right ? find_crossings(outline, (left + right) / 2, heights) : 0;
        int count = left < right ? count_steps(right - left, slope * (right - left)) : 0;
        sink->model.is_step = slope > 0;
        for (int step = 0; step < count && import_spend(sink->import, sink->model.label, cuts->len);
             step++) {
            int32_t from = part_way(left, right, (double)step / count);
            int32_t to = part_way(left, right, (step + 1.0) / count);
            find_crossings(outline, (from + to) / 2.0, heights);
            for (guint k = 1; k < heights->len; k += 2) {
                emit(sink, (MapEdges){from, (int32_t)g_array_index(heights, double, k - 1), to,
                                      (int32_t)g_array_index(heights, double, k)});
            }
        }
    }
}

/* The line is the top of the ground, so its thickness goes below. An upright part is a wall. */
static void add_segment(ShapeSink *sink, MapPoint a, MapPoint b) {
    double rise = fabs(b.y - a.y);
    int count = count_steps(fabs(b.x - a.x), rise);
    if (a.x == b.x) {
        if (!box_is_ledge((BoxKind)sink->model.role.kind)) {
            emit(sink, (MapEdges){(int32_t)a.x - 1, (int32_t)MIN(a.y, b.y), (int32_t)a.x + 1,
                                  (int32_t)MAX(a.y, b.y)});
        }
        return;
    }
    sink->model.is_step = rise > 0;
    for (int step = 0; step < count && import_spend(sink->import, sink->model.label, 1); step++) {
        int32_t from = part_way(a.x, b.x, (double)step / count);
        int32_t to = part_way(a.x, b.x, (step + 1.0) / count);
        int32_t top = part_way(a.y, b.y, (step + 0.5) / count);
        emit(sink, (MapEdges){MIN(from, to), top, MAX(from, to),
                              top + (int32_t)(rise / count) + LINE_PX});
    }
    sink->model.is_step = false;
}

/* A pick-up floats around its point, and anything else stands on it. */
static void add_point(ShapeSink *sink, MapEdges at) {
    int kind = sink->model.role.kind;
    int32_t bottom = at.top + (kind_is_pickup(kind) ? POINT_PX / 2 : 0);
    if (!follows_outline(kind) || kind == BOX_HAZARD) {
        emit(sink,
             (MapEdges){at.left - POINT_PX / 2, bottom - POINT_PX, at.left + POINT_PX / 2, bottom});
    }
}

static void add_outline(ShapeSink sink, Outline *outline) {
    MapEdges bounds = round_bounds(sink.import, bounds_of(outline));
    round_corners(sink.import, outline);
    if (outline->type == OUTLINE_POINT) {
        add_point(&sink, bounds);
    } else if (outline->type == OUTLINE_LINE && bounds.bottom - bounds.top <= 1) {
        sink.model.role.kind =
            sink.model.role.kind == BOX_SOLID ? BOX_ONEWAY : sink.model.role.kind;
        emit(&sink, (MapEdges){bounds.left, bounds.top, bounds.right, bounds.top + LINE_PX});
    } else if (outline->type == OUTLINE_LINE) {
        for (guint i = 1; i < outline->corners->len; i++) {
            add_segment(&sink, *corner_at(outline, i - 1), *corner_at(outline, i));
        }
    } else if (follows_outline(sink.model.role.kind)) {
        add_columns(&sink, outline);
    } else {
        emit(&sink, bounds);
    }
}

void shape_add_object(Import *import, const json_t *object, MapPoint offset, MapBox model,
                      GArray *list) {
    AUTO_CLEAR(Outline) outline = outline_of_object(import, model.label, object, offset);
    add_outline((ShapeSink){import, model, list, list->len}, &outline);
}

MapPoint shape_feet(Import *import, const char *label, const json_t *object, MapPoint offset) {
    AUTO_CLEAR(Outline) outline = outline_of_object(import, label, object, offset);
    Bounds bounds = bounds_of(&outline);
    return (MapPoint){(bounds.low.x + bounds.high.x) / 2, bounds.high.y};
}

MapPoint shape_frame_feet(ShapeFrame frame) {
    AUTO_CLEAR(Outline) outline = outline_of_frame(frame);
    return (MapPoint){frame_point(frame, 0.5, 0.5).x, bounds_of(&outline).high.y};
}

static double snap(double part) {
    return fabs(part) <= NEARLY ? 0 : fabs(part - 1) <= NEARLY ? 1 : part;
}

static double area_of(const Outline *outline) {
    double twice = 0;
    for (guint i = 0; i < outline->corners->len; i++) {
        twice += corner_at(outline, i)->x * corner_at(outline, i + 1)->y -
                 corner_at(outline, i + 1)->x * corner_at(outline, i)->y;
    }
    return fabs(twice) / 2;
}

/* Stretches a range to the tile's sides where it nearly meets them, unless it is that thin. */
static double stretch(double value, double low, double high) {
    return high - low > NEARLY && snap(high) > snap(low)
               ? snap(low) + (value - low) / (high - low) * (snap(high) - snap(low))
               : value;
}

/* In the tile's widths and heights. */
static Outline outline_in_tile(Import *import, const Tile *tile, const json_t *shape) {
    Outline outline = outline_of_object(import, tile->label, shape, (MapPoint){0, 0});
    for (guint i = 0; i < outline.corners->len; i++) {
        MapPoint *corner = corner_at(&outline, i);
        *corner = (MapPoint){corner->x / tile->size.x, corner->y / tile->size.y};
    }
    Bounds was = bounds_of(&outline);
    for (guint i = 0; i < outline.corners->len; i++) {
        MapPoint *corner = corner_at(&outline, i);
        *corner = (MapPoint){stretch(corner->x, was.low.x, was.high.x),
                             stretch(corner->y, was.low.y, was.high.y)};
    }
    Bounds now = bounds_of(&outline);
    MapPoint size = {now.high.x - now.low.x, now.high.y - now.low.y};
    if (outline.type == OUTLINE_AREA && area_of(&outline) >= (1 - NEARLY) * size.x * size.y) {
        outline_clear(&outline);
        return outline_of_frame((ShapeFrame){now.low, {size.x, 0}, {0, size.y}});
    }
    return outline;
}

bool shape_fills_tile(Import *import, const Tile *tile) {
    const json_t *shapes = tile_shapes(import, tile->label, tile->json);
    bool has_any = false; /* a point only marks a spot */
    for (size_t i = 0; i < json_array_size(shapes) && import_goes_on(import); i++) {
        AUTO_CLEAR(Outline) outline = outline_in_tile(import, tile, json_array_get(shapes, i));
        Bounds bounds = bounds_of(&outline);
        has_any |= outline.type != OUTLINE_POINT;
        if (outline.type == OUTLINE_AREA && area_of(&outline) == 1 && bounds.low.x == 0 &&
            bounds.low.y == 0 && bounds.high.x == 1 && bounds.high.y == 1) {
            return true;
        }
    }
    return !has_any;
}

void shape_add_tile(Import *import, const Tile *tile, ShapeFrame frame, MapBox model,
                    GArray *list) {
    ShapeSink sink = {import, model, list, list->len};
    if (shape_fills_tile(import, tile)) {
        AUTO_CLEAR(Outline) whole = outline_of_frame(frame);
        add_outline(sink, &whole);
        return;
    }
    const json_t *shapes = tile_shapes(import, tile->label, tile->json);
    for (size_t i = 0; i < json_array_size(shapes) && import_goes_on(import); i++) {
        AUTO_CLEAR(Outline) outline = outline_in_tile(import, tile, json_array_get(shapes, i));
        for (guint k = 0; k < outline.corners->len; k++) {
            MapPoint *corner = corner_at(&outline, k);
            MapPoint at = tile->id & TILE_TRANSPOSED ? (MapPoint){corner->y, corner->x} : *corner;
            *corner = frame_point(frame, tile->id & TILE_FLIPPED_X ? 1 - at.x : at.x,
                                  tile->id & TILE_FLIPPED_Y ? 1 - at.y : at.y);
        }
        if (outline.type != OUTLINE_POINT) {
            add_outline(sink, &outline);
        }
    }
}
