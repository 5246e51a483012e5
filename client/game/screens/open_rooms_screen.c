/* The rooms whose hosts have opened them to everybody on the server. */
#include "game/screens/screens.h"

#include <string.h>

static void join(Screen *screen, int index) {
    RoomClient *rooms = screen->services->online->room;
    room_client_act(rooms, ROOM_JOIN, room_client_activity(rooms)->rooms[index].code);
}

static void lay_out(Screen *screen, Menu *menu) {
    Ui *ui = screen->ui;
    const Activity *activity = room_client_activity(screen->services->online->room);
    if (!activity || activity->room_count == 0) {
        menu_add_text(menu,
                      activity ? "No room is open now. Create one, and make it open to all."
                               : wait_explain(screen, NULL),
                      (TextStyle){.color = COLOR_PALE});
    }
    for (size_t i = 0; activity && i < activity->room_count; i++) {
        const OpenRoom *room = &activity->rooms[i];
        MenuItem item = {ICON_FLAG, ui_format(ui, "%s's room", room->host),
                         .detail =
                             ui_format(ui, "%u of %d · %s · %.*s", room->racers, PROTO_MAX_RACERS,
                                       room->in_match ? "racing" : "waiting",
                                       (int)strcspn(room->course, "@"), room->course)};
        menu_add(menu, (MenuEntry){.item = item, .id = (int)i, .choose_id = join});
    }
    menu_add_buttons(menu, &(MenuEntry)MENU_BACK, 1);
}

static void update(Screen *screen) {
    room_client_activity(screen->services->online->room);
}

void open_rooms_screen_open(Screen *asker) {
    static const ScreenType type = {"Open rooms",          .width = 560,
                                    .interruptible = true, .scenery = SCENERY_GREEN,
                                    .lay_out = lay_out,    .update = update};
    screen_open(asker->stack, &type, asker->services);
}
