#include "view/replay_player.h"

#include "sim/integer.h"

void replay_player_open(ReplayPlayer *player, Run *run, Run *const *guests) {
    *player = (ReplayPlayer){.set.course = run->course};
    ghost_set_add_named(&player->set, run, "Runner", GHOST_RIVAL);
    ghost_set_add_guests(&player->set, guests);
    replay_player_seek(player, 0, 0);
}

void replay_player_clear(ReplayPlayer *player) {
    ghost_set_clear(&player->set);
    arrfree(player->listed);
}

const SimEvents *replay_player_step(ReplayPlayer *player) {
    const RecordedGhost *ghost = replay_player_followed(player);
    const Playback *playback = &ghost->playback;
    ghost_set_step(&player->set);
    const SimEvents *events = playback->state.tick == player->set.tick ? &ghost->events : NULL;
    scene_animation_step(&player->animation, &playback->state, playback->course, events);
    return events;
}

void replay_player_seek(ReplayPlayer *player, int64_t tick, uint32_t run_up_ticks) {
    const Playback *playback = &replay_player_followed(player)->playback;
    tick = int_clamp(tick, 0, replay_player_length(player));
    ghost_set_seek(&player->set, (uint32_t)int_max(tick - run_up_ticks, 0));
    scene_animation_reset(&player->animation, &playback->state, playback->course);
    while (player->set.tick < tick) {
        replay_player_step(player);
    }
}

void replay_player_fill_scene(ReplayPlayer *player, Scene *scene) {
    const RecordedGhost *ghost = replay_player_followed(player);
    ghost_set_list(&player->set, ghost, &player->listed);
    scene->course = ghost->playback.course;
    scene->state = &ghost->playback.state;
    scene->animation = &player->animation;
    scene->name = ghost->name;
    scene->ghosts = player->listed;
    scene->ghost_count = arrlenu(player->listed);
}
