#include "trial.h"

#include <glib.h>
#include <math.h>

static Trial trial_on(Course *course) {
    Trial trial = {.course = course};
    sim_start(&trial.state, &course->sim);
    return trial;
}

Trial trial_level_of(MovementKind movement, PitRule pit, const LevelBox *boxes, size_t count) {
    const LevelBox goal = {.kind = BOX_GOAL, TRIAL_SIDE_PX - 1, TRIAL_SIDE_PX - 1, 1, 1};
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(LevelBox));
    g_array_append_vals(all, boxes, (guint)count);
    g_array_append_val(all, goal);
    LevelPlan plan = {movement,
                      pit,
                      TRIAL_SIDE_PX,
                      TRIAL_SIDE_PX,
                      TRIAL_START_PX,
                      TRIAL_START_PX,
                      (const LevelBox *)(void *)all->data,
                      all->len};
    AUTO(Error) error = NULL;
    Course *course = course_new_level("trial", &plan, RULES_FIRST_FIT, &error);
    assert_no_error(error);
    return trial_on(course);
}

Trial trial_climb(SimMode mode, uint64_t seed) {
    return trial_on(course_new_climb(mode, seed));
}

void trial_clear(Trial *trial) {
    course_unref(trial->course);
}

void hold(Trial *trial, SimKeys keys, uint32_t ticks) {
    sim_advance(&trial->state, &trial->course->sim, keys, ticks, &trial->events);
}

uint32_t hold_until(Trial *trial, SimKeys keys, SimEvent event) {
    for (uint32_t ticks = 1; ticks < 100000; ticks++) {
        hold(trial, keys, 1);
        if (sim_happened(&trial->events, event)) {
            return ticks;
        }
    }
    fail_msg("event %d never happened", event);
    return 0;
}

void trial_place(Trial *trial, double x_px, double y_px, double vy_px_per_s) {
    trial->state.body =
        (Body){.x = to_units(x_px), .y = to_units(y_px), .vy = (int32_t)to_units(vy_px_per_s / 60)};
    trial->state.clearance = SIM_NO_CLEARANCE;
}

SimPose pose(const Trial *trial) {
    return sim_pose(&trial->state, &trial->course->sim);
}

int64_t to_units(double px) {
    return llround(px * 900);
}
