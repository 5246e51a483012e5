#include "rank/ladder.h"

#include "base/macros.h"

#include <string.h>

enum {
    BLOCK_MAX = 512,
    BLOCK_FILL = 384, /* new and merged blocks leave room, so that they do not split at once */
    BLOCK_STEP = 16   /* a block's memory grows and shrinks by this many rungs */
};

typedef struct {
    Rung last; /* a copy, so that the search for a block stays within one array */
    Rung *rungs;
    uint32_t count;
    uint32_t sum; /* this block's node of the Fenwick tree */
} Block;

struct Ladder {
    GArray *blocks; /* none is empty */
    uint32_t total;
};

int rung_compare(const Rung *a, const Rung *b) {
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    return (a->run > b->run) - (a->run < b->run);
}

static Block *block_at(const Ladder *ladder, uint32_t index) {
    return &g_array_index(ladder->blocks, Block, index);
}

static size_t room_for(uint32_t count) {
    return (size_t)(count / BLOCK_STEP + 1) * BLOCK_STEP;
}

static void block_resize(Block *block, uint32_t count) {
    if (!block->rungs || room_for(count) != room_for(block->count)) {
        block->rungs = g_renew(Rung, block->rungs, room_for(count));
    }
    block->count = count;
}

static void block_append(Block *block, const Rung *rungs, uint32_t count) {
    uint32_t at = block->count;
    block_resize(block, at + count);
    memcpy(block->rungs + at, rungs, count * sizeof *rungs);
    block->last = block->rungs[block->count - 1];
}

static void block_clear(void *block) {
    g_free(((Block *)block)->rungs);
}

/* How many of `count` sorted items, which each start with a Rung, come before `rung`. */
static uint32_t count_before(const void *items, size_t item_size, uint32_t count, Rung rung) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (rung_compare((const Rung *)((const char *)items + middle * item_size), &rung) < 0) {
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
} Place;

/* Where a rung is, or belongs. Needs at least one block. */
static Place place_of(const Ladder *ladder, Rung rung) {
    Place place = {
        .block = count_before(ladder->blocks->data, sizeof(Block), ladder->blocks->len - 1, rung)};
    const Block *block = block_at(ladder, place.block);
    place.at = count_before(block->rungs, sizeof(Rung), block->count, rung);
    place.found = place.at < block->count && rung_compare(&block->rungs[place.at], &rung) == 0;
    return place;
}

static void sums_rebuild(Ladder *ladder) {
    uint32_t count = ladder->blocks->len;
    for (uint32_t i = 0; i < count; i++) {
        block_at(ladder, i)->sum = block_at(ladder, i)->count;
    }
    for (uint32_t i = 0; i < count; i++) {
        if ((i | (i + 1)) < count) {
            block_at(ladder, i | (i + 1))->sum += block_at(ladder, i)->sum;
        }
    }
}

static void sums_add(Ladder *ladder, uint32_t block, int change) {
    for (uint32_t i = block; i < ladder->blocks->len; i |= i + 1) {
        block_at(ladder, i)->sum += (uint32_t)change;
    }
    ladder->total += (uint32_t)change;
}

static uint32_t sums_before(const Ladder *ladder, uint32_t block) {
    uint32_t sum = 0;
    for (uint32_t i = block; i > 0; i &= i - 1) {
        sum += block_at(ladder, i - 1)->sum;
    }
    return sum;
}

static Place place_at(const Ladder *ladder, uint32_t offset) {
    Place place = {.at = offset};
    for (uint32_t step = 1U << g_bit_storage(ladder->blocks->len); step > 0; step /= 2) {
        uint32_t next = place.block + step;
        if (next <= ladder->blocks->len && block_at(ladder, next - 1)->sum <= place.at) {
            place.at -= block_at(ladder, next - 1)->sum;
            place.block = next;
        }
    }
    return place;
}

static void insert_block(Ladder *ladder, uint32_t index, const Rung *rungs, uint32_t count) {
    Block block = {0};
    block_append(&block, rungs, count);
    g_array_insert_val(ladder->blocks, index, block);
}

Ladder *ladder_new(const Rung *rungs, size_t count) {
    Ladder *ladder = g_new(Ladder, 1);
    *ladder = (Ladder){g_array_new(false, false, sizeof(Block)), (uint32_t)count};
    g_array_set_clear_func(ladder->blocks, block_clear);
    for (size_t at = 0; at < count; at += BLOCK_FILL) {
        insert_block(ladder, ladder->blocks->len, rungs + at,
                     (uint32_t)MIN(count - at, BLOCK_FILL));
    }
    sums_rebuild(ladder);
    return ladder;
}

void ladder_free(Ladder *ladder) {
    if (ladder) {
        g_array_unref(ladder->blocks);
        g_free(ladder);
    }
}

static void split(Ladder *ladder, uint32_t index) {
    enum {
        HALF = BLOCK_MAX / 2
    };
    insert_block(ladder, index + 1, block_at(ladder, index)->rungs + HALF, HALF);
    Block *block = block_at(ladder, index);
    block_resize(block, HALF);
    block->last = block->rungs[HALF - 1];
    sums_rebuild(ladder);
}

void ladder_add(Ladder *ladder, Rung rung) {
    if (ladder->total == 0) {
        insert_block(ladder, 0, &rung, 1);
        sums_add(ladder, 0, 1);
        return;
    }
    Place place = place_of(ladder, rung);
    if (place.found) {
        return;
    }
    Block *block = block_at(ladder, place.block);
    block_resize(block, block->count + 1);
    Rung *slot = block->rungs + place.at;
    memmove(slot + 1, slot, (block->count - 1 - place.at) * sizeof rung);
    *slot = rung;
    block->last = block->rungs[block->count - 1];
    sums_add(ladder, place.block, 1);
    if (block->count == BLOCK_MAX) {
        split(ladder, place.block);
    }
}

static void drop_block(Ladder *ladder, uint32_t index) {
    g_array_remove_index(ladder->blocks, index);
    sums_rebuild(ladder);
}

static void merge_with_next_if_small(Ladder *ladder, uint32_t index) {
    if (index + 1 < ladder->blocks->len) {
        Block *block = block_at(ladder, index);
        const Block *next = block + 1;
        if (block->count + next->count <= BLOCK_FILL) {
            block_append(block, next->rungs, next->count);
            drop_block(ladder, index + 1);
        }
    }
}

void ladder_remove(Ladder *ladder, Rung rung) {
    Place place = ladder->total ? place_of(ladder, rung) : (Place){0};
    if (!place.found) {
        return;
    }
    Block *block = block_at(ladder, place.block);
    Rung *slot = block->rungs + place.at;
    memmove(slot, slot + 1, (block->count - 1 - place.at) * sizeof rung);
    block_resize(block, block->count - 1);
    sums_add(ladder, place.block, -1);
    if (block->count == 0) {
        drop_block(ladder, place.block);
        return;
    }
    block->last = block->rungs[block->count - 1];
    merge_with_next_if_small(ladder, place.block);
}

uint32_t ladder_total(const Ladder *ladder) {
    return ladder->total;
}

uint32_t ladder_rank(const Ladder *ladder, Rung rung) {
    if (ladder->total == 0) {
        return 1;
    }
    Place place = place_of(ladder, rung);
    return sums_before(ladder, place.block) + place.at + 1;
}

uint32_t ladder_page(const Ladder *ladder, uint32_t offset, uint32_t limit, Rung *rungs) {
    uint32_t copied = 0;
    for (Place place = place_at(ladder, offset);
         copied < limit && place.block < ladder->blocks->len;
         place = (Place){.block = place.block + 1}) {
        const Block *block = block_at(ladder, place.block);
        uint32_t count = MIN(limit - copied, block->count - place.at);
        memcpy(rungs + copied, block->rungs + place.at, count * sizeof *rungs);
        copied += count;
    }
    return copied;
}

size_t ladder_bytes(const Ladder *ladder) {
    size_t spare_rungs = (size_t)ladder->blocks->len * BLOCK_STEP;
    return sizeof *ladder + ladder->blocks->len * sizeof(Block) +
           (ladder->total + spare_rungs) * sizeof(Rung);
}
