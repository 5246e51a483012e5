#include "inspect/clip.h"

#include "base/array.h"
#include "replay/recorder.h"

#include <glib.h>

/* A clip, and the memory that it points into. */
typedef struct {
    Clip clip;
    TowerPiece piece;
    Placement placement;
    Span *spans;
} OwnedClip;

bool clip_has_own_tower(const Clip *clip) {
    return clip->setup.own.count > 0 || clip->setup.box_count > 0;
}

static bool has_setup(const Clip *clip) {
    return clip_has_own_tower(clip) || clip->setup.values;
}

bool clip_has_same_course(const Clip *a, const Clip *b) {
    const ClipSetup *p = &a->setup;
    const ClipSetup *q = &b->setup;
    bool same = course_equal(a->course, b->course) && p->own.count == q->own.count &&
                p->box_count == q->box_count;
    for (uint32_t i = 0; same && i < p->box_count; i++) {
        same = level_compare_boxes(&p->boxes[i], &q->boxes[i]) == 0;
    }
    for (uint32_t i = 0; same && i < p->own.count; i++) {
        const Platform *m = &p->own.platforms[i];
        const Platform *n = &q->own.platforms[i];
        same = m->kind == n->kind && m->x == n->x && m->top == n->top && m->width == n->width &&
               m->drift == n->drift && m->phase == n->phase;
    }
    return same;
}

static void stack_own_piece(OwnedClip *owned) {
    Clip *clip = &owned->clip;
    owned->piece = (TowerPiece){.name = "own",
                                .boxes = clip->setup.boxes,
                                .box_count = (uint8_t)clip->setup.box_count,
                                .variants = {(1U << clip->setup.box_count) - 1}};
    owned->placement.piece = &owned->piece;
    clip->sim.stack = &owned->placement;
    clip->sim.stack_count = 1;
}

Clip *clip_new(Course *course, const ClipSetup *setup, Error **error) {
    OwnedClip *owned = g_atomic_rc_box_new0(OwnedClip);
    AUTO(Clip) clip = &owned->clip;
    *clip = (Clip){.course = course_ref(course), .sim = course->sim, .setup = *setup};
    clip->setup.values = state_values_without(setup->values, 0, 0);
    if (setup->box_count > 0) {
        stack_own_piece(owned);
    }
    if (!has_setup(clip)) {
        sim_start(&clip->start, &clip->sim);
    } else if (!state_values_apply(setup->values, &clip->sim, &setup->own, &clip->start, error)) {
        return NULL;
    }
    return TAKE(clip);
}

Clip *clip_of_run(Run *run) {
    Clip *clip = clip_new(run->course, &(ClipSetup){0}, NULL);
    clip->run = run_ref(run);
    clip->inputs = run->content.inputs;
    return clip;
}

/* Keeps the keys of the ticks from `skipped` up to `end`, counted from the first. */
static void keep_keys(Clip *clip, Inputs inputs, uint32_t skipped, uint32_t end) {
    Span *spans = ((OwnedClip *)clip)->spans = memory_new(Span, inputs.count + 1);
    clip->inputs = (Inputs){spans, 0};
    SimKeys keys = KEYS_NONE;
    for (uint32_t at = 0, ticks; at < end && (ticks = inputs_take(&inputs, &keys)); at += ticks) {
        if (at + ticks > skipped) {
            uint32_t kept = MIN(at + ticks, end) - MAX(at, skipped);
            clip->inputs.count = inputs_append(spans, clip->inputs.count, keys, kept);
        }
    }
}

void clip_set_keys(Clip *clip, Inputs inputs) {
    if (has_setup(clip)) {
        clip->inputs = inputs;
        keep_keys(clip, inputs, 0, clip_result(clip).ticks - clip->start.tick);
        return;
    }
    AUTO(Recorder) recorder = recorder_new(clip->course, ORIGIN_EDITED);
    recorder_feed(recorder, inputs, SIM_MAX_TICKS);
    clip->run = recorder_run(recorder, NULL);
    clip->inputs = clip->run->content.inputs;
}

Clip *clip_from_tick(const Clip *clip, uint32_t tick, Error **error) {
    Playback playback;
    clip_playback(clip, &playback);
    playback_seek(&playback, MAX(tick, clip->start.tick));
    const SimState *state = &playback.state;
    if (state->tick < tick || sim_is_over(state)) {
        return error_null(error, ERROR_USAGE, "the run ends at tick %u", state->tick);
    }
    ClipSetup setup = clip->setup;
    AUTO_ARRAY StateValue *values = state_values_of(state, &clip->sim, &setup.own);
    setup.values = values;
    Clip *rest = clip_new(clip->course, &setup, error);
    if (rest && has_setup(rest)) {
        keep_keys(rest, clip->inputs, state->tick - clip->start.tick, SIM_MAX_TICKS);
    } else if (rest) {
        clip_set_keys(rest, clip->inputs);
    }
    return rest;
}

Run *clip_run(const Clip *clip, const char *name, Error **error) {
    return clip->run
               ? run_ref(clip->run)
               : error_null(error, ERROR_USAGE,
                            "%s: a log with a state or a tower of its own is no whole run, so "
                            "it cannot be raced, submitted or saved as a .ghost file",
                            name);
}

void clip_moments(const Clip *clip, Moments *moments, bool checks_invariants) {
    moments_start_from(moments, &clip->sim, &clip->start, clip->inputs, checks_invariants);
}

void clip_playback(const Clip *clip, Playback *playback) {
    playback_start(playback, &clip->sim, clip->inputs);
    playback->state = clip->start;
}

RunResult clip_result(const Clip *clip) {
    Playback playback;
    clip_playback(clip, &playback);
    playback_seek(&playback, SIM_MAX_TICKS);
    return result_of(&playback.state, &clip->sim);
}

Clip *clip_ref(Clip *clip) {
    return g_atomic_rc_box_acquire(clip);
}

static void clear(void *memory) {
    OwnedClip *owned = memory;
    RELEASE(owned->clip.run, run_unref);
    course_unref(owned->clip.course);
    arrfree(owned->clip.setup.values);
    free(owned->spans);
}

void clip_unref(Clip *clip) {
    g_atomic_rc_box_release_full(clip, clear);
}
