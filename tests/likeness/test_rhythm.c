#include "base/macros.h"
#include "likeness/rhythm.h"
#include "support/check.h"

static uint32_t bits_of_last(const int64_t *timings, size_t count) {
    Rhythm rhythm = {0};
    uint32_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        bits = rhythm_add(&rhythm, timings[i]);
    }
    return bits;
}
#define BITS_OF_LAST(...)                                                                          \
    bits_of_last((int64_t[]){__VA_ARGS__}, COUNT_OF(((int64_t[]){__VA_ARGS__})))

static void a_steady_rhythm_is_no_evidence(void **state) {
    (void)state;
    assert_int_equal(BITS_OF_LAST(30, 30, 30), 0);
    assert_int_equal(BITS_OF_LAST(10, 50, 10, 50), 0);
    assert_int_equal(BITS_OF_LAST(10, 20, 30, 40, 10, 20), 0);
}

static void a_tick_of_jitter_is_one_bit(void **state) {
    (void)state;
    assert_int_equal(BITS_OF_LAST(30, 30, 31), 1);
    assert_int_equal(BITS_OF_LAST(10, 50, 11, 49), 1);
}

static void any_other_timing_is_free(void **state) {
    (void)state;
    assert_int_equal(BITS_OF_LAST(0), RHYTHM_FREE_BITS);
    assert_int_equal(BITS_OF_LAST(30, 30, 30, 32), RHYTHM_FREE_BITS);
    assert_int_equal(BITS_OF_LAST(10, 20, 90, 20), RHYTHM_FREE_BITS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_rhythm_is_no_evidence),
        cmocka_unit_test(a_tick_of_jitter_is_one_bit),
        cmocka_unit_test(any_other_timing_is_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
