/* Keeps the store clear of a full disk. Private to the store; one thread at a time.
 *
 * Ordinary writes stop while less than a margin is free. Another program may fill the disk all the
 * same, so a file in the data folder holds room for what cannot wait: daily runs, moderation, and
 * starting up. The file is cut shorter as they need it, and grows back when there is room. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct DiskReserve DiskReserve;

/* The margin is held to a tenth of the disk. With 0, a file that is there is still drawn on. If the
 * disk is full, this frees enough to open the database. */
DiskReserve *disk_reserve_open(const char *folder, uint64_t margin_bytes);
void disk_reserve_close(DiskReserve *reserve);

/* Whether ordinary writes may go on. `spare_bytes` is room inside the database's own file. */
bool disk_reserve_has_margin(const DiskReserve *reserve, uint64_t spare_bytes);
/* Grows the file to its full size, if that leaves the margin free. */
void disk_reserve_refill(DiskReserve *reserve);

/* Gives up to `bytes` back to the disk. False if nothing was left. */
bool disk_reserve_release(DiskReserve *reserve, uint64_t bytes);
/* Gives back what it takes for `bytes` to be free, unless all of it would be too little. */
bool disk_reserve_make_room(DiskReserve *reserve, uint64_t bytes);
/* The other half is for the daily runs that are under way by then. Any thread. */
bool disk_reserve_is_half_full(const DiskReserve *reserve);
