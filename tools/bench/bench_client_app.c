/* What a player waits for in the game itself: a frame with 1,000 ghosts, a retry among them, and a
 * seek in an hour's replay. Each is timed from the key press to the finished draw list. */
#include "bench.h"

#include "desktop/platform/desktop.h"
#include "game/app/app.h"
#include "game/screens/screens.h"

#include <glib.h>

enum {
    GHOSTS = 1000,
    SAMPLES = 200,
    TICK_US = 16667,
    HOUR_TICKS = 60 * 60 * SIM_TICKS_PER_SECOND,
};

static const double frame_ms = 1000.0 / SIM_TICKS_PER_SECOND;

typedef struct {
    App *app;
    DrawList *list;
    int64_t now_us;
} Game;

static double time_frame(Game *game) {
    double start = bench_wall_seconds();
    game->now_us += TICK_US;
    app_update(game->app);
    draw_begin(game->list, canvas_fit_whole(VIEW_WIDTH, VIEW_HEIGHT), (TextRuler){0});
    app_draw(game->app, game->list);
    return (bench_wall_seconds() - start) * 1e3;
}

static void tap(Game *game, Scancode key) {
    app_handle(game->app, &(AppEvent){APP_EVENT_KEY, true, .key = key});
    app_handle(game->app, &(AppEvent){APP_EVENT_KEY, false, .key = key});
}

static void time_race(Game *game, uint64_t seed) {
    AUTO(Course) course = course_new_climb(MODE_RUSH, seed);
    play_screen_open_course(app_top_screen(game->app), course_choice_of(course));
    /* A crowd as the server would have sent it. */
    OnlineQuery crowd = {.state = QUERY_DONE};
    for (unsigned i = 0; i < GHOSTS; i++) {
        OnlineGhost ghost = {.run = bot_play(course, (BotStyle){1 + i % 10, i, 20 * 60})};
        arrput(crowd.ghosts, ghost);
    }
    Race *race = play_screen_race(app_top_screen(game->app)->stack);
    race->opponents.crowd = &crowd;
    while (race->services->online->status->state != ONLINE_OFFLINE) {
        time_frame(game);
    }
    double samples[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        tap(game, SCANCODE_R);
        samples[i] = time_frame(game);
    }
    g_assert(arrlenu(race->recorded.ghosts) >= GHOSTS * 99 / 100);
    bench_report(percentile_of(samples, SAMPLES, 0.5), "ms", AT_MOST(frame_ms),
                 "retry among 1,000 ghosts");
    tap(game, SCANCODE_SPACE);
    for (size_t i = 0; i < SAMPLES; i++) {
        samples[i] = time_frame(game);
    }
    bench_report(percentile_of(samples, SAMPLES, 0.5), "ms", AT_MOST(2),
                 "a frame of the game with 1,000 ghosts");

    race->opponents.crowd = NULL;
    for (unsigned i = 0; i < GHOSTS; i++) {
        run_unref(crowd.ghosts[i].run);
    }
    arrfree(crowd.ghosts);
    screen_close(app_top_screen(game->app));
}

static void time_seek(Game *game, uint64_t seed) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, seed);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_EDITED);
    for (uint32_t tick = 0; tick < HOUR_TICKS; tick += 10) {
        recorder_hold(recorder, tick % 20 ? KEYS_NONE : KEYS_JUMP, 10, NULL);
    }
    AUTO(Run) run = recorder_run(recorder, NULL);
    g_assert(run->content.claim.ticks == HOUR_TICKS);
    viewer_screen_open(app_top_screen(game->app), run);
    tap(game, SCANCODE_SPACE);
    tap(game, SCANCODE_END);
    double samples[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        tap(game, SCANCODE_LEFT);
        samples[i] = time_frame(game);
    }
    bench_report(percentile_of(samples, SAMPLES, 0.5), "ms", AT_MOST(frame_ms),
                 "the longest seek in an hour's replay");
}

int main(void) {
    uint64_t seed = bench_seed();
    char *folder = bench_scratch_new();
    Game game = {.list = g_new(DrawList, 1), .now_us = g_get_monotonic_time()};
    DesktopConfig config = {folder, .server_program = folder, .clock_us = &game.now_us};
    GamePlatform *platform = desktop_open(&config, NULL);
    game.app = app_new(platform, &(AppOptions){0});
    time_race(&game, seed);
    time_seek(&game, seed);
    app_free(game.app);
    desktop_close(platform);
    g_free(game.list);
    bench_scratch_free(folder);
    return 0;
}
