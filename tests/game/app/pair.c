#include "pair.h"

#include "files/course_open.h"

void pair_start_hosting(Player *host) {
    host->command.host = true;
    player_start(host, NULL);
    player_wait_for(host, "FRIENDS ON YOUR NETWORK");
}

int pair_set_up(void **state) {
    Pair *pair = *state = g_new(Pair, 1);
    World *world = world_new(1);
    *pair = (Pair){world, player_new(world), player_new(world), NULL};
    pair->host->command.name = "Ada";
    pair->guest->command.name = "Bo";
    pair_start_hosting(pair->host);
    pair->address = text_copy(pair->host->services->online->status->share_address);
    return 0;
}

int pair_tear_down(void **state) {
    Pair *pair = *state;
    player_free(pair->guest);
    player_free(pair->host);
    world_free(pair->world);
    g_free(pair->address);
    g_free(pair);
    return 0;
}

void pair_join(const Pair *pair, const char *course) {
    pair->guest->command.server = pair->address;
    player_start(pair->guest, course);
}

void pair_meet_in_a_room(const Pair *pair) {
    Player *host = pair->host;
    Player *guest = pair->guest;
    player_click(host, "Create a room");
    player_click(host, "This week's classic");
    player_wait_for(host, "Share the code");
    pair_join(pair, NULL);
    player_wait_for(guest, "Bo · on ");
    player_click(guest, "Race friends");
    player_click(guest, "Join a room");
    player_type(guest, room_client_room(host->services->online->room)->view.code);
    player_wait_for(guest, "Ada (host)");
}

static bool has_sent_its_run(const Player *player) {
    return player->services->online->status->unsent == 0;
}

void pair_fill_board(const Pair *pair, const char *name, unsigned count) {
    AUTO(Course) course = course_open(name, NULL, NULL, NULL);
    g_autoptr(GPtrArray) strangers = g_ptr_array_new_with_free_func((GDestroyNotify)player_free);
    for (unsigned i = 0; i < count; i++) {
        AUTO_FREE char *player_name = g_strdup_printf("P%03u", count - i);
        AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
        recorder_hold(recorder, KEYS_NONE, count - i, NULL);
        recorder_hold(recorder, KEYS_JUMP, 3, NULL);
        AUTO(Run) run = recorder_run(recorder, NULL);
        Player *stranger = player_new(pair->world);
        g_ptr_array_add(strangers, stranger);
        stranger->command.name = player_name;
        stranger->command.server = pair->address;
        player_start(stranger, NULL);
        run_store_finish(stranger->services->profile->runs, run);
        player_frame_after(stranger, 0);
    }
    for (unsigned i = 0; i < count; i++) {
        player_wait_until(strangers->pdata[i], has_sent_its_run);
    }
}
