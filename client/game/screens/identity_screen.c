/* Carrying the player's key to another machine, as a file. */
#include "game/screens/notifier.h"

static bool export_to(void *context, const char *path, Error **error) {
    const Screen *screen = context;
    if (*path) {
        connection_export_identity(screen->services->online->connection, path);
    }
    return *path || error_set(error, ERROR_USAGE, "Name a file.");
}

static bool import_from(void *context, const char *path, Error **error) {
    const Screen *screen = context;
    if (*path) {
        connection_import_identity(screen->services->online->connection, path);
    }
    return *path || error_set(error, ERROR_USAGE, "Name a file.");
}

static void ask_path(Screen *screen, int importing) {
    static const Prompt prompts[] = {
        {"Export your identity", "Whoever has this file can play as you, so keep it private.",
         "~/ghostclimb-identity.key", 0, export_to},
        {"Import an identity",
         "You become the player in this file. Your present key is kept in the profile folder.",
         "~/ghostclimb-identity.key", 0, import_from},
    };
    prompt_open(screen->stack, prompts[importing], screen);
}

static void lay_out(Screen *screen, Menu *menu) {
    (void)screen;
    static const MenuEntry entries[] = {
        {.item.label = "Export to a file…", .choose_id = ask_path},
        {.item.label = "Import from a file…", .id = true, .choose_id = ask_path},
        MENU_BACK,
    };
    menu_add_text(menu,
                  "There is no password: your name and your ranks belong to a key on this "
                  "machine. To play as yourself somewhere else, export it here and import it "
                  "there.",
                  (TextStyle){.color = COLOR_PALE});
    menu->title = "Your identity";
    menu_add_all(menu, entries, COUNT_OF(entries));
    menu_hint_usual(menu);
}

void identity_screen_open(Screen *asker) {
    static const ScreenType type = {"Identity", .width = 560, .lay_out = lay_out,
                                    .scenery = SCENERY_GREEN};
    screen_open(asker->stack, &type, asker->services);
}
