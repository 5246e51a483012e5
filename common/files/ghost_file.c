#include "files/ghost_file.h"

#include "base/macros.h"
#include "os/file.h"

#include <glib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

/* The first byte is not text, so that no input log starts like this. */
static const uint8_t MAGIC[] = {0x89, 'G', 'H', 'O'};
enum {
    CRC_SIZE = 4,
    HEAD_MAX_SIZE = sizeof MAGIC + 1 + RUN_PLAYER_SIZE + 2 * BYTES_VARINT_MAX
};

bool ghost_file_sniff(const void *data, size_t size) {
    return size > 0 && memcmp(data, MAGIC, MIN(size, sizeof MAGIC)) == 0;
}

/* Setting up zlib's usual tables costs more than compressing a short run, so ours fit it. */
static Blob *pack(Blob *content) {
    enum {
        MIN_WINDOW_BITS = 9,
        WINDOW_TO_MEMORY_LEVEL = 6
    };
    size_t size = content->size;
    int window_bits = CLAMP((int)g_bit_storage(size) + 1, MIN_WINDOW_BITS, MAX_WBITS);
    z_stream stream = {.next_in = content->data, .avail_in = (uInt)size};
    int status = deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -window_bits,
                              window_bits - WINDOW_TO_MEMORY_LEVEL, Z_FILTERED);
    g_assert(status == Z_OK);

    stream.avail_out = (uInt)deflateBound(&stream, size);
    uint8_t *packed = stream.next_out = g_malloc(stream.avail_out);
    status = deflate(&stream, Z_FINISH);
    g_assert(status == Z_STREAM_END);
    deflateEnd(&stream);
    return blob_take(packed, stream.total_out);
}

Blob *ghost_file_encode(const Run *run) {
    AUTO(Blob) packed = pack(run->bytes);
    size_t capacity = HEAD_MAX_SIZE + packed->size + CRC_SIZE;
    ByteWriter writer = bytes_writer(g_malloc(capacity), capacity);
    bytes_write(&writer, MAGIC, sizeof MAGIC);
    bytes_write_uint(&writer, GHOST_FILE_VERSION, 1);
    bytes_write_string(&writer, run->player);
    bytes_write_varint(&writer, run->bytes->size);
    bytes_write_blob(&writer, packed->data, packed->size);
    bytes_write_uint(&writer, crc32_z(0, writer.data, writer.size), CRC_SIZE);
    g_assert(!writer.failed);
    return blob_take(writer.data, writer.size);
}

typedef struct {
    char player[RUN_PLAYER_SIZE];
    uint64_t content_size;
    const uint8_t *packed;
    size_t packed_size;
} Envelope;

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

static bool open_envelope(Envelope *envelope, const uint8_t *data, size_t size, Error **error) {
    ByteReader reader = bytes_reader(data, size);
    bytes_read(&reader, sizeof MAGIC);
    uint64_t version = bytes_read_uint(&reader, 1);
    bytes_read_string(&reader, envelope->player, sizeof envelope->player);
    envelope->content_size = bytes_read_varint(&reader, UINT64_MAX);
    envelope->packed = bytes_read_blob(&reader, SIZE_MAX, &envelope->packed_size);
    uint64_t crc = bytes_read_uint(&reader, CRC_SIZE);
    if (reader.failed) {
        return error_set(
            error, ERROR_TRUNCATED,
            "the file is cut short or damaged: it ends after %zu bytes, before the run "
            "does; copy it again",
            size);
    }
    if (bytes_left(&reader) > 0 || version == 0 || crc != crc32_z(0, data, size - CRC_SIZE)) {
        return error_set(
            error, ERROR_DAMAGED,
            "the file is damaged or was altered: its checksum does not match; copy it again");
    }
    if (envelope->content_size > CONTENT_MAX_SIZE) {
        return error_set(error, ERROR_TOO_LARGE,
                         "the run unpacks to more than the limit of %d bytes", CONTENT_MAX_SIZE);
    }
    return true;
}

/* Returns NULL unless the stream ends exactly where both the file and its content should. */
static Blob *unpack(const Envelope *envelope) {
    size_t size = (size_t)envelope->content_size;
    AUTO_FREE uint8_t *content = g_malloc(size);
    z_stream stream = {.next_in = envelope->packed,
                       .avail_in = (uInt)envelope->packed_size,
                       .next_out = content,
                       .avail_out = (uInt)size};
    int status = inflateInit2(&stream, -MAX_WBITS);
    g_assert(status == Z_OK);
    bool exact =
        inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_in == 0 && stream.avail_out == 0;
    inflateEnd(&stream);
    return exact ? blob_take(TAKE(content), size) : NULL;
}

Run *ghost_file_decode(const void *data, size_t size, Error **error) {
    Envelope envelope;
    if (!check_kind(data, size, error) || !open_envelope(&envelope, data, size, error)) {
        return NULL;
    }
    AUTO(Blob) content = unpack(&envelope);
    if (!content) {
        return error_null(error, ERROR_DAMAGED,
                          "the file is damaged: it does not unpack to the size that it states");
    }
    return run_new(content, envelope.player, error);
}

Run *ghost_file_load(const char *path, Error **error) {
    AUTO(Blob) file = file_read(path, GHOST_FILE_MAX_SIZE, error);
    return file ? ghost_file_decode(file->data, file->size, error) : NULL;
}

bool ghost_file_save(const Run *run, const char *path, Error **error) {
    AUTO(Blob) file = ghost_file_encode(run);
    return file_write(path, file->data, file->size, FILE_MODE_SHARED, error);
}
