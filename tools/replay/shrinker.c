#include "shrinker.h"

#include "base/array.h"

/* Work is counted and not timed, so that the same arguments give the same result anywhere. */
enum {
    BASE_WORK = 60 * 1000 * 1000,
    WORK_PER_TICK = 20, /* of the original */
    TRIAL_WORK = 20,
    START_WORK = 10000, /* to build a state, and more the higher it is */
    INVARIANT_TICK_COST = 4,
    COMMAND_TRIALS = 2000,
    /* A changed run may need a little longer than the old one to get there. */
    OVERTIME_TICKS = 2 * SIM_TICKS_PER_SECOND,
};

const SimKeys shrink_key_choices[] = {
    KEYS_NONE, KEYS_RIGHT, KEYS_LEFT, KEYS_JUMP, KEYS_RIGHT | KEYS_JUMP, KEYS_LEFT | KEYS_JUMP,
};

static guint edited_count(const Shrinker *shrinker, LogEdit edit) {
    return shrinker->best->len - (edit.to - edit.from) + edit.count;
}

static LogLine edited_line(const Shrinker *shrinker, LogEdit edit, guint index) {
    if (index < edit.from) {
        return shrinker_line(shrinker, index);
    }
    guint offset = index - edit.from;
    return offset < edit.count ? edit.lines[offset]
                               : shrinker_line(shrinker, edit.to + offset - edit.count);
}

static void append_line(GArray *lines, LogLine line) {
    LogLine *last = lines->len ? &g_array_index(lines, LogLine, lines->len - 1) : NULL;
    if (last && last->keys == line.keys) {
        last->ticks += line.ticks;
    } else if (line.ticks > 0) {
        g_array_append_val(lines, line);
    }
}

static GArray *lines_of(const Clip *clip) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(LogLine));
    Inputs inputs = clip->inputs;
    for (LogLine line; (line.ticks = inputs_take(&inputs, &line.keys));) {
        append_line(lines, line);
    }
    return lines;
}

static RunSize size_of(const GArray *lines) {
    RunSize size = {.lines = lines->len};
    for (guint i = 0; i < lines->len; i++) {
        LogLine line = g_array_index(lines, LogLine, i);
        size.ticks += line.ticks;
        size.keys += (guint)__builtin_popcount(line.keys);
    }
    return size;
}

static bool is_improvement(const Shrinker *shrinker, const GArray *lines) {
    RunSize size = size_of(lines);
    RunSize best = shrinker->size;
    if (size.lines != best.lines) {
        return size.lines < best.lines && size.ticks <= shrinker->max_ticks;
    }
    return size.ticks != best.ticks ? size.ticks < best.ticks : size.keys < best.keys;
}

Moment shrinker_start(const Shrinker *shrinker) {
    const Condition *until = shrinker->goal.until;
    Moments moments;
    clip_moments(shrinker->base, &moments,
                 until && fields_need_invariants(condition_fields(until)));
    return moments.now;
}

static void rewind_prefix(Shrinker *shrinker) {
    shrinker->prefix = shrinker_start(shrinker);
    shrinker->prefix_lines = 0;
}

static void adopt(Shrinker *shrinker, GArray *lines, guint first_changed) {
    g_array_unref(shrinker->best);
    shrinker->best = g_array_ref(lines);
    shrinker->size = size_of(lines);
    shrinker->improvements++;
    if (shrinker->prefix_lines > first_changed) {
        rewind_prefix(shrinker);
    }
}

/* Passes go from the first line to the last, so most trials start where the one before did. */
static void move_prefix(Shrinker *shrinker, guint lines) {
    if (shrinker->prefix_lines > lines) {
        rewind_prefix(shrinker);
    }
    for (; shrinker->prefix_lines < lines; shrinker->prefix_lines++) {
        LogLine line = shrinker_line(shrinker, shrinker->prefix_lines);
        shrinker->work_left -=
            sim_advance(&shrinker->prefix.state, &shrinker->base->sim, line.keys, line.ticks, NULL);
    }
}

/* Plays from line `first` on, until the condition holds. */
static bool play(const Shrinker *shrinker, LogEdit edit, guint first, uint32_t overtime,
                 Moment *moment) {
    guint count = edited_count(shrinker, edit);
    for (guint i = first; i < count; i++) {
        LogLine line = edited_line(shrinker, edit, i);
        for (uint32_t left = line.ticks + (i + 1 == count ? overtime : 0); left > 0; left--) {
            if (!moment_step(moment, line.keys)) {
                return false;
            }
            if (condition_holds(shrinker->goal.until, moment)) {
                return true;
            }
        }
    }
    return false;
}

/* The edited lines, with the last one cut or drawn out so that they end on a tick. */
static GArray *edited_lines(const Shrinker *shrinker, LogEdit edit, uint32_t end) {
    uint32_t ticks = end - shrinker->base->start.tick;
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(LogLine));
    guint count = edited_count(shrinker, edit);
    for (guint i = 0; i < count && ticks > 0; i++) {
        LogLine line = edited_line(shrinker, edit, i);
        line.ticks = i + 1 == count ? ticks : MIN(line.ticks, ticks);
        ticks -= line.ticks;
        append_line(lines, line);
    }
    return lines;
}

static bool try_condition(Shrinker *shrinker, LogEdit edit) {
    /* The line before the edit may grow, by overtime or by joining its new neighbour. */
    guint first = edit.from - (edit.from > 0);
    move_prefix(shrinker, first);
    Moment moment = shrinker->prefix;
    bool met = play(shrinker, edit, first, OVERTIME_TICKS, &moment);
    shrinker->work_left -=
        TRIAL_WORK + (moment.state.tick - shrinker->prefix.state.tick) * shrinker->tick_cost;
    if (!met) {
        return false;
    }
    g_autoptr(GArray) lines = edited_lines(shrinker, edit, moment.state.tick);
    shrinker->work_left -= lines->len;
    bool better = is_improvement(shrinker, lines);
    if (better) {
        adopt(shrinker, lines, first);
    }
    return better;
}

static Clip *record(const Shrinker *shrinker, LogEdit edit) {
    AUTO_ARRAY Span *spans = NULL;
    size_t count = 0;
    for (guint i = 0; i < edited_count(shrinker, edit); i++) {
        LogLine line = edited_line(shrinker, edit, i);
        arrsetlen(spans, count + line.ticks / SPAN_MAX_TICKS + 1);
        count = inputs_append(spans, count, line.keys, line.ticks);
    }
    Clip *clip = clip_new(shrinker->base->course, &shrinker->base->setup, NULL);
    clip_set_keys(clip, (Inputs){spans, count});
    return clip;
}

static bool try_command(Shrinker *shrinker, LogEdit edit) {
    AUTO(Clip) clip = record(shrinker, edit);
    g_autoptr(GArray) lines = lines_of(clip);
    shrinker->work_left -= BASE_WORK / COMMAND_TRIALS;
    bool better =
        is_improvement(shrinker, lines) && shrinker->goal.fails(clip, shrinker->goal.user);
    if (better) {
        adopt(shrinker, lines, 0);
    }
    return better;
}

bool shrinker_try(Shrinker *shrinker, LogEdit edit) {
    if (!shrinker_may_continue(shrinker)) {
        return false;
    }
    shrinker->trials++;
    return shrinker->goal.until ? try_condition(shrinker, edit) : try_command(shrinker, edit);
}

bool shrinker_may_continue(Shrinker *shrinker) {
    shrinker->stopped =
        shrinker->stopped || !shrinker->goal.should_continue(shrinker, shrinker->goal.user);
    return !shrinker->stopped && shrinker->work_left > 0;
}

static bool cut_at_condition(Shrinker *shrinker) {
    Moment moment = shrinker->prefix;
    if (!condition_holds(shrinker->goal.until, &moment) &&
        !play(shrinker, (LogEdit){0}, 0, 0, &moment)) {
        return false;
    }
    g_autoptr(GArray) lines = edited_lines(shrinker, (LogEdit){0}, moment.state.tick);
    adopt(shrinker, lines, 0);
    return true;
}

static void begin_with(Shrinker *shrinker, Clip *clip) {
    RELEASE(shrinker->base, clip_unref);
    RELEASE(shrinker->best, g_array_unref);
    shrinker->base = clip_ref(clip);
    shrinker->best = lines_of(clip);
    shrinker->size = size_of(shrinker->best);
    rewind_prefix(shrinker);
}

/* A start that meets the goal by itself would prove nothing. It is also how a command shows that it
 * cannot read a state, as an older build cannot. */
static bool needs_its_keys(Shrinker *shrinker, const Clip *clip) {
    const ShrinkGoal *goal = &shrinker->goal;
    if (!goal->until) {
        AUTO(Clip) idle = clip_new(clip->course, &clip->setup, NULL);
        clip_set_keys(idle, (Inputs){0});
        shrinker->work_left -= 2 * BASE_WORK / COMMAND_TRIALS;
        return goal->fails(clip, goal->user) && !goal->fails(idle, goal->user) &&
               shrinker_may_continue(shrinker);
    }
    Moments moments;
    clip_moments(clip, &moments, shrinker->prefix.checks_invariants);
    const Moment *moment = moments_next(&moments);
    while (moment && !condition_holds(goal->until, moment)) {
        moment = moments_next(&moments);
        shrinker->work_left -= shrinker->tick_cost;
    }
    shrinker->work_left -= START_WORK + clip->start.height_px / 16;
    return moment && moment->state.tick > clip->start.tick;
}

bool shrinker_try_start(Shrinker *shrinker, Clip *clip) {
    shrinker->trials++;
    if (!needs_its_keys(shrinker, clip)) {
        return false;
    }
    begin_with(shrinker, clip);
    shrinker->max_ticks = shrinker->size.ticks;
    shrinker->improvements++;
    return !shrinker->goal.until || cut_at_condition(shrinker);
}

Shrinker *shrinker_new(Clip *clip, ShrinkGoal goal) {
    AUTO(Shrinker) shrinker = memory_new(Shrinker, 1);
    shrinker->goal = goal;
    begin_with(shrinker, clip);
    shrinker->original = shrinker->size;
    shrinker->useful_lines = G_MAXUINT;
    shrinker->max_ticks = shrinker->size.ticks;
    shrinker->work_left = goal.effort * (BASE_WORK + (int64_t)WORK_PER_TICK * shrinker->size.ticks);
    shrinker->tick_cost = shrinker->prefix.checks_invariants ? INVARIANT_TICK_COST : 1;
    return !goal.until || cut_at_condition(shrinker) ? TAKE(shrinker) : NULL;
}

Clip *shrinker_best_clip(const Shrinker *shrinker) {
    return record(shrinker, (LogEdit){0});
}

void shrinker_free(Shrinker *shrinker) {
    clip_unref(shrinker->base);
    g_array_unref(shrinker->best);
    free(shrinker);
}
