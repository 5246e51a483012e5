/* The runner's looks, which medals unlock. They change nothing but the picture. */
#include "game/race/awards.h"
#include "game/screens/screens.h"

enum {
    PICTURE_HEIGHT = 72,
    NARROW_WIDTH = 360
};

static void wear(Screen *screen, int look) {
    screen->ui->settings->look = (unsigned)look;
    profile_save_settings(screen->services->profile);
}

static void draw_looks(Screen *screen, DrawList *list, Rect rect) {
    Look locked = awards_next_look(screen->services);
    float step = rect.w / LOOK_COUNT;
    for (Look look = 0; look < LOOK_COUNT; look++) {
        Rect cell = {rect.x + (float)look * step, rect.y, step, rect.h - 8};
        if (look == screen->ui->settings->look) {
            draw_outline(list, cell, 2, COLOR_ACCENT);
        }
        widget_look(list, look, cell.x + step / 2, cell.y + cell.h / 2, look >= locked);
    }
}

static void lay_out(Screen *screen, Menu *menu) {
    Look locked = awards_next_look(screen->services);
    unsigned medals = progress_count_medals(&screen->services->profile->progress);
    menu->title = ui_format(screen->ui, "Looks · %u %s", medals, medals == 1 ? "medal" : "medals");
    menu_add_picture(menu, PICTURE_HEIGHT, draw_looks);
    MenuEntry entries[LOOK_COUNT];
    for (Look look = 0; look < LOOK_COUNT; look++) {
        unsigned needed = awards_medals_for(look);
        const char *state = look == screen->ui->settings->look ? "Worn" : "Unlocked";
        if (look >= locked) {
            state = ui_format(screen->ui, "%u %s", needed, needed == 1 ? "medal" : "medals");
        }
        entries[look] = (MenuEntry){.item = {.label = look_names[look], .detail = state},
                                    .flags = look < locked ? 0 : WIDGET_DISABLED,
                                    .id = (int)look,
                                    .choose_id = wear};
    }
    size_t across = screen->ui->canvas.width < NARROW_WIDTH ? 2 : 3;
    for (size_t first = 0; first < LOOK_COUNT; first += across) {
        menu_add_line(menu, entries + first, MIN(LOOK_COUNT - first, across));
    }
    menu_add_text(menu, "Others see your look on your ghost.",
                  (TextStyle){TEXT_SMALL, COLOR_MUTED, .align = ALIGN_CENTER});
    menu_add_buttons(menu, &(MenuEntry)MENU_BACK, 1);
}

void looks_screen_open(Screen *asker) {
    static const ScreenType type = {"Looks", .width = 600, .lay_out = lay_out,
                                    .scenery = SCENERY_SKY};
    screen_open(asker->stack, &type, asker->services);
}
