#include "support/check.h"
#include "web/site/page_cache.h"

static int make_cache(void **state) {
    *state = page_cache_new();
    return 0;
}

static int free_cache(void **state) {
    page_cache_free(*state);
    return 0;
}

static void keep(PageCache *cache, const char *key, PageVersion version, Caching caching) {
    AUTO_CLEAR(HttpResponse) page = http_response(MHD_HTTP_OK, TYPE_TEXT, g_string_new(key));
    page.caching = caching;
    page_cache_keep(cache, key, version, &page);
}

static bool has(PageCache *cache, const char *key, PageVersion now, PageAge age) {
    AUTO_CLEAR(HttpResponse) page = {0};
    bool is_found = page_cache_find(cache, key, now, age, &page);
    if (is_found) {
        assert_memory_equal(page.body->data, key, page.body->size);
    }
    return is_found;
}

static void a_page_is_outdated_by_a_commit_or_a_status_and_gone_after_an_act(void **state) {
    PageCache *cache = *state;
    keep(cache, "/", (PageVersion){0}, CACHE_CHECK);
    keep(cache, "/moderate", (PageVersion){0}, CACHE_NEVER);
    assert_true(has(cache, "/", (PageVersion){0}, PAGE_CURRENT));
    assert_false(has(cache, "/", (PageVersion){.revision = 1}, PAGE_CURRENT));
    assert_false(has(cache, "/", (PageVersion){.status_ms = 1}, PAGE_CURRENT));
    assert_true(has(cache, "/", (PageVersion){.revision = 1, .status_ms = 1}, PAGE_OUTDATED));
    assert_false(has(cache, "/", (PageVersion){.acts = 1}, PAGE_OUTDATED));
    assert_false(has(cache, "/moderate", (PageVersion){0}, PAGE_OUTDATED));
}

static void a_crawler_does_not_push_out_the_page_that_a_crowd_asks_for(void **state) {
    PageCache *cache = *state;
    keep(cache, "/", (PageVersion){0}, CACHE_CHECK);
    for (int i = 0; i < 1000; i++) {
        AUTO_FREE char *key = g_strdup_printf("/runs/%d", i);
        keep(cache, key, (PageVersion){0}, CACHE_CHECK);
        assert_true(has(cache, "/", (PageVersion){0}, PAGE_CURRENT));
    }
    assert_false(has(cache, "/runs/0", (PageVersion){0}, PAGE_CURRENT));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            a_page_is_outdated_by_a_commit_or_a_status_and_gone_after_an_act, make_cache,
            free_cache),
        cmocka_unit_test_setup_teardown(a_crawler_does_not_push_out_the_page_that_a_crowd_asks_for,
                                        make_cache, free_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
