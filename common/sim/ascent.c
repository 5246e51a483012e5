#include "sim/ascent.h"

#include "sim/random.h"

/* A zone is a round of up to 8 places, and the last zone is one round after another. A round has an
 * opener, then the zone's other pieces in a shuffled order, with pieces of earlier zones between.
 * Each place is given here as the turn of one of the zone's own, or as a visitor's. */
enum {
    OPENER = -1,
    VISITOR = -2,
    ROUND_PLACES = 8,
    MAX_GROUP_PIECES = 16
};
static const int8_t turns[ROUND_PLACES] = {OPENER, 0, 1, VISITOR, 2, VISITOR, 3, VISITOR};

static const TowerPiece *draw_shuffled(const PieceGroup *group, uint64_t random, int32_t turn) {
    uint8_t order[MAX_GROUP_PIECES];
    for (unsigned i = 0; i < MAX_GROUP_PIECES; i++) {
        order[i] = (uint8_t)i;
    }
    uint8_t drawn = 0;
    for (int32_t i = group->opener_count; i <= group->opener_count + turn; i++) {
        int32_t at = random_between(&random, i, group->count - 1);
        drawn = order[at];
        order[at] = order[i];
    }
    return &group->pieces[drawn];
}

Placement ascent_choose(const TowerRules *tower, uint64_t seed, uint32_t number) {
    unsigned zone = rules_zone_at(tower, SIM_PX((int64_t)number * PIECE_HEIGHT_PX));
    uint32_t place =
        (number - (uint32_t)tower->zones[zone].from_px / PIECE_HEIGHT_PX) % ROUND_PLACES;
    uint64_t base = random_scramble(seed);
    uint64_t random = random_scramble(base + 2 * (uint64_t)number);
    const PieceGroup *group = &tower->pieces[zone];

    Placement placement = {.number = number};
    placement.mirrored = random_chance(&random, 50);
    placement.variant = (uint8_t)random_between(&random, 0, PIECE_VARIANTS - 1);
    if (turns[place] == OPENER) {
        placement.piece = &group->pieces[random_between(&random, 0, group->opener_count - 1)];
    } else if (turns[place] == VISITOR) {
        group = &tower->pieces[random_between(&random, 0, (int32_t)zone - 1)];
        placement.piece =
            &group->pieces[random_between(&random, group->opener_count, group->count - 1)];
    } else {
        uint64_t round = random_scramble(base + 2 * (uint64_t)(number - place) + 1);
        placement.piece = draw_shuffled(group, round, turns[place]);
    }
    return placement;
}
