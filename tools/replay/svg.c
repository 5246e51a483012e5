#include "svg.h"

#include "base/text.h"
#include "inspect/fields.h"

enum {
    STEP_PX = 3,
    MAX_POINTS = 4000 /* in one element, as XML parsers limit an attribute's size */
};

/* To a tenth of a pixel. printf's %f would be most of the time of a long plot. */
static void append_number(GString *svg, double number) {
    int tenths = (int)(number * 10 + (number < 0 ? -0.5 : 0.5));
    char text[FIELD_TEXT_SIZE];
    g_string_append_len(svg, text, field_write_number(text, tenths, 1) - text);
}

static void append_attribute(GString *svg, const char *name, double number) {
    g_string_append(g_string_append(g_string_append_c(svg, ' '), name), "=\"");
    append_number(svg, number);
    g_string_append_c(svg, '"');
}

static void append_text(GString *svg, const char *text) {
    AUTO_FREE char *printable = text_printable(text);
    AUTO_FREE char *escaped = g_markup_escape_text(printable, -1);
    for (const char *at = escaped; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(svg, c == 0xfffe || c == 0xffff ? 0xfffd : c); /* not XML */
    }
}

static void open_at(GString *svg, const char *element, const char *class, SvgPoint at) {
    g_string_append_printf(svg, "<%s class=\"%s\"", element, class);
    append_attribute(svg, "x", at.x);
    append_attribute(svg, "y", at.y);
}

static void close_shape(GString *svg, const char *element, const char *tooltip) {
    g_string_append(svg, tooltip ? "><title>" : "/>\n");
    if (tooltip) {
        append_text(svg, tooltip);
        g_string_append_printf(svg, "</title></%s>\n", element);
    }
}

void svg_rect(GString *svg, const char *class, SvgRect rect, const char *tooltip) {
    open_at(svg, "rect", class, (SvgPoint){rect.x, rect.y});
    append_attribute(svg, "width", rect.width);
    append_attribute(svg, "height", rect.height);
    close_shape(svg, "rect", tooltip);
}

void svg_text(GString *svg, const char *class, SvgPoint at, const char *text) {
    open_at(svg, "text", class, at);
    g_string_append_c(svg, '>');
    append_text(svg, text);
    g_string_append(svg, "</text>\n");
}

void svg_circle(GString *svg, const char *class, SvgPoint at, double radius, const char *tooltip) {
    g_string_append_printf(svg, "<circle class=\"%s\"", class);
    append_attribute(svg, "cx", at.x);
    append_attribute(svg, "cy", at.y);
    append_attribute(svg, "r", radius);
    close_shape(svg, "circle", tooltip);
}

void svg_line(GString *svg, const char *class, SvgPoint from, SvgPoint to) {
    SvgPen pen = {.svg = svg, .class = class};
    svg_pen_move(&pen, from, true);
    svg_pen_move(&pen, to, true);
    svg_pen_lift(&pen);
}

static void draw_latest(SvgPen *pen) {
    if (pen->points++ == 0) {
        g_string_append_printf(pen->svg, "<polyline class=\"%s\" points=\"", pen->class);
    } else {
        g_string_append_c(pen->svg, ' ');
    }
    append_number(pen->svg, pen->latest.x);
    g_string_append_c(pen->svg, ',');
    append_number(pen->svg, pen->latest.y);
    pen->drawn = pen->latest;
}

static double distance_undrawn(const SvgPen *pen) {
    return ABS(pen->latest.x - pen->drawn.x) + ABS(pen->latest.y - pen->drawn.y);
}

void svg_pen_move(SvgPen *pen, SvgPoint to, bool corner) {
    if (pen->points >= MAX_POINTS) {
        svg_pen_lift(pen);
        draw_latest(pen);
    }
    pen->latest = to;
    if (pen->points == 0 || corner || distance_undrawn(pen) >= STEP_PX) {
        draw_latest(pen);
    }
}

void svg_pen_lift(SvgPen *pen) {
    if (pen->points > 0) {
        if (distance_undrawn(pen) > 0) {
            draw_latest(pen);
        }
        g_string_append(pen->svg, "\"/>\n");
        pen->points = 0;
    }
}
