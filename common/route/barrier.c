#include "route/barrier.h"

#include "base/text.h"
#include "route/reach.h"
#include "route/target.h"

enum {
    LINKS_PER_MOVE = 16
};

static const Launch *launch_at(const GArray *launches, uint32_t index) {
    return &g_array_index(launches, Launch, index);
}

static bool holds(const GArray *numbers, uint32_t number) {
    for (guint i = 0; i < numbers->len; i++) {
        if (g_array_index(numbers, uint32_t, i) == number) {
            return true;
        }
    }
    return false;
}

/* Marks each target that might be touched with `target` or after it. Returns the work done. */
static uint64_t mark_followers(const GArray *launches, uint32_t target, bool *follows) {
    bool *queued = memory_new(bool, launches->len);
    uint32_t *queue = memory_new(uint32_t, launches->len);
    uint32_t tail = 0;
    uint64_t links = 0;
    for (uint32_t i = 0; i < launches->len; i++) {
        queued[i] = holds(launch_at(launches, i)->touches, target);
        queue[tail] = i;
        tail += queued[i];
        links += 1 + launch_at(launches, i)->touches->len;
    }
    for (uint32_t head = 0; head < tail; head++) {
        const Launch *launch = launch_at(launches, queue[head]);
        for (guint i = 0; i < launch->touches->len; i++) {
            follows[g_array_index(launch->touches, uint32_t, i)] = true;
        }
        for (guint i = 0; i < launch->leads_to->len; i++) {
            uint32_t next = g_array_index(launch->leads_to, uint32_t, i);
            if (!queued[next]) {
                queued[next] = true;
                queue[tail++] = next;
            }
        }
        links += launch->leads_to->len;
    }
    free(queued);
    free(queue);
    return links;
}

static char *say_unreachable(const Level *level, const GArray *launches, uint32_t target) {
    bool gets_key = false;
    for (uint32_t i = 0; i < launches->len; i++) {
        gets_key |= launch_at(launches, i)->has_key;
    }
    AUTO_FREE char *place = target_describe(level, target);
    if (gets_key || level->pickup_count == level->coin_count) {
        return text_format("%s cannot be reached", place);
    }
    AUTO_FREE char *key = target_describe_box(level, level->coin_count);
    return text_format("%s cannot be reached, and neither can %s", place, key);
}

static char *say_exclusive(const Level *level, uint32_t coin, uint32_t other) {
    AUTO_FREE char *first = target_describe(level, coin);
    AUTO_FREE char *second = target_describe(level, other);
    return other == target_goal(level)
               ? text_format("no way leads from %s to %s", first, second)
               : text_format("no way leads from %s to %s, or back", first, second);
}

/* Fills a row of `follows` for each target, until one turns out to be out of reach. */
static char *find_unreachable(const Level *level, const GArray *launches, bool *follows,
                              Budget *budget) {
    size_t count = target_count(level);
    for (uint32_t target = 0; target < count && !budget->ran_out; target++) {
        uint64_t links = mark_followers(launches, target, follows + target * count);
        if (!follows[target * count + target]) {
            return say_unreachable(level, launches, target);
        }
        budget_spend(budget, links / LINKS_PER_MOVE);
    }
    return NULL;
}

static char *find_exclusive(const Level *level, const bool *follows) {
    size_t count = target_count(level);
    for (uint32_t coin = 0; coin < level->coin_count; coin++) {
        for (uint32_t other = coin + 1; other < count; other++) {
            bool may_precede = other != target_goal(level) && follows[other * count + coin];
            if (!follows[coin * count + other] && !may_precede) {
                return say_exclusive(level, coin, other);
            }
        }
    }
    return NULL;
}

char *barrier_find(const SimCourse *course, Budget *budget) {
    const Level *level = course->level;
    g_autoptr(GArray) launches = reach_survey(course, budget);
    if (!launches) {
        return NULL;
    }
    bool *follows = g_malloc0_n(target_count(level), target_count(level) * sizeof *follows);
    char *reason = find_unreachable(level, launches, follows, budget);
    if (!reason && !budget->ran_out) {
        reason = find_exclusive(level, follows);
    }
    free(follows);
    return reason;
}
