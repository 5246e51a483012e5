#include "game/app/pack.h"

#include "base/macros.h"

enum {
    CATCH_UP_TICKS = 40000
};

static void ghost_free(void *data) {
    Ghost *ghost = data;
    run_unref(ghost->run);
    free(ghost);
}

static void ghost_seek(Ghost *ghost, uint32_t tick) {
    playback_seek(&ghost->playback, tick);
    figure_reset(&ghost->figure, &ghost->playback.state, ghost->playback.course);
}

static guint hash_run(const void *run) {
    return (guint)((const Run *)run)->content.claim.hash;
}

static gboolean equal_runs(const void *a, const void *b) {
    return blob_equal(((const Run *)a)->bytes, ((const Run *)b)->bytes);
}

Pack *pack_new(Course *course) {
    Pack *pack = memory_new(Pack, 1);
    pack->course = course_ref(course);
    pack->ghosts = g_ptr_array_new_with_free_func(ghost_free);
    pack->late = g_ptr_array_new_with_free_func(ghost_free);
    pack->runs = g_hash_table_new(hash_run, equal_runs);
    pack->listed = g_array_new(FALSE, FALSE, sizeof(SceneGhost));
    return pack;
}

void pack_free(Pack *pack) {
    g_array_unref(pack->listed);
    g_hash_table_unref(pack->runs);
    g_ptr_array_unref(pack->late);
    g_ptr_array_unref(pack->ghosts);
    course_unref(pack->course);
    free(pack);
}

void pack_add(Pack *pack, Run *run, const char *name, GhostKind kind) {
    if (!course_equal(run->course, pack->course) || g_hash_table_contains(pack->runs, run)) {
        return;
    }
    Ghost *ghost = memory_new(Ghost, 1);
    ghost->run = run_ref(run);
    ghost->kind = kind;
    MESSAGE_SET_TEXT(ghost->name, name);
    playback_start(&ghost->playback, &pack->course->sim, run->content.inputs);
    figure_reset(&ghost->figure, &ghost->playback.state, &pack->course->sim);
    g_hash_table_add(pack->runs, run);
    g_ptr_array_add(pack->tick == 0 ? pack->ghosts : pack->late, ghost);
}

void pack_restart(Pack *pack, uint32_t tick) {
    g_hash_table_remove_all(pack->runs);
    g_ptr_array_set_size(pack->ghosts, 0);
    g_ptr_array_set_size(pack->late, 0);
    pack->tick = tick;
}

void pack_step(Pack *pack) {
    pack->tick++;
    for (guint i = 0; i < pack->ghosts->len; i++) {
        Ghost *ghost = pack->ghosts->pdata[i];
        playback_step(&ghost->playback, ghost->kind == GHOST_CROWD ? NULL : &ghost->events);
        figure_step(&ghost->figure, &ghost->playback.state, ghost->playback.course);
    }
}

void pack_seek(Pack *pack, uint32_t tick) {
    pack->tick = tick;
    for (guint i = 0; i < pack->ghosts->len; i++) {
        ghost_seek(pack->ghosts->pdata[i], tick);
    }
}

void pack_catch_up(Pack *pack) {
    for (uint32_t budget = CATCH_UP_TICKS; budget > 0 && pack->late->len > 0;) {
        Ghost *ghost = pack->late->pdata[0];
        uint32_t from = MIN(ghost->playback.state.tick, pack->tick);
        uint32_t to = MIN(pack->tick, from + budget);
        ghost_seek(ghost, to);
        budget -= ghost->playback.state.tick - from;
        if (to == pack->tick || ghost->playback.state.tick < to) {
            g_ptr_array_add(pack->ghosts, g_ptr_array_steal_index(pack->late, 0));
        }
    }
}

static int64_t between(int64_t from, int64_t to, double blend) {
    return from + (int64_t)((double)(to - from) * blend);
}

void pack_see_live(Pack *pack, size_t slot, const LiveRival *rival, uint32_t ticks) {
    LiveGhost *ghost = &pack->live[slot];
    const SimCourse *course = &pack->course->sim;
    if (!rival) {
        ghost->id = 0;
        return;
    }
    if (ghost->id != rival->id) {
        ghost->id = rival->id;
        MESSAGE_SET_TEXT(ghost->name, rival->name);
        figure_reset(&ghost->figure, &rival->state, course);
    }
    /* A finished rival's figure goes on by the clock, to fade. */
    uint32_t steps = ghost->figure.tick != rival->state.tick ? 1 : rival->finished ? ticks : 0;
    for (uint32_t i = 0; i < steps; i++) {
        figure_step(&ghost->figure, &rival->state, course);
    }
    const Body *from = &rival->previous.body;
    const Body *to = &rival->state.body;
    ghost->shown = ghost->figure;
    ghost->shown.from = ghost->shown.to =
        (SimPoint){between(from->x, to->x, rival->blend), between(from->y, to->y, rival->blend)};
}

void pack_list(Pack *pack, const Figure *followed, Scene *scene) {
    g_array_set_size(pack->listed, 0);
    for (guint i = 0; i < pack->ghosts->len; i++) {
        const Ghost *ghost = pack->ghosts->pdata[i];
        const RunResult *result = &ghost->run->content.claim;
        SceneGhost listed = {&ghost->figure, ghost->name, ghost->kind,
                             result->end == END_GOAL ? result->ticks : 0};
        if (listed.figure != followed) {
            g_array_append_val(pack->listed, listed);
        }
    }
    for (const LiveGhost *ghost = pack->live; ghost < pack->live + PROTO_MAX_RACERS; ghost++) {
        SceneGhost listed = {&ghost->shown, ghost->name, GHOST_LIVE,
                             ghost->figure.end == END_GOAL ? ghost->figure.tick : 0};
        if (ghost->id != 0 && listed.figure != followed) {
            g_array_append_val(pack->listed, listed);
        }
    }
    scene->ghosts = (const void *)pack->listed->data;
    scene->ghost_count = pack->listed->len;
}
