/* Asks the server for a code, and shows it: one to join a device with, or the recovery code. */
#include "game/screens/screens.h"

#include <string.h>

enum {
    LINE_LENGTH = sizeof "ABCD-EFGH-JKMN" - 1 /* which fits any screen in large letters */
};

typedef struct {
    Screen screen;
    DeviceVerb verb;
    size_t device_count; /* in the last frame */
} CodeScreen;

static bool is_for_joining(const Screen *screen) {
    return ((const CodeScreen *)screen)->verb == DEVICES_MAKE_JOIN_CODE;
}

static int64_t time_left_us(const Screen *screen) {
    return screen_devices(screen)->answered_us + (int64_t)JOIN_CODE_SECONDS * SECOND_US -
           screen->ui->now_us;
}

/* The new code replaces the old one as soon as it is made, so it must be seen. */
static bool must_stay(const Screen *screen) {
    return !is_for_joining(screen) && screen_devices(screen)->is_waiting;
}

static bool act(Screen *screen, Actions actions) {
    (void)actions;
    return must_stay(screen);
}

static void ask(Screen *screen) {
    device_client_act(screen->services->online->devices,
                      (DeviceAction){.verb = ((CodeScreen *)screen)->verb});
}

static void copy(Screen *screen) {
    ui_copy(screen->ui, screen_devices(screen)->code);
}

static void add_code(Menu *menu, const char *code) {
    TextStyle style = {TEXT_LARGE, COLOR_ACCENT, .align = ALIGN_CENTER};
    for (size_t at = 0; at < strlen(code); at += LINE_LENGTH + 1) {
        menu_add_text(menu, ui_format(menu->ui, "%.*s", LINE_LENGTH, code + at), style);
    }
}

static void lay_out(Screen *screen, Menu *menu) {
    const OnlineDevices *devices = screen_devices(screen);
    const TextStyle plain = {.color = COLOR_PALE};
    bool joining = is_for_joining(screen);
    int seconds = (int)((time_left_us(screen) + SECOND_US - 1) / SECOND_US);
    bool has_code = devices->code[0] && (!joining || seconds > 0);
    menu->title = joining ? "Add a device" : "Your recovery code";
    if (devices->is_waiting) {
        menu_add_text(menu, "Asking the server…", plain);
    } else if (!has_code) {
        const char *why = devices->problem[0]
                              ? ui_format(screen->ui, "No code: %s.", devices->problem)
                              : "That code has run out.";
        menu_add_text(menu, why, (TextStyle){.color = COLOR_WARNING});
    } else if (joining) {
        menu_add_text(
            menu, "On your other device, choose Settings → Devices → Use a code, and type:", plain);
        add_code(menu, devices->code);
        menu_add_text(menu,
                      ui_format(screen->ui,
                                "It works once, for %d:%02d more. Whoever enters it becomes you.",
                                seconds / 60, seconds % 60),
                      plain);
    } else {
        menu_add_text(menu, "Write it down or take a picture: it is shown only now.", plain);
        add_code(menu, devices->code);
        menu_add_text(menu,
                      "It brings you back under Settings → Devices → Use a code. Whoever has it "
                      "can become you.",
                      plain);
    }
    const MenuEntry buttons[] = {
        {.item.label = has_code && screen->ui->platform->copy_text ? "Copy" : NULL, .choose = copy},
        {.item.label = !devices->is_waiting && (joining || !has_code) ? "New code" : NULL,
         .choose = ask},
        {.item.label = has_code && !joining ? "OK, kept" : "Back",
         .flags = must_stay(screen) ? WIDGET_DISABLED : 0,
         .goes_back = joining || !has_code,
         .choose = screen_close},
    };
    menu_add_buttons(menu, buttons, COUNT_OF(buttons));
    menu->can_go_back = !must_stay(screen);
}

static void update(Screen *screen) {
    CodeScreen *code = (CodeScreen *)screen;
    const OnlineDevices *devices = screen_devices(screen);
    if (!is_for_joining(screen)) {
        return;
    }
    if (devices->count > code->device_count) {
        ui_say(screen->ui, ICON_CHECK, "Your other device has joined");
        screen_close(screen);
    } else if (time_left_us(screen) > 0) {
        ui_redraw_in(screen->ui, time_left_us(screen) % SECOND_US + 1);
    }
    code->device_count = devices->count;
}

static void clear(Screen *screen) {
    device_client_dismiss(screen->services->online->devices);
}

void code_screen_open(Screen *asker, DeviceVerb verb) {
    static const ScreenType type = {
        "Code",     sizeof(CodeScreen), .width = 560,  .scenery = SCENERY_GREEN, .lay_out = lay_out,
        .act = act, .update = update,   .clear = clear};
    CodeScreen *code = screen_open(asker->stack, &type, asker->services);
    code->verb = verb;
    code->device_count = screen_devices(asker)->count;
    ask(&code->screen);
}
