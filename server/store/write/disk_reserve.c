#include "store/write/disk_reserve.h"

#include "base/macros.h"
#include "os/disk.h"

#include <glib.h>

enum {
    MAX_BYTES = 32 << 20,    /* 8 KiB for each player whom a server can hold */
    OPENING_BYTES = 64 << 10 /* SQLite makes an index of its log before it reads anything */
};

struct DiskReserve {
    char *folder, *path;
    uint64_t margin_bytes, full_bytes;
    _Atomic uint64_t bytes;
};

DiskReserve *disk_reserve_open(const char *folder, uint64_t margin_bytes) {
    DiskReserve *reserve = g_new(DiskReserve, 1);
    reserve->folder = g_strdup(folder);
    reserve->path = g_build_filename(folder, "reserve", NULL);
    reserve->margin_bytes = MIN(margin_bytes, disk_space(folder).size / 10);
    reserve->full_bytes = MIN(reserve->margin_bytes / 2, MAX_BYTES);
    reserve->bytes = disk_occupied(reserve->path);
    disk_reserve_make_room(reserve, OPENING_BYTES);
    return reserve;
}

void disk_reserve_close(DiskReserve *reserve) {
    g_free(reserve->folder);
    g_free(reserve->path);
    g_free(reserve);
}

static uint64_t missing_bytes(const DiskReserve *reserve) {
    return reserve->full_bytes - MIN(reserve->bytes, reserve->full_bytes);
}

bool disk_reserve_has_margin(const DiskReserve *reserve, uint64_t spare_bytes) {
    return disk_space(reserve->folder).free + spare_bytes >=
           reserve->margin_bytes + missing_bytes(reserve);
}

static bool resize(DiskReserve *reserve, uint64_t bytes) {
    bool resized = disk_occupy(reserve->path, bytes);
    reserve->bytes = resized ? bytes : reserve->bytes;
    return resized;
}

void disk_reserve_refill(DiskReserve *reserve) {
    if (missing_bytes(reserve) > 0 && disk_reserve_has_margin(reserve, 0)) {
        resize(reserve, reserve->full_bytes);
    }
}

bool disk_reserve_release(DiskReserve *reserve, uint64_t bytes) {
    return reserve->bytes > 0 && resize(reserve, reserve->bytes - MIN(bytes, reserve->bytes));
}

bool disk_reserve_make_room(DiskReserve *reserve, uint64_t bytes) {
    uint64_t free_bytes = disk_space(reserve->folder).free;
    return free_bytes >= bytes || (free_bytes + reserve->bytes >= bytes &&
                                   disk_reserve_release(reserve, bytes - free_bytes));
}

bool disk_reserve_is_half_full(const DiskReserve *reserve) {
    return reserve->bytes > reserve->full_bytes / 2;
}
