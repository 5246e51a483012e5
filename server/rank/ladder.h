/* One board's order, in memory: a sorted set that also knows each row's position.
 *
 * Rows lie in sorted blocks of a few hundred, and a Fenwick tree sums the blocks' sizes. So a rank,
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
} Rung;

int rung_compare(const Rung *a, const Rung *b);

typedef struct Ladder Ladder;

/* The rungs must be sorted and distinct. */
Ladder *ladder_new(const Rung *rungs, size_t count);
void ladder_free(Ladder *ladder);
DEFINE_AUTO(Ladder, ladder_free)

/* Adding a rung that is there, or removing one that is not, does nothing. */
void ladder_add(Ladder *ladder, Rung rung);
void ladder_remove(Ladder *ladder, Rung rung);

uint32_t ladder_total(const Ladder *ladder);
/* From 1: the rank that the rung has, or would have. */
uint32_t ladder_rank(const Ladder *ladder, Rung rung);
/* Copies up to `limit` rungs, skipping the best `offset`, and returns how many. */
uint32_t ladder_page(const Ladder *ladder, uint32_t offset, uint32_t limit, Rung *rungs);

size_t ladder_bytes(const Ladder *ladder);
