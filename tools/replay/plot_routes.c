/* A plot's routes over the course. A level fills one panel. A tower is cut into panels that stand
 * side by side, lowest first, so that a whole climb fits on a page. */
#include "base/macros.h"
#include "plot.h"

#include <string.h>

enum {
    MAX_ACROSS = 6,
    PANEL_HEIGHT = 800,
    LONE_PANEL_HEIGHT = 1200,
    MAX_LEVEL_HEIGHT = 2400,
    ROOM_PX = 120, /* of the tower, shown above and below the routes */
    LEGEND_INDENT = 130,
    ROW_GAP = 36,
    LETTER_WIDTH = 7,  /* in the legend, roughly */
    NUMBER_HEIGHT = 8, /* a box that is drawn this tall has room for its number */
};

typedef struct {
    const PlotPage *plot;
    double scale;         /* the picture's pixels for one of the course's */
    double width, height; /* of a panel */
    double width_px;
    double low_px, span_px; /* where the first panel starts, and how much each shows */
    int across;
    GPtrArray *panels; /* GString: what is in each, in its own coordinates */
    unsigned kinds;    /* a bit for each kind of platform or box that was drawn */
} RouteMap;

static void lay_out_tower(RouteMap *map) {
    const PlotPage *plot = map->plot;
    double shaft_px = plot_px(plot->clip->sim.rules->view_width);
    double shown_px = plot->high_px - plot->low_px + 2 * ROOM_PX;
    double row_px = 0; /* how much a row of panels can show */
    do {
        map->across++;
        double room = (PLOT_WIDTH - 2.0 * PLOT_MARGIN) / map->across - PLOT_AXIS_WIDTH;
        map->scale = MIN(room / shaft_px, 1);
        row_px = (map->across == 1 ? LONE_PANEL_HEIGHT : map->across * PANEL_HEIGHT) / map->scale;
    } while (map->across < MAX_ACROSS && row_px < shown_px);
    int count = ((int)(shown_px / row_px) + 1) * map->across;
    map->width_px = shaft_px;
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
    map->width_px = plan->width_px;
    g_ptr_array_add(map->panels, g_string_new(NULL));
}

static guint panel_at(const RouteMap *map, double y_px) {
    return (guint)CLAMP((y_px - map->low_px) / map->span_px, 0, map->panels->len - 1);
}

static SvgPoint place(const RouteMap *map, guint panel, SvgPoint px) {
    return (SvgPoint){px.x * map->scale,
                      (map->low_px + map->span_px * (panel + 1) - px.y) * map->scale};
}

/* `px` is in the course's pixels, and its y is the top. `tooltip` and `number` may be NULL. */
static void draw_box(RouteMap *map, const char *class, SvgRect px, const char *tooltip,
                     const char *number) {
    for (guint i = panel_at(map, px.y - px.height); i <= panel_at(map, px.y); i++) {
        SvgPoint corner = place(map, i, (SvgPoint){px.x, px.y});
        SvgRect rect = {corner.x, corner.y, px.width * map->scale, px.height * map->scale};
        svg_rect(map->panels->pdata[i], class, rect, tooltip);
        if (number && MIN(rect.height, rect.width) >= NUMBER_HEIGHT) {
            svg_text(map->panels->pdata[i], "number",
                     (SvgPoint){rect.x + rect.width / 2, rect.y + rect.height / 2 + 3}, number);
        }
    }
}

static void draw_block(RouteMap *map, const Block *block) {
    const SimCourse *course = &map->plot->clip->sim;
    SvgRect px = {plot_px(block->left), plot_px(block->top), plot_px(block->width + block->travel),
                  plot_px(block->thickness)};
    if (block->travel > 0) {
        draw_box(map, "travel", px, NULL, NULL);
    }
    px.x += plot_px(block->shift);
    px.width = plot_px(block->width);
    AUTO_FREE char *class = text_format("%s%s%s", layout_kinds(course).names[block->kind],
                                        *block->heading ? " " : "", block->heading);
    AUTO_FREE char *number = text_format("%u", block->index);
    AUTO_FREE char *tooltip = text_format("%s %s: %s", layout_noun(course), number, class);
    draw_box(map, class, px, tooltip, number);
    map->kinds |= 1U << block->kind;
}

/* What moves is drawn where it is on the first broken tick, or else on the plot's first. */
static void draw_course(RouteMap *map) {
    const PlotPage *plot = map->plot;
    uint32_t tick = plot->range.from;
    for (size_t i = plot->track_count; i-- > 0;) {
        tick = plot->tracks[i].mark_count > 0 ? plot->tracks[i].marks[0].tick : tick;
    }
    double high_px = map->low_px + map->span_px * map->panels->len;
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    Layout layout = layout_start(&plot->clip->sim, &plot->clip->setup.own, tick);
    for (Block block; layout_next(&layout, &block) && plot_px(block.base) < high_px + ROOM_PX;) {
        if (plot_px(block.top) > map->low_px && plot_px(block.top - block.thickness) < high_px) {
            g_array_append_val(blocks, block);
        }
    }
    for (guint i = blocks->len; i-- > 0;) { /* pick-ups and safe lines last, on top */
        draw_block(map, &g_array_index(blocks, Block, i));
    }
}

/* A route is that of the middle of the feet. */
static SvgPoint feet_of(const RouteMap *map, const TrackPoint *point) {
    return (SvgPoint){point->x_px + plot_px(sim_movement(&map->plot->clip->sim)->width) / 2,
                      point->y_px};
}

static void draw_marks(RouteMap *map, const Track *track) {
    const Movement *body = sim_movement(&map->plot->clip->sim);
    for (const TrackPoint *mark = track->marks; mark < track->marks + track->mark_count; mark++) {
        guint panel = panel_at(map, mark->y_px);
        draw_box(map, "body",
                 (SvgRect){mark->x_px, mark->y_px + plot_px(body->height), plot_px(body->width),
                           plot_px(body->height)},
                 NULL, NULL);
        plot_mark(map->panels->pdata[panel], mark, place(map, panel, feet_of(map, mark)));
    }
}

static void draw_route(RouteMap *map, const Track *track) {
    SvgPen pen = {.class = track->line_class};
    SvgPoint last = {0};
    guint panel = 0;
    TrackCursor cursor;
    track_start(&cursor, track, map->plot->range, false);
    for (TrackPoint point; track_next(&cursor, &point);) {
        SvgPoint feet = feet_of(map, &point);
        if (point.respawned) {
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
        svg_pen_move(&pen, place(map, panel, feet), point.has_event);
        last = feet;
    }
    if (pen.svg) {
        svg_pen_lift(&pen);
        svg_circle(pen.svg, track->dot_class, pen.latest, PLOT_DOT_RADIUS, NULL);
    }
    draw_marks(map, track);
}

static void draw_legend(const RouteMap *map, double y) {
    const char *const *names = layout_kinds(&map->plot->clip->sim).names;
    double x = PLOT_MARGIN + LEGEND_INDENT;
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
                     top + row * (map->height + ROW_GAP), map->width, map->height};
    double low_px = map->low_px + index * map->span_px;
    svg_rect(svg, "panel", panel, NULL);
    plot_y_axis(svg, panel, low_px, low_px + map->span_px);
    plot_x_axis(svg, panel, map->width_px);
    g_string_append_printf(svg, "<svg x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\">\n",
                           panel.x, panel.y, panel.width, panel.height);
    g_string_append(g_string_append(svg, ((GString *)map->panels->pdata[index])->str), "</svg>\n");
    return panel.y + panel.height + ROW_GAP / 2.0;
}

static void free_panel(void *panel) {
    g_string_free(panel, TRUE);
}

double plot_routes(const PlotPage *plot, double top) {
    g_autoptr(GPtrArray) panels = g_ptr_array_new_with_free_func(free_panel);
    RouteMap map = {.plot = plot, .panels = panels};
    if (plot->clip->sim.level) {
        lay_out_level(&map, &plot->clip->sim.level->plan);
    } else {
        lay_out_tower(&map);
    }
    map.width = map.width_px * map.scale;
    map.height = map.span_px * map.scale;
    draw_course(&map);
    for (size_t i = 0; i < plot->track_count; i++) {
        draw_route(&map, &plot->tracks[i]);
    }
    svg_text(plot->svg, "heading", (SvgPoint){PLOT_MARGIN, top + 14}, "Routes, in px");
    draw_legend(&map, top + 14);
    double bottom = top;
    for (guint i = 0; i < panels->len; i++) {
        bottom = draw_panel(&map, i, top + 28);
    }
    return bottom;
}
