/* Fills a server's data folder with a large board, for benchmarks to start from. */
#pragma once

#include "store/store.h"

/* A million, unless GHOSTCLIMB_BENCH_PLAYERS says otherwise. */
uint32_t fill_players(void);
/* Ends the program unless the text is a number, from `least` up. */
uint32_t fill_parse_players(const char *text, uint32_t least);

#define FILL_COURSE "rush:1"

/* Stores one run of up to 60 s on FILL_COURSE for each of `players` players, called "Bot 0" and so
 * on, through the real store. The runs repeat a thousand that bots played, so each verifies and the
 * scores cluster. Their fingerprints are as long as real ones, but random. The folder is left as by
 * a server that has stopped. Ends the program on failure.
 *
 * A million take about a minute and a gigabyte. To do that once, run `fill-data DIR` and set
 * GHOSTCLIMB_BENCH_DATA=DIR: a request for fill_players() then copies that folder's database. */
void fill_folder(const char *folder, uint32_t players);

/* Waits until the board, which must have that many players, is in memory. */
void fill_load_ranks(Store *store, uint32_t players);

/* A bench_scratch_new() folder, filled for fill_players(). */
char *fill_new(void);

/* The key of one of those players. It is no Ed25519 key, so nobody can log in with it. */
void fill_key(uint32_t player, PlayerKey *key);
/* A random fingerprint of the length that a run's would have. */
Blob *fill_fingerprint(const Run *run, uint64_t seed);
