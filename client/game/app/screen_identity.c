/* Carrying the player's key to another machine, as a file. */
#include "game/app/screens.h"

static Rect panel(void) {
    return screen_panel(560, 80 + 3 * MENU_LINE + 110);
}

static char *expand_home(const char *path) {
    return g_str_has_prefix(path, "~/") ? g_build_filename(g_get_home_dir(), path + 2, NULL)
                                        : text_copy(path);
}

static bool export_to(Screen *screen, const char *text, Error **error) {
    AUTO_FREE char *path = expand_home(text);
    if (*path) {
        online_export_identity(screen->app->online, path);
    }
    return *path || error_set(error, ERROR_USAGE, "Name a file.");
}

static bool import_from(Screen *screen, const char *text, Error **error) {
    AUTO_FREE char *path = expand_home(text);
    if (*path) {
        screen->app->news.importing = true;
        online_import_identity(screen->app->online, path);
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
    prompt_open(screen->app, prompts[importing]);
}

static void lay_out(Screen *screen, Menu *menu) {
    menu->column = screen_inside(panel());
    menu->column.y += 110;
    menu_add(menu, (Entry){.item.label = "Export to a file…", .choose = ask_path});
    menu_add(menu, (Entry){.item.label = "Import from a file…", .id = true, .choose = ask_path});
    menu_add(menu, (Entry){.item.label = "Back", .choose = screen_choose_close});
    hint_plain_menu(screen->app, menu);
}

static void draw(Screen *screen, DrawList *list) {
    (void)screen;
    Rect inside = screen_inside(panel());
    scene_draw_backdrop(list, SCENERY_GREEN, false);
    widget_panel(list, panel(), "Your identity");
    draw_paragraph(list, inside.x, inside.y,
                   "There is no password: your name and your ranks belong to a key on this "
                   "machine. To play as yourself somewhere else, export it here and import it "
                   "there.",
                   (TextStyle){.color = COLOR_PALE, .max_width = inside.w});
}

void identity_open(App *app) {
    static const ScreenType type = {"Identity", .lay_out = lay_out, .draw = draw};
    screen_open(app, &type);
}
