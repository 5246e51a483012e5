/* Rebinding: choose an action, then press a key or a pad's button to give it, or to take away. */
#include "game/screens/screens.h"

#include <string.h>

typedef struct {
    Screen screen;
    Binding asked; /* BINDING_COUNT unless it is waiting for a key */
} KeysScreen;

static const char *const titles[BINDING_COUNT] = {"Left", "Right", "Jump", "Retry", "Pause"};

static void ask_key(Screen *screen, int binding) {
    ((KeysScreen *)screen)->asked = (Binding)binding;
}

static void reset(Screen *screen) {
    Settings defaults = settings_default();
    memcpy(screen->ui->settings->keys, defaults.keys, sizeof defaults.keys);
}

static void lay_out(Screen *screen, Menu *menu) {
    Binding asked = ((KeysScreen *)screen)->asked;
    bool pad = screen->ui->controls.using_pad;
    const char *request = pad ? "Press a button…" : "Press a key…";
    menu->title = pad ? "Pad buttons" : "Keys";
    for (Binding binding = 0; binding < BINDING_COUNT; binding++) {
        const char *keys = ui_format_binding(screen->ui, binding, ", ");
        menu_add(menu, (MenuEntry){.item = {.label = titles[binding],
                                            .value = binding == asked ? request : keys},
                                   .id = (int)binding,
                                   .choose_id = ask_key});
    }
    menu_next_column(menu);
    menu_add(menu, (MenuEntry){.item.label = "Restore the usual keys", .choose = reset});
    menu_add(menu, (MenuEntry)MENU_BACK);
    menu_add_text(menu,
                  pad ? "An action keeps three buttons. To remove one, press it again. The left "
                        "stick always runs, and Start always pauses."
                      : "An action keeps three keys. To remove one, press it again. Esc always "
                        "pauses. Touch a pad to change its buttons.",
                  (TextStyle){TEXT_SMALL, COLOR_MUTED, .align = ALIGN_CENTER});
    if (asked == BINDING_COUNT) {
        menu_hint_usual(menu);
    } else {
        menu_hint(menu, pad ? "Start" : "Esc", "Cancel");
    }
}

/* Escape and Start always pause, so here they cancel. */
static bool is_free(Scancode key) {
    return key >= SCANCODE_A && key < SCANCODE_COUNT && key != SCANCODE_ESCAPE &&
           key != SCANCODE_F11 && key != scancode_of_button(PAD_START);
}

static void toggle_key(Ui *ui, Binding binding, Scancode key) {
    Binding holder = settings_binding_of(ui->settings, key);
    if (holder == binding) {
        settings_unbind(ui->settings, key);
    } else {
        settings_bind(ui->settings, binding, key);
    }
    ui_play_sound(ui, SOUND_MENU_CONFIRM);
    if (holder != BINDING_COUNT) {
        bool has_more = ui->settings->keys[scancode_controller(key)][holder][0];
        ui_say(ui, has_more ? ICON_CHECK : ICON_WARNING, "%s now has %s", titles[holder],
               has_more ? ui_format_binding(ui, holder, ", ") : "no key");
    }
}

static bool handle(Screen *screen, const AppEvent *event) {
    KeysScreen *keys = (KeysScreen *)screen;
    if (keys->asked == BINDING_COUNT) {
        return false;
    }
    if (!event->down) {
        return true;
    }
    Scancode key =
        event->kind == APP_EVENT_PAD_BUTTON ? scancode_of_button(event->button) : event->key;
    if (is_free(key)) {
        toggle_key(screen->ui, keys->asked, key);
    }
    keys->asked = BINDING_COUNT;
    controls_forget_presses(&screen->ui->controls);
    return true;
}

void keys_screen_open(Screen *asker) {
    static const ScreenType type = {"Keys",           sizeof(KeysScreen),
                                    .width = 560,     .lay_out = lay_out,
                                    .handle = handle, .scenery = SCENERY_GREEN};
    KeysScreen *keys = screen_open(asker->stack, &type, NULL);
    keys->asked = BINDING_COUNT;
}
