#include "base/macros.h"
#include "desktop/sdl/events.h"

#include "support/check.h"

#include <glib.h>

typedef struct {
    Window *window;
    AppEvent events[32];
    size_t count;
    char text[100]; /* of the last event that had any */
} Desk;

static void record(void *data, const AppEvent *event) {
    Desk *desk = data;
    assert_true(desk->count < COUNT_OF(desk->events));
    desk->events[desk->count++] = *event;
    if (event->text) {
        text_store(desk->text, sizeof desk->text, event->text);
    }
}

/* Returns how many events the app was given. */
static size_t drain(Desk *desk) {
    desk->count = 0;
    events_drain(desk->window, record, desk);
    return desk->count;
}

static int open_desk(void **state) {
    g_setenv("SDL_VIDEODRIVER", "dummy", true);
    g_setenv("SDL_RENDER_DRIVER", "software", true);
    g_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", true);
    g_setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", true);
    g_setenv("SDL_JOYSTICK_HIDAPI", "0", true);
    AUTO(Error) error = NULL;
    Desk *desk = g_new0(Desk, 1);
    desk->window = window_open(&error);
    assert_no_error(error);
    events_start_pads();
    drain(desk);
    *state = desk;
    return 0;
}

static int close_desk(void **state) {
    Desk *desk = *state;
    window_close(desk->window);
    g_free(desk);
    return 0;
}

static void push_key(SDL_Scancode place, SDL_Keycode printed, bool down, bool repeat) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                       .state = down ? SDL_PRESSED : SDL_RELEASED,
                                       .repeat = repeat,
                                       .keysym = {.scancode = place, .sym = printed}}});
}

static void a_tap_within_one_frame_arrives_whole(void **state) {
    Desk *desk = *state;
    push_key(SDL_SCANCODE_SPACE, SDLK_SPACE, true, false);
    push_key(SDL_SCANCODE_SPACE, SDLK_SPACE, true, true);
    push_key(SDL_SCANCODE_SPACE, SDLK_SPACE, false, false);
    assert_int_equal(drain(desk), 2);
    assert_true(desk->events[0].down);
    assert_false(desk->events[1].down);
}

static void a_key_is_known_by_its_place_not_its_letter(void **state) {
    Desk *desk = *state;
    push_key(SDL_SCANCODE_A, SDLK_q, true, false); /* as on AZERTY */
    assert_int_equal(drain(desk), 1);
    assert_int_equal(desk->events[0].key, 4); /* the USB usage id of that place */
}

static void losing_focus_is_told(void **state) {
    Desk *desk = *state;
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    assert_int_equal(drain(desk), 1);
    assert_int_equal(desk->events[0].kind, APP_EVENT_FOCUS_LOST);
}

static void the_mouse_is_placed_on_the_stage_of_a_resized_window(void **state) {
    Desk *desk = *state;
    SDL_SetWindowSize(desk->window->handle, 1920, 1080);
    assert_true(drain(desk) > 0);
    assert_int_equal(desk->events[0].kind, APP_EVENT_EXPOSED);
    SDL_PushEvent(&(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 961, .y = 271}});
    assert_int_equal(drain(desk), 1);
    assert_int_equal(desk->events[0].x, 400);
    assert_int_equal(desk->events[0].y, 150);
}

static void a_small_window_is_filled_by_the_whole_stage(void **state) {
    Desk *desk = *state;
    SDL_SetWindowSize(desk->window->handle, 640, 480);
    Canvas canvas = window_canvas(desk->window);
    assert_false(canvas.compact);
    assert_float_equal(canvas.scale, 0.8, 1e-6);
}

static void the_window_does_as_the_app_wishes(void **state) {
    Window *window = ((Desk *)*state)->window;
    for (int wish = 1; wish >= 0; wish--) {
        window_apply(window, &(AppFrame){.fullscreen = wish, .typing = wish, .title = "Rêve"});
        assert_int_equal((SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN) != 0, wish);
        assert_int_equal(SDL_IsTextInputActive(), wish);
    }
    assert_string_equal(SDL_GetWindowTitle(window->handle), "Rêve");
}

static void copied_text_can_be_pasted(G_GNUC_UNUSED void **state) {
    GamePlatform platform = {0};
    window_complete_platform(&platform);
    platform.copy_text(NULL, "hôte:7777");
    AUTO_FREE char *pasted = platform.paste_text(NULL);
    assert_string_equal(pasted, "hôte:7777");
}

static SDL_Joystick *plug_in(Desk *desk) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    drain(desk);
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    assert_non_null(pad); /* the game has opened it */
    drain(desk);
    return pad;
}

static void a_pad_works_each_time_that_it_is_plugged_in(void **state) {
    Desk *desk = *state;
    for (int round = 0; round < 3; round++) {
        SDL_Joystick *pad = plug_in(desk);
        SDL_JoystickID id = SDL_JoystickInstanceID(pad);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_PRESSED);
        assert_int_equal(drain(desk), 1);
        assert_int_equal(desk->events[0].button, PAD_LEFT);
        assert_true(desk->events[0].down);
        SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
        AppEvent last = desk->events[drain(desk) - 1];
        assert_int_equal(last.kind, APP_EVENT_PAD_REMOVED);
        assert_int_equal(last.pad, id);
    }
}

static void a_flick_of_the_stick_within_one_frame_arrives_whole(void **state) {
    Desk *desk = *state;
    SDL_Joystick *pad = plug_in(desk);
    /* Under sdl2-compat, a pad's first movement brings an event for every axis. */
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 20000);
    drain(desk);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, -30000);
    SDL_JoystickUpdate();
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 0);
    size_t count = drain(desk);
    assert_true(count >= 2);
    assert_int_equal(desk->events[count - 2].x, -30000);
    assert_int_equal(desk->events[count - 1].x, 0);
}

#define LONG_NAME "とてもながいなまえのゆうれい" /* 42 bytes */

/* sdl2-compat lets no text event be pushed, so these go round the queue. */
static size_t send(Desk *desk, const SDL_Event *events, size_t count) {
    desk->count = 0;
    events_send(desk->window, events, count, record, desk);
    return desk->count;
}

static SDL_Event commit_of(const char *text, size_t size) {
    SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
    memcpy(event.text.text, text, size);
    return event;
}

static void text_is_shown_while_it_is_composed(void **state) {
    Desk *desk = *state;
    assert_int_equal(send(desk, &(SDL_Event){.edit = {SDL_TEXTEDITING, .text = "ゆ"}}, 1), 1);
    assert_int_equal(desk->events[0].kind, APP_EVENT_COMPOSING);
    assert_string_equal(desk->text, "ゆ");
    send(desk, &(SDL_Event){.editExt = {SDL_TEXTEDITING_EXT, .text = (char[]){LONG_NAME}}}, 1);
    assert_string_equal(desk->text, LONG_NAME);
    assert_true(SDL_GetHintBoolean(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, false));
}

static void a_long_commit_arrives_whole(void **state) {
    Desk *desk = *state;
    const SDL_Event spread[] = {commit_of(LONG_NAME, 30), commit_of(&LONG_NAME[30], 12)};
    assert_int_equal(send(desk, spread, 2), 1);
    assert_string_equal(desk->text, LONG_NAME);

    const SDL_Event cut_off[] = {{.editExt = {SDL_TEXTEDITING_EXT, .text = (char[]){LONG_NAME}}},
                                 {.edit = {.type = SDL_TEXTEDITING}},
                                 commit_of(LONG_NAME, 31)};
    assert_int_equal(send(desk, cut_off, 3), 3);
    assert_int_equal(desk->events[2].kind, APP_EVENT_TEXT);
    assert_string_equal(desk->text, LONG_NAME);
    send(desk, &cut_off[2], 1); /* never composed, so only its whole characters are known */
    assert_string_equal(desk->text, "とてもながいなまえの");
}

static void the_input_method_is_told_where_the_field_is(void **state) {
    Window *window = ((Desk *)*state)->window;
    SDL_SetWindowSize(window->handle, 2000, 1200); /* twice the stage, and 200 px to each side */
    window_apply(window, &(AppFrame){.typing = true, .text_field = {100, 50, 300, 40}});
    assert_true(SDL_RectEquals(&window->text_field, &(SDL_Rect){400, 100, 600, 80}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_tap_within_one_frame_arrives_whole, open_desk,
                                        close_desk),
        cmocka_unit_test_setup_teardown(a_key_is_known_by_its_place_not_its_letter, open_desk,
                                        close_desk),
        cmocka_unit_test_setup_teardown(losing_focus_is_told, open_desk, close_desk),
        cmocka_unit_test_setup_teardown(the_mouse_is_placed_on_the_stage_of_a_resized_window,
                                        open_desk, close_desk),
        cmocka_unit_test_setup_teardown(a_small_window_is_filled_by_the_whole_stage, open_desk,
                                        close_desk),
        cmocka_unit_test_setup_teardown(the_window_does_as_the_app_wishes, open_desk, close_desk),
        cmocka_unit_test_setup_teardown(copied_text_can_be_pasted, open_desk, close_desk),
        cmocka_unit_test_setup_teardown(a_pad_works_each_time_that_it_is_plugged_in, open_desk,
                                        close_desk),
        cmocka_unit_test_setup_teardown(a_flick_of_the_stick_within_one_frame_arrives_whole,
                                        open_desk, close_desk),
        cmocka_unit_test_setup_teardown(text_is_shown_while_it_is_composed, open_desk, close_desk),
        cmocka_unit_test_setup_teardown(a_long_commit_arrives_whole, open_desk, close_desk),
        cmocka_unit_test_setup_teardown(the_input_method_is_told_where_the_field_is, open_desk,
                                        close_desk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
