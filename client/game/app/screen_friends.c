/* Playing with others: hosting, joining a server, and the way into its rooms. */
#include "base/macros.h"
#include "game/app/screens.h"
#include "game/online/room.h"

enum {
    MENU_WIDTH = 340,
    HOST_ENTRY = 3 /* the first that is not about rooms */
};

static Rect panel(void) {
    return screen_panel(740, 500);
}

static void create_on(Screen *asker, Contest contest) {
    online_room_act(asker->app->online, ROOM_CREATE, contest.course->id);
    screen_close(asker);
}

static void create_room(Screen *screen, int id) {
    (void)id;
    courses_open(screen->app, "Choose the room's course", false, create_on);
}

static bool enter_room(Screen *screen, RoomVerb verb, const char *code, Error **error) {
    if (*code) {
        online_room_act(screen->app->online, verb, code);
    }
    return *code || error_set(error, ERROR_USAGE, "Ask whoever made the room for its code.");
}

static bool join_room(Screen *screen, const char *code, Error **error) {
    return enter_room(screen, ROOM_JOIN, code, error);
}

static bool watch_room(Screen *screen, const char *code, Error **error) {
    return enter_room(screen, ROOM_WATCH, code, error);
}

static void ask_code(Screen *screen, int to_watch) {
    prompt_open(screen->app,
                (Prompt){to_watch ? "Watch a room" : "Join a room",
                         "Type the room's code. You must be on the same server as the others.", "",
                         COURSE_NAME_SIZE, to_watch ? watch_room : join_room});
}

static bool move_to_server(Screen *screen, const char *address, Error **error) {
    App *app = screen->app;
    if (!online_choose_server(app->online, *address ? address : NULL, error)) {
        return false;
    }
    text_store(app->settings->server, SETTINGS_SERVER_SIZE, address);
    profile_save_settings(app->profile);
    news_expect_arrival(app);
    return true;
}

void friends_ask_server(Screen *screen, int id) {
    (void)id;
    prompt_open(screen->app,
                (Prompt){"Join a server",
                         "Type the address that its host gave you, or nothing to play solo.",
                         online_status(screen->app->online)->address, SETTINGS_SERVER_SIZE,
                         move_to_server});
}

static void play_solo(Screen *screen, int id) {
    (void)id;
    move_to_server(screen, "", NULL);
}

static void set_hosting(Screen *screen, int hosting) {
    online_set_hosting(screen->app->online, hosting);
    screen->focus = HOST_ENTRY;
}

static void copy_address(Screen *screen, int id) {
    (void)id;
    app_copy(screen->app, online_status(screen->app->online)->share_address);
}

static void mend_connection(Screen *screen, int id) {
    (void)id;
    news_expect_arrival(screen->app);
    online_retry_now(screen->app->online);
}

static void offer_upload(Screen *screen, int id) {
    (void)id;
    news_offer_upload(screen->app);
}

/* What there is to do about the present server. */
static Entry errand(const OnlineStatus *status) {
    if (status->state > ONLINE_CONNECTED) {
        bool key = status->state == ONLINE_KEY_CHANGED;
        return (Entry){.item = {ICON_WARNING, key ? "Review its new key…" : "Try again now"},
                       .choose = mend_connection};
    }
    if (status->solo) {
        return (Entry){.item = {ICON_CHECK, *status->share_address ? "Copy the address" : NULL},
                       .choose = copy_address};
    }
    return (Entry){.item = {ICON_CROWN, "Upload my bests…"}, .choose = offer_upload};
}

static void lay_out(Screen *screen, Menu *menu) {
    const OnlineStatus *status = online_status(screen->app->online);
    bool alone = status->solo && !status->hosting;
    unsigned if_online = status->state == ONLINE_CONNECTED && !alone ? 0 : WIDGET_DISABLED;
    const Entry entries[] = {
        {.item = {ICON_FLAG, "Create a room…"}, .flags = if_online, .choose = create_room},
        {.item = {ICON_PLAY, "Join a room…"}, .flags = if_online, .choose = ask_code},
        {.item = {ICON_GHOST, "Watch a room…"}, .flags = if_online, .id = true, .choose = ask_code},
        {.item = {ICON_LIVE, status->hosting ? "Stop hosting" : "Host for friends"},
         .id = !status->hosting,
         .choose = set_hosting},
        {.item = {ICON_TOWER, "Join a server…"}, .choose = friends_ask_server},
        errand(status),
        {.item = {ICON_CROSS, status->solo ? NULL : "Leave this server"}, .choose = play_solo},
    };
    menu->column = screen_inside(panel());
    menu->column.w = MENU_WIDTH;
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        menu->column.y += i == HOST_ENTRY ? 20 : 0;
        if (entries[i].item.label) {
            menu_add(menu, entries[i]);
        }
    }
    menu->column.y = screen_foot(panel()).y;
    menu_add(menu, (Entry){.item.label = "Back", .choose = screen_choose_close});
    hint_plain_menu(screen->app, menu);
}

/* A caption and a paragraph, which move the room down past them. */
static void draw_fact(DrawList *list, Rect *room, const char *caption, const char *text,
                      Color color) {
    draw_text(list, room->x, room->y + 8, caption,
              (TextStyle){.size = TEXT_SMALL, .color = COLOR_MUTED});
    TextStyle style = {color == COLOR_ACCENT ? TEXT_LARGE : TEXT_BODY, color, .max_width = room->w};
    room->y += 36 + draw_paragraph(list, room->x, room->y + 20, text, style);
}

static void draw_status(App *app, DrawList *list, Rect room) {
    const OnlineStatus *status = online_status(app->online);
    if (status->state != ONLINE_CONNECTED) {
        draw_fact(list, &room, "SERVER", status->solo ? "Your own" : status->address, COLOR_TEXT);
        draw_fact(list, &room, "NOT CONNECTED", news_why_waiting(app), COLOR_WARNING);
    } else if (status->hosting) {
        draw_fact(list, &room, "FRIENDS ON YOUR NETWORK JOIN", status->share_address, COLOR_ACCENT);
        draw_fact(list, &room, "FRIENDS ELSEWHERE",
                  app_format(app,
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
        draw_fact(list, &room, "RUNS WAITING TO BE SENT", app_format(app, "%u", status->unsent),
                  COLOR_PALE);
    }
}

static void draw(Screen *screen, DrawList *list) {
    Rect room = screen_inside(panel());
    scene_draw_backdrop(list, SCENERY_GREEN, false);
    widget_panel(list, panel(), "Race friends");
    room.x += MENU_WIDTH + 24;
    room.w -= MENU_WIDTH + 24;
    draw_status(screen->app, list, room);
}

void friends_open(App *app) {
    static const ScreenType type = {"Race friends", .calm = true, .lay_out = lay_out, .draw = draw};
    screen_open(app, &type);
}
