#include "view/replay_player.h"

#include "base/macros.h"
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

uint32_t replay_player_length(const ReplayPlayer *player) {
    uint32_t length = 0;
    for (size_t i = 0; i < arrlenu(player->set.ghosts); i++) {
        length = MAX(length, player->set.ghosts[i]->run->content.claim.ticks);
    }
    return length;
}

uint32_t replay_player_position(const ReplayPlayer *player) {
    return MIN(player->set.tick, replay_player_length(player));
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
    const RecordedGhost *ghost = replay_player_followed(player);
    const Playback *playback = &ghost->playback;
    tick = int_clamp(tick, 0, replay_player_length(player));
    ghost_set_seek(&player->set, (uint32_t)int_max(tick - run_up_ticks, 0));
    scene_animation_reset(&player->animation, &playback->state, playback->course);
    player->animation.avatar.path = ghost->avatar.path;
    while (player->set.tick < tick) {
        replay_player_step(player);
    }
}

static bool is_out_of_keys(const ReplayPlayer *player, const RecordedGhost *ghost) {
    return ghost->playback.state.tick < player->set.tick;
}

/* Until the first run finishes, one who still runs is behind a winner by the time since the win. */
static int64_t behind_leader(StandingsRow row, StandingsRow leader, uint32_t tick) {
    if (leader.winning_ticks > 0) {
        return (int64_t)(row.winning_ticks > 0 ? row.winning_ticks : tick) - leader.winning_ticks;
    }
    bool is_known = int_abs(row.behind) != STANDING_UNKNOWN && leader.behind != -STANDING_UNKNOWN;
    return is_known ? row.behind - leader.behind : STANDING_UNKNOWN;
}

/* Standings are as one runner sees them, so that is always the first. */
size_t replay_player_order(ReplayPlayer *player, ReplayPlace places[STANDINGS_MAX]) {
    const RecordedGhost *first = player->set.ghosts[0];
    ghost_set_list(&player->set, first, &player->listed);
    Standings standings = standings_of(&(Scene){
        first->playback.course, &first->playback.state, &(SceneAnimation){.avatar = first->avatar},
        .ghosts = player->listed, .ghost_count = arrlenu(player->listed),
        .out_of_keys = is_out_of_keys(player, first)});
    for (size_t i = 0; i < standings.count; i++) {
        StandingsRow row = standings.rows[i];
        places[i] = (ReplayPlace){row.ghost ? (size_t)(row.ghost - player->listed) + 1 : 0,
                                  behind_leader(row, standings.rows[0], player->set.tick)};
    }
    return standings.count;
}

void replay_player_fill_scene(ReplayPlayer *player, Scene *scene) {
    const RecordedGhost *ghost = replay_player_followed(player);
    ghost_set_list(&player->set, ghost, &player->listed);
    scene->course = ghost->playback.course;
    scene->hints = ghost->run->course->hints;
    scene->state = &ghost->playback.state;
    scene->out_of_keys = is_out_of_keys(player, ghost);
    scene->animation = &player->animation;
    scene->name = ghost->name;
    scene->look = ghost->shown.look;
    scene->ghosts = player->listed;
    scene->ghost_count = arrlenu(player->listed);
}
