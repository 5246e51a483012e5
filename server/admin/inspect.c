/* `inspect`: what a moderator needs to judge one run. */
#include "admin/commands.h"
#include "base/macros.h"
#include "likeness/path_overlap.h"
#include "sim/names.h"

enum {
    /* The search for the closest run ends at the first of these, to take a few seconds at most. */
    MAX_NEIGHBOURS = 2000,
    MAX_NEIGHBOUR_TICKS = 30 * SIM_MAX_TICKS,
    KEY_COUNT = 3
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

static void print_facts(const StoreRunDetails *details) {
    const StoreRow *row = &details->row;
    char height[RESULT_TEXT_SIZE];
    char time[RESULT_TEXT_SIZE];
    admin_print_field("run", "%s%s", admin_run_id(&row->run).text,
                      details->removed ? " (removed)" : "");
    admin_print_field("player", "%s%s, here since %s", row->player,
                      details->player.banned ? " (banned)" : "",
                      admin_time(details->player.joined_at).text);
    admin_print_field("stored", "%s", admin_time(row->stored_at).text);
    admin_print_field("result", "%s high, %s long, score %u, end: %s",
                      result_format_height(height, row->result.height_px),
                      result_format_time(time, row->result.ticks), row->result.score,
                      sim_end_names[row->result.end]);
    admin_print_field("origin", "%s, by its own account", run_origin_names[row->origin]);
    if (row->live) {
        admin_print_field("arrived", "live, with a lag of at most %u ms", row->lag_ms);
    } else {
        admin_print_field("arrived", "uploaded, so its lag is unknown");
    }
}

static bool print_boards(StoreReader *reader, const RunId *id, Error **error) {
    g_autoptr(GArray) rows = store_all_run_rows(reader, id, error);
    for (guint i = 0; rows && i < rows->len; i++) {
        const StoreRow *row = &g_array_index(rows, StoreRow, i);
        if (row->rank) {
            admin_print_field("board", "%s, rank %u", row->board, row->rank);
        } else {
            admin_print_field("board", "%s, not ranked now", row->board);
        }
    }
    return rows != NULL;
}

static void print_keys(const Run *run) {
    KeyRates rates = measure_keys(run->content.inputs);
    double seconds = (double)MAX(run->content.claim.ticks, 1) / SIM_TICKS_PER_SECOND;
    admin_print_field("keys", "%u presses: %.1f a second, %u in the busiest second, %u of one tick",
                      rates.presses, rates.presses / seconds, rates.busiest, rates.taps);
}

typedef struct {
    double share;
    int64_t number;
    StoreRow row;
    unsigned compared;
} ClosestRun;

static ClosestRun find_closest(StoreReader *reader, const Run *run, const GArray *neighbours) {
    AUTO(PathOverlap) overlap = path_overlap_new(run);
    ClosestRun closest = {0};
    uint64_t ticks = 0;
    for (guint i = 0; i < neighbours->len && ticks < MAX_NEIGHBOUR_TICKS; i++) {
        const StoreRow *row = &g_array_index(neighbours, StoreRow, i);
        AUTO_CLEAR(StoreRunDetails) other = {0};
        if (store_run_details(reader, &row->run, &other, NULL) && other.run) {
            double share = path_overlap_with(overlap, other.run);
            if (closest.compared == 0 || share > closest.share) {
                closest = (ClosestRun){share, other.number, *row, closest.compared};
            }
            closest.compared++;
            ticks += row->result.ticks;
        }
    }
    return closest;
}

static bool print_closest(StoreReader *reader, const StoreRunDetails *details, Error **error) {
    g_autoptr(GArray) neighbours =
        store_neighbours(reader, &details->row.run, MAX_NEIGHBOURS, error);
    if (!neighbours) {
        return false;
    }
    ClosestRun closest = find_closest(reader, details->run, neighbours);
    if (closest.compared == 0) {
        admin_print_field("closest", "no other player has a run to compare");
        return true;
    }
    admin_print_field("closest", "%s by %s, stored %s", admin_run_id(&closest.row.run).text,
                      closest.row.player, closest.number < details->number ? "earlier" : "later");
    admin_print_field("", "has %d%% of this run's path (%u compared)", (int)(100 * closest.share),
                      closest.compared);
    return true;
}

bool admin_inspect(const AdminRequest *request, Error **error) {
    RunId id;
    AUTO_CLEAR(StoreRunDetails) details = {0};
    if (!run_id_parse(&id, request->operands[0], error) ||
        !store_run_details(request->reader, &id, &details, error)) {
        return false;
    }
    print_facts(&details);
    if (!print_boards(request->reader, &id, error)) {
        return false;
    }
    if (!details.run) {
        return error_set(error, ERROR_DAMAGED, "its keys cannot be read: %s",
                         details.fault->message);
    }
    print_keys(details.run);
    return print_closest(request->reader, &details, error);
}
