#include "base/bytes.h"
#include "base/macros.h"
#include "support/check.h"

#include <glib.h>

static void integers_are_little_endian_and_varints_are_leb128(void **unused G_GNUC_UNUSED) {
    uint8_t data[32];
    ByteWriter writer = bytes_writer(data, sizeof data);
    bytes_write_uint(&writer, 0x0102, 2);
    bytes_write_varint(&writer, 300);
    bytes_write_string(&writer, "hi");
    bytes_write_varint(&writer, UINT64_MAX);
    assert_memory_equal(data, "\x02\x01\xac\x02\x02hi\xff", 8);

    ByteReader reader = bytes_reader(data, writer.size);
    char text[3];
    assert_int_equal(bytes_read_uint(&reader, 2), 0x0102);
    assert_int_equal(bytes_read_varint(&reader, 300), 300);
    bytes_read_string(&reader, text, sizeof text);
    assert_string_equal(text, "hi");
    assert_int_equal(bytes_read_varint(&reader, UINT64_MAX), UINT64_MAX);
    assert_true(bytes_finished(&reader));
}

static void a_padded_cut_or_overlarge_varint_fails(void **unused G_GNUC_UNUSED) {
    const struct {
        const char *data;
        size_t size;
        uint64_t max;
    } cases[] = {
        {"\x81\x00", 2, 9},
        {"\x81", 1, 9},
        {"\x0a", 1, 9},
        {"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02", 10, UINT64_MAX},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ByteReader reader = bytes_reader(cases[i].data, cases[i].size);
        assert_int_equal(bytes_read_varint(&reader, cases[i].max), 0);
        assert_true(reader.failed);
    }
}

static void failure_is_sticky(void **unused G_GNUC_UNUSED) {
    uint8_t data[2] = {7, 7};
    ByteReader reader = bytes_reader(data, sizeof data);
    assert_null(bytes_read(&reader, 3));
    assert_int_equal(bytes_read_uint(&reader, 1), 0);

    ByteWriter writer = bytes_writer(data, sizeof data);
    bytes_write_uint(&writer, 0, 4);
    bytes_write_uint(&writer, 0, 1);
    assert_true(writer.failed && data[0] == 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_are_little_endian_and_varints_are_leb128),
        cmocka_unit_test(a_padded_cut_or_overlarge_varint_fails),
        cmocka_unit_test(failure_is_sticky),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
