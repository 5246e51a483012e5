#include "tiled/cells.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

/* Each fills `out` exactly, from all of `in`. */
typedef bool Unpack(void *out, size_t out_size, uint8_t *in, size_t in_size);

static bool unpack_plain(void *out, size_t out_size, uint8_t *in, size_t in_size) {
    if (in_size != out_size) {
        return false;
    }
    memcpy(out, in, out_size);
    return true;
}

static bool unpack_deflate(void *out, size_t out_size, uint8_t *in, size_t in_size) {
    const int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream = {
        .next_in = in, .avail_in = (uInt)in_size, .next_out = out, .avail_out = (uInt)out_size};
    bool ended =
        inflateInit2(&stream, zlib_or_gzip) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return ended && stream.avail_in == 0 && stream.avail_out == 0;
}

static bool unpack_zstd(void *out, size_t out_size, uint8_t *in, size_t in_size) {
    return ZSTD_decompress(out, out_size, in, in_size) == out_size;
}

static Unpack *unpacker_for(const char *compression) {
    if (g_str_equal(compression, "zlib") || g_str_equal(compression, "gzip")) {
        return unpack_deflate;
    }
    if (g_str_equal(compression, "zstd")) {
        return unpack_zstd;
    }
    return *compression ? NULL : unpack_plain;
}

static bool read_base64(uint32_t *ids, size_t count, const char *text, Unpack *unpack) {
    size_t size = 0;
    AUTO_FREE uint8_t *packed = g_base64_decode(text, &size);
    if (!unpack(ids, count * sizeof *ids, packed, size)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        ids[i] = GUINT32_FROM_LE(ids[i]);
    }
    return true;
}

static bool read_csv(uint32_t *ids, size_t count, const char *text) {
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        double id = g_ascii_strtod(text, &end);
        char *next = end + strspn(end, " ");
        if (end == text || !(id >= 0 && id <= UINT32_MAX) || id != (uint32_t)id ||
            *next != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
        ids[i] = (uint32_t)id;
        text = next + 1;
    }
    return true;
}

uint32_t *cells_decode(Draft *draft, const char *label, const json_t *layer, const json_t *block,
                       size_t count) {
    const char *compression = draft_text(draft, label, layer, "compression");
    Unpack *unpack = unpacker_for(compression);
    if (!unpack) {
        draft_fail(draft, ERROR_MALFORMED,
                   "%s has the unknown compression \"%.40s\"; in Map Properties, set Tile Layer "
                   "Format to CSV",
                   label, compression);
        return NULL;
    }
    uint32_t *ids = g_new(uint32_t, count);
    const char *csv = json_string_value(json_object_get(block, "csv")); /* see json_prune.h */
    const char *base64 = json_string_value(json_object_get(block, "data"));
    if (csv ? read_csv(ids, count, csv) : base64 && read_base64(ids, count, base64, unpack)) {
        return ids;
    }
    g_free(ids);
    draft_fail(draft, ERROR_DAMAGED,
               "%s is damaged: its data is not the %zu tile ids that its size calls for; save the "
               "map again in Tiled",
               label, count);
    return NULL;
}
