#include "web/assets.h"

#include "base/embedded.h"
#include "base/macros.h"

#include <zlib.h>

extern const EmbeddedFile web_assets[];

void assets_version(char version[ASSETS_VERSION_SIZE]) {
    uLong sum = 0;
    for (const EmbeddedFile *file = web_assets; file->name; file++) {
        sum = crc32_z(sum, file->data, file->size);
    }
    g_snprintf(version, ASSETS_VERSION_SIZE, "%08lx", sum);
}

bool assets_have_viewer(void) {
    return embedded_find(web_assets, "viewer.wasm") != NULL;
}

static const char *type_of(const char *name) {
    static const struct {
        const char *ending, *type;
    } types[] = {{".css", "text/css; charset=utf-8"},
                 {".js", "text/javascript; charset=utf-8"},
                 {".png", "image/png"},
                 {".wasm", "application/wasm"}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (g_str_has_suffix(name, types[i].ending)) {
            return types[i].type;
        }
    }
    return TYPE_TEXT;
}

bool assets_answer(const char *name, Caching caching, HttpResponse *response) {
    const EmbeddedFile *file = embedded_find(web_assets, name);
    if (file) {
        *response = (HttpResponse){.status = MHD_HTTP_OK,
                                   .type = type_of(name),
                                   .body = blob_copy(file->data, file->size),
                                   .caching = caching};
    }
    return file != NULL;
}
