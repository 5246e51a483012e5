#include "desktop/sdl/events.h"

#include "base/array.h"
#include "base/macros.h"

#include <glib.h>
#include <limits.h>

enum {
    PAD_POLL_MS = 16
};

_Static_assert((int)PAD_RIGHT == SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "PadButton follows SDL's order");

void events_start_pads(void) {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static bool translate_window(const Window *window, const SDL_WindowEvent *from, AppEvent *to) {
    if (from->event == SDL_WINDOWEVENT_RESIZED) {
        *to = (AppEvent){APP_EVENT_RESIZED, .x = from->data1, .y = from->data2};
        return !window->fullscreen;
    }
    to->kind = from->event == SDL_WINDOWEVENT_FOCUS_LOST ? APP_EVENT_FOCUS_LOST : APP_EVENT_EXPOSED;
    return from->event == SDL_WINDOWEVENT_FOCUS_LOST || from->event == SDL_WINDOWEVENT_EXPOSED ||
           from->event == SDL_WINDOWEVENT_SIZE_CHANGED || from->event == SDL_WINDOWEVENT_RESTORED;
}

static AppEvent pointer_event(const Window *window, AppEventKind kind, int x, int y) {
    Canvas canvas = window_canvas(window);
    return (AppEvent){kind, .x = (int32_t)(((float)x - canvas.x) / canvas.scale),
                      .y = (int32_t)(((float)y - canvas.y) / canvas.scale)};
}

static bool translate_stick(const SDL_ControllerAxisEvent *from, AppEvent *to) {
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(from->which);
    *to = (AppEvent){APP_EVENT_PAD_STICK, .pad = from->which,
                     .x = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX),
                     .y = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY)};
    /* The pad already shows its latest place, which would hide a flick that is over. */
    *(from->axis == SDL_CONTROLLER_AXIS_LEFTX ? &to->x : &to->y) = from->value;
    return from->axis == SDL_CONTROLLER_AXIS_LEFTX || from->axis == SDL_CONTROLLER_AXIS_LEFTY;
}

static bool translate_pad(const SDL_Event *from, AppEvent *to) {
    switch (from->type) {
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(from->cdevice.which); /* a device index; elsewhere an instance id */
        return false;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(from->cdevice.which));
        *to = (AppEvent){APP_EVENT_PAD_REMOVED, .pad = from->cdevice.which};
        return true;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        *to = (AppEvent){APP_EVENT_PAD_BUTTON, from->cbutton.state == SDL_PRESSED,
                         .pad = from->cbutton.which, .button = (PadButton)from->cbutton.button};
        return from->cbutton.button < PAD_BUTTON_COUNT;
    case SDL_CONTROLLERAXISMOTION:
        return translate_stick(&from->caxis, to);
    default:
        return false;
    }
}

static AppEvent composing_event(Window *window, const char *text) {
    if (*text) {
        free(window->composed);
        window->composed = text_copy(text);
    }
    return (AppEvent){APP_EVENT_COMPOSING, .text = text};
}

/* False if the app has no use for it. */
static bool translate(Window *window, const SDL_Event *from, AppEvent *to) {
    switch (from->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        *to = (AppEvent){APP_EVENT_KEY, from->key.state == SDL_PRESSED,
                         .key = (Scancode)from->key.keysym.scancode};
        return !from->key.repeat && from->key.keysym.scancode != SDL_SCANCODE_UNKNOWN;
    case SDL_TEXTEDITING:
        *to = composing_event(window, from->edit.text);
        return true;
    case SDL_TEXTEDITING_EXT:
        *to = composing_event(window, from->editExt.text);
        return true;
    case SDL_MOUSEMOTION:
        *to = pointer_event(window, APP_EVENT_POINTER_MOVE, from->motion.x, from->motion.y);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *to = pointer_event(window, APP_EVENT_POINTER, from->button.x, from->button.y);
        to->down = from->button.state == SDL_PRESSED;
        return from->button.button == SDL_BUTTON_LEFT;
    case SDL_MOUSEWHEEL:
        *to = (AppEvent){APP_EVENT_WHEEL, .y = from->wheel.y};
        return from->wheel.y != 0;
    case SDL_DROPFILE:
        *to = (AppEvent){APP_EVENT_FILE_DROPPED, .text = from->drop.file};
        return true;
    case SDL_WINDOWEVENT:
        return translate_window(window, &from->window, to);
    case SDL_RENDER_DEVICE_RESET:
        painter_forget_textures(window->painter);
        to->kind = APP_EVENT_EXPOSED;
        return true;
    case SDL_QUIT:
        to->kind = APP_EVENT_QUIT;
        return true;
    default:
        return translate_pad(from, to);
    }
}

/* An event holds 31 bytes. SDL 2 spreads a longer commit over several. sdl2-compat cuts it off,
 * even within a character, so there the rest can come only from what was being composed. */
static void send_text(Window *window, GString *text, EventSink *sink, void *data) {
    AUTO_FREE char *composed = TAKE(window->composed);
    const char *valid_end = NULL;
    if (text->len == SDL_TEXTINPUTEVENT_TEXT_SIZE - 1 && composed &&
        text_starts_with(composed, text->str)) {
        g_string_assign(text, composed);
    } else if (!g_utf8_validate(text->str, -1, &valid_end)) {
        g_string_truncate(text, (size_t)(valid_end - text->str));
    }
    sink(data, &(AppEvent){APP_EVENT_TEXT, .text = text->str});
    g_string_truncate(text, 0);
}

void events_send(Window *window, const SDL_Event *events, size_t count, EventSink *sink,
                 void *data) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        AppEvent to = {0};
        if (events[i].type == SDL_TEXTINPUT) {
            g_string_append(text, events[i].text.text);
            if (i + 1 == count || events[i + 1].type != SDL_TEXTINPUT) {
                send_text(window, text, sink, data);
            }
        } else if (translate(window, &events[i], &to)) {
            sink(data, &to);
        }
    }
}

void events_drain(Window *window, EventSink *sink, void *data) {
    AUTO_ARRAY SDL_Event *events = NULL;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        arrput(events, event);
    }
    events_send(window, events, arrlenu(events), sink, data);
    for (size_t i = 0; i < arrlenu(events); i++) {
        if (events[i].type == SDL_DROPFILE || events[i].type == SDL_DROPTEXT) {
            SDL_free(events[i].drop.file);
        } else if (events[i].type == SDL_TEXTEDITING_EXT) {
            SDL_free(events[i].editExt.text);
        }
    }
}

void events_wait(unsigned ms) {
    /* With a pad plugged in, SDL would wait by polling a thousand times a second. */
    if (SDL_NumJoysticks() > 0) {
        SDL_Delay(MIN(ms, PAD_POLL_MS));
    } else {
        SDL_WaitEventTimeout(NULL, (int)MIN(ms, INT_MAX));
    }
}
