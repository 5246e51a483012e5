/* The SVG elements that plots need. Lengths are in the picture's pixels, with y down. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} SvgPoint;

typedef struct {
    double x, y, width, height;
} SvgRect;

/* `class` names a style of plot.css. Text is escaped, and `tooltip` may be NULL. */
void svg_rect(GString *svg, const char *class, SvgRect rect, const char *tooltip);
void svg_text(GString *svg, const char *class, SvgPoint at, const char *text);
void svg_circle(GString *svg, const char *class, SvgPoint at, double radius, const char *tooltip);
void svg_line(GString *svg, const char *class, SvgPoint from, SvgPoint to);

/* A line through many points, which leaves out those that the eye would not miss. */
typedef struct {
    GString *svg;
    const char *class;
    SvgPoint drawn, latest;
    unsigned points; /* in the open element; 0 while the pen is up */
} SvgPen;

/* A corner is always kept. */
void svg_pen_move(SvgPen *pen, SvgPoint to, bool corner);
void svg_pen_lift(SvgPen *pen);
