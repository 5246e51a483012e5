/* A plot's routes over the course. A level fills one panel. A tower is cut into panels that stand
 * side by side, lowest first, so that a whole climb fits on a page. */
#include "base/macros.h"
#include "plot.h"

#include "sim/names.h"

#include <string.h>

enum {
    MAX_ACROSS = 6,
    PANEL_HEIGHT = 800,
    MAX_LEVEL_HEIGHT = 2400,
    ROOM_PX = 120,     /* of the tower, shown above and below the routes */
    LETTER_WIDTH = 7,  /* in the legend, roughly */
    NUMBER_HEIGHT = 8, /* a box that is drawn this tall has room for its number */
};

typedef struct {
    const PlotPage *plot;
    double scale;           /* the picture's pixels for one of the course's */
    double width, height;   /* of a panel */
    double low_px, span_px; /* where the first panel starts, and how much each shows */
    int across;
    GPtrArray *panels; /* GString: what is in each, in its own coordinates */
    unsigned kinds;    /* a bit for each kind of platform or box that was drawn */
} RouteMap;

static void lay_out_tower(RouteMap *map) {
    const PlotPage *plot = map->plot;
    double shaft_px = plot_px(plot->course->rules->view_width);
    double shown_px = plot->high_px - plot->low_px + 2 * ROOM_PX;
    double row_px = 0; /* how much a row of panels can show */
    do {
        map->across++;
        double room = (PLOT_WIDTH - 2.0 * PLOT_MARGIN) / map->across - PLOT_AXIS_WIDTH;
        map->scale = MIN(room / shaft_px, 1);
        row_px = map->across * PANEL_HEIGHT / map->scale;
    } while (map->across < MAX_ACROSS && row_px < shown_px);
    int count = ((int)(shown_px / row_px) + 1) * map->across;
    map->width = shaft_px * map->scale;
    map->low_px = plot->low_px - ROOM_PX;
    map->span_px = shown_px / count;
    for (int i = 0; i < count; i++) {
        g_ptr_array_add(map->panels, g_string_new(NULL));
    }
}

static void lay_out_level(RouteMap *map, const LevelPlan *plan) {
    map->across = 1;
    map->low_px = MIN(map->plot->low_px, 0);
    map->span_px = MAX(map->plot->high_px, plan->height_px) - map->low_px;
    double room = PLOT_WIDTH - 2 * PLOT_MARGIN - PLOT_AXIS_WIDTH;
    map->scale = MIN(MIN(room / plan->width_px, MAX_LEVEL_HEIGHT / map->span_px), 1);
    map->width = plan->width_px * map->scale;
    g_ptr_array_add(map->panels, g_string_new(NULL));
}

static guint panel_at(const RouteMap *map, double y_px) {
    return (guint)CLAMP((y_px - map->low_px) / map->span_px, 0, map->panels->len - 1);
}

static SvgPoint place(const RouteMap *map, guint panel, SvgPoint px) {
    return (SvgPoint){px.x * map->scale,
                      (map->low_px + map->span_px * (panel + 1) - px.y) * map->scale};
}

/* `px` is in the course's pixels, and its y is the top. Without a name it has no labels. */
static void draw_box(RouteMap *map, const char *class, SvgRect px, const char *name,
                     uint32_t index) {
    AUTO_FREE char *number = text_format("%u", index);
    AUTO_FREE char *tooltip = name ? text_format("%s %u: %s", name, index, class) : NULL;
    for (guint i = panel_at(map, px.y - px.height); i <= panel_at(map, px.y); i++) {
        SvgPoint corner = place(map, i, (SvgPoint){px.x, px.y});
        SvgRect rect = {corner.x, corner.y, px.width * map->scale, px.height * map->scale};
        svg_rect(map->panels->pdata[i], class, rect, tooltip);
        if (name && MIN(rect.height, rect.width) >= NUMBER_HEIGHT) {
            svg_text(map->panels->pdata[i], "number",
                     (SvgPoint){rect.x + rect.width / 2, rect.y + rect.height / 2 + 3}, number);
        }
    }
}

static void draw_platform(RouteMap *map, const Platform *platform, uint32_t index) {
    SvgRect px = {plot_px(platform->x), plot_px(platform->top), plot_px(platform->width),
                  plot_px(map->plot->course->rules->thickness)};
    if (platform->drift > 0) {
        double travel_px = plot_px(platform->drift * PLATFORM_SWING_TICKS);
        draw_box(map, "travel", (SvgRect){px.x, px.y, px.width + travel_px, px.height}, NULL, 0);
        px.x += travel_px / 2;
    }
    draw_box(map, sim_platform_names[platform->kind], px, "platform", index);
    map->kinds |= 1U << platform->kind;
}

static void draw_tower(RouteMap *map, const SimCourse *course) {
    Tower tower = tower_start(course->seed);
    for (uint32_t index = 0; plot_px(tower.top) < map->low_px + map->span_px * map->panels->len;) {
        Platform row[TOWER_ROW_MAX];
        unsigned count = tower_grow(&tower, course->rules, course->mode, row);
        for (unsigned i = 0; i < count; i++, index++) {
            if (plot_px(row[i].top) > map->low_px) {
                draw_platform(map, &row[i], index);
            }
        }
    }
}

static SvgRect rect_of(LevelBox box) {
    return (SvgRect){box.x_px, box.y_px + box.height_px, box.width_px, box.height_px};
}

/* A moving box is drawn where it starts. */
static void draw_level_box(RouteMap *map, LevelBox box, uint32_t index) {
    if (box.kind == BOX_MOVING) {
        draw_box(map, "travel", rect_of(box_cover(box)), NULL, 0);
    }
    const char *kind = sim_box_names[box.kind];
    AUTO_FREE char *class = box_has_heading(box.kind)
                                ? text_format("%s %s", kind, sim_heading_names[box.heading])
                                : text_copy(kind);
    draw_box(map, class, rect_of(box), "box", index);
    map->kinds |= 1U << box.kind;
}

static void draw_level(RouteMap *map, const LevelPlan *plan) {
    for (uint32_t index = plan->box_count; index-- > 0;) { /* pick-ups last, on top */
        draw_level_box(map, plan->boxes[index], index);
    }
}

static void draw_pieces(RouteMap *map, const SimCourse *course) {
    double high_px = map->low_px + map->span_px * map->panels->len;
    for (uint32_t number = ascent_piece_at(SIM_PX((int64_t)map->low_px));
         number <= ascent_piece_at(SIM_PX((int64_t)high_px)); number++) {
        Placement placement = ascent_placement(course, number);
        for (uint32_t i = placement.piece->box_count; i-- > 0;) { /* the safe line last, on top */
            LevelBox box = placement_box(&placement, i);
            if (placement_has(&placement, i) && box.y_px < high_px &&
                box.y_px + box.height_px > map->low_px) {
                draw_level_box(map, box, number * PIECE_MAX_BOXES + i);
            }
        }
    }
}

/* A route is that of the middle of the feet. */
static void draw_route(RouteMap *map, const PlottedRun *run) {
    int32_t half_width = sim_movement(map->plot->course)->width / 2;
    SvgPen pen = {.class = run->line_class};
    SvgPoint last = {0};
    guint panel = 0;
    Moments moments;
    moments_start(&moments, run->run, false);
    for (const Moment *moment; (moment = tick_range_next(map->plot->range, &moments));) {
        SvgPoint feet = {plot_px(moment->state.body.x + half_width), plot_px(moment->state.body.y)};
        if (sim_happened(&moment->events, EVENT_RESPAWN)) {
            svg_pen_lift(&pen);
        }
        bool crosses = pen.points > 0 && panel_at(map, feet.y) != panel;
        if (crosses) {
            svg_pen_move(&pen, place(map, panel, feet), true);
            svg_pen_lift(&pen);
        }
        panel = panel_at(map, feet.y);
        pen.svg = map->panels->pdata[panel];
        if (crosses) {
            svg_pen_move(&pen, place(map, panel, last), true);
        }
        svg_pen_move(&pen, place(map, panel, feet), moment->events.happened != 0);
        last = feet;
    }
    if (pen.svg) {
        svg_pen_lift(&pen);
        svg_dot(pen.svg, run->dot_class, pen.latest);
    }
}

static void draw_legend(const RouteMap *map, double y) {
    const SimCourse *course = map->plot->course;
    const char *const *names =
        course->level || course->mode == MODE_ASCENT ? sim_box_names : sim_platform_names;
    double x = PLOT_MARGIN + PLOT_AXIS_WIDTH + 16;
    for (unsigned kind = 0; map->kinds >> kind; kind++) {
        if ((map->kinds >> kind) & 1U) {
            svg_rect(map->plot->svg, names[kind], (SvgRect){x, y - 10, 14, 10}, NULL);
            svg_text(map->plot->svg, "legend", (SvgPoint){x + 18, y}, names[kind]);
            x += 30 + LETTER_WIDTH * (double)strlen(names[kind]);
        }
    }
}

/* Returns the panel's bottom edge. */
static double draw_panel(const RouteMap *map, guint index, double top) {
    GString *svg = map->plot->svg;
    guint row = index / (guint)map->across;
    SvgRect panel = {PLOT_MARGIN + PLOT_AXIS_WIDTH +
                         (index % (guint)map->across) * (map->width + PLOT_AXIS_WIDTH),
                     top + row * (map->height + PLOT_MARGIN), map->width, map->height};
    double low_px = map->low_px + index * map->span_px;
    svg_rect(svg, "panel", panel, NULL);
    plot_height_axis(svg, panel, low_px, low_px + map->span_px);
    g_string_append_printf(svg, "<svg x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\">\n",
                           panel.x, panel.y, panel.width, panel.height);
    g_string_append(g_string_append(svg, ((GString *)map->panels->pdata[index])->str), "</svg>\n");
    return panel.y + panel.height;
}

static void free_panel(void *panel) {
    g_string_free(panel, TRUE);
}

double plot_routes(const PlotPage *plot, double top) {
    g_autoptr(GPtrArray) panels = g_ptr_array_new_with_free_func(free_panel);
    RouteMap map = {.plot = plot, .panels = panels};
    if (plot->course->level) {
        lay_out_level(&map, &plot->course->level->plan);
        draw_level(&map, &plot->course->level->plan);
    } else {
        lay_out_tower(&map);
        (plot->course->mode == MODE_ASCENT ? draw_pieces : draw_tower)(&map, plot->course);
    }
    map.height = map.span_px * map.scale;
    for (size_t i = 0; i < plot->run_count; i++) {
        draw_route(&map, &plot->runs[i]);
    }
    svg_text(plot->svg, "heading", (SvgPoint){PLOT_MARGIN, top + 14}, "Routes");
    draw_legend(&map, top + 14);
    double bottom = top;
    for (guint i = 0; i < panels->len; i++) {
        bottom = draw_panel(&map, i, top + 28);
    }
    return bottom;
}
