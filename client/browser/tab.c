#include "browser/tab.h"

#include "game/app/app.h"
#include "web/runtime/paint.h"

#include <assert.h>
#include <string.h>

struct Tab {
    App *app;
    Canvas canvas;
    PagePainter painter;
    AppFrame shown; /* the last one, less its texts */
    char *title;
};

Tab *tab_new(BrowserPlatform *platform, const char *course, const char *ghost, const char *room,
             const char *watch, const char *invite, const char *player, const uint8_t *content,
             size_t size) {
    AUTO(Blob) bytes = blob_copy(content, size);
    AUTO(Run) challenger = run_new(bytes, player, NULL);
    Tab *tab = memory_new(Tab, 1);
    tab->app = app_new(&platform->game, &(AppOptions){.challenger = challenger,
                                                      .course_text = course,
                                                      .ghost_id = ghost,
                                                      .room_code = room,
                                                      .watch = watch,
                                                      .invite = invite});
    return tab;
}

void tab_set_display(Tab *tab, float width, float height, bool touch, float top, float right,
                     float bottom, float left) {
    tab->canvas = canvas_fit((Display){width, height, touch, {top, right, bottom, left}});
    app_set_canvas(tab->app, tab->canvas);
}

static const struct {
    const char *name;
    AppEventKind kind;
    bool on_display; /* its x and y are a place */
} event_kinds[] = {
    {"key", APP_EVENT_KEY, false},
    {"edited", APP_EVENT_EDITED, false},
    {"pad_button", APP_EVENT_PAD_BUTTON, false},
    {"pad_stick", APP_EVENT_PAD_STICK, false},
    {"pad_removed", APP_EVENT_PAD_REMOVED, false},
    {"pointer_move", APP_EVENT_POINTER_MOVE, true},
    {"pointer", APP_EVENT_POINTER, true},
    {"wheel", APP_EVENT_WHEEL, false},
    {"touch", APP_EVENT_TOUCH, true},
    {"touch_move", APP_EVENT_TOUCH_MOVE, true},
    {"touch_cancel", APP_EVENT_TOUCH_CANCEL, false},
    {"focus_lost", APP_EVENT_FOCUS_LOST, false},
    {"hidden", APP_EVENT_HIDDEN, false},
    {"exposed", APP_EVENT_EXPOSED, false},
    {"fullscreen", APP_EVENT_FULLSCREEN, false},
    {"file_dropped", APP_EVENT_FILE_DROPPED, false},
    {"quit", APP_EVENT_QUIT, false},
};

void tab_input(Tab *tab, const char *kind, int32_t source, uint16_t code, bool down, float x,
               float y, const char *text) {
    size_t i = 0;
    while (strcmp(event_kinds[i].name, kind) != 0) {
        i++;
        assert(i < COUNT_OF(event_kinds));
    }
    if (event_kinds[i].on_display) {
        x = (x - tab->canvas.x) / tab->canvas.scale;
        y = (y - tab->canvas.y) / tab->canvas.scale;
    }
    bool is_key = event_kinds[i].kind == APP_EVENT_KEY;
    app_handle(tab->app,
               &(AppEvent){event_kinds[i].kind, down, .key = is_key ? code : 0, .pad = source,
                           .button = (PadButton)(is_key ? 0 : code), .finger = source,
                           .x = (int32_t)x, .y = (int32_t)y, .text = text});
}

static void show_window(Tab *tab, const AppFrame *frame) {
    if (!tab->title || strcmp(frame->title, tab->title) != 0 ||
        frame->fullscreen != tab->shown.fullscreen ||
        frame->hide_pointer != tab->shown.hide_pointer) {
        free(tab->title);
        tab->title = text_copy(frame->title);
        browser_set_window(frame->title, frame->fullscreen, frame->hide_pointer);
    }
}

static void show_text_field(const Tab *tab, const AppFrame *frame) {
    const Canvas *canvas = &tab->canvas;
    Rect field = frame->text_field;
    if (frame->typing || tab->shown.typing) {
        browser_set_text_field(frame->typed, canvas->x + field.x * canvas->scale,
                               canvas->y + field.y * canvas->scale, field.w * canvas->scale,
                               field.h * canvas->scale);
    }
}

/* The page hears only of what has changed, as each look at the document is slow. */
void tab_update(Tab *tab) {
    AppFrame frame = app_update(tab->app);
    show_window(tab, &frame);
    show_text_field(tab, &frame);
    tab->shown = frame;
    if (frame.sounds) {
        browser_play_sounds(frame.sounds, frame.volume_percent);
    }
    MusicMood mood = frame.music;
    browser_set_music(mood.song, mood.running, mood.height_m, mood.combo, mood.tide,
                      mood.music_percent, mood.rumble_percent);
    browser_schedule(frame.sleep_ms, frame.changed, frame.quit);
}

void tab_paint(Tab *tab) {
    app_draw(tab->app, paint_begin(&tab->painter, tab->canvas));
    paint_end(&tab->painter);
}
