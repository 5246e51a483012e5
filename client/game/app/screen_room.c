/* A room's lobby, with the standings of its last round. It starts each round's race or watching. */
#include "base/macros.h"
#include "game/app/screens.h"
#include "game/online/room.h"

typedef struct {
    Screen screen;
    uint32_t raced, watched; /* the last rounds for which those screens were opened */
} Lobby;

static Rect panel(void) {
    return screen_panel(720, 520);
}

static const OnlineRoom *room_of(const Screen *screen) {
    return online_room(screen->app->online);
}

static void send_verb(Screen *screen, int verb) {
    online_room_act(screen->app->online, (RoomVerb)verb, NULL);
}

static void change_to(Screen *asker, Contest contest) {
    online_room_act(asker->app->online, ROOM_SET_COURSE, contest.course->id);
    screen_close(asker);
}

static void choose_course(Screen *screen, int id) {
    (void)id;
    courses_open(screen->app, "Choose the room's course", false, change_to);
}

static void copy_code(Screen *screen, int id) {
    (void)id;
    app_copy(screen->app, room_of(screen)->view.code);
}

static void take_a_seat(Screen *screen, int id) {
    (void)id;
    AUTO_FREE char *code = text_copy(room_of(screen)->view.code);
    online_room_act(screen->app->online, ROOM_JOIN, code);
}

static void watch(Screen *screen, int id) {
    (void)id;
    ((Lobby *)screen)->watched = 0;
}

static Entry main_button(const OnlineRoom *room) {
    if (room->view.phase != ROOM_LOBBY) {
        return (Entry){.item.label = "Watch", .choose = watch};
    }
    if (!room->me) {
        return (Entry){.item.label = "Race too",
                       .flags = room->view.count < PROTO_MAX_RACERS ? 0 : WIDGET_DISABLED,
                       .choose = take_a_seat};
    }
    if (room->me->ready) {
        return (Entry){.item.label = "Not ready", .id = ROOM_UNREADY, .choose = send_verb};
    }
    const char *label = room->view.round > 0 ? "Go again" : "Ready";
    return (Entry){.item.label = label, .id = ROOM_READY, .choose = send_verb};
}

static void lay_out(Screen *screen, Menu *menu) {
    const OnlineRoom *room = room_of(screen);
    if (!room) {
        return;
    }
    bool host = room->me && room->me->is_host && room->view.phase == ROOM_LOBBY;
    const Entry buttons[] = {
        main_button(room),
        {.item.label = host ? "Start now" : NULL,
         .flags = host && room->me->ready ? 0 : WIDGET_DISABLED,
         .id = ROOM_START,
         .choose = send_verb},
        {.item.label = host ? "Course…" : NULL, .choose = choose_course},
        {.item.label = "Copy code", .choose = copy_code},
        {.item.label = "Leave", .id = ROOM_LEAVE, .choose = send_verb},
    };
    menu_add_row(menu, screen_foot(panel()), buttons, COUNT_OF(buttons));
    menu_hint(menu, "Left|Right", "Move");
    menu_hint(menu, hint_for_action(screen->app, ACTION_CONFIRM), "Choose");
    menu_hint(menu, hint_for_action(screen->app, ACTION_BACK), "Leave");
}

static void leave(Screen *screen) {
    send_verb(screen, ROOM_LEAVE);
}

static bool act(Screen *screen, Actions actions) {
    if (actions & ACTION_BACK) {
        question_open(screen->app, (Question){"Leave the room?", "Its code will let you back in.",
                                              "Leave", "Stay", .accepted = leave});
    } else if ((actions & ACTION_RETRY) && room_of(screen) && room_of(screen)->me) {
        send_verb(screen, ROOM_READY);
    }
    return actions & (ACTION_BACK | ACTION_RETRY);
}

static void mind(Screen *screen) {
    Lobby *lobby = (Lobby *)screen;
    const OnlineRoom *room = room_of(screen);
    if (!room && !screen->app->race) {
        screen_close(screen);
    } else if (room && room->course && room->me && room->me->racing &&
               lobby->raced != room->view.round) {
        lobby->raced = room->view.round;
        screen->focus = 0;
        screen_close_above(screen);
        play_open(screen->app,
                  (RacePlan){contest_open(room->course), .starts_us = room->starts_us});
    }
}

static void update(Screen *screen) {
    Lobby *lobby = (Lobby *)screen;
    const OnlineRoom *room = room_of(screen);
    if (!room) {
        screen_close(screen);
    } else if (room->course && room->view.phase != ROOM_LOBBY &&
               lobby->watched != room->view.round) {
        lobby->watched = room->view.round;
        spectate_open(screen->app, room->course);
    }
}

static const char *result_text(App *app, const OnlineRoom *room, const RoomMember *member) {
    if (!member->place || !room->course) {
        return NULL;
    }
    return result_is_ranked(&member->result, room->course->sim.mode)
               ? app_format_result(app, &member->result, room->course)
               : "no finish";
}

static void draw_member(App *app, DrawList *list, Rect line, const Cell head[4],
                        const RoomMember *member) {
    Cell cells[] = {head[0], head[1], head[2], head[3]};
    cells[0].text = member->place ? app_format(app, "%u", member->place) : NULL;
    cells[1].text = member->is_host ? app_format(app, "%s (host)", member->name) : member->name;
    cells[1].icon = member->place == 1 ? ICON_CROWN : ICON_NONE;
    cells[2].text = result_text(app, online_room(app->online), member);
    cells[3].text = member->racing ? "racing" : member->ready ? "ready" : "not ready";
    cells[3].color = member->racing || member->ready ? COLOR_GOOD : COLOR_MUTED;
    widget_table_row(list, line, cells, COUNT_OF(cells), member->is_me ? WIDGET_MARKED : 0);
}

static int by_place(const void *a, const void *b) {
    /* Those with no place wrap round to the end. */
    uint32_t first = ((const RoomMember *)a)->place - 1;
    uint32_t second = ((const RoomMember *)b)->place - 1;
    return (first > second) - (first < second);
}

static void draw_members(App *app, DrawList *list, Rect line, const RoomView *view) {
    static const Cell head[] = {
        {.text = "PLACE", .width = 76, .align = ALIGN_RIGHT},
        {.text = "NAME"},
        {.text = "LAST ROUND", .width = 140, .align = ALIGN_RIGHT},
        {.width = 130, .align = ALIGN_RIGHT},
    };
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(RoomMember));
    g_array_append_vals(members, view->members, (guint)view->count);
    g_array_sort(members, by_place);
    widget_table_head(list, line, head, COUNT_OF(head));
    for (guint i = 0; i < members->len; i++) {
        line.y += line.h;
        draw_member(app, list, line, head, &g_array_index(members, RoomMember, i));
    }
}

static const char *advice(App *app, const OnlineRoom *room) {
    if (online_status(app->online)->state != ONLINE_CONNECTED) {
        return "The connection is lost. Trying to get back into the room…";
    }
    const char *text = room->view.phase != ROOM_LOBBY ? "A round is under way."
                       : room->view.count < 2 ? "Share the code. Friends on this server can join."
                                              : "The countdown starts when everybody is ready.";
    return room->view.watchers ? app_format(app, "%s %u watching.", text, room->view.watchers)
                               : text;
}

static void draw(Screen *screen, DrawList *list) {
    App *app = screen->app;
    const OnlineRoom *room = room_of(screen);
    Rect inside = screen_inside(panel());
    scene_draw_backdrop(list, SCENERY_GREEN, false);
    widget_panel(list, panel(), "Room");
    if (!room) {
        return;
    }
    Rect stat = {inside.x, inside.y - 6, inside.w / 3, 64};
    widget_stat(list, stat, "CODE", room->view.code, COLOR_ACCENT);
    stat = (Rect){stat.x + stat.w + MENU_GAP, stat.y, 2 * stat.w - MENU_GAP, stat.h};
    widget_stat(list, stat, "COURSE",
                room->course ? contest_title(app, contest_open(room->course)) : "Downloading…",
                COLOR_TEXT);
    draw_members(app, list, (Rect){inside.x, inside.y + 72, inside.w, WIDGET_ROW_HEIGHT},
                 &room->view);
    draw_text(list, VIEW_WIDTH / 2.0F, screen_foot(panel()).y - 24, advice(app, room),
              (TextStyle){.size = TEXT_SMALL, .color = COLOR_MUTED, .align = ALIGN_CENTER});
}

static const char *describe(Screen *screen) {
    const OnlineRoom *room = room_of(screen);
    return room ? app_format(screen->app, "%s, %zu of %d", room->view.code, room->view.count,
                             PROTO_MAX_RACERS)
                : "";
}

void room_open(App *app) {
    static const ScreenType type = {
        "Room",     sizeof(Lobby),    .describe = describe, .lay_out = lay_out,
        .act = act, .update = update, .mind = mind,         .draw = draw};
    if (!screen_find(app, &type)) {
        screen_open(app, &type);
    }
}
