/* A ranking against a plain sorted array. */

#include "base/macros.h"
#include "rank/ranking.h"
#include "sim/random.h"
#include "support/check.h"

static guint position_in(const GArray *model, RankKey key) {
    guint at = 0;
    for (guint step = 1U << 20; step > 0; step /= 2) {
        if (at + step <= model->len &&
            rank_key_compare(&g_array_index(model, RankKey, at + step - 1), &key) < 0) {
            at += step;
        }
    }
    return at;
}

static void assert_agrees(const Ranking *ranking, const GArray *model, uint64_t *random) {
    enum {
        LIMIT = 700
    };
    assert_int_equal(ranking_total(ranking), model->len);
    uint32_t offset = (uint32_t)random_between(random, 0, (int32_t)model->len);
    RankKey page[LIMIT];
    uint32_t count = ranking_page(ranking, offset, LIMIT, page);
    assert_int_equal(count, MIN(LIMIT, model->len - offset));
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(page[i].run, g_array_index(model, RankKey, offset + i).run);
        assert_int_equal(ranking_rank(ranking, page[i]), offset + i + 1);
    }
}

/* Grows to some thousands of rows, and shrinks to none. */
static void churn(int32_t scores) {
    uint64_t random = 1;
    AUTO(Ranking) ranking = ranking_new(NULL, 0);
    g_autoptr(GArray) model = g_array_new(false, false, sizeof(RankKey));
    for (int64_t run = 1; run < 12000 || model->len > 0; run++) {
        if (model->len == 0 || random_chance(&random, run < 12000 ? 75 : 20)) {
            RankKey key = {(uint64_t)random_between(&random, 1, scores), run};
            guint at = position_in(model, key);
            assert_int_equal(ranking_rank(ranking, key), at + 1);
            g_array_insert_val(model, at, key);
            ranking_add(ranking, key);
        } else {
            guint at = (guint)random_between(&random, 0, (int32_t)model->len - 1);
            ranking_remove(ranking, g_array_index(model, RankKey, at));
            g_array_remove_index(model, at);
        }
        if (run % 50 == 0 || model->len == 0) {
            assert_agrees(ranking, model, &random);
        }
    }
}

static void ranks_and_pages_follow_any_changes(void **unused G_GNUC_UNUSED) {
    churn(1000000);
}

static void equal_scores_go_to_the_earlier_run(void **unused G_GNUC_UNUSED) {
    churn(1);
    churn(3);
}

static void repeating_a_change_does_nothing(void **unused G_GNUC_UNUSED) {
    AUTO(Ranking) ranking = ranking_new((RankKey[]){{5, 1}, {7, 2}}, 2);
    ranking_add(ranking, (RankKey){5, 1});
    ranking_remove(ranking, (RankKey){6, 3});
    ranking_remove(ranking, (RankKey){0});
    assert_int_equal(ranking_total(ranking), 2);
    assert_int_equal(ranking_page(ranking, UINT32_MAX, 1, &(RankKey){0}), 0);
}

static void a_thinned_out_ranking_gives_its_memory_back(void **unused G_GNUC_UNUSED) {
    enum {
        ROWS = 100000
    };
    AUTO(Ranking) ranking = ranking_new(NULL, 0);
    for (int64_t run = 1; run <= ROWS; run++) {
        ranking_add(ranking, (RankKey){1, run});
    }
    for (int64_t run = ROWS; run > 0; run--) {
        ranking_remove(ranking, (RankKey){1, run % 256 ? run : 0});
    }
    assert_int_equal(ranking_total(ranking), ROWS / 256);
    assert_true(ranking_bytes(ranking) < 64 * (ROWS / 256));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_and_pages_follow_any_changes),
        cmocka_unit_test(equal_scores_go_to_the_earlier_run),
        cmocka_unit_test(repeating_a_change_does_nothing),
        cmocka_unit_test(a_thinned_out_ranking_gives_its_memory_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
