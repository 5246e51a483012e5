#include "sim/ascent.h"

#include "sim/random.h"

/* A zone is a round of up to 8 places, and the last zone is one round after another. A round has an
 * opener, then the zone's other pieces in a shuffled order, with visitors from earlier zones
 * between them. */
typedef enum {
    ROLE_OPENER,
    ROLE_OWN,
    ROLE_VISITOR
} Role;

enum {
    ROUND_PLACES = 8
};

static const struct {
    Role role;
    uint32_t turn; /* among the places of that role */
} places[ROUND_PLACES] = {{ROLE_OPENER, 0}, {ROLE_OWN, 0},     {ROLE_OWN, 1}, {ROLE_VISITOR, 0},
                          {ROLE_OWN, 2},    {ROLE_VISITOR, 1}, {ROLE_OWN, 3}, {ROLE_VISITOR, 2}};

/* Each thing that is drawn has a generator of its own, so that none depends on those before it. */
typedef enum {
    DRAW_PLACE,
    DRAW_ROUND,
    DRAW_VISITORS,
    DRAW_COUNT
} Draw;

static uint64_t generator_for(uint64_t seed, Draw draw, uint32_t index) {
    return random_scramble(random_scramble(seed) + (uint64_t)index * DRAW_COUNT + draw);
}

/* The piece whose turn it is, when those that are not openers take turns in a shuffled order. */
static const TowerPiece *draw_in_turn(const PieceGroup *group, uint64_t random, uint32_t turn) {
    uint8_t order[PIECE_GROUP_MAX];
    for (unsigned i = 0; i < PIECE_GROUP_MAX; i++) {
        order[i] = (uint8_t)i;
    }
    int32_t first = group->opener_count;
    int32_t last = first + (int32_t)(turn % (uint32_t)(group->count - first));
    uint8_t drawn = 0;
    for (int32_t i = first; i <= last; i++) {
        int32_t at = random_between(&random, i, group->count - 1);
        drawn = order[at];
        order[at] = order[i];
    }
    return &group->pieces[drawn];
}

Placement ascent_choose(const TowerRules *tower, uint64_t seed, uint32_t number) {
    uint32_t zone = rules_zone_at(tower, SIM_PX((int64_t)number * PIECE_HEIGHT_PX));
    uint32_t into_zone = number - (uint32_t)tower->zones[zone].from_px / PIECE_HEIGHT_PX;
    uint32_t round = zone + into_zone / ROUND_PLACES;
    Role role = places[into_zone % ROUND_PLACES].role;
    uint32_t turn = places[into_zone % ROUND_PLACES].turn;
    const PieceGroup *group = &tower->pieces[zone];

    uint64_t random = generator_for(seed, DRAW_PLACE, number);
    Placement placement = {.number = number};
    placement.mirrored = random_chance(&random, 50);
    placement.variant = (uint8_t)random_between(&random, 0, PIECE_VARIANTS - 1);
    if (role == ROLE_OPENER) {
        placement.piece = &group->pieces[random_between(&random, 0, group->opener_count - 1)];
    } else if (role == ROLE_OWN) {
        placement.piece = draw_in_turn(group, generator_for(seed, DRAW_ROUND, round), turn);
    } else {
        /* A round's visitors are from different zones, and each zone sends another piece in each
         * round, so none comes back soon. */
        uint32_t from = ((uint32_t)(generator_for(seed, DRAW_ROUND, round) >> 40) + turn) % zone;
        placement.piece =
            draw_in_turn(&tower->pieces[from], generator_for(seed, DRAW_VISITORS, from), round);
    }
    return placement;
}
