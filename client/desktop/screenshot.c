#include "screenshot.h"

#include "base/number.h"
#include "desktop/sdl/offscreen.h"
#include "view/replay_player.h"

#include <glib.h>

enum {
    RUN_UP_TICKS = 120
};

static bool parse_side(const char *text, int *side) {
    guint64 value = 0;
    bool ok = number_parse(text, OFFSCREEN_MIN_SIDE, OFFSCREEN_MAX_SIDE, &value);
    *side = (int)value;
    return ok;
}

static bool parse_size(const char *text, SDL_Point *size, Error **error) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", 2);
    if (g_strv_length(sides) != 2 || !parse_side(sides[0], &size->x) ||
        !parse_side(sides[1], &size->y)) {
        return error_set(error, ERROR_USAGE,
                         "--size takes WIDTHxHEIGHT, each from %d to %d, not \"%s\"",
                         OFFSCREEN_MIN_SIDE, OFFSCREEN_MAX_SIDE, text);
    }
    return true;
}

static bool draw_tick(const CommandLine *command, uint32_t tick, DrawList *list, Error **error) {
    AUTO_CLEAR(AppOptions) loaded = {0};
    if (!startup_read(&loaded, &(CommandLine){command->run, .ghosts = command->ghosts}, error)) {
        return false;
    }
    uint32_t length = loaded.run->content.claim.ticks;
    if (tick > length) {
        return error_set(error, ERROR_USAGE, "%s has no tick %u: its last is %u", command->run,
                         tick, length);
    }
    ReplayPlayer player;
    Scene scene = {.blend = 1, .ghost_opacity = (float)settings_default().ghost_opacity / 100};
    replay_player_open(&player, loaded.run, loaded.guests);
    replay_player_seek(&player, tick, RUN_UP_TICKS);
    replay_player_fill_scene(&player, &scene);
    scene_draw(list, &scene);
    scene_draw_hud(list, &scene);
    replay_player_clear(&player);
    return true;
}

bool screenshot_take(const Screenshot *screenshot, const CommandLine *command, Error **error) {
    SDL_Point size = {VIEW_WIDTH, VIEW_HEIGHT};
    guint64 tick = 0;
    if (!screenshot->path) {
        return error_set(error, ERROR_USAGE, "--tick and --size go with --screenshot OUT.png");
    }
    if (!command->run) {
        return error_set(error, ERROR_USAGE,
                         "--screenshot needs a run: ghostclimb RUN --screenshot OUT.png --tick N");
    }
    if (screenshot->tick && !number_parse(screenshot->tick, 0, SIM_MAX_TICKS, &tick)) {
        return error_set(error, ERROR_USAGE, "--tick takes a number from 0 to %d, not \"%s\"",
                         SIM_MAX_TICKS, screenshot->tick);
    }
    if (screenshot->size && !parse_size(screenshot->size, &size, error)) {
        return false;
    }
    AUTO(Offscreen) frame = offscreen_new(size.x, size.y, error);
    if (!frame || !draw_tick(command, (uint32_t)tick, painter_begin(frame->painter), error)) {
        return false;
    }
    offscreen_paint(frame);
    return offscreen_save(frame, screenshot->path, error);
}
