/* A player's folder: settings.ini, seeds.ini, replays/ and journal/, and the thread that writes
 * them.
 *
 * Opening and freeing wait for the disk. Nothing else does. One thread owns a profile. */
#pragma once

#include "game/profile/library.h"
#include "game/profile/seed_names.h"
#include "game/profile/settings.h"

typedef struct {
    char *folder;
    char *journal_folder;
    Settings settings; /* change them, then call profile_save_settings() */
    Settings saved;    /* the worker's: as they were at the last save */
    Library *library;
    SeedNames *seeds;
    Worker *disk;
    GPtrArray *complaints; /* strings that the player should see; take them as they come */
} Profile;

/* Makes the folder if need be. Unusable settings are complaints, not errors. */
Profile *profile_open(const char *folder, Error **error);
void profile_save_settings(Profile *profile);

void profile_free(Profile *profile);
DEFINE_AUTO(Profile, profile_free)
