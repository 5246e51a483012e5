#include "route/guide.h"

#include "route/target.h"
#include "route/tour.h"

static const uint64_t MAX_FIELD_BYTES = 400 << 20;

static bool touches_all(const Atlas *atlas, uint32_t *missed) {
    for (guint target = 0; target < atlas->touches->len; target++) {
        if (((const GArray *)atlas->touches->pdata[target])->len == 0) {
            *missed = target;
            return false;
        }
    }
    return true;
}

static bool plan_order(Guide *guide, Budget *budget) {
    uint64_t entries = (uint64_t)guide->stop_count * guide->atlas->node_count;
    budget->ran_out |= entries * sizeof *guide->fields->strides > MAX_FIELD_BYTES;
    budget_spend(budget, entries / FIELD_NODES_PER_MOVE); /* for measure_fields() */
    guide->order = tour_plan(guide->atlas, budget);
    return guide->order != NULL;
}

static bool measure_fields(Guide *guide) {
    const Field *then = NULL;
    for (uint32_t stop = guide->stop_count; stop-- > 0;) {
        guide->fields[stop] = field_new(guide->atlas, guide->order[stop], then);
        then = &guide->fields[stop];
        if (then->strides[ATLAS_START] == FIELD_UNREACHABLE) {
            return false;
        }
    }
    return true;
}

Guide *guide_new(const SimCourse *course, Gait gait, Budget *budget, uint32_t *missed) {
    Guide *guide = memory_new(Guide, 1);
    guide->stop_count = target_count(course->level);
    guide->fields = memory_new(Field, guide->stop_count);
    guide->atlas = atlas_new(course, gait, budget);
    if (guide->atlas && touches_all(guide->atlas, missed) && plan_order(guide, budget) &&
        measure_fields(guide)) {
        return guide;
    }
    guide_free(guide);
    return NULL;
}

void guide_free(Guide *guide) {
    if (guide) {
        for (uint32_t stop = 0; stop < guide->stop_count; stop++) {
            field_clear(&guide->fields[stop]);
        }
        free(guide->fields);
        free(guide->order);
        atlas_free(guide->atlas);
        free(guide);
    }
}

uint32_t guide_next_stop(const Guide *guide, const Quest *quest, uint32_t stop) {
    while (stop + 1 < guide->stop_count && quest_has_taken(quest, guide->order[stop])) {
        stop++;
    }
    return stop;
}
