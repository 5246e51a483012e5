#include "bot/ascent_measures.h"

#include "base/macros.h"

static int32_t play_rhythm(const SimCourse *course, uint32_t jump_period, uint32_t turn_period) {
    SimState state;
    sim_start(&state, course);
    while (!sim_is_over(&state)) {
        bool jumps = state.tick % jump_period < jump_period * 3 / 4;
        SimKeys side = state.tick / turn_period % 2 ? KEYS_LEFT : KEYS_RIGHT;
        sim_advance(&state, course, side | (jumps ? KEYS_JUMP : KEYS_NONE), 1, NULL);
    }
    return state.height_px;
}

int32_t ascent_blind_height_px(const SimCourse *course) {
    static const uint32_t jump_periods[] = {10, 16, 22, 28, 36, 46};
    static const uint32_t turn_periods[] = {15, 25, 35, 45, 55, 70, 85, 100, 120, 150};
    _Static_assert(COUNT_OF(jump_periods) * COUNT_OF(turn_periods) == BLIND_RHYTHMS, "all pairs");
    int32_t best = 0;
    for (size_t i = 0; i < BLIND_RHYTHMS; i++) {
        int32_t height = play_rhythm(course, jump_periods[i % COUNT_OF(jump_periods)],
                                     turn_periods[i / COUNT_OF(jump_periods)]);
        best = MAX(best, height);
    }
    return best;
}

static bool has_pair(const SimCourse *course, uint32_t pairs, const TowerPiece *below,
                     const TowerPiece *above) {
    for (uint32_t i = 0; i < pairs; i++) {
        if (ascent_placement(course, i).piece == below &&
            ascent_placement(course, i + 1).piece == above) {
            return true;
        }
    }
    return false;
}

uint32_t ascent_shared_pairs_percent(const SimCourse *one, const SimCourse *other,
                                     int32_t height_px) {
    uint32_t pairs = ascent_piece_at(SIM_PX((int64_t)height_px));
    uint32_t shared = 0;
    for (uint32_t i = 0; i < pairs; i++) {
        shared += has_pair(other, pairs, ascent_placement(one, i).piece,
                           ascent_placement(one, i + 1).piece);
    }
    return shared * 100 / MAX(pairs, 1);
}
