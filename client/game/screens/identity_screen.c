/* Carrying the player's key to another machine, as a file. */
#include "game/screens/notifier.h"

typedef struct {
    Screen screen;
    Online *online;
    Notifier *notifier;
} IdentityScreen;

static Rect panel(void) {
    return screen_panel(560, 80 + 3 * MENU_LINE + 110);
}

static bool export_to(void *context, const char *path, Error **error) {
    const IdentityScreen *identity = context;
    if (*path) {
        connection_export_identity(identity->online->connection, path);
    }
    return *path || error_set(error, ERROR_USAGE, "Name a file.");
}

static bool import_from(void *context, const char *path, Error **error) {
    const IdentityScreen *identity = context;
    if (*path) {
        identity->notifier->importing = true;
        connection_import_identity(identity->online->connection, path);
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
    menu->column = screen_inside(panel());
    menu->column.y += 110;
    menu_add(menu, (MenuEntry){.item.label = "Export to a file…", .choose = ask_path});
    menu_add(menu,
             (MenuEntry){.item.label = "Import from a file…", .id = true, .choose = ask_path});
    menu_add(menu, (MenuEntry){.item.label = "Back", .choose = screen_choose_close});
    menu_hint_usual(menu);
}

static void draw(Screen *screen, DrawList *list) {
    (void)screen;
    Rect inside = screen_inside(panel());
    scene_draw_menu_backdrop(list, SCENERY_GREEN, false);
    widget_panel(list, panel(), "Your identity");
    draw_paragraph(list, inside.x, inside.y,
                   "There is no password: your name and your ranks belong to a key on this "
                   "machine. To play as yourself somewhere else, export it here and import it "
                   "there.",
                   (TextStyle){.color = COLOR_PALE, .max_width = inside.w});
}

void identity_screen_open(ScreenStack *stack, Online *online, Notifier *notifier) {
    static const ScreenType type = {"Identity", sizeof(IdentityScreen), .lay_out = lay_out,
                                    .draw = draw};
    IdentityScreen *identity = screen_open(stack, &type, NULL);
    identity->online = online;
    identity->notifier = notifier;
}
