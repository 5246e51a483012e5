#include "load/crowd.h"

#include "base/macros.h"
#include "load/player.h"
#include "os/poller.h"

enum {
    MAX_JOINING = 32,
    LAST_ANSWERS_US = 5 * G_USEC_PER_SEC,
    CONNECT_PATIENCE_US = 120 * G_USEC_PER_SEC,
};

typedef struct {
    Player *player;
    int64_t due_us;
    PlayerState state;
} Seat;

struct Crowd {
    const Plan *plan;
    Tally *tally;
    GRand *random;
    Seat *seats;
    size_t count;
    size_t in_state[PLAYER_STATE_COUNT];
    int poller;
};

Crowd *crowd_new(const Plan *plan, Tally *tally) {
    poller_allow_most_descriptors();
    const guint32 seed[] = {(guint32)plan->seed, (guint32)(plan->seed >> 32)};
    Crowd *crowd = g_new(Crowd, 1);
    *crowd = (Crowd){.plan = plan,
                     .tally = tally,
                     .random = g_rand_new_with_seed_array(seed, COUNT_OF(seed)),
                     .poller = poller_new()};
    for (Role role = 0; role < ROLE_COUNT; role++) {
        crowd->seats = g_renew(Seat, crowd->seats, crowd->count + plan->players[role]);
        for (unsigned i = 0; i < plan->players[role]; i++) {
            crowd->seats[crowd->count++] =
                (Seat){.player = player_new(plan, role, crowd->random, tally), .due_us = INT64_MAX};
        }
    }
    crowd->in_state[PLAYER_AWAY] = crowd->count;
    return crowd;
}

void crowd_free(Crowd *crowd) {
    for (size_t i = 0; i < crowd->count; i++) {
        player_free(crowd->seats[i].player);
    }
    poller_free(crowd->poller);
    g_rand_free(crowd->random);
    g_free(crowd->seats);
    g_free(crowd);
}

static void serve(Crowd *crowd, Seat *seat) {
    seat->due_us = player_serve(seat->player, g_get_monotonic_time());
    crowd->in_state[seat->state]--;
    seat->state = player_state(seat->player);
    crowd->in_state[seat->state]++;
}

static void take_turn(Crowd *crowd) {
    void *ready[POLLER_BATCH];
    size_t count = poller_wait(crowd->poller, ready, 1);
    for (size_t i = 0; i < count; i++) {
        serve(crowd, ready[i]);
    }
    int64_t now_us = g_get_monotonic_time();
    for (size_t i = 0; i < crowd->count; i++) {
        if (crowd->seats[i].due_us <= now_us) {
            serve(crowd, &crowd->seats[i]);
        }
    }
}

static bool connect_seat(Crowd *crowd, Seat *seat, Error **error) {
    int socket = player_connect(seat->player, g_get_monotonic_time(), error);
    if (socket < 0) {
        return false;
    }
    poller_add(crowd->poller, socket, seat);
    serve(crowd, seat);
    return true;
}

/* The first goes alone, so that a wrong address is knocked at by one player and not by thousands.
 */
bool crowd_connect(Crowd *crowd, Error **error) {
    int64_t give_up_us = g_get_monotonic_time() + CONNECT_PATIENCE_US;
    const size_t *in_state = crowd->in_state;
    size_t next = 0;
    while (in_state[PLAYER_AWAY] + in_state[PLAYER_JOINING] > 0) {
        bool may_join =
            next == 0 || (in_state[PLAYER_IDLE] > 0 && in_state[PLAYER_JOINING] < MAX_JOINING);
        if (may_join && next < crowd->count) {
            if (!connect_seat(crowd, &crowd->seats[next++], error)) {
                return false;
            }
            continue;
        }
        take_turn(crowd);
        bool all_lost = in_state[PLAYER_LOST] == next;
        if (all_lost || g_get_monotonic_time() > give_up_us) {
            char address[NET_ADDRESS_TEXT_SIZE];
            return error_set(error, ERROR_NETWORK, "%s %s",
                             net_address_format(address, crowd->plan->address),
                             all_lost ? player_problem(crowd->seats[0].player)
                                      : "has not let all the players in after two minutes");
        }
    }
    return true;
}

void crowd_play(Crowd *crowd) {
    int64_t start_us = g_get_monotonic_time();
    int64_t end_us = start_us + (int64_t)crowd->plan->seconds * G_USEC_PER_SEC;
    for (size_t i = 0; i < crowd->count; i++) {
        player_play(crowd->seats[i].player, start_us, end_us);
        serve(crowd, &crowd->seats[i]);
    }
    while (crowd->in_state[PLAYER_BUSY] > 0 && g_get_monotonic_time() < end_us + LAST_ANSWERS_US) {
        take_turn(crowd);
    }
    crowd->tally->seconds = (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;
}
