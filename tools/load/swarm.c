#include "load/swarm.h"

#include "base/macros.h"
#include "os/socket.h"

enum {
    MAX_JOINING = 32,
    LAST_ANSWERS_US = 5 * G_USEC_PER_SEC,
    CONNECT_PATIENCE_US = 120 * G_USEC_PER_SEC,
};

typedef struct {
    LoadPlayer *player;
    int64_t due_us;
    LoadPlayerState state;
} SwarmMember;

struct Swarm {
    const LoadPlan *plan;
    LoadStats *stats;
    GRand *random;
    SwarmMember *members;
    size_t count;
    size_t in_state[PLAYER_STATE_COUNT];
    int poller;
};

Swarm *swarm_new(const LoadPlan *plan, LoadStats *stats) {
    socket_raise_limit();
    const guint32 seed[] = {(guint32)plan->seed, (guint32)(plan->seed >> 32)};
    Swarm *swarm = g_new(Swarm, 1);
    *swarm = (Swarm){.plan = plan,
                     .stats = stats,
                     .random = g_rand_new_with_seed_array(seed, COUNT_OF(seed)),
                     .poller = poller_new()};
    for (LoadRole role = 0; role < LOAD_ROLE_COUNT; role++) {
        swarm->members = g_renew(SwarmMember, swarm->members, swarm->count + plan->players[role]);
        for (unsigned i = 0; i < plan->players[role]; i++) {
            swarm->members[swarm->count++] = (SwarmMember){
                .player = load_player_new(plan, role, swarm->random, stats), .due_us = INT64_MAX};
        }
    }
    swarm->in_state[PLAYER_UNCONNECTED] = swarm->count;
    return swarm;
}

void swarm_free(Swarm *swarm) {
    for (size_t i = 0; i < swarm->count; i++) {
        load_player_free(swarm->members[i].player);
    }
    socket_close(swarm->poller);
    g_rand_free(swarm->random);
    g_free(swarm->members);
    g_free(swarm);
}

static void serve(Swarm *swarm, SwarmMember *member, bool is_readable) {
    member->due_us = load_player_serve(member->player, is_readable, g_get_monotonic_time());
    swarm->in_state[member->state]--;
    member->state = load_player_state(member->player);
    swarm->in_state[member->state]++;
}

static void take_turn(Swarm *swarm) {
    void *ready[POLLER_BATCH];
    size_t count = poller_wait(swarm->poller, ready, 1);
    for (size_t i = 0; i < count; i++) {
        serve(swarm, ready[i], true);
    }
    int64_t now_us = g_get_monotonic_time();
    for (size_t i = 0; i < swarm->count; i++) {
        if (swarm->members[i].due_us <= now_us) {
            serve(swarm, &swarm->members[i], false);
        }
    }
}

static bool connect_member(Swarm *swarm, SwarmMember *member, Error **error) {
    size_t turn = (size_t)(member - swarm->members) % swarm->plan->target_count;
    int socket = load_player_connect(member->player, &swarm->plan->targets[turn],
                                     g_get_monotonic_time(), error);
    if (socket < 0) {
        return false;
    }
    poller_add(swarm->poller, socket, member);
    serve(swarm, member, false);
    return true;
}

/* The first goes alone, so that a wrong address is tried by one player and not by thousands. */
bool swarm_connect(Swarm *swarm, Error **error) {
    int64_t give_up_us = g_get_monotonic_time() + CONNECT_PATIENCE_US;
    const size_t *in_state = swarm->in_state;
    size_t next = 0;
    while (in_state[PLAYER_UNCONNECTED] + in_state[PLAYER_JOINING] > 0) {
        bool may_join =
            next == 0 || (in_state[PLAYER_IDLE] > 0 && in_state[PLAYER_JOINING] < MAX_JOINING);
        if (!may_join || next == swarm->count) {
            take_turn(swarm);
        } else if (!connect_member(swarm, &swarm->members[next++], error)) {
            return false;
        }
        bool all_lost = in_state[PLAYER_LOST] == next;
        if (all_lost || g_get_monotonic_time() > give_up_us) {
            return error_set(error, ERROR_NETWORK, "%s %s", swarm->plan->targets[0].text,
                             all_lost ? load_player_problem(swarm->members[0].player)
                                      : "has not let all the players in after two minutes");
        }
    }
    return true;
}

void swarm_play(Swarm *swarm) {
    int64_t start_us = g_get_monotonic_time();
    int64_t end_us = start_us + (int64_t)swarm->plan->seconds * G_USEC_PER_SEC;
    for (size_t i = 0; i < swarm->count; i++) {
        load_player_play(swarm->members[i].player, start_us, end_us);
        serve(swarm, &swarm->members[i], false);
    }
    while (swarm->in_state[PLAYER_BUSY] > 0 && g_get_monotonic_time() < end_us + LAST_ANSWERS_US) {
        take_turn(swarm);
    }
    swarm->stats->seconds = (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;
}
