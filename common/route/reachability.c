#include "route/reachability.h"

#include "route/hash_map.h"
#include "route/sort.h"
#include "route/target.h"
#include "sim/integer.h"
#include "sim/random.h"

#include <assert.h>

enum {
    MAX_PATCHES = 32 * 1024 * 1024,
    PATCHES_PER_MOVE = 4,
    LINKS_PER_MOVE = 16
};

typedef struct {
    uint32_t column, row; /* row 0 is in the pit */
} Patch;

/* The places that a body's corner can take in a level, cut along every edge of every box's outline.
 * Within a patch nothing changes: it is all blocked or all free, and touches the same things.
 *
 * Even columns and rows are the cuts themselves, of no thickness, as a body fits a gap of exactly
 * its size. Odd ones lie between two cuts. */
typedef struct {
    const SimCourse *course; /* borrowed */
    int64_t *xs, *ys;        /* the cuts, in units, rising */
    uint32_t columns, rows;
    Patch *spawns; /* an array: the start, and then the checkpoints */
} PatchGrid;

typedef struct {
    bool blocked, on_floor, at_key;
} PatchContents;

/* A place to jump from: a stretch of floor, or the start, with or without a key. */
typedef struct {
    Patch first;
    uint32_t last_column;
    bool has_key;
    int64_t *leads_to; /* the take-offs that a flight from here may end on */
    int64_t *touches;  /* the targets that it may touch */
} TakeOff;

typedef struct {
    PatchGrid grid;
    const Movement *movement;
    int64_t *arc; /* the greatest height of one jump after so many ticks or more */
    TakeOff *takeoffs;
    HashMap by_floor;   /* a take-off's index, for each patch of its floor */
    HashMap by_stretch; /* and for the whole of it */
    uint32_t *visits;   /* for each patch, 1 + the last take-off whose flight came to it */
    Patch *pending;
} FloodFill;

/* The body's corner at the start and at each checkpoint, as an array. */
static SimPoint *find_spawns(const SimCourse *course) {
    const LevelPlan *plan = &course->level->plan;
    const Movement *movement = sim_movement(course);
    SimPoint *spawns = NULL;
    for (uint32_t i = 0; i <= plan->box_count; i++) {
        if (i == 0 || plan->boxes[i - 1].kind == BOX_CHECKPOINT) {
            LevelPoint feet = level_spawn(plan, movement, i);
            arrput(spawns,
                   ((SimPoint){SIM_PX(feet.x_px) - movement->width / 2, SIM_PX(feet.y_px)}));
        }
    }
    return spawns;
}

static PatchGrid patch_grid_new(const SimCourse *course) {
    const LevelPlan *plan = &course->level->plan;
    const Movement *movement = sim_movement(course);
    AUTO_ARRAY SimPoint *spawns = find_spawns(course);
    PatchGrid grid = {.course = course};
    int64_t right = SIM_PX(plan->width_px) - movement->width;
    arrput(grid.xs, 0);
    arrput(grid.xs, right);
    arrput(grid.ys, -movement->height - SIM_PX(1));
    arrput(grid.ys, SIM_PX(plan->height_px + 1)); /* stands for the open sky */
    for (size_t i = 0; i < arrlenu(spawns); i++) {
        arrput(grid.xs, spawns[i].x);
        arrput(grid.ys, spawns[i].y);
    }
    for (uint32_t i = 0; i < plan->box_count; i++) {
        Outline outline = outline_of(&plan->boxes[i], movement);
        arrput(grid.xs, int_max(outline.left, 0));
        arrput(grid.xs, int_min(outline.right, right));
        arrput(grid.ys, outline.bottom);
        arrput(grid.ys, outline.top);
    }
    sort_unique(grid.xs);
    sort_unique(grid.ys);
    grid.columns = 2 * (uint32_t)arrlenu(grid.xs) - 1;
    grid.rows = 2 * (uint32_t)arrlenu(grid.ys) - 1;
    for (size_t i = 0; i < arrlenu(spawns); i++) {
        arrput(grid.spawns, ((Patch){2 * (uint32_t)(sort_find(grid.xs, spawns[i].x) - grid.xs),
                                     2 * (uint32_t)(sort_find(grid.ys, spawns[i].y) - grid.ys)}));
    }
    return grid;
}

/* With its edges included. */
static Outline patch_grid_outline(const PatchGrid *grid, Patch patch) {
    return (Outline){grid->xs[patch.column / 2], grid->xs[(patch.column + 1) / 2],
                     grid->ys[patch.row / 2], grid->ys[(patch.row + 1) / 2]};
}

/* Adds the targets that a free patch touches to the array `*targets`, unless that is NULL. */
static PatchContents patch_grid_look(const PatchGrid *grid, Patch patch, bool has_key,
                                     int64_t **targets) {
    const Level *level = grid->course->level;
    Outline edges = patch_grid_outline(grid, patch);
    int64_t x = (edges.left + edges.right) / 2;
    int64_t y = (edges.bottom + edges.top) / 2;
    size_t targets_before = targets ? arrlenu(*targets) : 0;

    PatchContents found = {0};
    uint32_t count = 0;
    const uint16_t *near = level_boxes_near(level, x, y, &count);
    for (uint32_t i = 0; i < count; i++) {
        BoxKind kind = level->plan.boxes[near[i]].kind;
        Outline box = outline_of(&level->plan.boxes[near[i]], sim_movement(grid->course));
        bool inside = outline_holds(box, x, y);
        bool solid = kind == BOX_SOLID || (kind == BOX_DOOR && !has_key);
        found.blocked |= solid && inside;
        found.on_floor |= !grid->course->rules->extended && (solid || kind == BOX_ONEWAY) &&
                          y == box.top && outline_holds(box, x, y - 1);
        found.at_key |= kind == BOX_KEY && inside;
        if (targets && inside && (kind == BOX_COIN || kind == BOX_GOAL)) {
            arrput(*targets, kind == BOX_COIN ? near[i] : target_goal(level));
        }
    }
    if (targets && found.blocked) {
        arrsetlen(*targets, targets_before);
    }
    return found;
}

static int64_t *arc_new(const Movement *movement, int32_t width_px) {
    int64_t *arc = NULL;
    int64_t y = 0;
    int64_t vy = movement->jump_speed;
    int64_t longest_flight = SIM_PX(width_px) / movement->run_speed + 1;
    do {
        arrput(arc, y);
        vy = int_max(vy - movement->gravity, -movement->top_speed.fall);
        y += vy;
    } while (arrlen(arc) <= longest_flight || vy > -movement->top_speed.fall);
    for (size_t tick = arrlenu(arc) - 1; tick > 0; tick--) {
        arc[tick - 1] = int_max(arc[tick - 1], arc[tick]);
    }
    return arc;
}

/* An arc is concave, so several jumps carry highest when they share the time equally. */
static int64_t rise_of_jumps(const FloodFill *fill, int64_t ticks) {
    int64_t rise = 0;
    for (int64_t jumps = fill->movement->jumps, i = 0; i < jumps; i++) {
        rise += fill->arc[(ticks + i) / jumps];
    }
    return rise;
}

/* The greatest height over a floor, so many ticks or more after leaving it. Coyote time puts the
 * jumps off, at the price of a drop. Ceilings only lower a flight. */
static int64_t rise_of_flight(const FloodFill *fill, int64_t ticks) {
    const Movement *movement = fill->movement;
    int64_t rise = INT64_MIN;
    for (int64_t wait = 0; wait <= int_min(movement->coyote_ticks, ticks); wait++) {
        int64_t drop = movement->gravity * wait * (wait + 1) / 2;
        rise = int_max(rise, rise_of_jumps(fill, ticks - wait) - drop);
    }
    return rise;
}

/* A body may move sideways before it falls, so it arrives at the height of the tick before. */
static bool is_under_arc(const FloodFill *fill, Outline floor, Patch patch) {
    if (fill->grid.course->rules->extended) {
        return true;
    }
    Outline place = patch_grid_outline(&fill->grid, patch);
    int64_t distance = int_max(place.left - floor.right, floor.left - place.right);
    int64_t ticks_before = int_max(distance - 1, 0) / fill->movement->run_speed;
    return place.bottom <= floor.bottom + rise_of_flight(fill, ticks_before);
}

static uint32_t index_of(const FloodFill *fill, Patch patch) {
    return patch.row * fill->grid.columns + patch.column;
}

static uint64_t hash_of(const FloodFill *fill, Patch patch, uint32_t last_column, bool has_key) {
    return random_scramble((uint64_t)index_of(fill, patch) << 32 | last_column << 1 | has_key);
}

static uint32_t takeoff_from(FloodFill *fill, Patch first, uint32_t last_column, bool has_key) {
    uint32_t *slot = hash_map_slot(&fill->by_stretch, hash_of(fill, first, last_column, has_key));
    if (*slot == HASH_MAP_NONE) {
        *slot = (uint32_t)arrlenu(fill->takeoffs);
        arrput(fill->takeoffs, ((TakeOff){first, last_column, has_key, NULL, NULL}));
    }
    return *slot;
}

static uint32_t takeoff_from_spawn(FloodFill *fill, size_t spawn, bool has_key) {
    assert(fill->grid.spawns); /* there is always the start */
    return takeoff_from(fill, fill->grid.spawns[spawn], fill->grid.spawns[spawn].column, has_key);
}

static bool can_stand(const FloodFill *fill, uint32_t column, uint32_t row, bool has_key) {
    PatchContents found = patch_grid_look(&fill->grid, (Patch){column, row}, has_key, NULL);
    return found.on_floor && !found.blocked;
}

static uint32_t takeoff_from_floor(FloodFill *fill, Patch patch, bool has_key) {
    uint32_t index = hash_map_get(&fill->by_floor, hash_of(fill, patch, 0, has_key));
    if (index != HASH_MAP_NONE) {
        return index;
    }
    uint32_t last = patch.column;
    while (patch.column > 0 && can_stand(fill, patch.column - 1, patch.row, has_key)) {
        patch.column--;
    }
    while (last + 1 < fill->grid.columns && can_stand(fill, last + 1, patch.row, has_key)) {
        last++;
    }
    index = takeoff_from(fill, patch, last, has_key);
    for (; patch.column <= last; patch.column++) {
        *hash_map_slot(&fill->by_floor, hash_of(fill, patch, 0, has_key)) = index;
    }
    return index;
}

/* A column or row of -1 wraps around, so one comparison checks both ends. */
static void enter(FloodFill *fill, uint32_t visit, Outline floor, Patch patch) {
    if (patch.column < fill->grid.columns && patch.row < fill->grid.rows &&
        fill->visits[index_of(fill, patch)] != visit && is_under_arc(fill, floor, patch)) {
        fill->visits[index_of(fill, patch)] = visit;
        arrput(fill->pending, patch);
    }
}

static void link_takeoffs(FloodFill *fill, TakeOff *from, Patch patch, PatchContents found) {
    if (found.on_floor) {
        arrput(from->leads_to, takeoff_from_floor(fill, patch, from->has_key));
    }
    if (found.at_key) {
        /* The doors open in mid-flight, so grant the whole flight again without them. */
        arrput(from->leads_to, takeoff_from(fill, from->first, from->last_column, true));
    }
    if (patch.row == 0 && fill->grid.course->level->plan.pit == PIT_RESPAWN) {
        arrput(from->leads_to, takeoff_from_spawn(fill, 0, from->has_key));
    }
}

/* Floods the space that a flight from a take-off may cover, and returns its count of patches. */
static uint64_t fly(FloodFill *fill, uint32_t index) {
    TakeOff takeoff = fill->takeoffs[index]; /* a copy, as the array grows meanwhile */
    Outline floor = patch_grid_outline(&fill->grid, takeoff.first);
    floor.right = patch_grid_outline(&fill->grid, (Patch){takeoff.last_column, 0}).right;
    uint32_t visit = index + 1;
    uint64_t patches = 0;
    for (enter(fill, visit, floor, takeoff.first); arrlenu(fill->pending) > 0; patches++) {
        Patch patch = arrpop(fill->pending);
        PatchContents found =
            patch_grid_look(&fill->grid, patch, takeoff.has_key, &takeoff.touches);
        if (found.blocked) {
            continue;
        }
        link_takeoffs(fill, &takeoff, patch, found);
        enter(fill, visit, floor, (Patch){patch.column - 1, patch.row});
        enter(fill, visit, floor, (Patch){patch.column + 1, patch.row});
        enter(fill, visit, floor, (Patch){patch.column, patch.row + 1});
        if (!found.on_floor) {
            enter(fill, visit, floor, (Patch){patch.column, patch.row - 1});
        }
    }
    for (size_t i = 0; fill->grid.course->rules->extended && i < arrlenu(fill->grid.spawns); i++) {
        arrput(takeoff.leads_to, takeoff_from_spawn(fill, i, takeoff.has_key));
    }
    sort_unique(takeoff.leads_to);
    sort_unique(takeoff.touches);
    fill->takeoffs[index] = takeoff;
    return patches;
}

/* Returns every take-off that might be reached, or those so far if the budget runs out. */
static TakeOff *find_takeoffs(const SimCourse *course, MoveBudget *budget) {
    PatchGrid grid = patch_grid_new(course);
    uint64_t patches = (uint64_t)grid.columns * grid.rows;
    budget->ran_out |= patches > MAX_PATCHES;
    FloodFill fill = {.grid = grid,
                      .movement = sim_movement(course),
                      .arc = arc_new(sim_movement(course), course->level->plan.width_px),
                      .visits = memory_new(uint32_t, budget->ran_out ? 0 : (size_t)patches)};
    for (uint32_t i = takeoff_from_spawn(&fill, 0, false);
         i < arrlenu(fill.takeoffs) && !budget->ran_out; i++) {
        move_budget_spend(budget, fly(&fill, i) / PATCHES_PER_MOVE + 1);
    }
    arrfree(grid.xs);
    arrfree(grid.ys);
    arrfree(grid.spawns);
    arrfree(fill.arc);
    arrfree(fill.pending);
    hash_map_clear(&fill.by_floor);
    hash_map_clear(&fill.by_stretch);
    free(fill.visits);
    return fill.takeoffs;
}

/* Marks each target that might be touched with `target` or after it. Returns the work done. */
static uint64_t mark_followers(const TakeOff *takeoffs, uint32_t target, bool *follows) {
    AUTO_FREE bool *queued = memory_new(bool, arrlenu(takeoffs));
    AUTO_FREE uint32_t *queue = memory_new(uint32_t, arrlenu(takeoffs));
    uint32_t tail = 0;
    uint64_t links = 0;
    for (uint32_t i = 0; i < arrlenu(takeoffs); i++) {
        queued[i] = sort_find(takeoffs[i].touches, target) != NULL;
        queue[tail] = i;
        tail += queued[i];
        links += 1 + arrlenu(takeoffs[i].touches);
    }
    for (uint32_t head = 0; head < tail; head++) {
        const TakeOff *takeoff = &takeoffs[queue[head]];
        for (size_t i = 0; i < arrlenu(takeoff->touches); i++) {
            follows[takeoff->touches[i]] = true;
        }
        for (size_t i = 0; i < arrlenu(takeoff->leads_to); i++) {
            uint32_t next = (uint32_t)takeoff->leads_to[i];
            if (!queued[next]) {
                queued[next] = true;
                queue[tail++] = next;
            }
        }
        links += arrlenu(takeoff->leads_to);
    }
    return links;
}

static char *say_unreachable(const Level *level, const TakeOff *takeoffs, uint32_t target) {
    bool gets_key = false;
    for (uint32_t i = 0; i < arrlenu(takeoffs); i++) {
        gets_key |= takeoffs[i].has_key;
    }
    AUTO_FREE char *place = target_describe(level, target);
    if (gets_key || level->pickup_count == level->coin_count) {
        return text_format("%s cannot be reached", place);
    }
    AUTO_FREE char *key = target_describe_box(level, level->coin_count);
    return text_format("%s cannot be reached, and neither can %s", place, key);
}

static char *say_exclusive(const Level *level, uint32_t coin, uint32_t other) {
    AUTO_FREE char *first = target_describe(level, coin);
    AUTO_FREE char *second = target_describe(level, other);
    return other == target_goal(level)
               ? text_format("no way leads from %s to %s", first, second)
               : text_format("no way leads from %s to %s, or back", first, second);
}

/* Fills a row of `follows` for each target, until one turns out to be out of reach. */
static char *find_unreachable(const Level *level, const TakeOff *takeoffs, bool *follows,
                              MoveBudget *budget) {
    size_t count = target_count(level);
    for (uint32_t target = 0; target < count && !budget->ran_out; target++) {
        uint64_t links = mark_followers(takeoffs, target, follows + target * count);
        if (!follows[target * count + target]) {
            return say_unreachable(level, takeoffs, target);
        }
        move_budget_spend(budget, links / LINKS_PER_MOVE);
    }
    return NULL;
}

static char *find_exclusive(const Level *level, const bool *follows) {
    size_t count = target_count(level);
    for (uint32_t coin = 0; coin < level->coin_count; coin++) {
        for (uint32_t other = coin + 1; other < count; other++) {
            bool may_precede = other != target_goal(level) && follows[other * count + coin];
            if (!follows[coin * count + other] && !may_precede) {
                return say_exclusive(level, coin, other);
            }
        }
    }
    return NULL;
}

char *reachability_find_barrier(const SimCourse *course, MoveBudget *budget) {
    const Level *level = course->level;
    AUTO_ARRAY TakeOff *takeoffs = find_takeoffs(course, budget);
    AUTO_FREE bool *follows = memory_new(bool, (size_t)target_count(level) * target_count(level));
    char *reason = find_unreachable(level, takeoffs, follows, budget);
    if (!reason && !budget->ran_out) {
        reason = find_exclusive(level, follows);
    }
    for (size_t i = 0; i < arrlenu(takeoffs); i++) {
        arrfree(takeoffs[i].leads_to);
        arrfree(takeoffs[i].touches);
    }
    return reason;
}
