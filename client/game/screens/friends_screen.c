/* Playing with others: hosting, joining a server, and the way into its rooms. */
#include "game/screens/links.h"
#include "game/screens/notifier.h"

enum {
    QR_CODE_HEIGHT = 200,
    NAMED_VISITORS = 8,
    HOST_ENTRY = 4 /* the first that is not about rooms */
};

static void create_on(Screen *asker, CourseChoice choice) {
    room_client_act(asker->services->online->room, ROOM_CREATE, choice.course->id);
    screen_close(asker);
}

static void create_room(Screen *screen) {
    courses_screen_open(screen, "Choose the room's course", false, create_on);
}

static bool enter_room(Screen *screen, RoomVerb verb, const char *text, Error **error) {
    const char *code = link_room_code(screen->ui, text);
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
    prompt_open(
        screen->stack,
        (Prompt){to_watch ? "Watch a room" : "Join a room",
                 "Type its code, or paste its link. You must be on the same server as the others.",
                 "", PROTO_URL_SIZE + COURSE_NAME_SIZE, to_watch ? watch_room : join_room},
        screen);
}

static void set_hosting(Screen *screen, int hosting) {
    connection_set_hosting(screen->services->online->connection, hosting);
    screen->cursor.focus = HOST_ENTRY;
}

static void copy_invitation(Screen *screen) {
    const char *link = link_to_server(screen);
    ui_copy(screen->ui, link ? link : screen->services->online->status->share_address);
}

/* What there is to do about the present server. */
static MenuEntry server_entry(const OnlineStatus *status) {
    if (status->state > ONLINE_CONNECTED) {
        bool key = status->state == ONLINE_KEY_CHANGED;
        return (MenuEntry){
            .item = {ICON_WARNING, .label = key ? "Review its new key…" : "Try again now"},
            .choose = notifier_retry_connection};
    }
    return (MenuEntry){.item = {ICON_CROWN, .label = status->solo ? NULL : "Upload my bests…"},
                       .choose = notifier_offer_upload};
}

static void draw_qr_code(Screen *screen, DrawList *list, Rect rect) {
    link_draw_qr_code(screen, list, rect, link_to_server(screen));
}

static void lay_out_visitors(const Screen *screen, Menu *menu) {
    const Activity *activity = room_client_activity(screen->services->online->room);
    size_t named = activity ? MIN(activity->visitor_count, NAMED_VISITORS) : 0;
    const char *names = "Nobody yet";
    for (size_t i = 0; i < named; i++) {
        const char *name = activity->visitors[i].name;
        names = i == 0 ? name : ui_format(screen->ui, "%s, %s", names, name);
    }
    if (named > 0 && activity->visitor_total > named) {
        names = ui_format(screen->ui, "%s and %zu more", names, activity->visitor_total - named);
    }
    menu_add_fact(menu, "CONNECTED", names, named > 0 ? COLOR_GOOD : COLOR_MUTED);
}

static void lay_out_hosting(const Screen *screen, Menu *menu) {
    const OnlineStatus *status = screen->services->online->status;
    const char *link = link_to_server(screen);
    menu_add(menu, (MenuEntry){ENTRY_TEXT,
                               .item = {.label = link ? link : link_why_none(screen),
                                        .detail = "FRIENDS ON YOUR NETWORK OPEN"},
                               .style = {TEXT_ROW, .color = link ? COLOR_ACCENT : COLOR_WARNING}});
    if (link) {
        menu_add_picture(menu, QR_CODE_HEIGHT, draw_qr_code);
    }
    lay_out_visitors(screen, menu);
    menu_add_text(menu,
                  ui_format(screen->ui,
                            "The desktop game joins %s.\nFor friends elsewhere, forward UDP and "
                            "TCP port %u on your router.",
                            status->share_address, status->share_port),
                  (TextStyle){TEXT_SMALL, .color = COLOR_PALE});
}

static void lay_out_status(const Screen *screen, Menu *menu) {
    const OnlineStatus *status = screen->services->online->status;
    const char *address = *status->address ? status->address : NULL;
    if (status->state != ONLINE_CONNECTED) {
        menu_add_fact(menu, "SERVER", status->solo ? "Your own" : address, COLOR_TEXT);
        menu_add_fact(menu, "NOT CONNECTED", wait_explain(screen, NULL), COLOR_WARNING);
    } else if (status->hosting) {
        lay_out_hosting(screen, menu);
    } else if (status->solo) {
        menu_add_fact(menu, "YOU ARE PLAYING SOLO",
                      "To race friends, host and send them the link, or join a server. Then "
                      "create a room.",
                      COLOR_PALE);
    } else {
        menu_add_fact(menu, "SERVER", status->server_name, COLOR_TEXT);
        menu_add_fact(menu, "ADDRESS", address, COLOR_PALE);
        menu_add_fact(menu, "LINK", link_to_server(screen), COLOR_PALE);
        menu_add_fact(menu, "ROOMS",
                      "Up to 8 race short heats. The first to win three wins the match.",
                      COLOR_PALE);
    }
    if (status->unsent > 0) {
        menu_add_fact(menu, "RUNS WAITING TO BE SENT", ui_format(screen->ui, "%u", status->unsent),
                      COLOR_PALE);
    }
}

static void lay_out(Screen *screen, Menu *menu) {
    const OnlineStatus *status = screen->services->online->status;
    bool alone = services_are_solo(screen->services);
    unsigned if_online = status->state == ONLINE_CONNECTED && !alone ? 0 : WIDGET_DISABLED;
    bool chooses = screen->ui->platform->network.parse_server != NULL;
    const char *hosting = status->hosting ? "Stop hosting" : "Host for friends";
    const MenuEntry entries[] = {
        {.item = {ICON_FLAG, .label = "Create a room…"}, .flags = if_online, .choose = create_room},
        {.item = {ICON_PLAY, .label = "Join a room…"}, .flags = if_online, .choose_id = ask_code},
        {.item = {ICON_GHOST, .label = "Watch a room…"},
         .flags = if_online,
         .id = true,
         .choose_id = ask_code},
        {.item = {ICON_DICE, .label = "Open rooms"},
         .flags = if_online,
         .choose = open_rooms_screen_open},
        {.item = {ICON_LIVE, .label = chooses ? hosting : NULL},
         .id = !status->hosting,
         .gap = 20,
         .choose_id = set_hosting},
        {.item = {ICON_TOWER, .label = chooses ? "Join a server…" : NULL},
         .choose = notifier_ask_server},
        {.item = {ICON_CHECK, .label = link_to_server(screen)   ? "Copy the link"
                                       : *status->share_address ? "Copy the address"
                                                                : NULL},
         .choose = copy_invitation},
        server_entry(status),
        {.item = {ICON_WARNING, .label = status->solo ? NULL : "Report a name…"},
         .flags = if_online,
         .choose = report_screen_ask_name},
        {.item = {ICON_CROSS, .label = status->solo || !chooses ? NULL : "Leave this server"},
         .choose = notifier_leave_server},
    };
    menu_add_all(menu, entries, COUNT_OF(entries));
    menu_add_buttons(menu, &(MenuEntry)MENU_BACK, 1);
    menu_next_column(menu);
    lay_out_status(screen, menu);
}

static void update(Screen *screen) {
    if (screen->services->online->status->hosting) {
        room_client_activity(screen->services->online->room);
    }
}

void friends_screen_open(Screen *asker) {
    static const ScreenType type = {"Race friends",          .width = 740,       .height = 500,
                                    .interruptible = true,   .lay_out = lay_out, .update = update,
                                    .scenery = SCENERY_GREEN};
    screen_open(asker->stack, &type, asker->services);
}
