/* One tick of a run as a picture, for --screenshot. */
#include "game/app/launch.h"
#include "game/app/reel.h"
#include "game/profile/settings.h"

/* It plays up to the tick from a little before, so that the dust and the poses are as in play. */
enum {
    RUN_UP_TICKS = 120
};

bool app_draw_still(const char *path, char **ghosts, uint32_t tick, DrawList *list, Error **error) {
    AUTO_CLEAR(Launch) launch = {0};
    if (!launch_read(&launch, &(AppOptions){.run = path, .ghosts = ghosts}, error)) {
        return false;
    }
    uint32_t length = launch.run->content.claim.ticks;
    if (tick > length) {
        return error_set(error, ERROR_USAGE, "%s has no tick %u: its last is %u", path, tick,
                         length);
    }
    Reel reel;
    reel_init(&reel, launch.run, launch.guests);
    reel_seek(&reel, (int64_t)tick - RUN_UP_TICKS);
    while (reel.pack->tick < tick) {
        reel_step(&reel);
    }
    Scene scene = {.blend = 1, .ghost_opacity = (float)settings_default().ghost_opacity / 100};
    reel_fill_scene(&reel, &scene);
    scene_draw(list, &scene);
    scene_draw_hud(list, &scene);
    reel_clear(&reel);
    return true;
}
