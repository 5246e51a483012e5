/* What the player knows a seed by: the word that they typed for it, or the day whose daily it was.
 * A run holds only the number, so these are kept in seeds.ini.
 *
 * Calls belong to the worker's owner. Only opening waits for the disk. */
#pragma once

#include "game/profile/worker.h"

#include <stdint.h>

typedef struct SeedNames SeedNames;

SeedNames *seed_names_open(Worker *worker, const char *folder);
/* Drain the worker first. */
void seed_names_free(SeedNames *names);

void seed_names_add(SeedNames *names, uint64_t seed, const char *name);
/* Printable, for free(), or NULL. */
char *seed_names_find(const SeedNames *names, uint64_t seed);
