/* A profile with no game around it: in a real folder on the desktop's platform, or in memory. */
#pragma once

#include "game/profile/profile.h"
#include "platform/machine.h"

typedef struct {
    Machine *machine; /* NULL on the desktop */
    GamePlatform *platform;
    Notices queue;
    Profile *profile;
    unsigned notices[NOTICE_TROUBLE + 1]; /* how many of each kind there have been */
} OpenProfile;

/* Waits until it is loaded. Its runs are for the destination "home". */
OpenProfile *open_profile(const char *folder);
OpenProfile *open_profile_in_memory(Machine *machine);
/* Waits for all that it has asked of the disk, and for what that leads to. */
void wait_for_disk(OpenProfile *open);
void close_profile(OpenProfile *open);
