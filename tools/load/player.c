#include "load/player.h"

#include "base/macros.h"
#include "load/script.h"
#include "net/client.h"
#include "proto/session.h"

#include <string.h>

#define LOGIN_REQUEST UINT32_MAX /* stands for the wait from the first knock to the welcome */

enum {
    PAGE_ROWS = 20,
    MAX_WAITS = 4 /* a live player starts the next run without waiting for the last verdict */
};

typedef struct {
    uint32_t request; /* 0 if this one is free */
    WaitKind kind;
    int64_t since_us;
} Wait;

struct Player {
    const Plan *plan;
    Role role;
    GRand *random;
    Tally *tally;
    GPtrArray *runs;
    guint next_run;

    NetClient *client;
    Session *session;
    bool welcomed;
    char *problem;
    Wait waits[MAX_WAITS];
    int64_t act_us, end_us; /* act_us is INT64_MAX when there is nothing more to do */
    uint32_t board_total;

    const Run *live; /* under way, or NULL */
    uint32_t live_request, live_tick, send_ms;
    int64_t live_start_us;
    Inputs unplayed;
    SimKeys keys;
    uint32_t keys_ticks; /* left of the stretch that was last taken from `unplayed` */
};

Player *player_new(const Plan *plan, Role role, GRand *random, Tally *tally) {
    Player *player = g_new(Player, 1);
    *player = (Player){.plan = plan,
                       .role = role,
                       .random = random,
                       .tally = tally,
                       .runs = script_new(plan, role, random),
                       .act_us = INT64_MAX,
                       .send_ms = PROTO_DEFAULT_SEND_MS};
    return player;
}

static unsigned count_waits(const Player *player) {
    unsigned count = 0;
    for (int i = 0; i < MAX_WAITS; i++) {
        count += player->waits[i].request != 0;
    }
    return count;
}

static void disconnect(Player *player) {
    player->tally->unanswered += count_waits(player);
    memset(player->waits, 0, sizeof player->waits);
    RELEASE(player->session, session_free);
    RELEASE(player->client, net_client_free);
}

void player_free(Player *player) {
    disconnect(player);
    g_ptr_array_unref(player->runs);
    g_free(player->problem);
    g_free(player);
}

static Wait *find_wait(Player *player, uint32_t request) {
    for (int i = 0; i < MAX_WAITS; i++) {
        if (player->waits[i].request == request) {
            return &player->waits[i];
        }
    }
    return NULL;
}

static void begin_wait(Player *player, uint32_t request, WaitKind kind) {
    *find_wait(player, 0) = (Wait){request, kind, g_get_monotonic_time()};
}

static void end_wait(Player *player, uint32_t request, bool answered) {
    Wait *wait = request != 0 ? find_wait(player, request) : NULL;
    if (wait && answered) {
        tally_add_wait(player->tally, wait->kind, g_get_monotonic_time() - wait->since_us);
    }
    if (wait) {
        wait->request = 0;
    }
}

static void hear(void *context, const Message *message, Blob *blob) {
    Player *player = context;
    Tally *tally = player->tally;
    switch (message->type) {
    case MSG_WELCOME:
        player->welcomed = true;
        end_wait(player, LOGIN_REQUEST, true);
        break;
    case MSG_VERDICT:
        tally->verdicts[message->verdict.status]++;
        if (message->verdict.status >= VERDICT_REFUSED) {
            tally_add_trouble(tally, verdict_status_names[message->verdict.status],
                              message->verdict.why.reason);
        }
        end_wait(player, message->request, true);
        break;
    case MSG_BOARD:
        player->board_total = message->board.total;
        end_wait(player, message->request, true);
        break;
    case MSG_GHOST:
        tally->ghosts++;
        tally->ghost_bytes += blob->size;
        break;
    case MSG_DONE:
        end_wait(player, message->request, true);
        break;
    case MSG_FAILURE:
    case MSG_GOODBYE:
        tally_add_trouble(tally, "turned away", message->failure.why.reason);
        end_wait(player, message->request, false);
        break;
    case MSG_LIVE_STATUS:
        player->send_ms = CLAMP(message->live_status.send_ms, PROTO_MIN_SEND_MS, PROTO_MAX_SEND_MS);
        if (!message->live_status.counting) {
            tally_add_trouble(tally, "not live", message->live_status.why.reason);
        }
        break;
    case MSG_RIVALS:
        for (size_t i = 0; i < message->rivals.count; i++) {
            tally->rival_ticks += inputs_ticks(message->rivals.news[i].inputs);
        }
        break;
    default:
        break;
    }
}

static bool receive(void *context, const uint8_t *data, size_t size) {
    const Player *player = context;
    return player->session && session_receive(player->session, data, size);
}

int player_connect(Player *player, int64_t now_us, Error **error) {
    uint8_t secret[KEY_SIZE];
    keys_random(secret, sizeof secret);
    NetClientConfig config = {.address = player->plan->address,
                              .identity = identity_from_secret(secret),
                              .expected = player->plan->fingerprint,
                              .context = player,
                              .received = receive};
    player->client = net_client_new(&config, now_us / 1000, error);
    begin_wait(player, LOGIN_REQUEST, WAIT_LOGIN);
    return player->client ? net_client_socket(player->client) : -1;
}

static int64_t interval_us(const Player *player) {
    const Plan *plan = player->plan;
    if (plan->flat_out && player->role != ROLE_LIVE) {
        return 0;
    }
    return player->role == ROLE_UPLOADER ? (int64_t)plan->seconds * G_USEC_PER_SEC / plan->uploads
                                         : G_USEC_PER_SEC;
}

void player_play(Player *player, int64_t now_us, int64_t end_us) {
    player->end_us = end_us;
    player->act_us =
        now_us + (int64_t)(g_rand_double(player->random) * (double)interval_us(player));
}

static void start_live_run(Player *player, int64_t now_us) {
    player->live = player->runs->pdata[player->next_run++];
    player->live_start_us = now_us;
    player->live_tick = player->keys_ticks = 0;
    player->unplayed = player->live->content.inputs;
    LiveStart start = {.origin = player->live->content.origin};
    keys_random(start.nonce, sizeof start.nonce);
    MESSAGE_SET_TEXT(start.course, player->live->course->id);
    player->live_request = session_live_start(player->session, &start, now_us / 1000);
}

static void play_live(Player *player, int64_t now_us) {
    if (!player->live) {
        start_live_run(player, now_us);
    }
    const RunResult *claim = &player->live->content.claim;
    int64_t due = (now_us - player->live_start_us) * SIM_TICKS_PER_SECOND / G_USEC_PER_SEC;
    while (player->live_tick < MIN(due, claim->ticks)) {
        if (player->keys_ticks == 0) {
            player->keys_ticks = inputs_take(&player->unplayed, &player->keys);
        }
        uint32_t ticks = (uint32_t)MIN(player->keys_ticks, due - player->live_tick);
        session_live_keys(player->session, player->keys, ticks);
        player->keys_ticks -= ticks;
        player->live_tick += ticks;
        player->tally->live_ticks += ticks;
    }
    player->act_us = now_us + 1000LL * player->send_ms;
    if (player->live_tick == claim->ticks) {
        session_live_end(player->session, LIVE_FINISHED, claim);
        begin_wait(player, player->live_request, WAIT_LIVE_VERDICT);
        player->live = NULL;
        player->act_us = now_us;
    }
}

static void ask(Player *player) {
    const Plan *plan = player->plan;
    if (player->role == ROLE_UPLOADER) {
        const Run *run = player->runs->pdata[player->next_run++];
        begin_wait(player, session_submit(player->session, run->bytes), WAIT_UPLOAD_VERDICT);
    } else if (player->role == ROLE_READER) {
        bool top = g_rand_boolean(player->random);
        AskBoard page = {.offset =
                             top ? 0 : g_rand_int(player->random) % MAX(player->board_total, 1),
                         .limit = PAGE_ROWS};
        MESSAGE_SET_TEXT(page.board, plan->course->id);
        Message request = {.type = MSG_ASK_BOARD, .ask_board = page};
        begin_wait(player, session_ask(player->session, request), WAIT_BOARD);
    } else {
        AskGhosts best = {.choice = GHOSTS_TOP, .limit = plan->ghosts};
        MESSAGE_SET_TEXT(best.board, plan->course->id);
        Message request = {.type = MSG_ASK_GHOSTS, .ask_ghosts = best};
        begin_wait(player, session_ask(player->session, request), WAIT_GHOSTS);
    }
    player->act_us = MIN(player->act_us + interval_us(player), player->end_us);
}

static bool is_held_up(const Player *player) {
    return count_waits(player) >= (player->role == ROLE_LIVE ? MAX_WAITS : 1);
}

static void act(Player *player, int64_t now_us) {
    bool has_runs = player->role == ROLE_LIVE || player->role == ROLE_UPLOADER;
    int64_t at_us = player->plan->flat_out ? now_us : player->act_us;
    if (at_us >= player->end_us ||
        (has_runs && !player->live && player->next_run == player->runs->len)) {
        session_live_end(player->session, LIVE_ABANDONED, NULL);
        player->act_us = INT64_MAX;
    } else if (player->role == ROLE_LIVE) {
        play_live(player, now_us);
    } else {
        ask(player);
    }
}

int64_t player_serve(Player *player, int64_t now_us) {
    if (!player->client) {
        return INT64_MAX;
    }
    NetClientState state = net_client_receive(player->client, now_us / 1000);
    if (state == NET_CLOSED || state == NET_WRONG_KEY) {
        player->problem = g_strdup(state == NET_CLOSED ? net_client_problem(player->client)
                                                       : "shows another key than the one given");
        tally_add_trouble(player->tally, "the server", player->problem);
        disconnect(player);
        return INT64_MAX;
    }
    if (state == NET_OPEN && !player->session) {
        player->session = session_new(net_client_link(player->client),
                                      (SessionListener){player, hear}, &(Hello){0});
    }
    if (player->session && now_us >= player->act_us && !is_held_up(player)) {
        act(player, now_us);
    }
    if (player->session) {
        session_update(player->session, now_us / 1000);
    }
    net_client_flush(player->client);
    int64_t due_us = now_us + 1000LL * net_client_wait_ms(player->client);

    return is_held_up(player) ? due_us : MIN(due_us, player->act_us);
}

PlayerState player_state(const Player *player) {
    if (!player->client) {
        return player->problem ? PLAYER_LOST : PLAYER_AWAY;
    }
    if (!player->welcomed) {
        return PLAYER_JOINING;
    }
    return player->act_us != INT64_MAX || count_waits(player) > 0 ? PLAYER_BUSY : PLAYER_IDLE;
}

const char *player_problem(const Player *player) {
    return player->problem;
}
