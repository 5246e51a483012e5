#include "view/ghost_set.h"

#include "base/macros.h"

enum {
    CATCH_UP_TICKS = 40000,
    BOOKMARK_TICKS = 60 * SIM_TICKS_PER_SECOND
};

static void free_ghosts(RecordedGhost **ghosts) {
    for (size_t i = 0; i < arrlenu(ghosts); i++) {
        run_unref(ghosts[i]->run);
        arrfree(ghosts[i]->bookmarks);
        free(ghosts[i]);
    }
    arrfree(ghosts);
}

void ghost_set_clear(GhostSet *set) {
    free_ghosts(set->ghosts);
    free_ghosts(set->late);
    hmfree(set->final_hashes);
    *set = (GhostSet){.course = set->course};
}

/* Going back would play the run from its start. A crowd only goes forward, and needs no marks. */
static void seek_playback(RecordedGhost *ghost, uint32_t tick) {
    Playback *playback = &ghost->playback;
    uint32_t minutes = ghost->shown.kind == GHOST_CROWD ? 0 : tick / BOOKMARK_TICKS;
    uint32_t marked = MIN(minutes, (uint32_t)arrlenu(ghost->bookmarks));
    uint32_t marked_tick = marked * BOOKMARK_TICKS;
    uint32_t now = playback->state.tick;
    if (marked > 0 && (now < marked_tick || now > MIN(tick, marked_tick + BOOKMARK_TICKS))) {
        *playback = ghost->bookmarks[marked - 1];
    }
    while (marked++ < minutes) {
        playback_seek(playback, marked * BOOKMARK_TICKS);
        arrput(ghost->bookmarks, *playback);
    }
    playback_seek(playback, tick);
}

/* Standings on a level go by where runners have been, so that is filled in as play would have. */
static void seek_ghost(RecordedGhost *ghost, uint32_t tick) {
    Playback *playback = &ghost->playback;
    const Body *body = &playback->state.body;
    tick = MIN(tick, ghost->run->content.claim.ticks);
    bool is_timed = playback->course->level && ghost->shown.kind != GHOST_CROWD;
    uint32_t last = tick / PATH_HISTORY_TICKS;
    uint32_t first = last - MIN(last, is_timed ? PATH_HISTORY_POINTS - 1U : 0);
    PathHistory path = {.first = first, .end = first};
    for (uint32_t point = first; point <= last + 1; point++) {
        seek_playback(ghost, MIN(point * PATH_HISTORY_TICKS, tick));
        path_history_extend(&path, (SimPoint){body->x, body->y}, playback->state.tick);
    }
    avatar_reset(&ghost->avatar, &playback->state, playback->course);
    ghost->avatar.path = path;
}

void ghost_set_append(GhostSet *set, Run *run, const char *name, GhostKind kind) {
    RecordedGhost *ghost = memory_new(RecordedGhost, 1);
    ghost->run = run_ref(run);
    uint32_t finish_ticks = run->content.claim.end == END_GOAL ? run->content.claim.ticks : 0;
    ghost->shown =
        (SceneGhost){&ghost->avatar, ghost->name, kind, finish_ticks, .look = look_of(run->look)};
    text_store(ghost->name, sizeof ghost->name, name);
    playback_start(&ghost->playback, &run->course->sim, run->content.inputs);
    seek_ghost(ghost, 0);
    RecordedGhost ***ghosts = set->tick == 0 ? &set->ghosts : &set->late;
    arrput(*ghosts, ghost);
}

static bool has_run(RecordedGhost *const *ghosts, const Run *run) {
    for (size_t i = 0; i < arrlenu(ghosts); i++) {
        if (blob_equal(ghosts[i]->run->bytes, run->bytes)) {
            return true;
        }
    }
    return false;
}

void ghost_set_add(GhostSet *set, Run *run, const char *name, GhostKind kind) {
    size_t known = hmlenu(set->final_hashes);
    hmputs(set->final_hashes, (typeof(*set->final_hashes)){run->content.claim.hash});
    bool repeat = hmlenu(set->final_hashes) == known &&
                  (has_run(set->ghosts, run) || has_run(set->late, run));
    if (!repeat && course_equal(run->course, set->course)) {
        ghost_set_append(set, run, name, kind);
    }
}

void ghost_set_add_named(GhostSet *set, Run *run, const char *otherwise, GhostKind kind) {
    const char *name = run->player[0] ? run->player : otherwise;
    const char *origin = run_origin_names[run->content.origin];
    AUTO_FREE char *marked = text_format("%s (%s)", name, origin);
    bool plain = run->content.origin == ORIGIN_PLAYED || text_ends_with(name, origin);
    ghost_set_add(set, run, plain ? name : marked, kind);
}

void ghost_set_add_guests(GhostSet *set, Run *const *guests) {
    for (size_t i = 0; i < arrlenu(guests); i++) {
        ghost_set_add_named(set, guests[i], "Guest", GHOST_RIVAL);
    }
}

void ghost_set_step(GhostSet *set) {
    set->tick++;
    for (size_t i = 0; i < arrlenu(set->ghosts); i++) {
        RecordedGhost *ghost = set->ghosts[i];
        playback_step(&ghost->playback, ghost->shown.kind == GHOST_CROWD ? NULL : &ghost->events);
        avatar_step(&ghost->avatar, &ghost->playback.state, ghost->playback.course);
    }
}

void ghost_set_seek(GhostSet *set, uint32_t tick) {
    set->tick = tick;
    for (size_t i = 0; i < arrlenu(set->ghosts); i++) {
        seek_ghost(set->ghosts[i], tick);
    }
}

void ghost_set_catch_up(GhostSet *set) {
    for (uint32_t budget = CATCH_UP_TICKS; budget > 0 && arrlenu(set->late) > 0;) {
        RecordedGhost *ghost = set->late[0];
        uint32_t from = MIN(ghost->playback.state.tick, set->tick);
        uint32_t to = MIN(set->tick, from + budget);
        seek_ghost(ghost, to);
        budget -= ghost->playback.state.tick - from;
        if (to == set->tick || ghost->playback.state.tick < to) {
            arrput(set->ghosts, ghost);
            arrdel(set->late, 0);
        }
    }
}

void ghost_set_list(const GhostSet *set, const RecordedGhost *except, SceneGhost **listed) {
    arrfree(*listed);
    arrsetcap(*listed, arrlenu(set->ghosts));
    for (size_t i = 0; i < arrlenu(set->ghosts); i++) {
        if (set->ghosts[i] != except) {
            arrput(*listed, set->ghosts[i]->shown);
        }
    }
}
