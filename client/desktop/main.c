#include "desktop/platform/desktop.h"
#include "desktop/sdl/audio.h"
#include "desktop/sdl/events.h"
#include "desktop/sdl/pacer.h"
#include "desktop/startup/map_reload.h"
#include "os/cli.h"
#include "qr/qr_code.h"
#include "screenshot.h"

static const CliUsage usage = {
    .name = "ghostclimb",
    .operands = "[RUN]",
    .summary = "Climb, and race the ghosts of those who climbed before you.\n"
               "With RUN, a .ghost file or an input log, open it in the replay viewer.",
    .examples = "  ghostclimb\n"
                "  ghostclimb --course rush:42 --server example.org:24816 --name Moth\n"
                "  ghostclimb --ghost friend.ghost\n"
                "  ghostclimb bug.ghost --screenshot bug.png --tick 1200",
    .max_operands = 1,
};

static void handle(void *app, const AppEvent *event) {
    app_handle(app, event);
}

static AppFrame run_frame(Window *window, App *app) {
    events_drain(window, handle, app);
    app_set_canvas(app, window_canvas(window));
    AppFrame frame = app_update(app);
    window_apply(window, &frame);
    return frame;
}

static void present(Window *window, App *app) {
    app_draw(app, painter_begin(window->painter));
    painter_paint(window->painter);
    SDL_RenderPresent(window->renderer);
}

/* Once, for whoever started the game from a terminal. True when it has. */
static bool print_invitation(const AppFrame *frame) {
    if (frame->invitation) {
        qr_code_print_link(stderr, frame->invitation);
    }
    return frame->invitation != NULL;
}

/* Opens the window, and runs the game in it until the player leaves. */
static bool play(const CommandLine *command, Error **error) {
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
    AUTO(MapReload) map = map_reload_new(&options);
    App *app = app_new(platform, &options);
    AppFrame frame = run_frame(window, app);
    present(window, app);
    g_debug("first frame shown by %s", SDL_GetCurrentVideoDriver());

    /* Looking for devices can be slow, so the player gets a picture first. */
    events_start_pads(); /* first: it changes SDL's hints, which the audio thread reads unlocked */
    Audio *audio = audio_new();
    Pacer pacer = {0};
    bool has_invited = !command->host;
    while (!frame.quit) {
        frame = run_frame(window, app);
        has_invited = has_invited || print_invitation(&frame);
        audio_play(audio, frame.sounds, frame.volume_percent);
        audio_set_mood(audio, frame.music);
        if (frame.changed && !window_is_minimized(window)) {
            present(window, app);
        }
        g_usleep((gulong)pacer_rest_us(&pacer, g_get_monotonic_time(), window_refresh_hz(window)));
        bool reloaded = map && map_reload_update(map, app);
        if (frame.sleep_ms > 0 && !frame.quit && !reloaded) {
            events_wait(map ? MIN(frame.sleep_ms, MAP_RELOAD_POLL_MS) : frame.sleep_ms);
        }
    }
    audio_free(audio);
    app_free(app);
    desktop_close(platform);
    return true;
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    AUTO_FREE char *course = NULL;
    AUTO_FREE char *server = NULL;
    AUTO_FREE char *invite = NULL;
    AUTO_FREE char *profile = NULL;
    AUTO_FREE char *name = NULL;
    AUTO_FREE char *picture = NULL;
    AUTO_FREE char *tick = NULL;
    AUTO_FREE char *size = NULL;
    g_auto(GStrv) ghosts = NULL;
    gboolean host = false;
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"course", 0, 0, text, &course,
         "Start on ascent:SEED, rush:SEED, classic:SEED, level:NAME, level:PATH.tmx or daily",
         "COURSE"},
        {"server", 0, 0, text, &server, "Play on this server, not on one of your own", "HOST:PORT"},
        {"invite", 0, 0, text, &invite, "Your invitation, the first time on a private server",
         "CODE"},
        {"host", 0, 0, G_OPTION_ARG_NONE, &host,
         "Let friends join, and show a link and its QR code", NULL},
        {"profile", 0, 0, text, &profile, "Keep settings, identity and runs in this folder", "DIR"},
        {"name", 0, 0, text, &name, "The name that other players see", "NAME"},
        {"ghost", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &ghosts, "Race this run; may be repeated",
         "RUN"},
        {"screenshot", 0, 0, text, &picture, "Draw a tick of RUN and exit; needs no display",
         "OUT.png"},
        {"tick", 0, 0, text, &tick, "The tick to draw, at 60 a second (default 0)", "N"},
        {"size", 0, 0, text, &size, "The screenshot's size (default 800x600)", "WxH"},
        G_OPTION_ENTRY_NULL,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, entries, argv, &error);
    if (!operands) {
        return cli_fail(error);
    }
    CommandLine command = {operands[0], course, server, profile, name, ghosts, host, invite};
    bool ok = picture || tick || size ? screenshot_take(&command, picture, tick, size, &error)
                                      : play(&command, &error);
    return ok ? 0 : cli_fail(error);
}
