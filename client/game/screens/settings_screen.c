/* The settings. They take effect at once, and are saved on leaving. */
#include "game/screens/notifier.h"

static const unsigned crowd_sizes[] = {0, 10, 50, 100, 250, 500, SETTINGS_MAX_CROWD};

static bool enter_name(void *context, const char *name, Error **error) {
    const Services *services = ((Screen *)context)->services;
    if (!*name) {
        return error_set(error, ERROR_USAGE, "A name needs at least one letter.");
    }
    text_store(services->profile->settings.name, RUN_PLAYER_SIZE, name);
    profile_save_settings(services->profile);
    connection_rename(services->online->connection, name);
    return true;
}

static void ask_name(Screen *screen) {
    prompt_open(screen->stack,
                (Prompt){"Your name", "Others see it on the boards and over your ghost.",
                         screen->services->online->status->name, RUN_PLAYER_SIZE, enter_name},
                screen);
}

static void change_crowd(Screen *screen, int step) {
    unsigned *crowd = &screen->ui->settings->crowd;
    size_t count = COUNT_OF(crowd_sizes);
    size_t at = 0;
    while (crowd_sizes[at] < *crowd) {
        at++;
    }
    *crowd = crowd_sizes[(at + (step > 0 ? crowd_sizes[at] == *crowd : count - 1)) % count];
}

static void toggle_motion(Screen *screen, int step) {
    (void)step;
    screen->ui->settings->reduced_motion ^= true;
}

static void toggle_fullscreen(Screen *screen, int step) {
    (void)step;
    screen->ui->settings->fullscreen ^= true;
}

static MenuItem switch_item(const char *label, bool on) {
    return (MenuItem){.label = label, .value = on ? "On" : "Off", .arrows = true};
}

static void lay_out(Screen *screen, Menu *menu) {
    Settings *settings = screen->ui->settings;
    const GamePlatform *platform = screen->ui->platform;
    const OnlineStatus *status = screen->services->online->status;
    /* A run under way stays with the server and the player that it began with. */
    unsigned unless_racing = play_screen_race(screen->stack) ? WIDGET_DISABLED : 0;
    const char *crowd =
        settings->crowd ? ui_format(screen->ui, "%u ghosts", settings->crowd) : "Off";
    const MenuEntry first[] = {
        {ENTRY_FIELD, .item = {.label = "Name", .value = status->name}, .choose = ask_name},
        {ENTRY_FIELD,
         .item = {.label = platform->network.parse_server ? "Server" : NULL,
                  .value = status->address,
                  .detail = "None: solo play"},
         .flags = unless_racing, .choose = notifier_ask_server},
        {ENTRY_SLIDER, .item.label = "Volume", .percent = &settings->volume},
        {ENTRY_SLIDER, .item.label = "Music", .percent = &settings->music_volume},
        {ENTRY_SLIDER, .item.label = "Ghost opacity", .percent = &settings->ghost_opacity},
    };
    const MenuEntry second[] = {
        {.item = {.label = "Crowd", .value = crowd, .arrows = true}, .change = change_crowd},
        {.item = switch_item("Reduced motion", settings->reduced_motion), .change = toggle_motion},
        {.item = switch_item(platform->no_fullscreen ? NULL : "Fullscreen", settings->fullscreen),
         .change = toggle_fullscreen},
        {.item = {.label = menu->touch ? NULL : "Keys and buttons", .value = "Change…"},
         .choose = keys_screen_open},
        {.item = {.label = screen_has_server(screen) ? "Devices" : NULL, .value = "Join, recover…"},
         .flags = unless_racing,
         .choose = devices_screen_open},
    };
    menu_add_all(menu, first, COUNT_OF(first));
    menu_next_column(menu);
    menu_add_all(menu, second, COUNT_OF(second));
    menu_add_buttons(menu, &(MenuEntry)MENU_BACK, 1);
    menu_hint(menu, "Left|Right", "Change");
    menu_hint_usual(menu);
}

static void clear(Screen *screen) {
    profile_save_settings(screen->services->profile);
}

void settings_screen_open(Screen *asker) {
    static const ScreenType type = {"Settings",
                                    .width = 560,
                                    .interruptible = true,
                                    .lay_out = lay_out,
                                    .scenery = SCENERY_GREEN,
                                    .clear = clear};
    screen_open(asker->stack, &type, asker->services);
    screen_devices(asker); /* so that it has come when needed */
}
