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
    struct Notifier *notifier; /* for the screens */
    Run **guests;              /* an array: runs from --ghost, raced whenever their course is */
} Services;

/* Nobody else can reach the server, so its boards are no competition. */
static inline bool services_are_solo(const Services *services) {
    return services->online->status->solo && !services->online->status->hosting;
}
