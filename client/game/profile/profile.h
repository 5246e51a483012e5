/* What the game keeps for a player from one start to the next: settings, runs, progress, and what
 * they know each seed by. The settings are there at once, and the rest arrives as events. */
#pragma once

#include "game/profile/progress.h"
#include "game/profile/run_store.h"
#include "game/profile/settings.h"

typedef struct {
    char *key; /* the seed in decimal, after "word-" for a word */
    char *value;
} SeedName;

typedef struct {
    const PlatformStorage *storage;
    Notices *notices;
    Settings settings; /* change them, then call profile_save_settings() */
    RunStore *runs;
    const ReplayList *replays; /* those of `runs` */
    SeedName *seed_names;      /* a map */
    ProfileProgress progress;
} Profile;

/* Borrows both. */
Profile *profile_new(const GamePlatform *platform, Notices *notices);
void profile_handle(Profile *profile, const PlatformEvent *event);
void profile_free(Profile *profile);

void profile_save_settings(Profile *profile);

/* A run holds only its seed's number, so the profile keeps what the player knows it by. */
typedef enum {
    SEED_WORD, /* that was typed for it */
    SEED_LABEL /* to show, such as "daily, 2 Jan 2027". Release 0.1.0 kept only these */
} SeedNameKind;

/* The first name of each kind stays. */
void profile_name_seed(Profile *profile, SeedNameKind kind, uint64_t seed, const char *name);
/* Printable, or NULL. */
const char *profile_seed_name(Profile *profile, SeedNameKind kind, uint64_t seed);
