#include "route/reach.h"

#include "route/table.h"
#include "sim/integer.h"
#include "sim/random.h"

enum {
    MAX_PATCHES = 32 * 1024 * 1024,
    PATCHES_PER_MOVE = 4
};

typedef struct {
    Space space;
    const Movement *movement;
    GArray *arc; /* int64_t: the greatest height of one jump after so many ticks or more */
    GArray *launches;
    Table by_floor;   /* a launch's index, for each patch of its floor */
    Table by_stretch; /* and for the whole of it */
    uint32_t *marks;  /* for each patch, 1 + the last launch whose flight came to it */
    GArray *pending;  /* Patch */
} Reach;

static GArray *arc_new(const Movement *movement, int32_t width_px) {
    GArray *arc = g_array_new(false, false, sizeof(int64_t));
    int64_t y = 0;
    int64_t vy = movement->jump_speed;
    int64_t longest_flight = SIM_PX(width_px) / movement->run_speed + 1;
    while (arc->len <= longest_flight || vy > -movement->max_fall_speed) {
        g_array_append_val(arc, y);
        vy = int_max(vy - movement->gravity, -movement->max_fall_speed);
        y += vy;
    }
    int64_t *heights = &g_array_index(arc, int64_t, 0);
    for (guint tick = arc->len - 1; tick > 0; tick--) {
        heights[tick - 1] = int_max(heights[tick - 1], heights[tick]);
    }
    return arc;
}

/* An arc is concave, so several jumps carry highest when they share the time equally. */
static int64_t rise_of_jumps(const Reach *reach, int64_t ticks) {
    int64_t rise = 0;
    for (int64_t jumps = reach->movement->jumps, i = 0; i < jumps; i++) {
        rise += g_array_index(reach->arc, int64_t, (ticks + i) / jumps);
    }
    return rise;
}

/* The greatest height over a floor, so many ticks or more after leaving it. Coyote time puts the
 * jumps off, at the price of a drop. Ceilings only lower a flight. */
static int64_t rise_of_flight(const Reach *reach, int64_t ticks) {
    const Movement *movement = reach->movement;
    int64_t rise = INT64_MIN;
    for (int64_t wait = 0; wait <= int_min(movement->coyote_ticks, ticks); wait++) {
        int64_t drop = movement->gravity * wait * (wait + 1) / 2;
        rise = int_max(rise, rise_of_jumps(reach, ticks - wait) - drop);
    }
    return rise;
}

/* A body may move sideways before it falls, so it arrives at the height of the tick before. */
static bool is_under_arc(const Reach *reach, Outline floor, Patch patch) {
    Outline place = space_outline(&reach->space, patch);
    int64_t distance = int_max(place.left - floor.right, floor.left - place.right);
    int64_t ticks_before = int_max(distance - 1, 0) / reach->movement->run_speed;
    return place.bottom <= floor.bottom + rise_of_flight(reach, ticks_before);
}

static uint32_t index_of(const Reach *reach, Patch patch) {
    return patch.row * reach->space.columns + patch.column;
}

static uint64_t hash_of(const Reach *reach, Patch patch, uint32_t last_column, bool has_key) {
    return random_scramble((uint64_t)index_of(reach, patch) << 32 | last_column << 1 | has_key);
}

static void clear_launch(void *item) {
    Launch *launch = item;
    g_array_unref(launch->leads_to);
    g_array_unref(launch->touches);
}

static uint32_t launch_from(Reach *reach, Patch first, uint32_t last_column, bool has_key) {
    uint32_t *slot = table_slot(&reach->by_stretch, hash_of(reach, first, last_column, has_key));
    if (*slot == TABLE_NONE) {
        *slot = reach->launches->len;
        Launch launch = {first, last_column, has_key, g_array_new(false, false, sizeof(uint32_t)),
                         g_array_new(false, false, sizeof(uint32_t))};
        g_array_append_val(reach->launches, launch);
    }
    return *slot;
}

static uint32_t launch_from_start(Reach *reach, bool has_key) {
    Patch start = space_start(&reach->space);
    return launch_from(reach, start, start.column, has_key);
}

static bool can_stand(const Reach *reach, uint32_t column, uint32_t row, bool has_key) {
    Surroundings found = space_look(&reach->space, (Patch){column, row}, has_key, NULL);
    return found.on_floor && !found.blocked;
}

static uint32_t launch_from_floor(Reach *reach, Patch patch, bool has_key) {
    uint32_t index = table_get(&reach->by_floor, hash_of(reach, patch, 0, has_key));
    if (index != TABLE_NONE) {
        return index;
    }
    uint32_t last = patch.column;
    while (patch.column > 0 && can_stand(reach, patch.column - 1, patch.row, has_key)) {
        patch.column--;
    }
    while (last + 1 < reach->space.columns && can_stand(reach, last + 1, patch.row, has_key)) {
        last++;
    }
    index = launch_from(reach, patch, last, has_key);
    for (; patch.column <= last; patch.column++) {
        *table_slot(&reach->by_floor, hash_of(reach, patch, 0, has_key)) = index;
    }
    return index;
}

/* A step off the low side of the space wraps around, and so is off its high side. */
static void enter(Reach *reach, uint32_t mark, Outline floor, Patch patch) {
    if (patch.column < reach->space.columns && patch.row < reach->space.rows &&
        reach->marks[index_of(reach, patch)] != mark && is_under_arc(reach, floor, patch)) {
        reach->marks[index_of(reach, patch)] = mark;
        g_array_append_val(reach->pending, patch);
    }
}

static void link_launches(Reach *reach, const Launch *from, Patch patch, Surroundings found) {
    if (found.on_floor) {
        uint32_t landing = launch_from_floor(reach, patch, from->has_key);
        g_array_append_val(from->leads_to, landing);
    }
    if (found.at_key) {
        /* The doors open in mid-flight, so grant the whole flight again without them. */
        uint32_t again = launch_from(reach, from->first, from->last_column, true);
        g_array_append_val(from->leads_to, again);
    }
    if (patch.row == 0 && reach->space.course->level->plan.pit == PIT_RESPAWN) {
        uint32_t start = launch_from_start(reach, from->has_key);
        g_array_append_val(from->leads_to, start);
    }
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void drop_repeats(GArray *numbers) {
    g_array_sort(numbers, compare_numbers);
    guint kept = 0;
    for (guint i = 0; i < numbers->len; i++) {
        uint32_t number = g_array_index(numbers, uint32_t, i);
        if (kept == 0 || number != g_array_index(numbers, uint32_t, kept - 1)) {
            g_array_index(numbers, uint32_t, kept++) = number;
        }
    }
    g_array_set_size(numbers, kept);
}

/* Floods the space that a flight from a launch may cover, and returns how many patches that is. */
static uint64_t fly(Reach *reach, uint32_t index) {
    const Launch launch = g_array_index(reach->launches, Launch, index);
    Outline floor = space_outline(&reach->space, launch.first);
    floor.right = space_outline(&reach->space, (Patch){launch.last_column, 0}).right;
    uint32_t mark = index + 1;
    uint64_t patches = 0;
    for (enter(reach, mark, floor, launch.first); reach->pending->len > 0; patches++) {
        Patch patch = g_array_index(reach->pending, Patch, reach->pending->len - 1);
        g_array_set_size(reach->pending, reach->pending->len - 1);
        Surroundings found = space_look(&reach->space, patch, launch.has_key, launch.touches);
        if (found.blocked) {
            continue;
        }
        link_launches(reach, &launch, patch, found);
        enter(reach, mark, floor, (Patch){patch.column - 1, patch.row});
        enter(reach, mark, floor, (Patch){patch.column + 1, patch.row});
        enter(reach, mark, floor, (Patch){patch.column, patch.row + 1});
        if (!found.on_floor) {
            enter(reach, mark, floor, (Patch){patch.column, patch.row - 1});
        }
    }
    drop_repeats(launch.leads_to);
    drop_repeats(launch.touches);
    return patches;
}

GArray *reach_survey(const SimCourse *course, Budget *budget) {
    AUTO_CLEAR(Space) space = space_new(course);
    budget->ran_out |= (uint64_t)space.columns * space.rows > MAX_PATCHES;
    if (budget->ran_out) {
        return NULL;
    }
    g_autoptr(GArray) arc = arc_new(sim_movement(course), course->level->plan.width_px);
    g_autoptr(GArray) launches = g_array_new(false, false, sizeof(Launch));
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Patch));
    AUTO_FREE uint32_t *marks = memory_new(uint32_t, space.columns * space.rows);
    g_array_set_clear_func(launches, clear_launch);
    Reach reach = {space,       sim_movement(course), arc,   launches,
                   table_new(), table_new(),          marks, pending};
    for (uint32_t i = launch_from_start(&reach, false); i < launches->len && !budget->ran_out;
         i++) {
        budget_spend(budget, fly(&reach, i) / PATCHES_PER_MOVE + 1);
    }
    table_clear(&reach.by_floor);
    table_clear(&reach.by_stretch);
    return budget->ran_out ? NULL : TAKE(launches);
}
