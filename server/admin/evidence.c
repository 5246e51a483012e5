#include "admin/evidence.h"

#include "base/macros.h"
#include "likeness/path_overlap.h"

#include <string.h>

enum {
    /* A search holds up one of the site's threads, so each has a limit of runs and of ticks. */
    MAX_NEIGHBOURS = 2000,
    MAX_NEIGHBOUR_TICKS = 4 * SIM_MAX_TICKS,
    MAX_RANK_NEIGHBOURS = 10,
    MAX_RANK_NEIGHBOUR_TICKS = 30 * 60 * SIM_TICKS_PER_SECOND,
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

/* `rows` are StoreRows. Those that would take it past `max_ticks` of simulation are left out. */
static ClosestRun find_closest_among(StoreReader *reader, const StoreRunDetails *details,
                                     const GArray *rows, uint32_t max_ticks) {
    AUTO(PathOverlap) overlap = NULL;
    ClosestRun closest = {0};
    double most = -1;
    uint32_t ticks = details->row.result.ticks;
    for (guint i = 0; i < rows->len; i++) {
        const StoreRow *row = &g_array_index(rows, StoreRow, i);
        AUTO_CLEAR(StoreRunDetails) other = {0};
        if (ticks + row->result.ticks > max_ticks ||
            strcmp(row->player, details->row.player) == 0 ||
            !store_run_details(reader, &row->run, &other, NULL) || !other.run) {
            continue;
        }
        overlap = overlap ? overlap : path_overlap_new(details->run);
        double share = path_overlap_with(overlap, other.run);
        if (share > most) {
            most = share;
            closest = (ClosestRun){closest.compared, *row, (int)(100 * share),
                                   other.number < details->number};
        }
        closest.compared++;
        ticks += row->result.ticks;
    }
    return closest;
}

bool evidence_find_closest(StoreReader *reader, const StoreRunDetails *details, ClosestRun *closest,
                           Error **error) {
    g_autoptr(GArray) rows = store_neighbours(reader, &details->row.run, MAX_NEIGHBOURS, error);
    if (rows) {
        *closest = find_closest_among(reader, details, rows, MAX_NEIGHBOUR_TICKS);
    }
    return rows != NULL;
}

ClosestRun evidence_closest_by_rank(StoreReader *reader, const StoreRunDetails *details,
                                    const char *board) {
    StorePageQuery query = {board, .limit = MAX_RANK_NEIGHBOURS + 1, .key = &details->player.key,
                            .around = true};
    AUTO_CLEAR(StorePage) page = {0};
    return store_page(reader, &query, &page, NULL)
               ? find_closest_among(reader, details, page.rows, MAX_RANK_NEIGHBOUR_TICKS)
               : (ClosestRun){0};
}
