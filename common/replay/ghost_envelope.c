#include "replay/ghost_envelope.h"

#include "base/macros.h"

#include <assert.h>
#include <string.h>

/* The first byte is not text, so that no input log starts like this. */
static const uint8_t MAGIC[] = {0x89, 'G', 'H', 'O'};
enum {
    CRC_SIZE = 4,
    HEAD_MAX_SIZE = sizeof MAGIC + 1 + RUN_PLAYER_SIZE + 2 * BYTES_VARINT_MAX
};

bool ghost_file_sniff(const void *data, size_t size) {
    return size > 0 && memcmp(data, MAGIC, MIN(size, sizeof MAGIC)) == 0;
}

Blob *ghost_envelope_write(const GhostEnvelope *envelope, Crc32 crc_of) {
    size_t capacity = HEAD_MAX_SIZE + envelope->packed_size + CRC_SIZE;
    ByteWriter writer = bytes_writer(memory_alloc(capacity), capacity);
    bytes_write(&writer, MAGIC, sizeof MAGIC);
    bytes_write_uint(&writer, GHOST_FILE_VERSION, 1);
    bytes_write_string(&writer, envelope->player);
    bytes_write_varint(&writer, envelope->content_size);
    bytes_write_blob(&writer, envelope->packed, envelope->packed_size);
    bytes_write_uint(&writer, crc_of(writer.data, writer.size), CRC_SIZE);
    assert(!writer.failed);
    return blob_take(writer.data, writer.size);
}

static bool check_kind(const uint8_t *data, size_t size, Error **error) {
    if (size == 0) {
        return error_set(error, ERROR_EMPTY, "the file is empty");
    }
    if (!ghost_file_sniff(data, size)) {
        return error_set(error, ERROR_MALFORMED, "it is not a .ghost file");
    }
    if (size > GHOST_FILE_MAX_SIZE) {
        return error_set(error, ERROR_TOO_LARGE, "the file is larger than the limit of %d bytes",
                         GHOST_FILE_MAX_SIZE);
    }
    if (size > sizeof MAGIC && data[sizeof MAGIC] > GHOST_FILE_VERSION) {
        return error_set(error, ERROR_NEWER_VERSION,
                         "the file has format version %d, and this Ghostclimb reads up to %d; "
                         "install a newer one",
                         data[sizeof MAGIC], GHOST_FILE_VERSION);
    }
    return true;
}

bool ghost_envelope_read(GhostEnvelope *envelope, const uint8_t *data, size_t size, Crc32 crc_of,
                         Error **error) {
    if (!check_kind(data, size, error)) {
        return false;
    }
    ByteReader reader = bytes_reader(data, size);
    bytes_read(&reader, sizeof MAGIC);
    uint64_t version = bytes_read_uint(&reader, 1);
    bytes_read_string(&reader, envelope->player, sizeof envelope->player);
    uint64_t content_size = bytes_read_varint(&reader, UINT64_MAX);
    envelope->packed = bytes_read_blob(&reader, SIZE_MAX, &envelope->packed_size);
    uint64_t crc = bytes_read_uint(&reader, CRC_SIZE);
    if (reader.failed) {
        return error_set(
            error, ERROR_TRUNCATED,
            "the file is cut short or damaged: it ends after %zu bytes, before the run "
            "does; copy it again",
            size);
    }
    if (bytes_left(&reader) > 0 || version == 0 || crc != crc_of(data, size - CRC_SIZE)) {
        return error_set(
            error, ERROR_DAMAGED,
            "the file is damaged or was altered: its checksum does not match; copy it again");
    }
    if (content_size > CONTENT_MAX_SIZE) {
        return error_set(error, ERROR_TOO_LARGE,
                         "the run unpacks to more than the limit of %d bytes", CONTENT_MAX_SIZE);
    }
    envelope->content_size = (size_t)content_size;
    return true;
}

Run *ghost_envelope_run(Blob *content, const char *player, Error **error) {
    if (!content) {
        error_put(error, ERROR_DAMAGED,
                  "the file is damaged: it does not unpack to the size that it states");
        return NULL;
    }
    return run_new(content, player, error);
}
