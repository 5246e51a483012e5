#include "load/bot_runs.h"

#include "base/macros.h"
#include "bot/bot.h"

enum {
    LEAST_SKILL = 7 /* lesser bots fall too soon to make runs of the length asked for */
};

static Run *play(Course *course, uint32_t max_ticks, GRand *random) {
    BotStyle style = {.skill = (unsigned)g_rand_int_range(random, LEAST_SKILL, BOT_MAX_SKILL + 1),
                      .variant = g_rand_int(random),
                      .max_ticks = max_ticks};
    style.variant = style.variant << 32 | g_rand_int(random);
    return bot_play(course, style);
}

static void add_live_runs(GPtrArray *runs, const LoadPlan *plan, GRand *random) {
    uint32_t longest = plan->run_seconds * SIM_TICKS_PER_SECOND;
    uint32_t max_ticks = 1 + g_rand_int(random) % longest;
    /* The last is still going when the test ends. */
    for (int64_t left = (int64_t)(plan->seconds + 1) * SIM_TICKS_PER_SECOND; left > 0;
         max_ticks = longest) {
        Run *run = play(plan->course, (uint32_t)MIN(max_ticks, left), random);
        g_ptr_array_add(runs, run);
        left -= MAX(run->content.claim.ticks, 1);
    }
}

static void add_uploads(GPtrArray *runs, const LoadPlan *plan, GRand *random) {
    const SimCourse *first = &plan->course->sim;
    for (unsigned i = 0; i < plan->uploads; i++) {
        AUTO(Course)
        course = first->mode == MODE_LEVEL ? course_ref(plan->course)
                                           : course_new_climb(first->mode, first->seed + i);
        g_ptr_array_add(runs, play(course, plan->run_seconds * SIM_TICKS_PER_SECOND, random));
    }
}

GPtrArray *bot_runs_new(const LoadPlan *plan, LoadRole role, GRand *random) {
    GPtrArray *runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_unref);
    if (role == LOAD_ROLE_LIVE) {
        add_live_runs(runs, plan, random);
    } else if (role == LOAD_ROLE_UPLOADER) {
        add_uploads(runs, plan, random);
    }
    return runs;
}
