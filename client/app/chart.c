#include "app/chart.h"

#include <math.h>

static float distance_to_goal(const LevelPlan *plan, const LevelBox *goal, const Body *body) {
    float x = body ? (float)body->x / SIM_UNITS_PER_PX : (float)plan->start_x_px;
    float y = body ? (float)body->y / SIM_UNITS_PER_PX : (float)plan->start_y_px;
    return hypotf(x - (float)goal->x_px, y - (float)goal->y_px);
}

/* Each coin or key counts for as much as the whole way to the goal. */
static float progress_percent(const SimState *state, const Level *level) {
    const LevelPlan *plan = &level->plan;
    const LevelBox *goal = &plan->boxes[plan->box_count - 1]; /* goals sort last */
    float way = 1 - distance_to_goal(plan, goal, &state->body) /
                        fmaxf(distance_to_goal(plan, goal, NULL), 1);
    float taken = (float)state->quest.coins + (float)state->quest.has_key;
    float all = (float)level->coin_count + (float)(level->pickup_count > level->coin_count);
    return state->end == END_GOAL ? 100 : 100 * (taken + fmaxf(way, 0)) / (all + 1);
}

static void add_line(Chart *chart, const Run *run, const char *name, Color color) {
    const SimCourse *course = &run->course->sim;
    uint32_t ticks = run->content.claim.ticks;
    size_t line = chart->count++;
    Playback playback;
    playback_start(&playback, course, run->content.inputs);
    for (uint32_t i = 0; i < CHART_POINTS; i++) {
        playback_seek(&playback, ticks * i / (CHART_POINTS - 1));
        chart->values[line][i] = course->level ? progress_percent(&playback.state, course->level)
                                               : (float)playback.state.height_px / 100;
    }
    g_strlcpy(chart->names[line], name, RUN_PLAYER_SIZE);
    chart->lines[line] =
        (ChartLine){chart->names[line], color, chart->values[line], CHART_POINTS, ticks};
}

void chart_plot(Chart *chart, const Run *run, const Pack *pack) {
    chart->count = 0;
    chart->unit = run->course->sim.level ? "%" : " m";
    add_line(chart, run, "You", COLOR_WHITE);
    for (guint i = 0; i < pack->ghosts->len && chart->count < CHART_MAX_LINES; i++) {
        const Ghost *ghost = pack->ghosts->pdata[i];
        if (ghost->kind != GHOST_CROWD) {
            add_line(chart, ghost->run, ghost->name, scene_ghost_color(ghost->kind, i));
        }
    }
}
