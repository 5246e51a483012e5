/* The .ghost format, and what it says about files that are not right. */

#include "base/macros.h"
#include "bot/bot.h"
#include "files/ghost_file.h"
#include "replay/recorder.h"
#include "sim/random.h"
#include "support/check.h"

#include <glib.h>
#include <string.h>
#include <zlib.h>

static Run *sample_run(void) {
    AUTO(Course) course = course_new_climb(MODE_RUSH, UINT64_MAX);
    AUTO(Run) run = bot_play(course, (BotStyle){8, 0, 1200});
    return run_with_player(run, "Zoë");
}

static GByteArray *sample_file(void) {
    AUTO(Run) run = sample_run();
    AUTO(Blob) file = ghost_file_encode(run);
    return g_byte_array_append(g_byte_array_new(), file->data, (guint)file->size);
}

static void assert_round_trip(const Run *run) {
    AUTO(Blob) file = ghost_file_encode(run);
    AUTO(Error) error = NULL;
    AUTO(Run) back = ghost_file_decode(file->data, file->size, &error);
    assert_no_error(error);
    run_verify(back, &error);
    assert_no_error(error);
    assert_true(blob_equal(run->bytes, back->bytes));
    assert_string_equal(back->player, run->player);
    assert_string_equal(back->course->name, run->course->name);
}

static void assert_refused(const GByteArray *file, ErrorCode code, const char *words) {
    AUTO(Error) error = NULL;
    assert_null(ghost_file_decode(file->data, file->len, &error));
    assert_error(&error, code, words);
}

/* A file with a right checksum, whatever else is wrong with it. */
static GByteArray *seal(const void *content, size_t size, uint64_t stated_size, size_t junk) {
    uLongf packed_size = compressBound(size);
    AUTO_FREE uint8_t *packed = g_malloc(packed_size);
    assert_int_equal(compress(packed, &packed_size, content, size), Z_OK);
    ByteWriter writer = bytes_writer(g_malloc(packed_size + 64), packed_size + 64);
    bytes_write(&writer, "\x89GHO\x01\x00", 6);
    bytes_write_varint(&writer, stated_size);
    bytes_write_blob(&writer, packed + 2, packed_size - 6 + junk); /* without zlib's own wrapping */
    bytes_write_uint(&writer, crc32_z(0, writer.data, writer.size), 4);
    return g_byte_array_new_take(writer.data, writer.size);
}

static void a_run_comes_back_as_it_went_in(void **unused G_GNUC_UNUSED) {
    AUTO(Run) climb = sample_run();
    assert_round_trip(climb);

    AUTO(Course) level = course_new_builtin("cave");
    AUTO(Recorder) recorder = recorder_new(level, ORIGIN_PRACTICE);
    AUTO(Run) no_ticks = recorder_run(recorder, NULL);
    assert_round_trip(no_ticks);
}

static void the_largest_run_that_can_be_recorded_loads_and_verifies(void **unused G_GNUC_UNUSED) {
    enum {
        SIDE = 256,
        PITCH_PX = 250
    };
    AUTO_FREE LevelBox *boxes = g_new(LevelBox, LEVEL_MAX_BOXES);
    for (int32_t i = 0; i < LEVEL_MAX_BOXES; i++) {
        boxes[i] = (LevelBox){.kind = i == 0 ? BOX_GOAL : BOX_SOLID,
                              999 + i % SIDE * PITCH_PX,
                              999 + i / SIDE * PITCH_PX,
                              130,
                              130};
    }
    LevelPlan plan = {.width_px = 65536,
                      .height_px = 65536,
                      .start_x_px = 20,
                      .boxes = boxes,
                      .box_count = LEVEL_MAX_BOXES};
    AUTO(Course) course = course_new_level("vast", &plan, RULES_FIRST_FIT, NULL);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    uint64_t random = 1;
    for (SimKeys keys = 0; recorder_hold(recorder, keys, 1, NULL) == 1;) {
        keys ^= (SimKeys)random_between(&random, 1, KEYS_ALL);
    }
    AUTO(Run) run = recorder_run(recorder, NULL);
    assert_int_equal(run->content.inputs.count, 6 * 3600 * 60);
    assert_int_equal(run->content.claim.end, END_LIMIT);
    assert_round_trip(run);
}

static void
a_file_takes_at_most_100_bytes_and_1_2_for_each_key_change(void **unused G_GNUC_UNUSED) {
    for (unsigned i = 0; i < 20; i++) {
        AUTO(Course) course = course_new_climb((SimMode)(i % 2), UINT64_MAX - i);
        AUTO(Run) run = bot_play(course, (BotStyle){7 + i % 4, 0, 60 + i * 500});
        AUTO(Blob) file = ghost_file_encode(run);
        size_t changes = 0;
        SimKeys keys = KEYS_NONE;
        for (Inputs rest = run->content.inputs; inputs_take(&rest, &keys) > 0;) {
            changes++;
        }
        assert_in_range(file->size, 1, 100 + changes * 12 / 10);
    }
}

static void a_file_cut_anywhere_says_so(void **unused G_GNUC_UNUSED) {
    g_autoptr(GByteArray) file = sample_file();
    while (--file->len > 0) {
        assert_refused(file, ERROR_TRUNCATED, "cut short");
    }
    assert_refused(file, ERROR_EMPTY, "empty");
}

static void no_flipped_bit_goes_unnoticed(void **unused G_GNUC_UNUSED) {
    g_autoptr(GByteArray) file = sample_file();
    for (size_t bit = 0; bit < file->len * 8; bit++) {
        file->data[bit / 8] ^= (uint8_t)(1U << bit % 8);
        assert_null(ghost_file_decode(file->data, file->len, NULL));
        file->data[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    file->data[file->len / 2] ^= 1;
    assert_refused(file, ERROR_DAMAGED, "checksum");
}

static void bytes_after_the_end_are_damage(void **unused G_GNUC_UNUSED) {
    g_autoptr(GByteArray) file = sample_file();
    g_byte_array_append(file, (const uint8_t *)"\n", 1);
    assert_refused(file, ERROR_DAMAGED, "damaged");
}

static void a_newer_format_or_newer_rules_are_named_with_what_to_do(void **unused G_GNUC_UNUSED) {
    g_autoptr(GByteArray) file = sample_file();
    file->data[4] = 7;
    assert_refused(file, ERROR_NEWER_VERSION,
                   "version 7, and this Ghostclimb reads up to 1; install");

    g_autoptr(GByteArray) future = seal("\x09\x7f", 2, 2, 0); /* rules 9, in a mode that we lack */
    assert_refused(future, ERROR_NEWER_VERSION, "rules version 9");
}

static void a_stream_must_unpack_to_exactly_its_stated_size(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = sample_run();
    size_t size = run->bytes->size;
    const void *content = run->bytes->data;
    g_autoptr(GByteArray) right = seal(content, size, size, 0);
    AUTO(Run) back = ghost_file_decode(right->data, right->len, NULL);
    assert_non_null(back);

    const size_t wrongs[][2] = {{size - 1, 0}, {size + 1, 0}, {size, 1}, {0, 0}};
    for (size_t i = 0; i < COUNT_OF(wrongs); i++) {
        g_autoptr(GByteArray) file = seal(content, size, wrongs[i][0], wrongs[i][1]);
        assert_refused(file, ERROR_DAMAGED, "does not unpack");
    }
}

static void an_oversized_file_or_content_is_refused_before_unpacking(void **unused G_GNUC_UNUSED) {
    g_autoptr(GByteArray) bomb = seal("x", 1, UINT64_C(1) << 40, 0);
    assert_refused(bomb, ERROR_TOO_LARGE, "unpacks to more than");
    g_byte_array_set_size(bomb, GHOST_FILE_MAX_SIZE + 1);
    assert_refused(bomb, ERROR_TOO_LARGE, "larger than the limit");
}

static void a_label_is_made_printable_and_cut_between_characters(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = sample_run();
    g_autoptr(GString) label = g_string_new("\033[2Ja");
    for (int i = 0; i < 60; i++) {
        g_string_append(label, "é");
    }
    AUTO(Run) labelled = run_with_player(run, label->str);
    assert_true(g_str_has_prefix(labelled->player, "\uFFFD[2Jaé"));
    assert_true(g_utf8_validate(labelled->player, -1, NULL));
    assert_int_equal(strlen(labelled->player), 95);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_comes_back_as_it_went_in),
        cmocka_unit_test(the_largest_run_that_can_be_recorded_loads_and_verifies),
        cmocka_unit_test(a_file_takes_at_most_100_bytes_and_1_2_for_each_key_change),
        cmocka_unit_test(a_file_cut_anywhere_says_so),
        cmocka_unit_test(no_flipped_bit_goes_unnoticed),
        cmocka_unit_test(bytes_after_the_end_are_damage),
        cmocka_unit_test(a_newer_format_or_newer_rules_are_named_with_what_to_do),
        cmocka_unit_test(a_stream_must_unpack_to_exactly_its_stated_size),
        cmocka_unit_test(an_oversized_file_or_content_is_refused_before_unpacking),
        cmocka_unit_test(a_label_is_made_printable_and_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
