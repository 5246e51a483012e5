#include "route/atlas.h"

#include "route/target.h"

typedef struct {
    Body body;
    bool has_key;
} Node;

typedef struct {
    uint32_t from, to;
} Edge;

typedef struct {
    Atlas *atlas;
    GArray *nodes, *edges;
    SimState state; /* holds no pick-ups between strides */
} Survey;

static uint64_t cell_of(const Atlas *atlas, const Body *body, bool has_key) {
    return stride_cell(body, sim_movement(atlas->course), atlas->gait, 1, has_key);
}

uint32_t atlas_find(const Atlas *atlas, const Body *body, bool has_key) {
    return table_get(&atlas->nodes, cell_of(atlas, body, has_key));
}

static uint32_t meet(Survey *survey) {
    Node node = {survey->state.body, survey->state.quest.has_key};
    node.body.keys = KEYS_NONE;
    uint32_t *slot =
        table_slot(&survey->atlas->nodes, cell_of(survey->atlas, &node.body, node.has_key));
    if (*slot == TABLE_NONE) {
        *slot = survey->nodes->len;
        g_array_append_val(survey->nodes, node);
    }
    return *slot;
}

/* The simulation tells of a goal only once every coin is taken. */
static bool is_at_goal(const SimState *state, const SimCourse *course) {
    const Body *body = &state->body;
    uint32_t count = 0;
    const uint16_t *near = level_boxes_near(course->level, body->x, body->y, &count);
    for (uint32_t i = 0; i < count; i++) {
        const LevelBox *box = &course->level->plan.boxes[near[i]];
        if (box->kind == BOX_GOAL &&
            outline_holds(outline_of(box, sim_movement(course)), body->x, body->y)) {
            return true;
        }
    }
    return false;
}

static void add_edge(Survey *survey, uint32_t from) {
    const Atlas *atlas = survey->atlas;
    const Quest *quest = &survey->state.quest;
    Touch touch = {survey->edges->len, from, meet(survey)};
    g_array_append_val(survey->edges, ((Edge){from, touch.to}));
    for (uint32_t coin = 0, left = quest->coins; left > 0; coin++) {
        if (quest_has_taken(quest, coin)) {
            g_array_append_val(atlas->touches->pdata[coin], touch);
            left--;
        }
    }
    if (is_at_goal(&survey->state, atlas->course)) {
        g_array_append_val(atlas->touches->pdata[target_goal(atlas->course->level)], touch);
    }
}

static unsigned explore(Survey *survey, uint32_t from) {
    Node node = g_array_index(survey->nodes, Node, from);
    SimKeys choices[STRIDE_MAX_CHOICES];
    unsigned count = stride_choices(&node.body, choices);
    for (unsigned i = 0; i < count; i++) {
        survey->state.body = node.body;
        survey->state.quest.has_key = node.has_key;
        uint32_t events = 0;
        if (stride_take(&survey->state, survey->atlas->course, survey->atlas->gait, choices[i],
                        &events)) {
            add_edge(survey, from);
        }
        if (stride_took_something(events)) {
            survey->state.quest = (Quest){0};
        }
    }
    return count;
}

static void index_sources(Atlas *atlas, const GArray *edges) {
    uint32_t *starts = memory_new(uint32_t, atlas->node_count + 1);
    for (guint i = 0; i < edges->len; i++) {
        starts[g_array_index(edges, Edge, i).to]++;
    }
    for (uint32_t node = 0; node < atlas->node_count; node++) {
        starts[node + 1] += starts[node];
    }
    atlas->sources = memory_new(uint32_t, edges->len);
    for (guint i = 0; i < edges->len; i++) {
        Edge edge = g_array_index(edges, Edge, i);
        atlas->sources[--starts[edge.to]] = edge.from;
    }
    atlas->source_starts = starts;
}

Atlas *atlas_new(const SimCourse *course, Gait gait, Budget *budget) {
    Atlas *atlas = memory_new(Atlas, 1);
    *atlas = (Atlas){.course = course,
                     .gait = gait,
                     .nodes = table_new(),
                     .touches = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    for (uint32_t i = 0; i < target_count(course->level); i++) {
        g_ptr_array_add(atlas->touches, g_array_new(false, false, sizeof(Touch)));
    }
    g_autoptr(GArray) nodes = g_array_new(false, false, sizeof(Node));
    g_autoptr(GArray) edges = g_array_new(false, false, sizeof(Edge));
    Survey survey = {.atlas = atlas, .nodes = nodes, .edges = edges};
    sim_start(&survey.state, course);
    for (uint32_t node = meet(&survey); node < nodes->len; node++) {
        budget->ran_out |= nodes->len > ATLAS_MAX_NODES;
        if (!budget_spend(budget, explore(&survey, node))) {
            atlas_free(atlas);
            return NULL;
        }
    }
    atlas->node_count = nodes->len;
    index_sources(atlas, edges);
    return atlas;
}

void atlas_free(Atlas *atlas) {
    if (atlas) {
        table_clear(&atlas->nodes);
        free(atlas->source_starts);
        free(atlas->sources);
        g_ptr_array_unref(atlas->touches);
        free(atlas);
    }
}
