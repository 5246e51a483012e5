/* The game's window and its renderer. It starts and stops SDL. Main thread only. */
#pragma once

#include "desktop/sdl/painter.h"
#include "game/app/app.h"

typedef struct {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    Painter *painter;
    bool was_shown;
    bool fullscreen;     /* as last asked for */
    SDL_Rect text_field; /* as last told to the input method */
    char *composed;      /* what an input method last showed, until it commits; or NULL */
} Window;

/* Fails, and says what to do, if there is no display. */
Window *window_open(Error **error);
void window_close(Window *window);
DEFINE_AUTO(Window, window_close)

/* The first call shows the window. Each sets the title, fullscreen, the pointer and text input as
 * the frame asks. */
void window_apply(Window *window, const AppFrame *frame);

/* In the units of the mouse and of input methods, which are not pixels on a dense display. */
Canvas window_canvas(const Window *window);

/* Of the display that it is on. */
int window_refresh_hz(const Window *window);
bool window_is_minimized(const Window *window);

/* Adds key labels and the clipboard. */
void window_complete_platform(GamePlatform *platform);
/* Ends the wait between frames. Any thread. */
void window_wake(void);
