/* What a race works with. The app owns each of these, and they last as long as it does. */
#pragma once

#include "game/online/online.h"
#include "game/profile/profile.h"
#include "game/race/medals.h"
#include "game/ui/ui.h"

typedef struct Services {
    Ui *ui;
    Online *online;
    Profile *profile;
    MedalCache *medals;
    Run **guests; /* an array: runs from --ghost, raced whenever their course is */
} Services;
