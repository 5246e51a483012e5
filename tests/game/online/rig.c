#include "rig.h"

int rig_setup(void **state) {
    Rig *rig = *state = memory_new(Rig, 1);
    rig->world = world_new(1);
    rig->club = world_add_server(rig->world, RIG_ADDRESS);
    rig->course = course_new_climb(MODE_CLASSIC, 7);
    core_server_start(&rig->club->server);
    for (size_t i = 0; i < RIG_GAMES; i++) {
        rig->machines[i] = machine_new(rig->world);
    }
    return 0;
}

int rig_teardown(void **state) {
    AUTO_FREE Rig *rig = *state;
    for (Game *game = rig->games; game < rig->games + RIG_GAMES; game++) {
        if (game->platform) {
            rig_close_game(rig, game);
        }
    }
    world_free(rig->world);
    course_unref(rig->course);
    return 0;
}

static void pass_frame(void *world) {
    world_pass(world, WORLD_FRAME_US);
}

Game *rig_open_game(Rig *rig, const char *name, const char *server) {
    size_t i = 0;
    while (rig->names[i] && !g_str_equal(rig->names[i], name)) {
        assert_true(++i < RIG_GAMES);
    }
    Game *game = &rig->games[i];
    rig->names[i] = name;
    *game = (Game){machine_open(rig->machines[i], game_play_frame, game), pass_frame,
                   .rig = rig->world};
    game_start(game, name, server);
    return game;
}

Game *rig_join(Rig *rig, const char *name, const char *server) {
    return game_await_connection(rig_open_game(rig, name, server));
}

void rig_close_game(Rig *rig, Game *game) {
    game_clear(game);
    machine_close(rig_machine(rig, game));
}

Machine *rig_machine(const Rig *rig, const Game *game) {
    return rig->machines[game - rig->games];
}

size_t rig_count_journals(const Rig *rig, const Game *game) {
    return fake_disk_count(&rig_machine(rig, game)->disk, BLOBS_JOURNALS);
}
