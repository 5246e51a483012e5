/* Turns SDL's events into the app's. Every press and release is passed on, in order, so a tap
 * shorter than a frame is not lost. Pads are opened and closed as they come and go. */
#pragma once

#include "desktop/sdl/window.h"

typedef void EventSink(void *data, const AppEvent *event);

/* Pads that are plugged in already then arrive like any others. The game does without if it fails.
 */
void events_start_pads(void);

void events_send(Window *window, const SDL_Event *events, size_t count, EventSink *sink,
                 void *data);
/* The same for all that is in SDL's queue. */
void events_drain(Window *window, EventSink *sink, void *data);

/* Sleeps until there is an event, or for at most this long. */
void events_wait(unsigned ms);
