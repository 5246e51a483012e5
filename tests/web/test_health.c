#include "support/check.h"
#include "support/scratch.h"
#include "web/site/health.h"

static unsigned status_at(const WebSources *sources, int64_t now_ms) {
    AUTO_CLEAR(HttpResponse) response = health_check(sources, now_ms);
    return response.status;
}

static void a_loop_that_stops_publishing_is_unhealthy(void **state) {
    (void)state;
    char *folder = scratch_new();
    AUTO(Monitor) monitor = monitor_new();
    WebSources sources = {.store = store_open(folder, NULL, NULL), .monitor = monitor};
    monitor_publish(monitor, &(ServerStatus){.at.steady_ms = HOUR_MS});
    assert_int_equal(status_at(&sources, HOUR_MS + 2 * MONITOR_PUBLISH_MS), 200);
    assert_int_equal(status_at(&sources, HOUR_MS + 6 * SECOND_MS), 503);
    store_close(sources.store);
    scratch_free(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_loop_that_stops_publishing_is_unhealthy)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
