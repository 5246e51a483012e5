#include "tiled/tile_data.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

/* Each fills `out` exactly, from all of `in`. */
typedef bool Decompress(void *out, size_t out_size, uint8_t *in, size_t in_size);

static bool decompress_plain(void *out, size_t out_size, uint8_t *in, size_t in_size) {
    if (in_size != out_size) {
        return false;
    }
    memcpy(out, in, out_size);
    return true;
}

static bool decompress_deflate(void *out, size_t out_size, uint8_t *in, size_t in_size) {
    const int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream = {
        .next_in = in, .avail_in = (uInt)in_size, .next_out = out, .avail_out = (uInt)out_size};
    bool ended =
        inflateInit2(&stream, zlib_or_gzip) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return ended && stream.avail_in == 0 && stream.avail_out == 0;
}

static bool decompress_zstd(void *out, size_t out_size, uint8_t *in, size_t in_size) {
    return ZSTD_decompress(out, out_size, in, in_size) == out_size;
}

static Decompress *decompressor_for(const char *compression) {
    if (g_str_equal(compression, "zlib") || g_str_equal(compression, "gzip")) {
        return decompress_deflate;
    }
    if (g_str_equal(compression, "zstd")) {
        return decompress_zstd;
    }
    return *compression ? NULL : decompress_plain;
}

static bool read_base64(uint32_t *ids, size_t count, const char *text, Decompress *decompress) {
    size_t size = 0;
    AUTO_FREE uint8_t *packed = g_base64_decode(text, &size);
    if (!decompress(ids, count * sizeof *ids, packed, size)) {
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

uint32_t *tile_data_decode(Import *import, const char *label, const json_t *layer,
                           const json_t *block, size_t count) {
    const char *compression = import_text(import, label, layer, "compression");
    Decompress *decompress = decompressor_for(compression);
    if (!decompress) {
        import_fail(import, ERROR_MALFORMED,
                    "%s has the unknown compression \"%.40s\"; in Map Properties, set Tile Layer "
                    "Format to CSV",
                    label, compression);
        return NULL;
    }
    uint32_t *ids = g_new(uint32_t, count);
    const char *csv = json_string_value(json_object_get(block, "csv")); /* see json_prune.h */
    const char *base64 = json_string_value(json_object_get(block, "data"));
    if (csv ? read_csv(ids, count, csv) : base64 && read_base64(ids, count, base64, decompress)) {
        return ids;
    }
    free(ids);
    import_fail(import, ERROR_DAMAGED,
                "%s is damaged: its data is not the %zu tile ids that its size calls for; save the "
                "map again in Tiled",
                label, count);
    return NULL;
}
