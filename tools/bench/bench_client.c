/* What a frame of a race costs in CPU time: simulating and listing ghosts, and painting them on the
 * software renderer. */
#include "bench.h"

#include "base/macros.h"
#include "bot/bot.h"
#include "desktop/sdl/offscreen.h"
#include "view/replay_player.h"

#include <glib.h>

enum {
    CROWD = 1000,
    NAMED = 6,
    CROWD_TICKS = 30 * SIM_TICKS_PER_SECOND,
};

#define FRAME_MS (1000.0 / 60)

/* Of much the same skill, so that they stay in view together: the dearest case. */
static GPtrArray *play_bots(Course *course, unsigned count, uint32_t ticks) {
    GPtrArray *runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_unref);
    for (unsigned i = 0; i < count; i++) {
        g_ptr_array_add(runs, bot_play(course, (BotStyle){BOT_MAX_SKILL - i % 2, i, ticks}));
    }
    return runs;
}

/* Follows the first run. The next `ghosts` are its rivals and its crowd. */
static void line_up(ReplayPlayer *player, const GPtrArray *runs, unsigned ghosts) {
    replay_player_open(player, runs->pdata[0], NULL);
    for (unsigned i = 1; i <= ghosts; i++) {
        AUTO_FREE char *name = g_strdup_printf("Bot %u", i);
        ghost_set_add(&player->set, runs->pdata[i], name, i <= NAMED ? GHOST_RIVAL : GHOST_CROWD);
    }
}

static void list_frame(ReplayPlayer *player, Offscreen *frame) {
    Scene scene = {.blend = 0.5F, .ghost_opacity = 0.5F};
    replay_player_fill_scene(player, &scene);
    DrawList *list = painter_begin(frame->painter);
    scene_draw(list, &scene);
    scene_draw_hud(list, &scene);
}

static void measure_frames(const char *what, const GPtrArray *runs, unsigned ghosts, SDL_Point size,
                           bool paint) {
    AUTO(Offscreen) frame = offscreen_new(size.x, size.y, NULL);
    AUTO_FREE double *ms = g_new(double, CROWD_TICKS);
    size_t count = paint ? CROWD_TICKS / 3 : CROWD_TICKS;
    ReplayPlayer player;
    line_up(&player, runs, ghosts);
    for (size_t i = 0; i < count; i++) {
        double start = bench_cpu_seconds();
        replay_player_step(&player);
        list_frame(&player, frame);
        if (paint) {
            offscreen_paint(frame);
        }
        ms[i] = (bench_cpu_seconds() - start) * 1000;
    }
    replay_player_clear(&player);
    BenchTarget target = AT_MOST(paint ? FRAME_MS : 2);
    bench_report(percentile_of(ms, count, 0.5), "ms", target, "%s, median", what);
    bench_report(percentile_of(ms, count, 0.99), "ms", target, "%s, p99", what);
}

int main(void) {
    static const SDL_Point sizes[] = {{800, 600}, {1280, 720}, {1920, 1080}, {2560, 1440}};
    AUTO(Course) course = course_new_climb(MODE_RUSH, bench_seed());
    g_autoptr(GPtrArray) runs = play_bots(course, CROWD + 1, CROWD_TICKS);
    measure_frames("1,000 ghosts simulated and listed", runs, CROWD, sizes[2], false);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        AUTO_FREE char *what =
            g_strdup_printf("software frame, 100 ghosts, %dx%d", sizes[i].x, sizes[i].y);
        measure_frames(what, runs, 100, sizes[i], true);
    }
    measure_frames("software frame, 1,000 ghosts, 800x600", runs, CROWD, sizes[0], true);
    return 0;
}
