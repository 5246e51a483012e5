#include "files/ghost_file.h"

#include "base/macros.h"
#include "os/file.h"
#include "os/inflate.h"

#include <glib.h>
#define ZLIB_CONST
#include <zlib.h>

/* Setting up zlib's usual tables costs more than compressing a short run, so ours fit it. */
static Blob *deflate_at(Blob *content, int level) {
    enum {
        MIN_WINDOW_BITS = 9,
        WINDOW_TO_MEMORY_LEVEL = 6
    };
    size_t size = content->size;
    int window_bits = CLAMP((int)g_bit_storage(size) + 1, MIN_WINDOW_BITS, MAX_WBITS);
    z_stream stream = {.next_in = content->data, .avail_in = (uInt)size};
    int status = deflateInit2(&stream, level, Z_DEFLATED, -window_bits,
                              window_bits - WINDOW_TO_MEMORY_LEVEL, Z_FILTERED);
    g_assert(status == Z_OK);

    stream.avail_out = (uInt)deflateBound(&stream, size);
    uint8_t *packed = stream.next_out = g_malloc(stream.avail_out);
    status = deflate(&stream, Z_FINISH);
    g_assert(status == Z_STREAM_END);
    deflateEnd(&stream);
    return blob_take(packed, stream.total_out);
}

/* Reading a short run's Huffman tables takes about a tenth as long as verifying it, so they must
 * save more than a few bytes. */
static Blob *pack(Blob *content) {
    enum {
        SHORT_SIZE = 512,
        FEW_BYTES = 16
    };
    AUTO(Blob) packed = deflate_at(content, Z_DEFAULT_COMPRESSION);
    bool stored = (packed->data[0] & 6) == 0; /* the first block's type */
    bool worth_it =
        stored || content->size > SHORT_SIZE || packed->size + FEW_BYTES < content->size;
    return worth_it ? TAKE(packed) : deflate_at(content, Z_NO_COMPRESSION);
}

static uint32_t zlib_crc(const uint8_t *data, size_t size) {
    return (uint32_t)crc32_z(0, data, size);
}

Blob *ghost_file_encode(const Run *run) {
    AUTO(Blob) packed = pack(run->bytes);
    GhostEnvelope envelope = {
        .content_size = run->bytes->size, .packed = packed->data, .packed_size = packed->size};
    text_store(envelope.player, sizeof envelope.player, run->player);
    return ghost_envelope_write(&envelope, zlib_crc);
}

/* Returns NULL unless the stream ends exactly where both the file and its content should. */
static Blob *unpack(const GhostEnvelope *envelope) {
    size_t size = envelope->content_size;
    AUTO_FREE uint8_t *content = g_malloc(size);
    bool exact = inflate_exactly(content, size, envelope->packed, envelope->packed_size, false);
    return exact ? blob_take(TAKE(content), size) : NULL;
}

Run *ghost_file_decode(const void *data, size_t size, Error **error) {
    GhostEnvelope envelope;
    if (!ghost_envelope_read(&envelope, data, size, zlib_crc, error)) {
        return NULL;
    }
    AUTO(Blob) content = unpack(&envelope);
    return ghost_envelope_run(content, envelope.player, error);
}

Run *ghost_file_load(const char *path, Error **error) {
    AUTO(Blob) file = file_read(path, GHOST_FILE_MAX_SIZE, error);
    return file ? ghost_file_decode(file->data, file->size, error) : NULL;
}

bool ghost_file_save(const Run *run, const char *path, Error **error) {
    AUTO(Blob) file = ghost_file_encode(run);
    return file_write(path, file->data, file->size, FILE_MODE_SHARED, error);
}
