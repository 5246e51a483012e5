#include "maps.h"

#include "support/scratch.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

char *map_text(const char *layers, const char *fields) {
    char *text = g_strdup_printf("{'type':'map','orientation':'orthogonal','width':10,'height':10,"
                                 "'tilewidth':32,'tileheight':32,'layers':[%s]%s}",
                                 layers, fields);
    return g_strdelimit(text, "'", '"');
}

LevelMap *map_accepted(const char *layers, const char *fields) {
    AUTO_FREE char *text = map_text(layers, fields);
    Error *error = NULL;
    LevelMap *map = level_map_parse(text, strlen(text), &error);
    assert_no_error(error);
    return map;
}

void assert_map_refused(const char *layers, const char *fields, ErrorCode code, const char *words) {
    AUTO_FREE char *text = map_text(layers, fields);
    Error *error = NULL;
    assert_null(level_map_parse(text, strlen(text), &error));
    assert_error(&error, code, words);
}

static void assert_same_box(LevelBox a, LevelBox b) {
    assert_int_equal(a.kind, b.kind);
    assert_int_equal(a.x_px, b.x_px);
    assert_int_equal(a.y_px, b.y_px);
    assert_int_equal(a.width_px, b.width_px);
    assert_int_equal(a.height_px, b.height_px);
    assert_int_equal(a.heading, b.heading);
    assert_int_equal(a.travel_px, b.travel_px);
}

void assert_boxes(const LevelMap *map, const LevelBox *boxes, size_t count) {
    assert_int_equal(map->plan.box_count, count + 1);
    const LevelBox *box = map->plan.boxes;
    for (size_t i = 0; i < count; i++) {
        box += box->kind == BOX_GOAL;
        assert_same_box(*box++, boxes[i]);
    }
}

void assert_same_level(const LevelMap *a, const LevelMap *b) {
    assert_int_equal(a->plan.movement, b->plan.movement);
    assert_int_equal(a->plan.pit, b->plan.pit);
    assert_int_equal(a->plan.width_px, b->plan.width_px);
    assert_int_equal(a->plan.height_px, b->plan.height_px);
    assert_int_equal(a->plan.start_x_px, b->plan.start_x_px);
    assert_int_equal(a->plan.start_y_px, b->plan.start_y_px);
    assert_int_equal(a->plan.box_count, b->plan.box_count);
    for (uint32_t i = 0; i < a->plan.box_count; i++) {
        assert_same_box(a->plan.boxes[i], b->plan.boxes[i]);
    }
}

LevelMap *map_load_files(const char *const *files, Error **error) {
    char *folder = scratch_new();
    for (const char *const *file = files; *file; file += 2) {
        AUTO_FREE char *path = g_build_filename(folder, file[0], NULL);
        AUTO_FREE char *parent = g_path_get_dirname(path);
        AUTO_FREE char *text = g_strdelimit(g_strdup(file[1]), "'", '"');
        assert_int_equal(g_mkdir_with_parents(parent, 0700), 0);
        assert_true(g_file_set_contents_full(path, text, -1, 0, 0600, NULL));
    }
    AUTO_FREE char *path = g_build_filename(folder, files[0], NULL);
    LevelMap *map = level_map_load(path, error);
    scratch_free(folder);
    return map;
}

static size_t deflate_into(uint8_t *out, size_t room, void *in, size_t size, int window_bits) {
    z_stream stream = {
        .next_in = in, .avail_in = (uInt)size, .next_out = out, .avail_out = (uInt)room};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, window_bits, 8, 0), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return stream.total_out;
}

char *encode_cells(const uint32_t *ids, size_t count, const char *compression) {
    size_t size = count * sizeof *ids;
    g_autoptr(GArray) words = g_array_new(false, false, sizeof *ids);
    uint32_t *plain = &g_array_index(g_array_set_size(words, (guint)count), uint32_t, 0);
    for (size_t i = 0; i < count; i++) {
        plain[i] = GUINT32_TO_LE(ids[i]);
    }
    if (!*compression) {
        return g_base64_encode((uint8_t *)plain, size);
    }
    size_t room = size + 1024;
    AUTO_FREE uint8_t *packed = g_malloc(room);
    int window_bits = g_str_equal(compression, "gzip") ? MAX_WBITS + 16 : MAX_WBITS;
    return g_base64_encode(packed, g_str_equal(compression, "zstd")
                                       ? ZSTD_compress(packed, room, plain, size, 1)
                                       : deflate_into(packed, room, plain, size, window_bits));
}
