/* A room's lobby, with the standings of its last round. It starts each round's race or watching. */
#include "game/screens/links.h"

#include <string.h>

enum {
    QR_CODE_HEIGHT = 190
};

typedef struct {
    Screen screen;
    uint32_t raced, watched; /* the last rounds for which those screens were opened */
} RoomScreen;

static const OnlineRoom *room_of(const Screen *screen) {
    return room_client_room(screen->services->online->room);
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
    ui_copy(screen->ui, link ? link : room_of(screen)->view.code);
}

static void take_a_seat(Screen *screen) {
    AUTO_FREE char *code = text_copy(room_of(screen)->view.code);
    room_client_act(screen->services->online->room, ROOM_JOIN, code);
}

static void watch(Screen *screen) {
    ((RoomScreen *)screen)->watched = 0;
}

static MenuEntry main_button(const OnlineRoom *room) {
    if (room->view.phase != ROOM_LOBBY) {
        return (MenuEntry){.item.label = "Watch", .choose = watch};
    }
    if (!room->me) {
        return (MenuEntry){.item.label = "Race too",
                           .flags = room->view.count < PROTO_MAX_RACERS ? 0 : WIDGET_DISABLED,
                           .choose = take_a_seat};
    }
    if (room->me->ready) {
        return (MenuEntry){.item.label = "Not ready", .id = ROOM_UNREADY, .choose_id = send_verb};
    }
    const char *label = room->view.round > 0 ? "Go again" : "Ready";
    return (MenuEntry){.item.label = label, .id = ROOM_READY, .choose_id = send_verb};
}

static void leave(void *screen) {
    send_verb(screen, ROOM_LEAVE);
}

static bool act(Screen *screen, Actions actions) {
    if (actions & ACTION_BACK) {
        question_open(screen->stack,
                      (Question){"Leave the room?", "Its code will let you back in.", "Leave",
                                 "Stay", .accepted = leave},
                      screen);
    } else if ((actions & ACTION_RETRY) && room_of(screen) && room_of(screen)->me) {
        send_verb(screen, ROOM_READY);
    } else if ((actions & ACTION_COPY) && room_of(screen)) {
        copy_invitation(screen);
    }
    return actions & (ACTION_BACK | ACTION_RETRY);
}

static void update_always(Screen *screen) {
    RoomScreen *lobby = (RoomScreen *)screen;
    const OnlineRoom *room = room_of(screen);
    if (!room && !play_screen_race(screen->stack)) {
        screen_close(screen);
    } else if (room && room->course && room->me && room->me->racing &&
               lobby->raced != room->view.round) {
        lobby->raced = room->view.round;
        screen->cursor.focus = 0;
        screen_close_above(screen);
        play_screen_open(screen,
                         (RacePlan){course_choice_of(room->course), .starts_us = room->starts_us});
    }
}

static void update(Screen *screen) {
    RoomScreen *lobby = (RoomScreen *)screen;
    const OnlineRoom *room = room_of(screen);
    if (!room) {
        screen_close(screen);
    } else if (room->course && room->view.phase != ROOM_LOBBY &&
               lobby->watched != room->view.round) {
        lobby->watched = room->view.round;
        spectate_screen_open(screen, room->course);
    }
}

static const char *result_text(const Screen *screen, const OnlineRoom *room,
                               const RoomMember *member) {
    if (!member->place || !room->course) {
        return NULL;
    }
    return result_is_ranked(&member->result, room->course->sim.mode)
               ? ui_format_result(screen->ui, &member->result, room->course)
               : "no finish";
}

static void draw_member(const Screen *screen, DrawList *list, Rect line, const TableCell head[4],
                        const RoomMember *member) {
    TableCell cells[] = {head[0], head[1], head[2], head[3]};
    cells[0].text = member->place ? ui_format(screen->ui, "%u", member->place) : NULL;
    cells[1].text =
        member->is_host ? ui_format(screen->ui, "%s (host)", member->name) : member->name;
    cells[1].icon = member->place == 1 ? ICON_CROWN : ICON_NONE;
    cells[2].text = result_text(screen, room_of(screen), member);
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

static void draw_members(Screen *screen, DrawList *list, Rect line) {
    const RoomView *view = &room_of(screen)->view;
    static const TableCell head[] = {
        {.text = "PLACE", .width = 76, .align = ALIGN_RIGHT},
        {.text = "NAME"},
        {.text = "LAST ROUND", .width = 140, .align = ALIGN_RIGHT, .lesser = 1},
        {.width = 130, .align = ALIGN_RIGHT},
    };
    RoomMember members[PROTO_MAX_RACERS];
    memcpy(members, view->members, view->count * sizeof *members);
    qsort(members, view->count, sizeof *members, by_place);
    line.h = WIDGET_ROW_HEIGHT;
    widget_table_head(list, line, head, COUNT_OF(head));
    for (size_t i = 0; i < view->count; i++) {
        line.y += line.h;
        line.h = widget_row_height(&list->canvas);
        draw_member(screen, list, line, head, &members[i]);
    }
}

static void draw_qr_code(Screen *screen, DrawList *list, Rect rect) {
    link_draw_qr_code(screen, list, rect, link_to_room(screen));
}

static const char *advice(const Screen *screen, const OnlineRoom *room) {
    if (screen->services->online->status->state != ONLINE_CONNECTED) {
        return "The connection is lost. Trying to get back into the room…";
    }
    const char *invite = link_to_room(screen) ? "Share the code, or this link:"
                                              : "Share the code. Friends on this server can join.";
    const char *text = room->view.phase != ROOM_LOBBY ? "A round is under way."
                       : room->view.count < 2         ? invite
                                              : "The countdown starts when everybody is ready.";
    return room->view.watchers ? ui_format(screen->ui, "%s %u watching.", text, room->view.watchers)
                               : text;
}

static void lay_out(Screen *screen, Menu *menu) {
    const OnlineRoom *room = room_of(screen);
    if (!room) {
        return;
    }
    const char *course = room->course
                             ? course_choice_title(screen->services, course_choice_of(room->course))
                             : "Downloading…";
    const MenuEntry stats[] = {
        {ENTRY_STAT, .item = {.label = "CODE", .value = room->view.code},
         .style.color = COLOR_ACCENT},
        {ENTRY_STAT, .item = {.label = "COURSE", .value = course},
         .share = screen->ui->canvas.compact ? 1.7F : 2},
    };
    menu_add_line(menu, stats, COUNT_OF(stats));
    float rows = (float)room->view.count * widget_row_height(&screen->ui->canvas);
    const char *link = link_to_room(screen);
    /* Once there are standings, they need the room. */
    bool scans = link && screen->ui->platform->encode_qr_code && room->view.round == 0 &&
                 !screen->ui->canvas.compact;
    const MenuEntry middle[] = {
        {ENTRY_PICTURE, .item.label = "Racers", .height = WIDGET_ROW_HEIGHT + rows, .share = 2.6F,
         .stretches = true, .draw = draw_members},
        {ENTRY_PICTURE, .item.label = scans ? "QR code" : NULL, .height = QR_CODE_HEIGHT,
         .draw = draw_qr_code},
    };
    menu_add_line(menu, middle, COUNT_OF(middle));
    menu_add(menu, (MenuEntry){ENTRY_TEXT, .item.label = advice(screen, room),
                               .style = {TEXT_SMALL, COLOR_MUTED, .align = ALIGN_CENTER},
                               .height = link ? 0 : 40});
    if (link) {
        menu_add_text(menu, link, (TextStyle){TEXT_SMALL, COLOR_ACCENT, .align = ALIGN_CENTER});
    }
    bool host = room->me && room->me->is_host && room->view.phase == ROOM_LOBBY;
    const MenuEntry buttons[] = {
        main_button(room),
        {.item.label = host ? "Start now" : NULL,
         .flags = host && room->me->ready ? 0 : WIDGET_DISABLED,
         .id = ROOM_START,
         .choose_id = send_verb},
        {.item.label = host ? "Course…" : NULL, .choose = choose_course},
        {.item.label = link ? "Copy link" : "Copy code", .choose = copy_invitation},
        {.item.label = "Leave", .goes_back = true, .id = ROOM_LEAVE, .choose_id = send_verb},
    };
    menu_add_buttons(menu, buttons, COUNT_OF(buttons));
    menu_hint(menu, "Left|Right", "Move");
    menu_hint_action(menu, ACTION_CONFIRM, "Choose");
    menu_hint_action(menu, ACTION_BACK, "Leave");
}

static const char *describe(Screen *screen) {
    const OnlineRoom *room = room_of(screen);
    return room ? ui_format(screen->ui, "%s, %zu of %d", room->view.code, room->view.count,
                            PROTO_MAX_RACERS)
                : "";
}

void room_screen_open(ScreenStack *stack, const Services *services) {
    static const ScreenType type = {"Room",
                                    sizeof(RoomScreen),
                                    .width = 720,
                                    .height = 520,
                                    .describe = describe,
                                    .lay_out = lay_out,
                                    .act = act,
                                    .update = update,
                                    .update_always = update_always,
                                    .scenery = SCENERY_GREEN};
    if (!screen_find(stack, &type)) {
        screen_open(stack, &type, services);
    }
}
