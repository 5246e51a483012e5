/* Any bytes as a row of a shared database's log: news stays within its bounds, and a board in
 * order. And as another server's report of who is playing. */
#include "fuzz.h"

#include "core/monitor/play_report.h"
#include "store/sync/changes.h"

#include <string.h>

enum {
    BOARD = 1,
    PAGE = 64
};

static Ranking *load(int64_t board G_GNUC_UNUSED, void *data G_GNUC_UNUSED) {
    return ranking_new((RankKey[]){{1, 1}, {2, 2}}, 2);
}

static void check_news(const StoreNews *news, void *data G_GNUC_UNUSED) {
    g_assert_cmpint(news->kind, <, STORE_NEWS_COUNT);
    g_assert_nonnull(memchr(news->player.name, 0, sizeof news->player.name));
    g_assert_nonnull(memchr(news->player.ban_reason, 0, sizeof news->player.ban_reason));
}

static void check_order(RankCache *ranks) {
    RankKey keys[PAGE];
    uint32_t count = ranking_page(rank_cache_lock(ranks, BOARD, load, NULL), 0, PAGE, keys);
    rank_cache_unlock(ranks);
    for (uint32_t i = 1; i < count; i++) {
        g_assert_cmpint(rank_key_compare(&keys[i - 1], &keys[i]), <, 0);
    }
}

static void read_play_report(const uint8_t *data, size_t size) {
    ServerStatus status = {0};
    play_report_add(&status, "A", bytes_reader(data, size));
    g_assert_cmpuint(status.climber_count, <=, MONITOR_CLIMBERS);
    for (size_t i = 0; i < status.climber_count; i++) {
        g_assert_nonnull(memchr(status.climbers[i].name, 0, sizeof status.climbers[i].name));
        g_assert_nonnull(memchr(status.climbers[i].board, 0, sizeof status.climbers[i].board));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(RankCache) ranks = rank_cache_new();
    AUTO(CopyIndex) copies = copy_index_new(4096);
    check_order(ranks);
    changes_apply(data, size, &(ChangeTargets){ranks, copies, check_news, NULL});
    check_order(ranks);
    read_play_report(data, size);
    return 0;
}
