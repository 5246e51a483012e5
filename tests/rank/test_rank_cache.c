/* Loading, changing and dropping the rankings in memory. */

#include "base/macros.h"
#include "rank/rank_cache.h"
#include "support/check.h"

typedef struct {
    int loads;
    bool fails;
    GAsyncQueue *started, *release; /* if set, a load tells of its start, and waits */
    RankCache *ranks;
} Source;

static Ranking *load(int64_t board G_GNUC_UNUSED, void *data) {
    Source *source = data;
    source->loads++;
    if (source->started) {
        g_async_queue_push(source->started, source);
        g_async_queue_pop(source->release);
    }
    return source->fails ? NULL : ranking_new((RankKey[]){{10, 1}, {20, 2}}, 2);
}

/* -1 if the board cannot be had. */
static int total_of(RankCache *ranks, int64_t board, Source *source) {
    const Ranking *ranking = rank_cache_lock(ranks, board, source ? load : NULL, source);
    if (!ranking) {
        return -1;
    }
    int total = (int)ranking_total(ranking);
    rank_cache_unlock(ranks);
    return total;
}

static void a_board_that_nobody_uses_leaves_memory(void **unused G_GNUC_UNUSED) {
    AUTO(RankCache) ranks = rank_cache_new();
    Source source = {0};
    total_of(ranks, 1, &source);
    total_of(ranks, 2, &source);
    for (int age = 1; age <= 3; age++) {
        assert_int_equal(total_of(ranks, 1, &source), 2);
        rank_cache_age(ranks, 2);
        assert_int_equal(rank_cache_usage(ranks).boards, age <= 2 ? 2 : 1);
    }
    assert_int_equal(source.loads, 2);
    assert_int_equal(total_of(ranks, 2, NULL), -1);
    assert_int_equal(total_of(ranks, 2, &source), 2);
}

static void a_failed_load_is_tried_again(void **unused G_GNUC_UNUSED) {
    AUTO(RankCache) ranks = rank_cache_new();
    assert_int_equal(total_of(ranks, 1, &(Source){.fails = true}), -1);
    assert_int_equal(total_of(ranks, 1, &(Source){0}), 2);
}

static void *load_slowly(void *data) {
    Source *source = data;
    total_of(source->ranks, 1, source);
    return NULL;
}

static void a_load_holds_up_nobody_and_misses_no_change(void **unused G_GNUC_UNUSED) {
    AUTO(RankCache) ranks = rank_cache_new();
    g_autoptr(GAsyncQueue) started = g_async_queue_new();
    g_autoptr(GAsyncQueue) release = g_async_queue_new();
    Source slow = {.started = started, .release = release, .ranks = ranks};
    GThread *loader = g_thread_new("loader", load_slowly, &slow);
    g_async_queue_pop(started);

    assert_int_equal(total_of(ranks, 1, NULL), -1);
    assert_int_equal(total_of(ranks, 2, &(Source){0}), 2);
    /* The load sees the first two of these, but not the third. */
    const RankChange changes[] = {{1, {0}, {30, 7}}, {1, {30, 7}, {20, 2}}, {1, {0}, {5, 8}}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        rank_cache_change(ranks, &changes[i]);
    }
    rank_cache_age(ranks, 0);

    g_async_queue_push(release, &slow);
    g_thread_join(loader);
    assert_int_equal(total_of(ranks, 1, NULL), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_that_nobody_uses_leaves_memory),
        cmocka_unit_test(a_failed_load_is_tried_again),
        cmocka_unit_test(a_load_holds_up_nobody_and_misses_no_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
