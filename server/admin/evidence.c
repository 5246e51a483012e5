#include "admin/evidence.h"

#include "base/macros.h"
#include "likeness/path_overlap.h"

enum {
    /* The search for the closest run ends at the first of these, to take a few seconds at most. */
    MAX_NEIGHBOURS = 2000,
    MAX_NEIGHBOUR_TICKS = 30 * SIM_MAX_TICKS,
    KEY_COUNT = 3,
    MOST_PRESSES_BY_HAND = 20, /* in a second */
    FEWEST_TELLING_TAPS = 10
};

typedef struct {
    uint32_t presses;
    uint32_t taps;    /* presses of a single tick, which fingers seldom make */
    uint32_t busiest; /* presses in any one second */
} KeyRates;

static KeyRates measure_keys(Inputs inputs) {
    KeyRates rates = {0};
    g_autoptr(GArray) presses = g_array_new(false, false, sizeof(uint32_t));
    uint32_t pressed_at[KEY_COUNT] = {0};
    uint32_t second_starts = 0;
    SimKeys held = KEYS_NONE;
    SimKeys keys;
    for (uint32_t tick = 0, ticks; (ticks = inputs_take(&inputs, &keys)) > 0; tick += ticks) {
        for (int key = 0; key < KEY_COUNT; key++) {
            if ((keys & ~held) >> key & 1) {
                pressed_at[key] = tick;
                g_array_append_val(presses, tick);
            }
            rates.taps += (held & ~keys) >> key & 1 && tick == pressed_at[key] + 1;
        }
        while (second_starts < presses->len &&
               g_array_index(presses, uint32_t, second_starts) + SIM_TICKS_PER_SECOND <= tick) {
            second_starts++;
        }
        rates.busiest = MAX(rates.busiest, presses->len - second_starts);
        held = keys;
    }
    rates.presses = presses->len;
    return rates;
}

char *evidence_describe_keys(const Run *run) {
    KeyRates rates = measure_keys(run->content.inputs);
    double seconds = (double)MAX(run->content.claim.ticks, 1) / SIM_TICKS_PER_SECOND;
    return text_format("%u presses: %.1f a second, %u in the busiest second, %u of one tick",
                       rates.presses, rates.presses / seconds, rates.busiest, rates.taps);
}

const char *evidence_against_keys(const Run *run) {
    KeyRates rates = measure_keys(run->content.inputs);
    if (rates.busiest > MOST_PRESSES_BY_HAND) {
        return "Its keys are pressed faster than fingers can";
    }
    return rates.taps >= FEWEST_TELLING_TAPS && 2 * rates.taps > rates.presses
               ? "Most of its key presses last one tick"
               : NULL;
}

bool evidence_find_closest(StoreReader *reader, const StoreRunDetails *details, ClosestRun *closest,
                           Error **error) {
    g_autoptr(GArray) neighbours =
        store_neighbours(reader, &details->row.run, MAX_NEIGHBOURS, error);
    if (!neighbours) {
        return false;
    }
    AUTO(PathOverlap) overlap = path_overlap_new(details->run);
    *closest = (ClosestRun){0};
    double most = -1;
    uint64_t ticks = 0;
    for (guint i = 0; i < neighbours->len && ticks < MAX_NEIGHBOUR_TICKS; i++) {
        const StoreRow *row = &g_array_index(neighbours, StoreRow, i);
        AUTO_CLEAR(StoreRunDetails) other = {0};
        if (store_run_details(reader, &row->run, &other, NULL) && other.run) {
            double share = path_overlap_with(overlap, other.run);
            if (share > most) {
                most = share;
                *closest = (ClosestRun){closest->compared, *row, (int)(100 * share),
                                        other.number < details->number};
            }
            closest->compared++;
            ticks += row->result.ticks;
        }
    }
    return true;
}
