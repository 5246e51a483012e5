/* The widgets that show a run over time: the line chart and the timeline. */
#include "view/widgets.h"

enum {
    AXIS_WIDTH = 58,
    AXIS_HEIGHT = 22,
    LEGEND_WIDTH = 140, /* at least */
    LEGEND_INDENT = 16,
    LEGEND_ROW = 18,
    NARROW_CHART = 440, /* has its legend underneath, in two columns */
};

typedef struct {
    Rect rect;
    float top_value;
    uint32_t ticks;
} ChartArea;

/* The least of 1, 2, 5, 10, 20... that covers `range` in `steps`. */
static int64_t round_step(float range, int steps) {
    static const int64_t leads[] = {1, 2, 5};
    int64_t step = 1;
    for (int64_t i = 0, power = 1; (float)(step * steps) < range && power < INT32_MAX; i++) {
        step = leads[i % 3] * power;
        power *= i % 3 == 2 ? 10 : 1;
    }
    return step;
}

static int64_t clock_step(uint32_t seconds, uint32_t steps) {
    static const uint32_t choices[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600};
    size_t choice = 0;
    while (choice + 1 < COUNT_OF(choices) && choices[choice] * steps < seconds) {
        choice++;
    }
    return choices[choice];
}

static float plot_x(const ChartArea *plot, float tick) {
    return plot->rect.x + plot->rect.w * tick / (float)plot->ticks;
}

static float plot_y(const ChartArea *plot, float value) {
    return rect_bottom(plot->rect) - plot->rect.h * float_clamp(value / plot->top_value, 0, 1);
}

/* How many of a line's values fall within the plot's time. */
static size_t shown_of(const ChartArea *plot, const ChartLine *line) {
    if (line->ticks <= plot->ticks || line->count == 0) {
        return line->count;
    }
    return (size_t)((uint64_t)(line->count - 1) * plot->ticks / line->ticks) + 1;
}

/* Rivals who last far longer than the player are cut short, or the player's line would be a dot. */
static void fit_plot(ChartArea *plot, const ChartLine *lines, size_t count) {
    int64_t longest = SIM_TICKS_PER_SECOND;
    for (size_t i = 0; i < count; i++) {
        longest = int_max(longest, lines[i].ticks);
    }
    int64_t enough = int_max(count > 0 ? 3 * (int64_t)lines[0].ticks : 0, longest / 6);
    plot->ticks = (uint32_t)int_clamp(enough, SIM_TICKS_PER_SECOND, longest);
    plot->top_value = 1;
    for (size_t i = 0; i < count; i++) {
        for (size_t at = 0; at < shown_of(plot, &lines[i]); at++) {
            plot->top_value = fmaxf(plot->top_value, lines[i].values[at]);
        }
    }
}

static void draw_axes(DrawList *list, const ChartArea *plot, const char *unit) {
    TextStyle style = {TEXT_SMALL, COLOR_MUTED, .align = ALIGN_RIGHT};
    int64_t step = round_step(plot->top_value, (int)fmaxf(plot->rect.h / 22, 1));
    for (int64_t value = 0; (float)value <= plot->top_value; value += step) {
        float y = plot_y(plot, (float)value);
        draw_fill(list, (Rect){plot->rect.x, y, plot->rect.w, 1}, value ? COLOR_DUSK : COLOR_STONE);
        draw_formatted(list, plot->rect.x - 6, y, style, "%lld%s", (long long)value,
                       unit ? unit : "");
    }
    style.align = ALIGN_CENTER;
    uint32_t seconds = plot->ticks / SIM_TICKS_PER_SECOND;
    step = clock_step(seconds, (uint32_t)fmaxf(plot->rect.w / 64, 1));
    for (int64_t second = step; second <= seconds; second += step) {
        float x = plot_x(plot, (float)second * SIM_TICKS_PER_SECOND);
        draw_fill(list, (Rect){x, rect_bottom(plot->rect), 1, 4}, COLOR_STONE);
        draw_formatted(list, x, rect_bottom(plot->rect) + 13, style, "%d:%02d", (int)second / 60,
                       (int)second % 60);
    }
}

static void draw_curve(DrawList *list, const ChartArea *plot, const ChartLine *line, bool bold) {
    if (line->count == 0) {
        return;
    }
    float x = plot->rect.x;
    float y = plot_y(plot, line->values[0]);
    size_t shown = shown_of(plot, line);
    for (size_t i = 1; i < shown; i++) {
        float next_x = plot_x(plot, (float)line->ticks * (float)i / (float)(line->count - 1));
        float next_y = plot_y(plot, line->values[i]);
        draw_line(list, x, y, next_x, next_y, line->color);
        if (bold) {
            draw_line(list, x, y - 1.5F, next_x, next_y - 1.5F, line->color);
        }
        x = next_x;
        y = next_y;
    }
    if (shown == line->count) {
        float half = bold ? 5 : 3;
        draw_plate(list, (Rect){x - half, y - half, 2 * half, 2 * half}, line->color);
    }
}

static void draw_legend(DrawList *list, Rect rect, const ChartLine *lines, size_t count) {
    for (size_t i = 0; i < count && (float)(i + 1) * LEGEND_ROW <= rect.h; i++) {
        float y = rect.y + ((float)i + 0.5F) * LEGEND_ROW;
        draw_fill(list, (Rect){rect.x, y - 2, 10, 4}, lines[i].color);
        widget_label(list, rect.x + LEGEND_INDENT, y, lines[i].name,
                     (TextStyle){TEXT_SMALL, lines[i].color, .max_width = rect.w - LEGEND_INDENT});
    }
}

static float legend_width(const DrawList *list, const ChartLine *lines, size_t count, float most) {
    float width = LEGEND_WIDTH;
    for (size_t i = 0; i < count; i++) {
        width = fmaxf(width, draw_text_width(list, lines[i].name, TEXT_SMALL) + LEGEND_INDENT + 1);
    }
    return fminf(width, fmaxf(most, LEGEND_WIDTH));
}

void widget_chart(DrawList *list, Rect rect, const ChartLine *lines, size_t count,
                  const char *unit) {
    float side = legend_width(list, lines, count, rect.w * 0.4F);
    ChartArea plot = {.rect = {rect.x + AXIS_WIDTH, rect.y + 14, rect.w - AXIS_WIDTH - side - 24,
                               rect.h - 16 - AXIS_HEIGHT}};
    Rect legend = {rect_right(rect) - side - 6, rect.y + 6, side, rect.h - 8};
    size_t in_first = count;
    if (rect.w < NARROW_CHART) {
        in_first = (count + 1) / 2;
        float height = fminf((float)in_first * LEGEND_ROW, rect.h / 3);
        legend = (Rect){rect.x + 10, rect_bottom(rect) - height - 6, rect.w / 2 - 14, height};
        plot.rect.w += side - 8;
        plot.rect.h -= height + 6;
    }
    fit_plot(&plot, lines, count);
    draw_plate(list, rect, COLOR_INK);
    draw_axes(list, &plot, unit);
    for (size_t i = count; i-- > 0;) {
        draw_curve(list, &plot, &lines[i], i == 0);
    }
    draw_legend(list, legend, lines, in_first);
    legend.x += legend.w + 8;
    draw_legend(list, legend, lines + in_first, count - in_first);
}

void widget_timeline(DrawList *list, Rect rect, uint32_t tick, uint32_t ticks, unsigned flags) {
    float along = ticks > 0 ? fminf((float)tick / (float)ticks, 1) : 0;
    Rect track = {rect.x, rect_middle_y(rect) - 4, rect.w, 8};
    Rect knob = {track.x + track.w * along - 4, rect.y, 8, rect.h};
    draw_plate(list, rect_inset(track, -2, -2), COLOR_INK);
    draw_fill(list, track, COLOR_SLATE);
    draw_fill(list, (Rect){track.x, track.y, track.w * along, track.h}, COLOR_ACCENT);
    draw_plate(list, rect_inset(knob, -2, -2), COLOR_INK);
    draw_plate(list, knob, flags & WIDGET_FOCUSED ? COLOR_CREAM : COLOR_WHITE);
}
