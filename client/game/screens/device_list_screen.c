/* The player's devices. Choosing one offers to remove it. */
#include "game/screens/screens.h"

typedef struct {
    Screen screen;
    PlayerKey chosen; /* not an index, as the list may change under the question */
} DeviceListScreen;

static const char *const kind_names[DEVICE_KIND_COUNT] = {"Device", "Desktop", "Browser", "Phone"};

static void remove_chosen(void *context) {
    const DeviceListScreen *list = context;
    device_client_act(list->screen.services->online->devices,
                      (DeviceAction){DEVICES_REMOVE, .key = list->chosen});
}

static void choose_device(Screen *screen, int index) {
    const OnlineDevices *devices = screen_devices(screen);
    const DeviceEntry *device = &devices->entries[index];
    ((DeviceListScreen *)screen)->chosen = device->key;
    const char *warning = devices->count == 1 ? " Only your recovery code will lead back to them."
                          : devices->recovery_day && !device->is_me
                              ? " If it is in other hands, replace your recovery code too."
                              : "";
    const char *which =
        device->is_me
            ? "This device"
            : ui_format(screen->ui, "That device (%s, joined %s)", kind_names[device->kind],
                        ui_format_day(screen->ui, device->joined_day, "%F"));
    const char *text = ui_format(
        screen->ui, "%s starts afresh as a new player. All runs and ranks stay with %s.%s", which,
        screen->services->online->status->name, warning);
    Question question = {"Remove a device?", text,          "Remove",
                         "No, keep it",      .risky = true, .accepted = remove_chosen};
    if (devices->count == 1 && !devices->recovery_day) {
        question =
            (Question){"Your only device",
                       "To remove it, add another or make a recovery code first.", .decline = "OK"};
    }
    question_open(screen->stack, question, screen);
}

static void lay_out(Screen *screen, Menu *menu) {
    Ui *ui = screen->ui;
    const OnlineDevices *devices = screen_devices(screen);
    if (!devices->is_known) {
        menu_add_text(menu, wait_explain(screen, NULL), (TextStyle){.color = COLOR_PALE});
    } else if (devices->problem[0]) {
        menu_add_text(menu, ui_format(ui, "Not removed: %s.", devices->problem),
                      (TextStyle){.color = COLOR_WARNING});
    } else {
        menu_add_text(menu, "Choose one to remove it.", (TextStyle){.color = COLOR_PALE});
    }
    for (size_t i = 0; devices->is_known && i < devices->count; i++) {
        const DeviceEntry *device = &devices->entries[i];
        MenuItem item = {.label = ui_format(ui, "%s%s", kind_names[device->kind],
                                            device->is_me ? " (this one)" : ""),
                         .detail = ui_format(ui, "Joined %s · seen %s",
                                             ui_format_day(ui, device->joined_day, "%F"),
                                             ui_format_day(ui, device->seen_day, "%F"))};
        menu_add(menu, (MenuEntry){.item = item, .id = (int)i, .choose_id = choose_device});
    }
    menu_add_buttons(menu, &(MenuEntry)MENU_BACK, 1);
}

static void clear(Screen *screen) {
    device_client_dismiss(screen->services->online->devices);
}

void device_list_screen_open(Screen *asker) {
    static const ScreenType type = {"Your devices",     sizeof(DeviceListScreen),
                                    .width = 560,       .scenery = SCENERY_GREEN,
                                    .lay_out = lay_out, .clear = clear};
    device_client_dismiss(asker->services->online->devices);
    screen_open(asker->stack, &type, asker->services);
}
