/* A room: its lobby, and the score between heats. It opens each heat's race, and the podium. */
#include "game/screens/emotes.h"
#include "game/screens/links.h"

enum {
    QR_CODE_HEIGHT = 190
};

typedef struct {
    Screen screen;
    uint32_t raced, watched; /* the last rounds for which those screens were opened */
    bool saw_match;          /* whose podium is still to come */
} RoomScreen;

static size_t racers_present(const OnlineRoom *room) {
    size_t present = 0;
    for (size_t i = 0; i < room->view.count; i++) {
        present += !room->view.members[i].away;
    }
    return present;
}

static void send_verb(Screen *screen, int verb) {
    room_client_act(screen->services->online->room, (RoomVerb)verb, NULL);
}

static void change_to(Screen *asker, CourseChoice choice) {
    room_client_act(asker->services->online->room, ROOM_SET_COURSE, choice.course->id);
    screen_close(asker);
}

static void choose_course(Screen *screen) {
    courses_screen_open(screen, "Choose the room's course", false, change_to);
}

/* Without a link, desktops on this server can still join by the code. */
static void copy_invitation(Screen *screen) {
    const char *link = link_to_room(screen);
    ui_copy(screen->ui, link ? link : screen_room(screen)->view.code);
}

static void take_a_seat(Screen *screen) {
    AUTO_FREE char *code = text_copy(screen_room(screen)->view.code);
    room_client_act(screen->services->online->room, ROOM_JOIN, code);
}

static void watch(Screen *screen) {
    ((RoomScreen *)screen)->watched = 0;
}

static void lengthen_heats(Screen *screen) {
    static const uint32_t choices[] = {PROTO_MIN_HEAT_S, 30, 45, 90, PROTO_MAX_HEAT_S};
    size_t i = 0;
    while (i < COUNT_OF(choices) && choices[i] <= screen_room(screen)->view.heat_s) {
        i++;
    }
    room_client_act_with(screen->services->online->room, ROOM_SET_HEAT,
                         choices[i % COUNT_OF(choices)]);
}

static void set_listed(Screen *screen, int listed) {
    room_client_act_with(screen->services->online->room, ROOM_SET_LISTED, (uint32_t)listed);
}

static bool is_heat_on(const Screen *screen, const OnlineRoom *room) {
    return (room->view.phase == ROOM_COUNTDOWN || room->view.phase == ROOM_RACING) &&
           screen->ui->now_us < room->ends_us;
}

static MenuEntry main_button(const Screen *screen, const OnlineRoom *room) {
    if (!room->me) {
        return (MenuEntry){.item.label = "Race too",
                           .flags = racers_present(room) < PROTO_MAX_RACERS ? 0 : WIDGET_DISABLED,
                           .choose = take_a_seat};
    }
    if (room->view.phase != ROOM_LOBBY) {
        return (MenuEntry){.item.label = is_heat_on(screen, room) ? "Watch" : NULL,
                           .choose = watch};
    }
    if (room->me->ready) {
        return (MenuEntry){.item.label = "Not ready", .id = ROOM_UNREADY, .choose_id = send_verb};
    }
    const char *label = room->view.heat > 0 ? "Rematch" : "Ready";
    return (MenuEntry){.item.label = label, .id = ROOM_READY, .choose_id = send_verb};
}

static void leave(void *screen) {
    send_verb(screen, ROOM_LEAVE);
}

static void ask_to_leave(Screen *screen) {
    bool in_match = screen_room(screen) && screen_room(screen)->view.phase != ROOM_LOBBY;
    question_open(screen->stack,
                  (Question){"Leave the room?", "Its code will let you back in.", "Leave", "Stay",
                             .risky = in_match, .accepted = leave},
                  screen);
}

static bool act(Screen *screen, Actions actions) {
    if (actions & ACTION_BACK) {
        ask_to_leave(screen);
    } else if ((actions & ACTION_RETRY) && screen_room(screen) && screen_room(screen)->me) {
        send_verb(screen, ROOM_READY);
    } else if ((actions & ACTION_COPY) && screen_room(screen)) {
        copy_invitation(screen);
    }
    return actions & (ACTION_BACK | ACTION_RETRY);
}

static void update_always(Screen *screen) {
    RoomScreen *lobby = (RoomScreen *)screen;
    const OnlineRoom *room = screen_room(screen);
    lobby->saw_match |= room && room->view.phase != ROOM_LOBBY;
    if (!room && !play_screen_race(screen->stack)) {
        screen_close(screen);
    } else if (room && room->course && room->me && room->me->racing &&
               lobby->raced != room->view.round && is_heat_on(screen, room)) {
        lobby->raced = room->view.round;
        screen->cursor.focus = 0;
        screen_close_above(screen);
        play_screen_open(screen,
                         (RacePlan){course_choice_of(room->course), .starts_us = room->starts_us,
                                    .ends_us = room->ends_us});
    }
}

static void update(Screen *screen) {
    RoomScreen *lobby = (RoomScreen *)screen;
    const OnlineRoom *room = screen_room(screen);
    if (!room) {
        screen_close(screen);
    } else if (room->course && is_heat_on(screen, room) && lobby->watched != room->view.round) {
        lobby->watched = room->view.round;
        spectate_screen_open(screen, room->course);
    } else if (lobby->saw_match && room->view.phase == ROOM_LOBBY) {
        lobby->saw_match = false;
        screen->cursor.focus = 0;
        if (room->view.count > 0 && room->standings[0]->wins > 0) {
            podium_screen_open(screen, room);
        }
    }
}

static const char *status_of(const OnlineRoom *room, const RoomMember *member) {
    if (member->away) {
        return "away";
    }
    if (room->view.phase == ROOM_LOBBY) {
        return member->ready ? "ready" : "not ready";
    }
    bool won = room->view.phase == ROOM_BREAK && member->place == 1;
    return member->racing ? "racing" : won ? "won it" : NULL;
}

static void draw_members(Screen *screen, DrawList *list, Rect line) {
    const OnlineRoom *room = screen_room(screen);
    Ui *ui = screen->ui;
    bool scored = room->view.heat > 0;
    const TableCell head[] = {
        {.text = "NAME"},
        {.width = 96, .align = ALIGN_RIGHT},
        {ui_format(ui, "HEAT %u", room->view.heat), 130, ALIGN_RIGHT, .lesser = 1},
        {"WINS", 64, ALIGN_RIGHT, .color = 0},
    };
    size_t columns = scored ? COUNT_OF(head) : 2;
    line.h = WIDGET_ROW_HEIGHT;
    widget_table_head(list, line, head, columns);
    for (size_t i = 0; i < room->view.count; i++) {
        const RoomMember *member = room->standings[i];
        TableCell cells[] = {head[0], head[1], head[2], head[3]};
        cells[0].text = ui_format(ui, "%s%s", member->name, member->is_host ? " (host)" : "");
        cells[0].icon = member->rank == 1 && member->wins > 0 ? ICON_CROWN : ICON_NONE;
        cells[1].text = status_of(room, member);
        cells[1].color = member->away || (room->view.phase == ROOM_LOBBY && !member->ready)
                             ? COLOR_MUTED
                             : COLOR_GOOD;
        cells[2].text = member->place && room->course
                            ? ui_format_result(ui, &member->result, room->course)
                            : NULL;
        cells[3].text = member->rank ? ui_format(ui, "%u", member->wins) : NULL;
        cells[3].color = COLOR_ACCENT;
        line.y += line.h;
        line.h = widget_row_height(&list->canvas);
        widget_table_row(list, line, cells, columns, member->is_me ? WIDGET_MARKED : 0);
    }
}

static void draw_qr_code(Screen *screen, DrawList *list, Rect rect) {
    link_draw_qr_code(screen, list, rect, link_to_room(screen));
}

static const char *news_of(const Screen *screen, const OnlineRoom *room) {
    Ui *ui = screen->ui;
    if (screen->services->online->status->state != ONLINE_CONNECTED) {
        return "The connection is lost. Trying to get back into the room…";
    }
    if (room->view.phase == ROOM_BREAK) {
        return ui_format(ui, "First to %d wins. Heat %u is about to start.", PROTO_MATCH_WINS,
                         room->view.heat + 1);
    }
    if (room->view.phase != ROOM_LOBBY) {
        return is_heat_on(screen, room) ? "A heat is under way." : "Waiting for the last results…";
    }
    if (racers_present(room) < 2) {
        return link_to_room(screen) ? "Share the code, or this link:"
                                    : "Share the code. Friends on this server can join.";
    }
    return ui_format(ui, "First to win %d heats of %u s. It starts when all are ready.",
                     PROTO_MATCH_WINS, room->view.heat_s);
}

static void lay_out_room(Screen *screen, Menu *menu, const OnlineRoom *room, const char *link) {
    const Canvas *canvas = &screen->ui->canvas;
    const char *course = room->course
                             ? course_choice_title(screen->services, course_choice_of(room->course))
                             : "Downloading…";
    const MenuEntry stats[] = {
        {ENTRY_STAT, .item = {.label = "CODE", .value = room->view.code},
         .style.color = COLOR_ACCENT},
        {ENTRY_STAT, .item = {.label = "COURSE", .value = course},
         .share = canvas->compact ? 1.7F : 2},
    };
    menu_add_line(menu, stats, COUNT_OF(stats));
    float rows = (float)room->view.count * widget_row_height(canvas);
    /* Once there is a score, it needs the room. */
    bool scans =
        link && screen->ui->platform->encode_qr_code && room->view.heat == 0 && !canvas->compact;
    const MenuEntry middle[] = {
        {ENTRY_PICTURE, .item.label = "Racers", .height = WIDGET_ROW_HEIGHT + rows, .share = 2.6F,
         .stretches = true, .draw = draw_members},
        {ENTRY_PICTURE, .item.label = scans ? "QR code" : NULL, .height = QR_CODE_HEIGHT,
         .draw = draw_qr_code},
    };
    menu_add_line(menu, middle, COUNT_OF(middle));
    const char *news = news_of(screen, room);
    uint32_t watchers = room->view.watchers;
    menu_add_text(menu, watchers ? ui_format(screen->ui, "%s %u watching.", news, watchers) : news,
                  (TextStyle){TEXT_SMALL, COLOR_MUTED, .align = ALIGN_CENTER});
    if (link && room->view.phase == ROOM_LOBBY) {
        menu_add_text(menu, link, (TextStyle){TEXT_SMALL, COLOR_ACCENT, .align = ALIGN_CENTER});
    }
}

static void lay_out_hosts_choices(Screen *screen, Menu *menu, const RoomView *view) {
    const MenuEntry choices[] = {
        {.item.label = "Course…", .choose = choose_course},
        {.item.label = ui_format(screen->ui, "Heats: %u s", view->heat_s),
         .choose = lengthen_heats},
        {.item.label = view->listed ? "Open to all" : "Friends only",
         .id = !view->listed,
         .choose_id = set_listed},
    };
    menu_add_line(menu, choices, COUNT_OF(choices));
}

/* Leave is not the page's way back, as a phone has that in the corner where a race has Pause. */
static void lay_out_buttons(Screen *screen, Menu *menu, const OnlineRoom *room, bool hosts) {
    bool in_lobby = room->view.phase == ROOM_LOBBY;
    const MenuEntry buttons[] = {
        main_button(screen, room),
        {.item.label = hosts ? "Start now" : NULL, .id = ROOM_START, .choose_id = send_verb},
        {.item.label = link_to_room(screen) ? "Copy link" : "Copy code", .choose = copy_invitation},
        {.item.label = in_lobby ? "Leave" : NULL, .id = ROOM_LEAVE, .choose_id = send_verb},
        {.item.label = in_lobby ? NULL : "Leave…", .choose = ask_to_leave},
    };
    menu_add_buttons(menu, buttons, COUNT_OF(buttons));
}

static void lay_out(Screen *screen, Menu *menu) {
    const OnlineRoom *room = screen_room(screen);
    if (!room) {
        return;
    }
    bool hosts = room->me && room->me->is_host && room->view.phase == ROOM_LOBBY;
    /* The focus starts on the first control. Between heats a late jump may press it. */
    bool buttons_first = room->view.phase != ROOM_BREAK;
    if (buttons_first) {
        lay_out_buttons(screen, menu, room, hosts);
    }
    lay_out_room(screen, menu, room, link_to_room(screen));
    if (hosts) {
        lay_out_hosts_choices(screen, menu, &room->view);
    }
    emotes_add_line(screen, menu);
    if (!buttons_first) {
        lay_out_buttons(screen, menu, room, hosts);
    }
    menu_hint_action(menu, ACTION_CONFIRM, "Choose");
    menu_hint_action(menu, ACTION_BACK, "Leave");
}

const char *room_score_text(Ui *ui, const OnlineRoom *room) {
    const char *text = "";
    for (size_t i = 0; i < room->view.count && room->standings[i]->rank; i++) {
        const RoomMember *member = room->standings[i];
        text = ui_format(ui, "%s%s%s %u", text, i > 0 ? ", " : "", member->name, member->wins);
    }
    return text;
}

static const char *describe(Screen *screen) {
    const OnlineRoom *room = screen_room(screen);
    if (!room) {
        return "";
    }
    const char *score = room_score_text(screen->ui, room);
    return ui_format(screen->ui, "%s, %zu of %d%s%s", room->view.code, racers_present(room),
                     PROTO_MAX_RACERS, *score ? "; " : "", score);
}

void room_screen_open(ScreenStack *stack, const Services *services) {
    static const ScreenType type = {"Room",
                                    sizeof(RoomScreen),
                                    .width = 720,
                                    .height = 520,
                                    .describe = describe,
                                    .lay_out = lay_out,
                                    .handle = emotes_handle,
                                    .act = act,
                                    .update = update,
                                    .update_always = update_always,
                                    .scenery = SCENERY_GREEN};
    if (!screen_find(stack, &type)) {
        screen_open(stack, &type, services);
    }
}
