#include "pair.h"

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
