#include "files/map_watch.h"

#include "os/file.h"
#include "tiled/level_map.h"

struct MapWatch {
    TextList paths; /* the map's first */
    uint64_t told, seen;
};

static uint64_t stamp_of(const MapWatch *watch) {
    uint64_t sum = 0;
    for (size_t i = 0; i < watch->paths.count; i++) {
        sum += file_change_stamp(watch->paths.items[i]);
    }
    return sum;
}

static void list_files(MapWatch *watch, const char *path) {
    TextList paths = {0};
    text_list_add(&paths, "%s", path);
    uint64_t before = file_change_stamp(path); /* so that a save while it is read is not missed */
    level_map_list_linked(path, &paths);
    text_list_clear(&watch->paths);
    watch->paths = paths;
    watch->told = watch->seen = stamp_of(watch) - file_change_stamp(paths.items[0]) + before;
}

MapWatch *map_watch_new(const char *path) {
    MapWatch *watch = memory_new(MapWatch, 1);
    list_files(watch, path);
    return watch;
}

bool map_watch_poll(MapWatch *watch) {
    uint64_t last = watch->seen;
    watch->seen = stamp_of(watch);
    if (watch->seen != last || watch->seen == watch->told) {
        return false;
    }
    list_files(watch, watch->paths.items[0]);
    return true;
}

void map_watch_free(MapWatch *watch) {
    text_list_clear(&watch->paths);
    free(watch);
}
