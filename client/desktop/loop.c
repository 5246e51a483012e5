#include "loop.h"

#include "desktop/platform/desktop.h"
#include "desktop/sdl/audio.h"
#include "desktop/sdl/events.h"
#include "desktop/sdl/pacer.h"

#include <glib.h>

static void handle(void *app, const AppEvent *event) {
    app_handle(app, event);
}

static AppFrame run_frame(Window *window, App *app) {
    events_drain(window, handle, app);
    AppFrame frame = app_update(app);
    window_apply(window, &frame);
    return frame;
}

static void present(Window *window, App *app) {
    app_draw(app, painter_begin(window->painter));
    painter_paint(window->painter);
    SDL_RenderPresent(window->renderer);
}

bool loop_play(const CommandLine *command, Error **error) {
    AUTO(Window) window = window_open(error);
    AUTO_CLEAR(AppOptions) options = {0};
    if (!window || !startup_read(&options, command, error)) {
        return false;
    }
    GamePlatform *platform =
        desktop_open(&(DesktopConfig){command->profile, .wake = window_wake}, error);
    if (!platform) {
        return false;
    }
    window_complete_platform(platform);
    App *app = app_new(platform, &options);
    AppFrame frame = run_frame(window, app);
    present(window, app);
    g_debug("first frame shown by %s", SDL_GetCurrentVideoDriver());

    /* Looking for devices can be slow, so the player gets a picture first. */
    events_start_pads(); /* first: it changes SDL's hints, which the audio thread reads unlocked */
    Audio *audio = audio_new();
    Pacer pacer = {0};
    while (!frame.quit) {
        frame = run_frame(window, app);
        audio_play(audio, frame.sounds, frame.volume_percent);
        if (frame.changed && !window_is_minimized(window)) {
            present(window, app);
        }
        g_usleep((gulong)pacer_rest_us(&pacer, g_get_monotonic_time(), window_refresh_hz(window)));
        if (frame.sleep_ms > 0 && !frame.quit) {
            events_wait(frame.sleep_ms);
        }
    }
    audio_free(audio);
    app_free(app);
    desktop_close(platform);
    return true;
}
