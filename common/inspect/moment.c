#include "inspect/moment.h"

bool moment_step(Moment *moment, SimKeys keys) {
    if (sim_is_over(&moment->state)) {
        return false;
    }
    SimState before;
    bool checks = moment->checks_invariants;
    if (checks) {
        before = moment->state;
    }
    moment->keys = keys;
    sim_advance(&moment->state, moment->course, keys, 1, &moment->events);
    if (checks) {
        moment->broken =
            invariants_check_tick(moment->course, &before, &moment->state, &moment->events).kind;
    }
    return true;
}

void moments_start_from(Moments *moments, const SimCourse *course, const SimState *start,
                        Inputs inputs, bool checks_invariants) {
    *moments = (Moments){.rest = inputs,
                         .now = {.course = course,
                                 .keys = start->body.keys,
                                 .checks_invariants = checks_invariants,
                                 .state = *start}};
}

void moments_start(Moments *moments, const Run *run, bool checks_invariants) {
    SimState start;
    sim_start(&start, &run->course->sim);
    moments_start_from(moments, &run->course->sim, &start, run->content.inputs, checks_invariants);
}

static bool has_keys(Moments *moments) {
    if (moments->ticks_left == 0) {
        moments->ticks_left = inputs_take(&moments->rest, &moments->keys);
    }
    return moments->ticks_left > 0;
}

const Moment *moments_next(Moments *moments) {
    if (!moments->started) {
        moments->started = true;
        return &moments->now;
    }
    if (!has_keys(moments) || !moment_step(&moments->now, moments->keys)) {
        return NULL;
    }
    moments->ticks_left--;
    return &moments->now;
}

const Moment *moments_seek(Moments *moments, uint32_t tick) {
    const Moment *moment = moments->started ? &moments->now : moments_next(moments);
    while (moment && moment->state.tick < tick) {
        moment = moments_next(moments);
    }
    return moment;
}

void moments_skip(Moments *moments, uint32_t count) {
    if (count > 0 && !moments->started) {
        moments->started = true;
        count--;
    }
    while (count > 0 && has_keys(moments)) {
        uint32_t ticks = count < moments->ticks_left ? count : moments->ticks_left;
        sim_advance(&moments->now.state, moments->now.course, moments->keys, ticks, NULL);
        moments->ticks_left -= ticks;
        count -= ticks;
    }
}
