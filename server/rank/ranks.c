#include "rank/ranks.h"

#include <stdatomic.h>

typedef struct {
    int64_t board;
    Ladder *ladder; /* NULL while it loads */
    GArray *missed; /* the RankChanges told while it loads */
    unsigned age;
} Slot;

struct Ranks {
    GMutex lock;
    GCond loaded;
    GHashTable *slots; /* by board */
    atomic_size_t boards, bytes;
};

static void slot_free(void *data) {
    Slot *slot = data;
    ladder_free(slot->ladder);
    g_free(slot);
}

Ranks *ranks_new(void) {
    Ranks *ranks = g_new0(Ranks, 1);
    g_mutex_init(&ranks->lock);
    g_cond_init(&ranks->loaded);
    ranks->slots = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, slot_free);
    return ranks;
}

void ranks_free(Ranks *ranks) {
    if (ranks) {
        g_hash_table_unref(ranks->slots);
        g_cond_clear(&ranks->loaded);
        g_mutex_clear(&ranks->lock);
        g_free(ranks);
    }
}

/* Applying changes that a ladder already has leaves it the same, so a load may overlap them. */
static void apply(Ladder *ladder, const RankChange *change) {
    ladder_remove(ladder, change->from);
    if (change->to.run != 0) {
        ladder_add(ladder, change->to);
    }
}

/* Called with the lock, which it gives up while loading. */
static Slot *load_slot(Ranks *ranks, int64_t board, LadderLoader *load, void *data) {
    g_autoptr(GArray) missed = g_array_new(false, false, sizeof(RankChange));
    Slot *slot = g_new(Slot, 1);
    *slot = (Slot){.board = board, .missed = missed};
    g_hash_table_insert(ranks->slots, &slot->board, slot);

    g_mutex_unlock(&ranks->lock);
    Ladder *ladder = load(board, data);
    g_mutex_lock(&ranks->lock);

    g_cond_broadcast(&ranks->loaded);
    if (!ladder) {
        g_hash_table_remove(ranks->slots, &board);
        return NULL;
    }
    for (guint i = 0; i < missed->len; i++) {
        apply(ladder, &g_array_index(missed, RankChange, i));
    }
    *slot = (Slot){.board = board, .ladder = ladder};
    return slot;
}

const Ladder *ranks_lock(Ranks *ranks, int64_t board, LadderLoader *load, void *data) {
    g_mutex_lock(&ranks->lock);
    Slot *slot = g_hash_table_lookup(ranks->slots, &board);
    while (load && slot && !slot->ladder) {
        g_cond_wait(&ranks->loaded, &ranks->lock);
        slot = g_hash_table_lookup(ranks->slots, &board);
    }
    if (load && !slot) {
        slot = load_slot(ranks, board, load, data);
    }
    if (!slot || !slot->ladder) {
        g_mutex_unlock(&ranks->lock);
        return NULL;
    }
    slot->age = 0;
    return slot->ladder;
}

void ranks_unlock(Ranks *ranks) {
    g_mutex_unlock(&ranks->lock);
}

void ranks_change(Ranks *ranks, const RankChange *changes, size_t count) {
    g_mutex_lock(&ranks->lock);
    for (size_t i = 0; i < count; i++) {
        Slot *slot = g_hash_table_lookup(ranks->slots, &changes[i].board);
        if (slot && slot->ladder) {
            apply(slot->ladder, &changes[i]);
        } else if (slot) {
            g_array_append_vals(slot->missed, &changes[i], 1);
        }
    }
    g_mutex_unlock(&ranks->lock);
}

void ranks_age(Ranks *ranks, unsigned max_age) {
    g_mutex_lock(&ranks->lock);
    RanksUsage usage = {0};
    GHashTableIter slots;
    g_hash_table_iter_init(&slots, ranks->slots);
    for (void *value; g_hash_table_iter_next(&slots, NULL, &value);) {
        Slot *slot = value;
        if (slot->ladder && ++slot->age > max_age) {
            g_hash_table_iter_remove(&slots);
        } else if (slot->ladder) {
            usage.boards++;
            usage.bytes += ladder_bytes(slot->ladder);
        }
    }
    ranks->boards = usage.boards;
    ranks->bytes = usage.bytes;
    g_mutex_unlock(&ranks->lock);
}

RanksUsage ranks_usage(Ranks *ranks) {
    return (RanksUsage){ranks->boards, ranks->bytes};
}
