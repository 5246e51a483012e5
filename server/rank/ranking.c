#include "rank/ranking.h"

#include "base/macros.h"

#include <string.h>

enum {
    BLOCK_MAX = 512,
    BLOCK_FILL = 384, /* new and merged blocks leave room, so that they do not split at once */
    BLOCK_STEP = 16   /* a block's memory grows and shrinks by this many keys */
};

typedef struct {
    RankKey last; /* a copy, so that the search for a block stays within one array */
    RankKey *keys;
    uint32_t count;
    uint32_t sum; /* this block's node of the Fenwick tree */
} RankBlock;

struct Ranking {
    GArray *blocks; /* none is empty */
    uint32_t total;
};

int rank_key_compare(const RankKey *a, const RankKey *b) {
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    return (a->run > b->run) - (a->run < b->run);
}

static RankBlock *block_at(const Ranking *ranking, uint32_t index) {
    return &g_array_index(ranking->blocks, RankBlock, index);
}

static size_t room_for(uint32_t count) {
    return (size_t)(count / BLOCK_STEP + 1) * BLOCK_STEP;
}

static void block_resize(RankBlock *block, uint32_t count) {
    if (!block->keys || room_for(count) != room_for(block->count)) {
        block->keys = g_renew(RankKey, block->keys, room_for(count));
    }
    block->count = count;
}

static void block_append(RankBlock *block, const RankKey *keys, uint32_t count) {
    uint32_t at = block->count;
    block_resize(block, at + count);
    memcpy(block->keys + at, keys, count * sizeof *keys);
    block->last = block->keys[block->count - 1];
}

static void block_clear(void *block) {
    g_free(((RankBlock *)block)->keys);
}

/* How many of `count` sorted items, which each start with a RankKey, come before `key`. */
static uint32_t count_before(const void *items, size_t item_size, uint32_t count, RankKey key) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (rank_key_compare((const RankKey *)((const char *)items + middle * item_size), &key) <
            0) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

typedef struct {
    uint32_t block, at;
    bool found;
} RankPosition;

/* Where a key is, or belongs. Needs at least one block. */
static RankPosition position_of(const Ranking *ranking, RankKey key) {
    RankPosition position = {.block = count_before(ranking->blocks->data, sizeof(RankBlock),
                                                   ranking->blocks->len - 1, key)};
    const RankBlock *block = block_at(ranking, position.block);
    position.at = count_before(block->keys, sizeof(RankKey), block->count, key);
    position.found =
        position.at < block->count && rank_key_compare(&block->keys[position.at], &key) == 0;
    return position;
}

static void sums_rebuild(Ranking *ranking) {
    uint32_t count = ranking->blocks->len;
    for (uint32_t i = 0; i < count; i++) {
        block_at(ranking, i)->sum = block_at(ranking, i)->count;
    }
    for (uint32_t i = 0; i < count; i++) {
        if ((i | (i + 1)) < count) {
            block_at(ranking, i | (i + 1))->sum += block_at(ranking, i)->sum;
        }
    }
}

static void sums_add(Ranking *ranking, uint32_t block, int change) {
    for (uint32_t i = block; i < ranking->blocks->len; i |= i + 1) {
        block_at(ranking, i)->sum += (uint32_t)change;
    }
    ranking->total += (uint32_t)change;
}

static uint32_t sums_before(const Ranking *ranking, uint32_t block) {
    uint32_t sum = 0;
    for (uint32_t i = block; i > 0; i &= i - 1) {
        sum += block_at(ranking, i - 1)->sum;
    }
    return sum;
}

static RankPosition position_at(const Ranking *ranking, uint32_t offset) {
    RankPosition position = {.at = offset};
    for (uint32_t step = 1U << g_bit_storage(ranking->blocks->len); step > 0; step /= 2) {
        uint32_t next = position.block + step;
        if (next <= ranking->blocks->len && block_at(ranking, next - 1)->sum <= position.at) {
            position.at -= block_at(ranking, next - 1)->sum;
            position.block = next;
        }
    }
    return position;
}

static void insert_block(Ranking *ranking, uint32_t index, const RankKey *keys, uint32_t count) {
    RankBlock block = {0};
    block_append(&block, keys, count);
    g_array_insert_val(ranking->blocks, index, block);
}

Ranking *ranking_new(const RankKey *keys, size_t count) {
    Ranking *ranking = g_new(Ranking, 1);
    *ranking = (Ranking){g_array_new(false, false, sizeof(RankBlock)), (uint32_t)count};
    g_array_set_clear_func(ranking->blocks, block_clear);
    for (size_t at = 0; at < count; at += BLOCK_FILL) {
        insert_block(ranking, ranking->blocks->len, keys + at,
                     (uint32_t)MIN(count - at, BLOCK_FILL));
    }
    sums_rebuild(ranking);
    return ranking;
}

void ranking_free(Ranking *ranking) {
    if (ranking) {
        g_array_unref(ranking->blocks);
        g_free(ranking);
    }
}

static void split(Ranking *ranking, uint32_t index) {
    enum {
        HALF = BLOCK_MAX / 2
    };
    insert_block(ranking, index + 1, block_at(ranking, index)->keys + HALF, HALF);
    RankBlock *block = block_at(ranking, index);
    block_resize(block, HALF);
    block->last = block->keys[HALF - 1];
    sums_rebuild(ranking);
}

void ranking_add(Ranking *ranking, RankKey key) {
    if (ranking->total == 0) {
        insert_block(ranking, 0, &key, 1);
        sums_add(ranking, 0, 1);
        return;
    }
    RankPosition position = position_of(ranking, key);
    if (position.found) {
        return;
    }
    RankBlock *block = block_at(ranking, position.block);
    block_resize(block, block->count + 1);
    RankKey *slot = block->keys + position.at;
    memmove(slot + 1, slot, (block->count - 1 - position.at) * sizeof key);
    *slot = key;
    block->last = block->keys[block->count - 1];
    sums_add(ranking, position.block, 1);
    if (block->count == BLOCK_MAX) {
        split(ranking, position.block);
    }
}

static void drop_block(Ranking *ranking, uint32_t index) {
    g_array_remove_index(ranking->blocks, index);
    sums_rebuild(ranking);
}

static void merge_with_next_if_small(Ranking *ranking, uint32_t index) {
    if (index + 1 < ranking->blocks->len) {
        RankBlock *block = block_at(ranking, index);
        const RankBlock *next = block + 1;
        if (block->count + next->count <= BLOCK_FILL) {
            block_append(block, next->keys, next->count);
            drop_block(ranking, index + 1);
        }
    }
}

void ranking_remove(Ranking *ranking, RankKey key) {
    RankPosition position = ranking->total ? position_of(ranking, key) : (RankPosition){0};
    if (!position.found) {
        return;
    }
    RankBlock *block = block_at(ranking, position.block);
    RankKey *slot = block->keys + position.at;
    memmove(slot, slot + 1, (block->count - 1 - position.at) * sizeof key);
    block_resize(block, block->count - 1);
    sums_add(ranking, position.block, -1);
    if (block->count == 0) {
        drop_block(ranking, position.block);
        return;
    }
    block->last = block->keys[block->count - 1];
    merge_with_next_if_small(ranking, position.block);
}

uint32_t ranking_total(const Ranking *ranking) {
    return ranking->total;
}

uint32_t ranking_rank(const Ranking *ranking, RankKey key) {
    if (ranking->total == 0) {
        return 1;
    }
    RankPosition position = position_of(ranking, key);
    return sums_before(ranking, position.block) + position.at + 1;
}

uint32_t ranking_page(const Ranking *ranking, uint32_t offset, uint32_t limit, RankKey *keys) {
    uint32_t copied = 0;
    for (RankPosition position = position_at(ranking, offset);
         copied < limit && position.block < ranking->blocks->len;
         position = (RankPosition){.block = position.block + 1}) {
        const RankBlock *block = block_at(ranking, position.block);
        uint32_t count = MIN(limit - copied, block->count - position.at);
        memcpy(keys + copied, block->keys + position.at, count * sizeof *keys);
        copied += count;
    }
    return copied;
}

size_t ranking_bytes(const Ranking *ranking) {
    size_t spare_keys = (size_t)ranking->blocks->len * BLOCK_STEP;
    return sizeof *ranking + ranking->blocks->len * sizeof(RankBlock) +
           (ranking->total + spare_keys) * sizeof(RankKey);
}
