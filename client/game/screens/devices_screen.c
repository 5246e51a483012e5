/* Being one player on several devices: the way to codes, the list, and key files. */
#include "game/screens/screens.h"

typedef struct {
    Screen screen;
    DeviceAction entered; /* kept so that a typing mistake can be mended */
} DevicesScreen;

static bool enter_code(void *context, const char *text, Error **error) {
    DevicesScreen *devices = context;
    if (!device_code_parse(devices->entered.code, text, error)) {
        return false;
    }
    devices->entered.verb = DEVICES_ENTER_CODE;
    device_client_act(devices->screen.services->online->devices, devices->entered);
    return true;
}

static void ask_code(Screen *screen) {
    DevicesScreen *devices = (DevicesScreen *)screen;
    bool has_failed = screen_devices(screen)->problem[0];
    prompt_open(screen->stack,
                (Prompt){"Use a code",
                         "From your other device, or your recovery code. Your runs here go to that "
                         "player for good, so never enter another person's.",
                         has_failed ? devices->entered.code : "", sizeof devices->entered.code,
                         enter_code},
                screen);
}

static void add_device(Screen *screen) {
    code_screen_open(screen, DEVICES_MAKE_JOIN_CODE);
}

static void make_recovery_code(void *screen) {
    code_screen_open(screen, DEVICES_MAKE_RECOVERY_CODE);
}

static void choose_recovery(Screen *screen) {
    if (!screen_devices(screen)->recovery_day) {
        make_recovery_code(screen);
        return;
    }
    question_open(screen->stack,
                  (Question){"Replace your recovery code?",
                             "A code cannot be shown twice. If you make a new one, the old one "
                             "stops working.",
                             "Replace", "No, keep it", .risky = true,
                             .accepted = make_recovery_code},
                  screen);
}

static bool export_to(void *connection, const char *path, Error **error) {
    if (*path) {
        connection_export_identity(connection, path);
    }
    return *path || error_set(error, ERROR_USAGE, "Name a file.");
}

static bool import_from(void *connection, const char *path, Error **error) {
    if (*path) {
        connection_import_identity(connection, path);
    }
    return *path || error_set(error, ERROR_USAGE, "Name a file.");
}

static void ask_path(Screen *screen, int importing) {
    static const Prompt prompts[] = {
        {"Export your key", "Whoever has this file can play as you, so keep it private.",
         "~/ghostclimb-identity.key", .entered = export_to},
        {"Import a key",
         "You become the player in this file. Your present key is kept in the profile folder.",
         "~/ghostclimb-identity.key", .entered = import_from},
    };
    prompt_open(screen->stack, prompts[importing], screen->services->online->connection);
}

/* Why codes cannot be used just now, or NULL. */
static const char *obstacle(Screen *screen, const OnlineDevices *devices) {
    if (services_are_solo(screen->services)) {
        return "Devices are joined on a server that they share. Host or join one first, under Race "
               "friends.";
    }
    return devices->is_known ? NULL : wait_explain(screen, NULL);
}

static void lay_out(Screen *screen, Menu *menu) {
    const Online *online = screen->services->online;
    const OnlineDevices *devices = device_client_view(online->devices);
    const char *why_not = obstacle(screen, devices);
    if (why_not) {
        menu_add_text(menu, why_not, (TextStyle){.color = COLOR_PALE});
    } else if (devices->problem[0]) {
        menu_add_text(menu, ui_format(screen->ui, "Not joined: %s.", devices->problem),
                      (TextStyle){.color = COLOR_WARNING});
    } else {
        menu_add_text(menu,
                      ui_format(screen->ui,
                                "You are %s. There is no password: a code makes another phone, "
                                "browser or desktop the same player.",
                                online->status->name),
                      (TextStyle){.color = COLOR_PALE});
    }
    unsigned flags = why_not ? WIDGET_DISABLED : 0;
    int32_t made = devices->recovery_day;
    const char *recovery = made ? ui_format_day(screen->ui, made, "Made %F") : "None yet";
    bool has_files = screen->ui->platform->export_identity;
    const MenuEntry entries[] = {
        {.item = {.label = "Add a device", .value = "Show a code…"},
         .flags = flags,
         .choose = add_device},
        {.item = {.label = "Use a code", .value = devices->is_waiting ? "Checking…" : "Type…"},
         .flags = flags,
         .choose = ask_code},
        {.item = {.label = "Recovery code", .value = why_not ? "–" : recovery},
         .flags = flags,
         .choose = choose_recovery},
        {.item = {.label = "Your devices",
                  .value = why_not ? "–" : ui_format(screen->ui, "%zu", devices->count)},
         .flags = flags,
         .choose = device_list_screen_open},
        {.item = {.label = has_files ? "Export a key file" : NULL, .value = "Name it…"},
         .choose_id = ask_path},
        {.item = {.label = has_files ? "Import a key file" : NULL, .value = "Name it…"},
         .id = true,
         .choose_id = ask_path},
    };
    menu_add_all(menu, entries, COUNT_OF(entries));
    menu_add_buttons(menu, &(MenuEntry)MENU_BACK, 1);
}

void devices_screen_open(Screen *asker) {
    static const ScreenType type = {"Devices", sizeof(DevicesScreen), .width = 560,
                                    .scenery = SCENERY_GREEN, .lay_out = lay_out};
    device_client_dismiss(asker->services->online->devices);
    screen_open(asker->stack, &type, asker->services);
}
