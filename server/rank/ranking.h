/* One board's order, in memory: a sorted set that also knows each row's position.
 *
 * Keys lie in sorted blocks of a few hundred, and a Fenwick tree sums the blocks' sizes. So a rank,
 * a page and an update each take two binary searches, however the scores cluster. One thread at a
 * time. */
#pragma once

#include "base/memory.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t order; /* see result_order() */
    int64_t run;    /* numbered from 1 on arrival, which breaks ties; 0 stands for no row */
} RankKey;

int rank_key_compare(const RankKey *a, const RankKey *b);

typedef struct Ranking Ranking;

/* The keys must be sorted and distinct. */
Ranking *ranking_new(const RankKey *keys, size_t count);
void ranking_free(Ranking *ranking);
DEFINE_AUTO(Ranking, ranking_free)

/* Adding a key that is there, or removing one that is not, does nothing. */
void ranking_add(Ranking *ranking, RankKey key);
void ranking_remove(Ranking *ranking, RankKey key);

uint32_t ranking_total(const Ranking *ranking);
/* From 1: the rank that the key has, or would have. */
uint32_t ranking_rank(const Ranking *ranking, RankKey key);
/* Copies up to `limit` keys, skipping the best `offset`, and returns how many. */
uint32_t ranking_page(const Ranking *ranking, uint32_t offset, uint32_t limit, RankKey *keys);

size_t ranking_bytes(const Ranking *ranking);
