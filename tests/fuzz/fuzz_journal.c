#include "base/crc32.h"
#include "fuzz.h"
#include "game/profile/journal.h"

#include <assert.h>
#include <glib.h>

static void parse(const uint8_t *data, size_t size) {
    char destination[JOURNAL_DESTINATION_SIZE];
    AUTO(Run) run = journal_decode(data, size, destination, NULL);
    assert(!run || run_verify(run, NULL));
}

/* The input is tried as it is, and then with a right CRC after each record, to get past them. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    parse(data, size);
    AUTO_FREE uint8_t *sealed = g_malloc(5 * size + 1);
    ByteWriter writer = bytes_writer(sealed, 5 * size + 1);
    ByteReader reader = bytes_reader(data, size);
    size_t length = 0;
    for (const uint8_t *record; (record = bytes_read_blob(&reader, size, &length));) {
        bytes_write_blob(&writer, record, length);
        bytes_write_uint(&writer, crc32_of(record, length), 4);
    }
    parse(sealed, writer.size);
    return 0;
}
