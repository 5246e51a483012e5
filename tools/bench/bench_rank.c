/* A rank, a page and an update on one board in memory, and the memory that a row takes. */
#include "bench.h"

#include "rank/rank_cache.h"
#include "sim/random.h"

#include <malloc.h>

enum {
    BOARD = 1,
    OPERATIONS = 500000,
    PAGE_ROWS = 50
};

typedef struct {
    RankCache *ranks;
    RankKey *bests; /* by player */
    uint32_t players;
    int32_t scores; /* how many different ones there are */
    int64_t runs;
    uint64_t random;
} Board;

static RankKey new_key(Board *board) {
    return (RankKey){(uint64_t)random_between(&board->random, 1, board->scores), ++board->runs};
}

static uint32_t any_player(Board *board) {
    return (uint32_t)random_between(&board->random, 0, (int32_t)board->players - 1);
}

static int compare_keys(const void *a, const void *b) {
    return rank_key_compare(a, b);
}

static Ranking *load(int64_t id, void *data) {
    (void)id;
    const Board *board = data;
    return ranking_new(board->bests, board->players);
}

static void rank(Board *board) {
    ranking_rank(rank_cache_lock(board->ranks, BOARD, load, board),
                 board->bests[any_player(board)]);
    rank_cache_unlock(board->ranks);
}

static void page(Board *board) {
    RankKey keys[PAGE_ROWS];
    ranking_page(rank_cache_lock(board->ranks, BOARD, load, board), any_player(board), PAGE_ROWS,
                 keys);
    rank_cache_unlock(board->ranks);
}

static void update(Board *board) {
    RankKey *best = &board->bests[any_player(board)];
    RankChange change = {BOARD, *best, new_key(board)};
    *best = change.to;
    rank_cache_change(board->ranks, &change);
}

static void report(const char *what, void (*operation)(Board *), Board *board, const char *label) {
    double start = bench_cpu_seconds();
    for (int i = 0; i < OPERATIONS; i++) {
        operation(board);
    }
    bench_report((bench_cpu_seconds() - start) / OPERATIONS * 1e6, "us", AT_MOST(10), "%s: %s",
                 what, label);
}

static double heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

static void measure(uint64_t seed, uint32_t players, int32_t scores) {
    AUTO(RankCache) ranks = rank_cache_new();
    AUTO_FREE RankKey *bests = g_new(RankKey, players);
    Board board = {ranks, bests, players, scores, 0, seed};
    for (uint32_t i = 0; i < players; i++) {
        bests[i] = new_key(&board);
    }
    qsort(bests, players, sizeof *bests, compare_keys);
    double before = heap_bytes();
    rank(&board);

    AUTO_FREE char *label = g_strdup_printf("%u M players, %s scores", players / 1000000,
                                            scores < 100 ? "clustered" : "spread");
    report("update", update, &board, label);
    report("rank", rank, &board, label);
    report("page of 50", page, &board, label);
    bench_report((heap_bytes() - before) / players, "B a row", AT_MOST(64), "  heap in use");
}

int main(void) {
    uint64_t seed = bench_seed();
    measure(seed, 1000000, 1000000000);
    measure(seed, 1000000, 5);
    measure(seed, 10000000, 1000000000);
    return 0;
}
