#include "base/array.h"
#include "base/crc32.h"
#include "game/profile/journal.h"
#include "replay/recorder.h"
#include "support/check.h"

#include <string.h>

enum {
    RECORDS = 7,
    RECORD_TICKS = 30
};

static void append(uint8_t **bytes, Blob *more) {
    memcpy(arraddnptr(*bytes, more->size), more->data, more->size);
    blob_unref(more);
}

static uint32_t ticks_in(const void *data, size_t size) {
    char destination[JOURNAL_DESTINATION_SIZE];
    AUTO(Run) run = journal_decode(data, size, destination, NULL);
    assert_true(!run || run_verify(run, NULL));
    return run ? run->content.claim.ticks : 0;
}

static void the_checksum_is_the_standard_crc_32(void **state) {
    (void)state;
    assert_int_equal(crc32_of((const uint8_t *)"123456789", 9), 0xcbf43926);
}

static void a_cut_or_an_altered_byte_loses_only_what_follows(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_RUSH, 7);
    AUTO_ARRAY uint8_t *data = NULL;
    append(&data, journal_encode(course, ORIGIN_PLAYED, "a:1", (Inputs){0}));
    for (unsigned i = 0; i < RECORDS; i++) {
        Span spans[] = {span_make(i & KEYS_ALL, 1), span_make(KEYS_NONE, RECORD_TICKS - 1)};
        append(&data, journal_encode_keys((Inputs){spans, 2}));
    }
    size_t size = arrlenu(data);
    uint32_t before = 0;
    for (size_t at = 0; at < size; at++) {
        uint32_t ticks = ticks_in(data, at);
        assert_in_range(ticks, before, before + RECORD_TICKS);
        data[at] ^= 1;
        assert_int_equal(ticks_in(data, size), ticks);
        data[at] ^= 1;
        before = ticks;
    }
    assert_int_equal(before, (RECORDS - 1) * RECORD_TICKS);
    assert_int_equal(ticks_in(data, size), RECORDS * RECORD_TICKS);
}

static void a_run_of_the_greatest_length_is_recovered_whole(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 7);
    AUTO_FREE Span *spans = memory_new(Span, SIM_MAX_TICKS);
    for (size_t tick = 0; tick < SIM_MAX_TICKS; tick++) {
        spans[tick] = span_make(tick % 2 ? KEYS_LEFT : KEYS_RIGHT, 1);
    }
    Inputs inputs = {spans, SIM_MAX_TICKS};
    AUTO(Blob) journal = journal_encode(course, ORIGIN_PLAYED, "a:1", inputs);
    char destination[JOURNAL_DESTINATION_SIZE];
    AUTO(Run) run = journal_decode(journal->data, journal->size, destination, NULL);
    assert_int_equal(run->content.claim.end, END_LIMIT);
    assert_true(run_verify(run, NULL));
    assert_string_equal(destination, "a:1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_the_standard_crc_32),
        cmocka_unit_test(a_cut_or_an_altered_byte_loses_only_what_follows),
        cmocka_unit_test(a_run_of_the_greatest_length_is_recovered_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
