#include "game/app/reel.h"

#include "base/macros.h"
#include "game/app/lineup.h"

void reel_init(Reel *reel, Run *run, const GPtrArray *guests) {
    *reel = (Reel){.pack = pack_new(run->course)};
    lineup_add_named(reel->pack, run, "Runner", GHOST_RIVAL);
    lineup_add_guests(reel->pack, guests);
    reel_seek(reel, 0);
}

void reel_clear(Reel *reel) {
    pack_free(reel->pack);
}

const Ghost *reel_ghost(const Reel *reel) {
    return reel->pack->ghosts->pdata[reel->followed];
}

uint32_t reel_length(const Reel *reel) {
    return reel_ghost(reel)->run->content.claim.ticks;
}

void reel_step(Reel *reel) {
    const Ghost *ghost = reel_ghost(reel);
    pack_step(reel->pack);
    stage_step(&reel->stage, &ghost->playback.state, ghost->playback.course, &ghost->events);
}

void reel_seek(Reel *reel, int64_t tick) {
    const Ghost *ghost = reel_ghost(reel);
    pack_seek(reel->pack, (uint32_t)CLAMP(tick, 0, reel_length(reel)));
    stage_reset(&reel->stage, &ghost->playback.state, ghost->playback.course);
}

void reel_follow_next(Reel *reel) {
    reel->followed = (reel->followed + 1) % reel->pack->ghosts->len;
    reel_seek(reel, reel->pack->tick);
}

void reel_fill_scene(Reel *reel, Scene *scene) {
    const Ghost *ghost = reel_ghost(reel);
    scene->course = ghost->playback.course;
    scene->state = &ghost->playback.state;
    scene->stage = &reel->stage;
    scene->name = ghost->name;
    pack_list(reel->pack, &ghost->figure, scene);
}
