/* Taking lines out of a climb seldom works, as each jump depends on the one before. So this tries
 * all logs of one line, then of two, and so on, and keeps one log for each rough state of the body.
 */
#include "shrinker.h"

enum {
    HOLD_TICKS = 90, /* longer than any jump */
    CELL_SIZE = SIM_PX(20),
    CELL_SPEED = SIM_PX_PER_S(150),
    MAX_DEPTH = 64,
    MAX_NODES = 4 * 1000 * 1000,
    VISIT_COST = 2, /* in ticks of work, for a look into `seen` */
};

/* A log, as its last line and the log before that. The first node is the empty log. */
typedef struct {
    guint parent;
    guint depth;
    LogLine line;
} ShrinkNode;

typedef struct {
    Shrinker *shrinker;
    Moment start;
    GArray *nodes; /* in order of depth */
    GHashTable *seen;
} ShrinkSearch;

static ShrinkNode node_at(const ShrinkSearch *search, guint index) {
    return g_array_index(search->nodes, ShrinkNode, index);
}

/* A hash of the rough state. If two states collide, the search only misses one of them. */
static guint cell_of(const Moment *moment) {
    const Body *body = &moment->state.body;
    const LevelProgress *progress = moment->course->level ? &moment->state.progress : NULL;
    bool has_momentum = sim_movement(moment->course)->grip > 0;
    const int64_t parts[] = {
        body->x / CELL_SIZE,
        body->y / CELL_SIZE,
        body->vy / CELL_SPEED,
        body->jumps_left,
        body->keys & KEYS_JUMP,
        body->on_ground,
        moment->state.score,
        progress && progress->has_key,
        progress ? progress->checkpoint : 0,
        has_momentum ? body->vx / CELL_SPEED : 0,
        body->kick_side,
    };
    guint cell = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        cell = (cell + (guint)parts[i]) * 2654435761U;
    }
    return cell;
}

static void list_lines(const ShrinkSearch *search, ShrinkNode node, LogLine *lines) {
    for (; node.depth > 0; node = node_at(search, node.parent)) {
        lines[node.depth - 1] = node.line;
    }
}

/* True if a log with one line more than the node's could be of use. */
static bool is_worth_extending(const Shrinker *shrinker, ShrinkNode node) {
    return node.depth + 1 < MIN(shrinker->best->len, MAX_DEPTH) &&
           node.depth < shrinker->useful_lines;
}

/* Keeps the node if it is the first to reach its rough state. Returns that state's cell. */
static guint visit(ShrinkSearch *search, const Moment *moment, ShrinkNode node, guint last_cell) {
    guint cell = cell_of(moment);
    if (cell != last_cell) {
        search->shrinker->work_left -= VISIT_COST;
        if (g_hash_table_add(search->seen, GUINT_TO_POINTER(cell))) {
            g_array_append_val(search->nodes, node);
        }
    }
    return cell;
}

/* Holds the node's keys from `moment` on, noting each new state. True once the condition holds. */
static bool hold_keys(ShrinkSearch *search, Moment moment, ShrinkNode *node) {
    Shrinker *shrinker = search->shrinker;
    uint32_t ticks_left = search->start.state.tick + shrinker->max_ticks - moment.state.tick;
    bool first_line = node->depth == 1; /* not cut short: waiting may be enough */
    bool extends = is_worth_extending(shrinker, *node);
    guint cell = cell_of(&moment);
    while (node->line.ticks < (first_line ? ticks_left : MIN(ticks_left, HOLD_TICKS))) {
        int64_t x = moment.state.body.x;
        bool stood = moment.state.body.on_ground;
        moment_step(&moment, node->line.keys);
        node->line.ticks++;
        shrinker->work_left -= shrinker->tick_cost;
        if (condition_holds(shrinker->goal.until, &moment)) {
            return true;
        }
        if (sim_is_over(&moment.state)) {
            break;
        }
        if (extends) {
            cell = visit(search, &moment, *node, cell);
        }
        if (!first_line && stood && moment.state.body.on_ground && x == moment.state.body.x) {
            break;
        }
    }
    return false;
}

static void expand(ShrinkSearch *search, guint index) {
    Shrinker *shrinker = search->shrinker;
    ShrinkNode parent = node_at(search, index);
    LogLine lines[MAX_DEPTH];
    list_lines(search, parent, lines);
    Moment moment = search->start;
    for (guint i = 0; i < parent.depth; i++) {
        shrinker->work_left -=
            sim_advance(&moment.state, moment.course, lines[i].keys, lines[i].ticks, NULL);
    }
    for (int i = 0; i < SHRINK_KEY_CHOICES; i++) {
        ShrinkNode node = {index, parent.depth + 1, {shrink_key_choices[i], 0}};
        if ((index == 0 || node.line.keys != parent.line.keys) &&
            hold_keys(search, moment, &node)) {
            lines[parent.depth] = node.line;
            shrinker_try(shrinker, (LogEdit){0, shrinker->best->len, lines, node.depth});
        }
    }
}

void shrink_search(Shrinker *shrinker) {
    g_autoptr(GArray) nodes = g_array_new(FALSE, TRUE, sizeof(ShrinkNode));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ShrinkSearch search = {.shrinker = shrinker,
                           .nodes = g_array_set_size(nodes, 1),
                           .seen = seen,
                           .start = shrinker_start(shrinker)};
    int64_t reserve = shrinker->work_left / 2;
    for (guint index = 0; index < nodes->len && nodes->len < MAX_NODES; index++) {
        if (!is_worth_extending(shrinker, node_at(&search, index)) ||
            shrinker->work_left < reserve || !shrinker_may_continue(shrinker)) {
            break;
        }
        expand(&search, index);
    }
}
