#include "load/player.h"

#include "base/macros.h"
#include "bot/bot.h"
#include "proto/session.h"

#include <string.h>

#define LOGIN_REQUEST UINT32_MAX /* stands for the wait from the first probe to the welcome */

enum {
    LEAST_SKILL = 7, /* lesser bots fall too soon to make runs of the length asked for */
    PAGE_ROWS = 20,
    MAX_PENDING = 4 /* a live player starts the next run without waiting for the last verdict */
};

typedef struct {
    uint32_t request; /* 0 if this one is free */
    RequestKind kind;
    int64_t since_us;
} PendingRequest;

struct LoadPlayer {
    const LoadPlan *plan;
    LoadRole role;
    GRand *random;
    LoadStats *stats;
    GPtrArray *runs; /* played beforehand, so that the test measures the server and not the bots */
    guint next_run;

    LoadConnection *connection;
    Session *session;
    bool welcomed;
    char *problem;
    PendingRequest pending[MAX_PENDING];
    int64_t act_us, end_us; /* act_us is INT64_MAX when there is nothing more to do */
    uint32_t board_total;

    const Run *live; /* under way, or NULL */
    uint32_t live_request, live_tick, send_ms;
    int64_t live_start_us;
    Inputs unplayed;
    SimKeys keys;
    uint32_t keys_ticks; /* left of the stretch that was last taken from `unplayed` */
};

/* Returns its length in ticks. */
static uint32_t add_run(LoadPlayer *player, Course *course, uint32_t max_ticks) {
    GRand *random = player->random;
    BotStyle style = {.skill = (unsigned)g_rand_int_range(random, LEAST_SKILL, BOT_MAX_SKILL + 1),
                      .variant = g_rand_int(random),
                      .max_ticks = max_ticks};
    style.variant = style.variant << 32 | g_rand_int(random);
    Run *run = bot_play(course, style);
    g_ptr_array_add(player->runs, run);
    return run->content.claim.ticks;
}

/* They last beyond the test. The first is cut at random, so that a crowd's end at all moments. */
static void add_live_runs(LoadPlayer *player) {
    const LoadPlan *plan = player->plan;
    uint32_t longest = plan->run_seconds * SIM_TICKS_PER_SECOND;
    uint32_t max_ticks = 1 + g_rand_int(player->random) % longest;
    for (int64_t left = (int64_t)(plan->seconds + 1) * SIM_TICKS_PER_SECOND; left > 0;
         max_ticks = longest) {
        uint32_t ticks = add_run(player, plan->course, (uint32_t)MIN(max_ticks, left));
        left -= MAX(ticks, 1);
    }
}

LoadPlayer *load_player_new(const LoadPlan *plan, LoadRole role, GRand *random, LoadStats *stats) {
    LoadPlayer *player = g_new(LoadPlayer, 1);
    *player = (LoadPlayer){.plan = plan,
                           .role = role,
                           .random = random,
                           .stats = stats,
                           .runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_unref),
                           .act_us = INT64_MAX,
                           .send_ms = PROTO_DEFAULT_SEND_MS};
    if (role == LOAD_ROLE_LIVE) {
        add_live_runs(player);
    }
    const SimCourse *first = &plan->course->sim;
    for (unsigned i = 0; role == LOAD_ROLE_UPLOADER && i < plan->uploads; i++) {
        AUTO(Course) course = first->mode == MODE_LEVEL
                                  ? course_ref(plan->course)
                                  : course_new_climb(first->mode, first->seed + i);
        add_run(player, course, plan->run_seconds * SIM_TICKS_PER_SECOND);
    }
    return player;
}

static unsigned count_pending(const LoadPlayer *player) {
    unsigned count = 0;
    for (int i = 0; i < MAX_PENDING; i++) {
        count += player->pending[i].request != 0;
    }
    return count;
}

static void disconnect(LoadPlayer *player) {
    player->stats->unanswered += count_pending(player);
    memset(player->pending, 0, sizeof player->pending);
    RELEASE(player->session, session_free);
    RELEASE(player->connection, load_connection_close);
}

void load_player_free(LoadPlayer *player) {
    disconnect(player);
    g_ptr_array_unref(player->runs);
    g_free(player->problem);
    g_free(player);
}

static PendingRequest *find_pending(LoadPlayer *player, uint32_t request) {
    for (int i = 0; i < MAX_PENDING; i++) {
        if (player->pending[i].request == request) {
            return &player->pending[i];
        }
    }
    return NULL;
}

static void begin_request(LoadPlayer *player, uint32_t request, RequestKind kind) {
    *find_pending(player, 0) = (PendingRequest){request, kind, g_get_monotonic_time()};
}

static void end_request(LoadPlayer *player, uint32_t request, bool answered) {
    PendingRequest *pending = request != 0 ? find_pending(player, request) : NULL;
    if (!pending) {
        return;
    }
    pending->request = 0;
    if (answered) {
        double wait_ms = (double)(g_get_monotonic_time() - pending->since_us) / 1000;
        g_array_append_val(player->stats->latencies_ms[pending->kind], wait_ms);
    }
}

static void take_message(void *context, const Message *message, Blob *blob) {
    LoadPlayer *player = context;
    LoadStats *stats = player->stats;
    switch (message->type) {
    case MSG_WELCOME:
        player->welcomed = true;
        end_request(player, LOGIN_REQUEST, true);
        break;
    case MSG_VERDICT:
        stats->verdicts[message->verdict.status]++;
        if (message->verdict.status >= VERDICT_REFUSED) {
            load_stats_add_failure(stats, verdict_status_names[message->verdict.status],
                                   message->verdict.why.reason);
        }
        end_request(player, message->request, true);
        break;
    case MSG_BOARD:
        player->board_total = message->board.total;
        end_request(player, message->request, true);
        break;
    case MSG_GHOST:
        stats->ghosts++;
        stats->ghost_bytes += blob->size;
        break;
    case MSG_DONE:
        end_request(player, message->request, true);
        break;
    case MSG_FAILURE:
    case MSG_GOODBYE:
        load_stats_add_failure(stats, "turned away", message->failure.why.reason);
        end_request(player, message->request, false);
        break;
    case MSG_LIVE_STATUS:
        player->send_ms = CLAMP(message->live_status.send_ms, PROTO_MIN_SEND_MS, PROTO_MAX_SEND_MS);
        if (!message->live_status.counting) {
            load_stats_add_failure(stats, "not live", message->live_status.why.reason);
        }
        break;
    case MSG_RIVALS:
        for (size_t i = 0; i < message->rivals.count; i++) {
            stats->rival_ticks += inputs_ticks(message->rivals.news[i].inputs);
        }
        break;
    default:
        break;
    }
}

static bool receive(void *context, const uint8_t *data, size_t size) {
    const LoadPlayer *player = context;
    return player->session && session_receive(player->session, data, size);
}

int load_player_connect(LoadPlayer *player, const LoadTarget *target, int64_t now_us,
                        Error **error) {
    uint8_t secret[KEY_SIZE];
    keys_random(secret, sizeof secret);
    NetClientConfig config = {
        .identity = identity_from_secret(secret), .context = player, .received = receive};
    begin_request(player, LOGIN_REQUEST, REQUEST_LOGIN);
    int socket = -1;
    player->connection = load_connection_open(target, config, now_us / 1000, &socket, error);
    return socket;
}

static int64_t interval_us(const LoadPlayer *player) {
    const LoadPlan *plan = player->plan;
    if (plan->flat_out && player->role != LOAD_ROLE_LIVE) {
        return 0;
    }
    return player->role == LOAD_ROLE_UPLOADER
               ? (int64_t)plan->seconds * G_USEC_PER_SEC / plan->uploads
               : G_USEC_PER_SEC;
}

void load_player_play(LoadPlayer *player, int64_t now_us, int64_t end_us) {
    player->end_us = end_us;
    player->act_us =
        now_us + (int64_t)(g_rand_double(player->random) * (double)interval_us(player));
}

static void start_live_run(LoadPlayer *player, int64_t now_us) {
    player->live = player->runs->pdata[player->next_run++];
    player->live_start_us = now_us;
    player->live_tick = player->keys_ticks = 0;
    player->unplayed = player->live->content.inputs;
    LiveStart start = {.origin = player->live->content.origin};
    keys_random(start.nonce, sizeof start.nonce);
    MESSAGE_SET_TEXT(start.course, player->live->course->id);
    player->live_request = session_live_start(player->session, &start, now_us / 1000);
}

static void play_live(LoadPlayer *player, int64_t now_us) {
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
        player->stats->live_ticks += ticks;
    }
    player->act_us = now_us + 1000LL * player->send_ms;
    if (player->live_tick == claim->ticks) {
        session_live_end(player->session, LIVE_FINISHED, claim);
        begin_request(player, player->live_request, REQUEST_LIVE_VERDICT);
        player->live = NULL;
        player->act_us = now_us;
    }
}

static void ask(LoadPlayer *player) {
    const LoadPlan *plan = player->plan;
    if (player->role == LOAD_ROLE_UPLOADER) {
        const Run *run = player->runs->pdata[player->next_run++];
        begin_request(player, session_submit(player->session, run->bytes), REQUEST_UPLOAD_VERDICT);
    } else if (player->role == LOAD_ROLE_READER) {
        bool top = g_rand_boolean(player->random);
        AskBoard page = {.offset =
                             top ? 0 : g_rand_int(player->random) % MAX(player->board_total, 1),
                         .limit = PAGE_ROWS};
        MESSAGE_SET_TEXT(page.board, plan->course->id);
        Message request = {.type = MSG_ASK_BOARD, .ask_board = page};
        begin_request(player, session_ask(player->session, request), REQUEST_BOARD);
    } else {
        AskGhosts best = {.choice = GHOSTS_TOP, .limit = plan->ghosts};
        MESSAGE_SET_TEXT(best.board, plan->course->id);
        Message request = {.type = MSG_ASK_GHOSTS, .ask_ghosts = best};
        begin_request(player, session_ask(player->session, request), REQUEST_GHOSTS);
    }
    player->act_us = MIN(player->act_us + interval_us(player), player->end_us);
}

static bool is_held_up(const LoadPlayer *player) {
    return count_pending(player) >= (player->role == LOAD_ROLE_LIVE ? MAX_PENDING : 1);
}

static void act(LoadPlayer *player, int64_t now_us) {
    bool has_runs = player->role == LOAD_ROLE_LIVE || player->role == LOAD_ROLE_UPLOADER;
    int64_t at_us = player->plan->flat_out ? now_us : player->act_us;
    if (at_us >= player->end_us ||
        (has_runs && !player->live && player->next_run == player->runs->len)) {
        session_live_end(player->session, LIVE_ABANDONED, NULL);
        player->act_us = INT64_MAX;
    } else if (player->role == LOAD_ROLE_LIVE) {
        play_live(player, now_us);
    } else {
        ask(player);
    }
}

int64_t load_player_serve(LoadPlayer *player, bool is_readable, int64_t now_us) {
    if (!player->connection) {
        return INT64_MAX;
    }
    NetClientState state = load_connection_receive(player->connection, is_readable, now_us / 1000);
    if (state == NET_CLOSED || state == NET_WRONG_KEY) {
        player->problem = g_strdup(load_connection_problem(player->connection));
        load_stats_add_failure(player->stats, "the server", player->problem);
        disconnect(player);
        return INT64_MAX;
    }
    if (state == NET_OPEN && !player->session) {
        player->session = session_new(load_connection_link(player->connection),
                                      (SessionListener){player, take_message}, &(Hello){0});
    }
    if (player->session) {
        if (now_us >= player->act_us && !is_held_up(player)) {
            act(player, now_us);
        }
        session_update(player->session, now_us / 1000);
    }
    int64_t due_us = now_us + 1000LL * load_connection_flush(player->connection);
    return is_held_up(player) ? due_us : MIN(due_us, player->act_us);
}

LoadPlayerState load_player_state(const LoadPlayer *player) {
    if (!player->connection) {
        return player->problem ? PLAYER_LOST : PLAYER_UNCONNECTED;
    }
    if (!player->welcomed) {
        return PLAYER_JOINING;
    }
    return player->act_us != INT64_MAX || count_pending(player) > 0 ? PLAYER_BUSY : PLAYER_IDLE;
}

const char *load_player_problem(const LoadPlayer *player) {
    return player->problem;
}
