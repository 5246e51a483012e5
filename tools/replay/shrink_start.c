/* What only happens high up a tower takes many lines to climb to, unless the log starts there. */
#include "shrinker.h"

#include "base/array.h"

/* A start in mid-air could hold the work of the very bug, and then show it in any build. So a log
 * starts where the runner last had a footing, and keeps the whole leap from there. */
static bool has_footing(const Moment *moment) {
    return moment->state.body.on_ground || sim_happened(&moment->events, EVENT_SPRING) ||
           sim_happened(&moment->events, EVENT_KICK);
}

static uint32_t last_footing(const Clip *clip, uint32_t latest) {
    Moments moments;
    clip_moments(clip, &moments, false);
    uint32_t found = clip->start.tick;
    for (const Moment *moment; (moment = moments_next(&moments)) && moment->state.tick <= latest;) {
        found = has_footing(moment) ? moment->state.tick : found;
    }
    return found;
}

/* If the last footing is too late, it goes ever further back. */
bool shrink_start(Shrinker *shrinker) {
    AUTO(Clip) clip = shrinker_best_clip(shrinker);
    uint32_t end = clip->start.tick + shrinker->size.ticks;
    for (uint32_t back = 1; back < shrinker->size.ticks && shrinker_may_continue(shrinker);) {
        uint32_t tick = last_footing(clip, end - back);
        AUTO(Clip) rest = tick > clip->start.tick ? clip_from_tick(clip, tick, NULL) : NULL;
        if (rest && shrinker_try_start(shrinker, rest)) {
            return true;
        }
        back = 2 * (end - tick);
    }
    return false;
}

static bool try_without(Shrinker *shrinker, size_t from, size_t count) {
    AUTO(Clip) best = shrinker_best_clip(shrinker);
    ClipSetup setup = best->setup;
    AUTO_ARRAY StateValue *values = state_values_without(setup.values, from, count);
    setup.values = values;
    AUTO(Clip) plainer = clip_new(best->course, &setup, NULL);
    if (plainer) {
        clip_set_keys(plainer, best->inputs);
    }
    return plainer && shrinker_try_start(shrinker, plainer);
}

void shrink_state(Shrinker *shrinker) {
    for (size_t count = arrlenu(shrinker->base->setup.values); count > 0; count /= 2) {
        /* From the last, as `tick` and the place come first and the others lean on them. */
        for (size_t end = arrlenu(shrinker->base->setup.values);
             end >= count && shrinker_may_continue(shrinker); end -= count) {
            try_without(shrinker, end - count, count);
        }
    }
}
