#include "screenshot.h"

#include "base/number.h"
#include "desktop/sdl/offscreen.h"
#include "view/replay_player.h"

#include <glib.h>

enum {
    RUN_UP_TICKS = 120
};

static bool parse_size(const char *text, SDL_Point *size, Error **error) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", 2);
    uint64_t width;
    uint64_t height;
    if (g_strv_length(sides) != 2 ||
        !number_parse(sides[0], OFFSCREEN_MIN_SIDE, OFFSCREEN_MAX_SIDE, &width) ||
        !number_parse(sides[1], OFFSCREEN_MIN_SIDE, OFFSCREEN_MAX_SIDE, &height)) {
        return error_set(error, ERROR_USAGE,
                         "--size takes WIDTHxHEIGHT, each from %d to %d, not \"%s\"",
                         OFFSCREEN_MIN_SIDE, OFFSCREEN_MAX_SIDE, text);
    }
    *size = (SDL_Point){(int)width, (int)height};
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

bool screenshot_take(const CommandLine *command, const char *path, const char *tick_text,
                     const char *size_text, Error **error) {
    SDL_Point size = {VIEW_WIDTH, VIEW_HEIGHT};
    uint64_t tick = 0;
    if (!path) {
        return error_set(error, ERROR_USAGE, "--tick and --size go with --screenshot OUT.png");
    }
    if (!command->run) {
        return error_set(error, ERROR_USAGE,
                         "--screenshot needs a run: ghostclimb RUN --screenshot OUT.png --tick N");
    }
    if (tick_text && !number_parse(tick_text, 0, SIM_MAX_TICKS, &tick)) {
        return error_set(error, ERROR_USAGE, "--tick takes a number from 0 to %d, not \"%s\"",
                         SIM_MAX_TICKS, tick_text);
    }
    if (size_text && !parse_size(size_text, &size, error)) {
        return false;
    }
    AUTO(Offscreen) frame = offscreen_new(size.x, size.y, error);
    if (!frame || !draw_tick(command, (uint32_t)tick, painter_begin(frame->painter), error)) {
        return false;
    }
    offscreen_paint(frame);
    return offscreen_save(frame, path, error);
}
