#include "tiled/tile_data.h"

#include "os/inflate.h"

#include <string.h>
#include <zstd.h>

static bool read_base64(uint32_t *ids, size_t count, const char *text, const char *compression) {
    size_t size = 0;
    size_t wanted = count * sizeof *ids;
    AUTO_FREE uint8_t *packed = g_base64_decode(text, &size);
    bool exact = g_str_equal(compression, "zstd")
                     ? ZSTD_decompress(ids, wanted, packed, size) == wanted
                 : *compression ? inflate_exactly(ids, wanted, packed, size, true)
                                : size == wanted && memcpy(ids, packed, size);
    if (!exact) {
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
    if (!g_strv_contains((const char *[]){"", "zlib", "gzip", "zstd", NULL}, compression)) {
        import_fail(import, ERROR_MALFORMED,
                    "%s has the unknown compression \"%.40s\"; in Map Properties, set Tile Layer "
                    "Format to CSV",
                    label, compression);
        return NULL;
    }
    uint32_t *ids = g_new(uint32_t, count);
    const char *csv = json_string_value(json_object_get(block, "csv")); /* see json_prune.h */
    const char *base64 = json_string_value(json_object_get(block, "data"));
    if (csv ? read_csv(ids, count, csv) : base64 && read_base64(ids, count, base64, compression)) {
        return ids;
    }
    free(ids);
    import_fail(import, ERROR_DAMAGED,
                "%s is damaged: its data is not the %zu tile ids that its size calls for; save the "
                "map again in Tiled",
                label, count);
    return NULL;
}
