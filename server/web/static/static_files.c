#include "web/static/static_files.h"

#include <xxhash.h>

extern const EmbeddedFile web_static_files[];

const EmbeddedFile *static_files_find(const char *name) {
    return embedded_find(web_static_files, name);
}

bool static_files_have_game(void) {
    return static_files_find("game.wasm") != NULL;
}

uint32_t static_files_checksum(void) {
    uint64_t sum = 0;
    for (const EmbeddedFile *file = web_static_files; file->name; file++) {
        sum = XXH3_64bits_withSeed(file->data, file->size, sum);
    }
    return (uint32_t)sum;
}
