#include "desktop/sdl/window.h"

#include "assets/assets.h"
#include "base/macros.h"
#include "desktop/sdl/sprite_cache.h"

#include <glib.h>

enum {
    WIDE_WIDTH = 1066, /* 16:9 at the stage's height */
    USUAL_REFRESH_HZ = 60,
};

/* With no display, SDL 2 quietly picks a driver that shows nothing. That counts only if asked for.
 */
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *asked = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    return (asked && *asked != '\0') ||
           !(g_str_equal(driver, "offscreen") || g_str_equal(driver, "dummy"));
}

static bool start_video(Error **error) {
    SDL_SetHint(SDL_HINT_APP_NAME, "Ghostclimb");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0"); /* by place, as keys are */
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1"); /* the system shows the candidates */
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    if (!started || !has_display()) {
        return error_set(error, ERROR_IO,
                         "there is no display to open a window on%s%s. Start the game from a "
                         "desktop; --screenshot and ghostclimb-replay work without one",
                         started ? "" : ": ", started ? "" : SDL_GetError());
    }
    SDL_StopTextInput(); /* or an input method would take the keys that steer */
    return true;
}

/* The largest whole or half multiple of the stage that the desktop has room for, so that each
 * pixel of art is a whole number of real ones. */
static SDL_Point first_size(void) {
    SDL_Rect desktop = {0};
    SDL_GetDisplayUsableBounds(0, &desktop);
    int halves = MAX(2, MIN(desktop.w * 2 / WIDE_WIDTH, desktop.h * 9 / 10 * 2 / VIEW_HEIGHT));
    int width = desktop.w < WIDE_WIDTH ? VIEW_WIDTH : WIDE_WIDTH;
    return (SDL_Point){width * halves / 2, VIEW_HEIGHT * halves / 2};
}

Window *window_open(Error **error) {
    AUTO(Window) window = memory_new(Window, 1);
    if (!start_video(error)) {
        return NULL;
    }
    SDL_Point size = first_size();
    /* Hidden until the first frame, which knows the size that the player left it at. */
    Uint32 flags = SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    window->handle = SDL_CreateWindow("Ghostclimb", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      size.x, size.y, flags);
    if (window->handle) {
        window->renderer = SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_PRESENTVSYNC);
    }
    if (!window->renderer) {
        return error_null(error, ERROR_IO, "cannot open a window: %s", SDL_GetError());
    }
    SDL_Surface *icon = sprite_decode_png(assets_icon());
    SDL_SetWindowIcon(window->handle, icon);
    SDL_FreeSurface(icon);
    SDL_SetWindowMinimumSize(window->handle, VIEW_WIDTH / 2, VIEW_HEIGHT / 2);
    window->painter = painter_new(window->renderer, error);
    return window->painter ? TAKE(window) : NULL;
}

void window_close(Window *window) {
    RELEASE(window->painter, painter_free);
    RELEASE(window->renderer, SDL_DestroyRenderer);
    RELEASE(window->handle, SDL_DestroyWindow);
    SDL_Quit();
    free(window->composed);
    free(window);
}

Canvas window_canvas(const Window *window) {
    SDL_Point size = {0};
    SDL_GetWindowSize(window->handle, &size.x, &size.y);
    return canvas_fit_whole((float)size.x, (float)size.y);
}

/* An input method puts its candidates beside the field. */
static void place_text_field(Window *window, Rect field) {
    Canvas canvas = window_canvas(window);
    SDL_Rect place = viewport_rect(&canvas, field);
    if (!SDL_RectEquals(&place, &window->text_field) || !SDL_IsTextInputActive()) {
        window->text_field = place;
        SDL_SetTextInputRect(&place);
    }
}

/* The desktop may be smaller than it was. */
static void show(Window *window, const AppFrame *frame) {
    SDL_Rect desktop = {0};
    if (frame->window_width > 0 && frame->window_height > 0 &&
        SDL_GetDisplayUsableBounds(0, &desktop) == 0) {
        SDL_SetWindowSize(window->handle, MIN((int)frame->window_width, desktop.w),
                          MIN((int)frame->window_height, desktop.h));
        SDL_SetWindowPosition(window->handle, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
    SDL_ShowWindow(window->handle);
    window->was_shown = true;
}

void window_apply(Window *window, const AppFrame *frame) {
    if (!window->was_shown) {
        show(window, frame);
    }
    if (frame->title && !g_str_equal(frame->title, SDL_GetWindowTitle(window->handle))) {
        SDL_SetWindowTitle(window->handle, frame->title);
    }
    if (frame->fullscreen != window->fullscreen) {
        window->fullscreen = frame->fullscreen;
        SDL_SetWindowFullscreen(window->handle,
                                frame->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    if (frame->typing) {
        place_text_field(window, frame->text_field);
    }
    if (frame->typing != (bool)SDL_IsTextInputActive()) {
        (frame->typing ? SDL_StartTextInput : SDL_StopTextInput)();
    }
    SDL_ShowCursor(frame->hide_pointer ? SDL_DISABLE : SDL_ENABLE);
}

int window_refresh_hz(const Window *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_HZ;
}

bool window_is_minimized(const Window *window) {
    return SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED;
}

static char *label_key(G_GNUC_UNUSED void *context, Scancode key) {
    const char *name = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)key));
    return text_copy(*name ? name : SDL_GetScancodeName((SDL_Scancode)key));
}

static void copy_text(G_GNUC_UNUSED void *context, const char *text) {
    SDL_SetClipboardText(text);
}

static char *paste_text(G_GNUC_UNUSED void *context) {
    char *text = SDL_GetClipboardText();
    char *copy = g_utf8_make_valid(text ? text : "", -1);
    SDL_free(text);
    return copy;
}

void window_wake(void) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

void window_complete_platform(GamePlatform *platform) {
    platform->label_key = label_key;
    platform->copy_text = copy_text;
    platform->paste_text = paste_text;
}
