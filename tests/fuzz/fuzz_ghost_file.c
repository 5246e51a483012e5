/* .ghost files and the content in them. The first byte picks which, as a fuzzer seldom gets past
 * both a checksum and compression. The rest is also tried as a level that a server hands on. */
#include "fuzz.h"

#include "files/ghost_file.h"
#include "inspect/invariants.h"
#include "replay/level_download.h"

#include <glib.h>
#include <zlib.h>

enum {
    CRC_SIZE = 4,
    MAX_TICKS_CHECKED = 2000
};

static Run *decode_with_good_checksum(const uint8_t *data, size_t size, Error **error) {
    AUTO_FREE uint8_t *file = g_malloc(size + CRC_SIZE);
    ByteWriter writer = bytes_writer(file, size + CRC_SIZE);
    bytes_write(&writer, data, size);
    bytes_write_uint(&writer, crc32_z(0, data, size), CRC_SIZE);
    return ghost_file_decode(file, writer.size, error);
}

static Run *decode(uint8_t how, const uint8_t *data, size_t size, Error **error) {
    if (how % 3 == 0) {
        return ghost_file_decode(data, size, error);
    }
    if (how % 3 == 1) {
        return decode_with_good_checksum(data, size, error);
    }
    AUTO(Blob) content = blob_copy(data, size);
    return run_new(content, NULL, error);
}

/* A run's id is a hash of its content, so there must be one encoding only. */
static void check_encoding(const Run *run) {
    RunContent content = run->content;
    AUTO(Run) rewritten = run_new_from_content(run->course, &content, run->player);
    g_assert(blob_equal(rewritten->bytes, run->bytes));

    AUTO(Blob) file = ghost_file_encode(run);
    AUTO(Run) again = ghost_file_decode(file->data, file->size, NULL);
    g_assert(again && blob_equal(again->bytes, run->bytes));
    g_assert(g_str_equal(again->player, run->player));
}

static void read_level_download(const uint8_t *data, size_t size) {
    AUTO(Blob) download = blob_copy(data, size);
    AUTO(Course) level = level_download_read(download, NULL);
    if (level) {
        AUTO(Blob) written = level_download_write(level);
        AUTO(Course) again = level_download_read(written, NULL);
        g_assert(again && course_equal(again, level));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    read_level_download(data + 1, size - 1);
    AUTO(Error) error = NULL;
    AUTO(Run) run = decode(data[0], data + 1, size - 1, &error);
    g_assert(!run != !error);
    if (run) {
        check_encoding(run);
        run_verify(run, NULL);
        if (run->content.claim.ticks <= MAX_TICKS_CHECKED && !invariants_check_run(run, &error)) {
            g_error("%s", error->message);
        }
    }
    return 0;
}
