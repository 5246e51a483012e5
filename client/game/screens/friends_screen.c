/* Playing with others: hosting, joining a server, and the way into its rooms. */
#include "game/screens/notifier.h"

enum {
    MENU_WIDTH = 340,
    HOST_ENTRY = 3 /* the first that is not about rooms */
};

static void create_on(Screen *asker, CourseChoice choice) {
    room_client_act(asker->services->online->room, ROOM_CREATE, choice.course->id);
    screen_close(asker);
}

static void create_room(Screen *screen) {
    courses_screen_open(screen, "Choose the room's course", false, create_on);
}

static bool enter_room(Screen *screen, RoomVerb verb, const char *code, Error **error) {
    if (*code) {
        room_client_act(screen->services->online->room, verb, code);
    }
    return *code || error_set(error, ERROR_USAGE, "Ask whoever made the room for its code.");
}

static bool join_room(void *screen, const char *code, Error **error) {
    return enter_room(screen, ROOM_JOIN, code, error);
}

static bool watch_room(void *screen, const char *code, Error **error) {
    return enter_room(screen, ROOM_WATCH, code, error);
}

static void ask_code(Screen *screen, int to_watch) {
    prompt_open(screen->stack,
                (Prompt){to_watch ? "Watch a room" : "Join a room",
                         "Type the room's code. You must be on the same server as the others.", "",
                         COURSE_NAME_SIZE, to_watch ? watch_room : join_room},
                screen);
}

static void set_hosting(Screen *screen, int hosting) {
    connection_set_hosting(screen->services->online->connection, hosting);
    screen->cursor.focus = HOST_ENTRY;
}

static void copy_address(Screen *screen) {
    ui_copy(screen->ui, screen->services->online->status->share_address);
}

/* What there is to do about the present server. */
static MenuEntry server_entry(const OnlineStatus *status) {
    if (status->state > ONLINE_CONNECTED) {
        bool key = status->state == ONLINE_KEY_CHANGED;
        return (MenuEntry){
            .item = {ICON_WARNING, .label = key ? "Review its new key…" : "Try again now"},
            .choose = notifier_retry_connection};
    }
    if (status->solo) {
        return (MenuEntry){
            .item = {ICON_CHECK, .label = *status->share_address ? "Copy the address" : NULL},
            .choose = copy_address};
    }
    return (MenuEntry){.item = {ICON_CROWN, .label = "Upload my bests…"},
                       .choose = notifier_offer_upload};
}

static void lay_out(Screen *screen, Menu *menu) {
    const OnlineStatus *status = screen->services->online->status;
    bool alone = status->solo && !status->hosting;
    unsigned if_online = status->state == ONLINE_CONNECTED && !alone ? 0 : WIDGET_DISABLED;
    const MenuEntry entries[] = {
        {.item = {ICON_FLAG, .label = "Create a room…"}, .flags = if_online, .choose = create_room},
        {.item = {ICON_PLAY, .label = "Join a room…"}, .flags = if_online, .choose_id = ask_code},
        {.item = {ICON_GHOST, .label = "Watch a room…"},
         .flags = if_online,
         .id = true,
         .choose_id = ask_code},
        {.item = {ICON_LIVE, .label = status->hosting ? "Stop hosting" : "Host for friends"},
         .id = !status->hosting,
         .choose_id = set_hosting},
        {.item = {ICON_TOWER, .label = "Join a server…"}, .choose = notifier_ask_server},
        server_entry(status),
        {.item = {ICON_CROSS, .label = status->solo ? NULL : "Leave this server"},
         .choose = notifier_leave_server},
    };
    menu->column = screen_inside(screen->panel);
    menu->column.w = MENU_WIDTH;
    menu_add_all(menu, entries, HOST_ENTRY);
    menu->column.y += 20;
    menu_add_all(menu, entries + HOST_ENTRY, COUNT_OF(entries) - HOST_ENTRY);
    menu->column.y = screen_foot(screen->panel).y;
    menu_add(menu, (MenuEntry){.item.label = "Back", .choose = screen_close});
    menu_hint_usual(menu);
}

/* Draws a caption and a paragraph at the top of `room`, and moves that down past them. */
static void draw_fact(DrawList *list, Rect *room, const char *caption, const char *text,
                      Color color) {
    draw_text(list, room->x, room->y + 8, caption,
              (TextStyle){.size = TEXT_SMALL, .color = COLOR_MUTED});
    TextStyle style = {color == COLOR_ACCENT ? TEXT_LARGE : TEXT_BODY, color, .max_width = room->w};
    room->y += 36 + draw_paragraph(list, room->x, room->y + 20, text, style);
}

static void draw_status(const Screen *screen, DrawList *list, Rect room) {
    const OnlineStatus *status = screen->services->online->status;
    if (status->state != ONLINE_CONNECTED) {
        draw_fact(list, &room, "SERVER", status->solo ? "Your own" : status->address, COLOR_TEXT);
        draw_fact(list, &room, "NOT CONNECTED", wait_reason(screen->ui, status), COLOR_WARNING);
    } else if (status->hosting) {
        draw_fact(list, &room, "FRIENDS ON YOUR NETWORK JOIN", status->share_address, COLOR_ACCENT);
        draw_fact(list, &room, "FRIENDS ELSEWHERE",
                  ui_format(screen->ui,
                            "Forward UDP port %u on your router to this machine, and give them "
                            "your public address.",
                            status->share_port),
                  COLOR_PALE);
    } else if (status->solo) {
        draw_fact(list, &room, "YOU ARE PLAYING SOLO",
                  "To race friends, one of you hosts and the others join that server. Then one "
                  "creates a room and shares its code.",
                  COLOR_PALE);
    } else {
        draw_fact(list, &room, "SERVER", status->server_name, COLOR_TEXT);
        draw_fact(list, &room, "ADDRESS", status->address, COLOR_PALE);
        draw_fact(list, &room, "ROOMS",
                  "Up to 8 race on one countdown. Create a room and share its code.", COLOR_PALE);
    }
    if (status->unsent > 0) {
        draw_fact(list, &room, "RUNS WAITING TO BE SENT",
                  ui_format(screen->ui, "%u", status->unsent), COLOR_PALE);
    }
}

static void draw(Screen *screen, DrawList *list) {
    Rect room = screen_inside(screen->panel);
    screen_draw_page(screen, list, SCENERY_GREEN, "Race friends");
    room.x += MENU_WIDTH + 24;
    room.w -= MENU_WIDTH + 24;
    draw_status(screen, list, room);
}

void friends_screen_open(Screen *asker) {
    static const ScreenType type = {"Race friends",        .width = 740,       .height = 500,
                                    .interruptible = true, .lay_out = lay_out, .draw = draw};
    screen_open(asker->stack, &type, asker->services);
}
