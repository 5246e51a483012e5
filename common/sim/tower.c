#include "sim/tower.h"

#include "sim/integer.h"
#include "sim/random.h"

enum {
    ROWS_PER_LEDGE = 2
};

Tower tower_start(uint64_t seed) {
    return (Tower){.random = random_scramble(seed)};
}

static Platform start_platform(const Rules *rules) {
    return (Platform){.x = (rules->view_width - rules->start_width) / 2,
                      .width = rules->start_width};
}

static PlatformKind draw_kind(Tower *tower, const Zone *zone) {
    int32_t roll = random_between(&tower->random, 0, 99);
    int32_t oneway = zone->oneway_chance;
    int32_t moving = oneway + zone->moving_chance;
    int32_t crumbling = moving + zone->crumbling_chance;
    /* A runner who must hurry cannot wait for one that moves, so gets a one-way one instead. */
    oneway += tower->hurried * zone->moving_chance;
    static const uint8_t kinds[] = {PLATFORM_ONEWAY, PLATFORM_MOVING, PLATFORM_CRUMBLING,
                                    PLATFORM_SOLID};
    return kinds[(roll >= oneway) + (roll >= moving) + (roll >= crumbling)];
}

static Platform next_safe_platform(Tower *tower, const Rules *rules, const Zone *zone) {
    uint64_t *random = &tower->random;
    int32_t gap_px = random_between(random, rules->min_gap_px, rules->max_gap_px);
    int32_t max_step_px = rules->max_step_px[gap_px - rules->min_gap_px];
    int32_t step = SIM_PX(random_between(random, rules->min_step_px, max_step_px));
    int32_t width = SIM_PX(random_between(random, zone->min_width_px, zone->max_width_px));
    PlatformKind kind = draw_kind(tower, zone);

    Platform platform = {.top = tower->top + SIM_PX(gap_px), .width = width, .kind = kind & 0x7fU};
    if (kind == PLATFORM_MOVING) {
        platform.drift = (uint16_t)random_between(random, rules->min_drift, rules->max_drift);
        platform.phase = (uint8_t)random_next(random);
    }

    /* One that would leave the shaft turns to the other side. Clamping it instead would put it over
     * the one before, where no single jump reaches it. */
    int32_t on_left = tower->left - step - platform_cover(&platform);
    int32_t on_right = tower->right + step;
    bool fits_left = on_left >= 0;
    bool fits_right = on_right + platform_cover(&platform) <= rules->view_width;
    bool goes_right = (random_chance(random, 50) | !fits_left) & fits_right;
    platform.x = on_left + goes_right * (on_right - on_left);
    return platform;
}

/* Puts the shortcut's column, for its next ledge, somewhere near `x`. */
static void aim_lane(Tower *tower, const Rules *rules, const Zone *zone, int32_t x) {
    int32_t reach_px = rules->shortcut_reach_px;
    int32_t half = SIM_PX(zone->ledge_width_px);
    x += SIM_PX(random_between(&tower->random, -reach_px, reach_px));
    tower->lane_x = (int32_t)int_clamp(x, half, rules->view_width - half);
}

static Platform next_ledge(Tower *tower, const Rules *rules, const Zone *zone) {
    int32_t width = SIM_PX(zone->ledge_width_px);
    Platform ledge = {.top = tower->top,
                      .x = tower->lane_x - width / 2,
                      .width = width,
                      .kind = PLATFORM_ONEWAY,
                      .shortcut = true};
    /* A shortcut never strands its runner: one that ends far from the safe line has a spring. */
    int64_t away = int_max(tower->left - tower->lane_x, tower->lane_x - tower->right);
    if (tower->lane_ledges == 0 &&
        (away > SIM_PX(rules->stranded_px) || random_chance(&tower->random, zone->spring_chance))) {
        ledge.kind = PLATFORM_SPRING;
        tower->lane_rows = rules->spring_clear_rows;
    } else if (random_chance(&tower->random, zone->shortcut_crumbling_chance)) {
        ledge.kind = PLATFORM_CRUMBLING;
    }
    return ledge;
}

/* Moves the column just clear of the row's safe platform, if that is not far. */
static bool dodge(Tower *tower, const Rules *rules, int32_t room) {
    bool leftwards = tower->lane_x < (tower->left + tower->right) / 2;
    int32_t x = leftwards ? tower->left - room : tower->right + room;
    x -= x % SIM_UNITS_PER_PX;
    if (int_abs(x - tower->lane_x) > SIM_PX(rules->shortcut_reach_px) || x < room ||
        x > rules->view_width - room) {
        return false;
    }
    tower->lane_x = x;
    return true;
}

/* Takes the shortcut through a row, and returns how many platforms the row then has. */
static unsigned grow_lane(Tower *tower, const Rules *rules, const Zone *zone, Platform *row) {
    int32_t room = SIM_PX(zone->ledge_width_px / 2 + rules->shortcut_margin_px);
    bool ledge_due = --tower->lane_rows == 0 && tower->lane_ledges > 0;
    bool crossed = tower->left < tower->lane_x + room && tower->right > tower->lane_x - room &&
                   !(ledge_due && dodge(tower, rules, room));
    if (crossed && row[0].kind == PLATFORM_SOLID) {
        row[0].kind = PLATFORM_ONEWAY;
    }
    if (!ledge_due) {
        return 1;
    }
    /* Where the safe line crosses the column its platform serves as a ledge, but never as the last.
     */
    if (!crossed || tower->lane_ledges > 1) {
        tower->lane_ledges--;
    }
    tower->lane_rows = ROWS_PER_LEDGE;
    if (!crossed) {
        row[1] = next_ledge(tower, rules, zone);
    }
    if (tower->lane_ledges > 0) {
        aim_lane(tower, rules, zone, tower->lane_x);
    }
    return crossed ? 1 : 2;
}

unsigned tower_grow(Tower *tower, const Rules *rules, SimMode mode, Platform row[TOWER_ROW_MAX]) {
    const TowerRules *layout = &rules->towers[mode];
    const Zone *zone = &layout->zones[rules_zone_at(layout, tower->top)];

    row[0] = tower->rows++ == 0 ? start_platform(rules) : next_safe_platform(tower, rules, zone);
    tower->top = row[0].top;
    tower->hurried = row[0].kind == PLATFORM_MOVING || row[0].kind == PLATFORM_CRUMBLING;
    tower->left = row[0].x;
    tower->right = row[0].x + platform_cover(&row[0]);

    if (tower->lane_rows > 0) {
        return grow_lane(tower, rules, zone, row);
    }
    if (random_chance(&tower->random, zone->shortcut_chance)) {
        tower->lane_ledges =
            (uint8_t)random_between(&tower->random, rules->min_ledges, rules->max_ledges);
        tower->lane_rows = ROWS_PER_LEDGE;
        int32_t middle_px = (tower->left + tower->right) / SIM_PX(2);
        aim_lane(tower, rules, zone, SIM_PX(middle_px));
    }
    return 1;
}
