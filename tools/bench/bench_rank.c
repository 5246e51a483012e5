/* A rank, a page and an update on one board in memory, and the memory that a row takes. */
#include "bench.h"

#include "rank/ranks.h"
#include "sim/random.h"

#include <malloc.h>
#include <stdlib.h>

enum {
    BOARD = 1,
    OPERATIONS = 500000,
    PAGE_ROWS = 50
};

typedef struct {
    Ranks *ranks;
    Rung *bests; /* by player */
    uint32_t players;
    int32_t scores; /* how many different ones there are */
    int64_t runs;
    uint64_t random;
} Board;

static Rung new_rung(Board *board) {
    return (Rung){(uint64_t)random_between(&board->random, 1, board->scores), ++board->runs};
}

static uint32_t any_player(Board *board) {
    return (uint32_t)random_between(&board->random, 0, (int32_t)board->players - 1);
}

static int compare_rungs(const void *a, const void *b) {
    return rung_compare(a, b);
}

static Ladder *load(int64_t id, void *data) {
    (void)id;
    const Board *board = data;
    return ladder_new(board->bests, board->players);
}

static void rank(Board *board) {
    ladder_rank(ranks_lock(board->ranks, BOARD, load, board), board->bests[any_player(board)]);
    ranks_unlock(board->ranks);
}

static void page(Board *board) {
    Rung rungs[PAGE_ROWS];
    ladder_page(ranks_lock(board->ranks, BOARD, load, board), any_player(board), PAGE_ROWS, rungs);
    ranks_unlock(board->ranks);
}

static void update(Board *board) {
    Rung *best = &board->bests[any_player(board)];
    RankChange change = {BOARD, *best, new_rung(board)};
    *best = change.to;
    ranks_change(board->ranks, &change, 1);
}

static void report(const char *what, void (*operation)(Board *), Board *board, const char *label) {
    double start = bench_cpu_seconds();
    for (int i = 0; i < OPERATIONS; i++) {
        operation(board);
    }
    AUTO_FREE char *line = g_strdup_printf("%s: %s", what, label);
    bench_report(line, (bench_cpu_seconds() - start) / OPERATIONS * 1e6, "us", BENCH_AT_MOST, 10);
}

static double heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

static void measure(uint64_t seed, uint32_t players, int32_t scores) {
    AUTO(Ranks) ranks = ranks_new();
    AUTO_FREE Rung *bests = g_new(Rung, players);
    Board board = {ranks, bests, players, scores, 0, seed};
    for (uint32_t i = 0; i < players; i++) {
        bests[i] = new_rung(&board);
    }
    qsort(bests, players, sizeof *bests, compare_rungs);
    double before = heap_bytes();
    rank(&board);

    AUTO_FREE char *label = g_strdup_printf("%u M players, %s scores", players / 1000000,
                                            scores < 100 ? "clustered" : "spread");
    report("update", update, &board, label);
    report("rank", rank, &board, label);
    report("page of 50", page, &board, label);
    bench_report("  heap in use", (heap_bytes() - before) / players, "B a row", BENCH_AT_MOST, 64);
}

int main(void) {
    uint64_t seed = bench_seed();
    measure(seed, 1000000, 1000000000);
    measure(seed, 1000000, 5);
    measure(seed, 10000000, 1000000000);
    return 0;
}
