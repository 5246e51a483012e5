#include "screenshot.h"

#include "base/number.h"
#include "desktop/sdl/offscreen.h"
#include "sim/rules.h"

#include <glib.h>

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

bool screenshot_take(const Screenshot *screenshot, const AppOptions *options, Error **error) {
    SDL_Point size = {VIEW_WIDTH, VIEW_HEIGHT};
    guint64 tick = 0;
    if (!screenshot->path) {
        return error_set(error, ERROR_USAGE, "--tick and --size go with --screenshot OUT.png");
    }
    if (!options->run) {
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
    if (!frame || !app_draw_still(options->run, options->ghosts, (uint32_t)tick,
                                  painter_begin(frame->painter), error)) {
        return false;
    }
    offscreen_paint(frame);
    return offscreen_save(frame, screenshot->path, error);
}
