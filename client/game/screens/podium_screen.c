/* The end of a match. It keeps the standings as they were, whoever comes or goes. */
#include "game/screens/emotes.h"

enum {
    GUARD_US = 1000000,
    STEPS = 3,
    PICTURE_HEIGHT = 184,
    STEP_HEIGHT = 30,
    NAME_LIFT = 58, /* clear of the tallest hat */
};

typedef struct {
    Screen screen;
    RoomMember standings[PROTO_MAX_RACERS];
    size_t count;
    char *score;
} PodiumScreen;

static void draw_step(DrawList *list, Rect column, const RoomMember *member) {
    static const Color colors[STEPS] = {COLOR_GOLD, COLOR_PALE, COLOR_RUST};
    uint32_t step = MIN(member->rank, STEPS) - 1;
    float height = (float)(STEPS - step) * STEP_HEIGHT + 24;
    Rect block = {column.x, rect_bottom(column) - height, column.w, height};
    float x = rect_middle_x(column);
    draw_plate(list, block, colors[step]);
    draw_formatted(list, x, block.y + 18, (TextStyle){TEXT_LARGE, COLOR_INK, .align = ALIGN_CENTER},
                   "%u", member->rank);
    draw_formatted(list, x, block.y + 41, (TextStyle){TEXT_SMALL, COLOR_INK, .align = ALIGN_CENTER},
                   "%u %s", member->wins, member->wins == 1 ? "win" : "wins");
    widget_look(list, look_of(member->look), x, block.y - 24, false);
    widget_label(list, x, block.y - NAME_LIFT, member->name,
                 (TextStyle){TEXT_ROW, member->is_me ? COLOR_ACCENT : COLOR_TEXT, ALIGN_CENTER,
                             .max_width = column.w});
}

static void draw_podium(Screen *screen, DrawList *list, Rect rect) {
    static const float columns[STEPS] = {1, 0, 2};
    const PodiumScreen *podium = (PodiumScreen *)screen;
    float width = rect.w / STEPS;
    rect.x += podium->count == 2 ? width / 2 : 0;
    for (size_t i = 0; i < MIN(podium->count, STEPS); i++) {
        Rect column = {rect.x + columns[i] * width + 2, rect.y, width - 4, rect.h};
        draw_step(list, column, &podium->standings[i]);
    }
}

static const char *headline(const PodiumScreen *podium) {
    const RoomMember *first = podium->standings;
    if (podium->count > 1 && first[1].rank == 1) {
        return "A shared win";
    }
    return first->is_me ? "You win!" : ui_format(podium->screen.ui, "%s wins", first->name);
}

static void rematch(Screen *screen) {
    room_client_act(screen->services->online->room, ROOM_READY, NULL);
    screen_close(screen);
}

static void lay_out(Screen *screen, Menu *menu) {
    const PodiumScreen *podium = (PodiumScreen *)screen;
    const OnlineRoom *room = screen_room(screen);
    const MenuEntry buttons[] = {
        {.item.label = room && room->me ? "Rematch" : NULL, .choose = rematch},
        {.item.label = "Back to the room", .choose = screen_close},
    };
    menu->title = headline(podium);
    menu_add_buttons(menu, buttons, COUNT_OF(buttons));
    menu_add_picture(menu, PICTURE_HEIGHT, draw_podium);
    for (const RoomMember *member = podium->standings + STEPS;
         member < podium->standings + podium->count; member++) {
        menu_add_text(menu,
                      ui_format(screen->ui, "%u. %s, %u %s", member->rank, member->name,
                                member->wins, member->wins == 1 ? "win" : "wins"),
                      (TextStyle){TEXT_SMALL, member->is_me ? COLOR_ACCENT : COLOR_PALE,
                                  .align = ALIGN_CENTER});
    }
    emotes_add_line(screen, menu);
    menu_hint_usual(menu);
}

static void update(Screen *screen) {
    const OnlineRoom *room = screen_room(screen);
    if (room && room->view.phase != ROOM_LOBBY) {
        screen_close(screen);
    }
}

static const char *describe(Screen *screen) {
    return ((PodiumScreen *)screen)->score;
}

static void clear(Screen *screen) {
    free(((PodiumScreen *)screen)->score);
}

void podium_screen_open(Screen *asker, const OnlineRoom *room) {
    static const ScreenType type = {"Podium",
                                    sizeof(PodiumScreen),
                                    .width = 560,
                                    .scenery = SCENERY_SUNSET,
                                    .describe = describe,
                                    .lay_out = lay_out,
                                    .handle = emotes_handle,
                                    .update = update,
                                    .clear = clear};
    PodiumScreen *podium = screen_open(asker->stack, &type, asker->services);
    podium->screen.guarded_until_us = asker->ui->now_us + GUARD_US;
    podium->score = text_copy(room_score_text(asker->ui, room));
    for (size_t i = 0; i < room->view.count && room->standings[i]->rank; i++) {
        podium->standings[podium->count++] = *room->standings[i];
    }
    ui_play_sound(asker->ui, room->me && room->me->rank == 1 ? SOUND_RECORD : SOUND_GOAL);
}
