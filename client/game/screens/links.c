#include "game/screens/links.h"

#include "game/screens/event_screens.h"

#include <math.h>
#include <string.h>

#define ROOM_QUERY "?room="
#define PORT_FRAGMENT "#udp="

/* Opening. */

static void refuse(Screen *asker, const char *text, const char *what) {
    char start[COURSE_NAME_SIZE];
    text_store(start, sizeof start, text);
    const char *words =
        ui_format(asker->ui, "“%s” is not %s. Part of the link may be missing: ask for it again.",
                  ui_printable(asker->ui, start), what);
    question_open(asker->stack, (Question){"That link is broken", words, .decline = "Continue"},
                  NULL);
}

void link_open_course(Screen *asker, const char *text, CourseChosen chosen) {
    CourseSpec spec;
    if (!course_choice_parse(asker->services, &spec, text, NULL) || spec.kind == SPEC_LEVEL_FILE) {
        refuse(asker, text, "a course");
        return;
    }
    AUTO(Course) course = course_spec_find(&spec, NULL);
    if (course) {
        chosen(asker, course_choice_of(course));
    } else if (spec.kind == SPEC_EVENT) {
        event_screen_open(asker, spec.event_name, spec.event_course);
    } else if (spec.kind == SPEC_DAILY) {
        wait_for_daily(asker, spec.day, chosen);
    } else {
        wait_for_course(asker, queries_ask_course(asker->services->online->queries, text), chosen);
    }
}

/* The game asks for the daily before any ghost, and none of its ghosts comes with a page. */
void link_race_ghost(Screen *asker, Run *run) {
    const OnlineDaily *daily = daily_tracker_today(asker->services->online->daily);
    bool is_daily = daily && course_equal(daily->course, run->course);
    CourseChoice choice = {.course = run->course, .day = is_daily ? daily->day : CHOICE_NOT_DAILY};
    play_screen_open(asker, (RacePlan){choice, .challenger = run});
}

void link_open_ghost(Screen *asker, const char *run_id) {
    RunId id;
    if (run_id_parse(&id, run_id, NULL)) {
        wait_for_run(asker, queries_ask_run(asker->services->online->queries, &id),
                     link_race_ghost);
    } else {
        refuse(asker, run_id, "a run's id");
    }
}

/* The notifier then shows the room, as it does any that the player is in. */
void link_open_room(Screen *asker, RoomVerb verb, const char *code) {
    wait_for_course(asker, queries_ask_to_join(asker->services->online->queries, verb, code), NULL);
}

const char *link_room_code(Ui *ui, const char *text) {
    const char *query = strstr(text, ROOM_QUERY);
    const char *code = query ? query + strlen(ROOM_QUERY) : text;
    return ui_format(ui, "%.*s", (int)strcspn(code, "&#"), code);
}

static unsigned port_at(const char *digits) {
    return (unsigned)MIN(strtoul(digits, NULL, 10), UINT16_MAX + 1UL);
}

/* A server's own site speaks plain HTTP, at the root, and by default on the game's port number. Any
 * other link goes through a proxy, whose port says nothing about the game's. */
static unsigned game_port_of(const char *link, const char *after_host) {
    const char *fragment = strstr(after_host, PORT_FRAGMENT);
    const char *path = after_host + strcspn(after_host, "/?#");
    size_t length = strcspn(path, "?# \t\r\n");
    bool at_root = length <= 1 || (length == strlen("/play") && text_starts_with(path, "/play"));
    if (fragment) {
        return port_at(fragment + strlen(PORT_FRAGMENT));
    }
    bool is_direct = text_starts_with(link, "http://") && *after_host == ':' && at_root;
    return is_direct ? port_at(after_host + 1) : PROTO_DEFAULT_PORT;
}

const char *link_server_address(Ui *ui, const char *text) {
    const char *link = text + strspn(text, " \t");
    if (!text_starts_with(link, "http://") && !text_starts_with(link, "https://")) {
        return text;
    }
    const char *host = strstr(link, "//") + 2;
    int length = (int)strcspn(host, ":/?# \t\r\n");
    return length > 0 ? ui_format(ui, "%.*s:%u", length, host, game_port_of(link, host + length))
                      : text;
}

/* Making. */

const char *link_to_game(const Screen *screen) {
    const char *base = screen->services->online->status->link_base;
    return *base ? ui_format(screen->ui, "%splay", base) : NULL;
}

/* Names the game's port, if a desktop would not otherwise find it. */
static const char *invitation(const Screen *screen, const char *query) {
    Ui *ui = screen->ui;
    unsigned port = screen->services->online->status->game_port;
    const char *game = link_to_game(screen);
    const char *link = game ? ui_format(ui, "%s%s", game, query) : NULL;
    bool leads_there = !link || port == 0 ||
                       text_ends_with(link_server_address(ui, link), ui_format(ui, ":%u", port));
    return leads_there ? link : ui_format(ui, "%s" PORT_FRAGMENT "%u", link, port);
}

const char *link_to_server(const Screen *screen) {
    return invitation(screen, "");
}

const char *link_to_room(const Screen *screen) {
    const OnlineRoom *room = screen_room(screen);
    return room ? invitation(screen, ui_format(screen->ui, ROOM_QUERY "%s", room->view.code))
                : NULL;
}

const char *link_why_none(const Screen *screen) {
    const OnlineStatus *status = screen->services->online->status;
    if (services_are_solo(screen->services)) {
        return "No friend can reach a solo game. For links, host or join a server in Race friends.";
    }
    if (status->state != ONLINE_CONNECTED) {
        return "Links need a server, and you are not connected to one.";
    }
    if (status->hosting && text_starts_with(status->share_address, "127.")) {
        return "This machine is on no network, so no friend could open a link.";
    }
    return "This server has no site that a friend could open, so there is no link.";
}

static bool has_status(const RaceVerdict *heard, VerdictStatus status) {
    return heard->known && heard->verdict.status == status;
}

static const RunId *stored_id(const RaceVerdict *heard) {
    bool stored = has_status(heard, VERDICT_STORED) || has_status(heard, VERDICT_DUPLICATE);
    return stored ? &heard->verdict.run : NULL;
}

static const char *why_not_stored(const Race *race) {
    const Attempt *attempt = &race->attempt;
    if (race->plan.takes_over) {
        return "Practice runs stay with you, so they have no link.";
    }
    if (!run_is_for_ranking(attempt->run)) {
        return "Only a run that reaches the flag gets a link.";
    }
    if (has_status(&attempt->open, VERDICT_REFUSED)) {
        return "The server did not take this run, so it has no link.";
    }
    return has_status(&attempt->open, VERDICT_NOT_BEST)
               ? "The server keeps only your bests, so this run has no link."
               : "The run gets its link once the server has stored it.";
}

/* `id` may be NULL. */
static const char *link_to_ghost(const Screen *screen, const RunId *id) {
    const char *game = link_to_game(screen);
    char text[RUN_ID_TEXT_SIZE];
    return game && id ? ui_format(screen->ui, "%s?ghost=%s", game, run_id_format(text, id)) : NULL;
}

const char *link_to_run(const Screen *screen) {
    const Attempt *attempt = &play_screen_race(screen->stack)->attempt;
    const RunId *id = stored_id(&attempt->open);
    return link_to_ghost(screen, id ? id : stored_id(&attempt->daily));
}

void link_copy_run(Screen *screen) {
    const Race *race = play_screen_race(screen->stack);
    const char *game = link_to_game(screen);
    const char *link = link_to_run(screen);
    const OnlineGhost *best = opponents_stored_best(&race->opponents);
    if (game && !link && best && has_status(&race->attempt.open, VERDICT_NOT_BEST)) {
        link = link_to_ghost(screen, &best->row.run);
        ui_say(screen->ui, ICON_GHOST, "Only bests are kept, so the link races your %s.",
               ui_format_run(screen->ui, best->run));
    }
    if (link) {
        ui_copy(screen->ui, link);
    } else {
        ui_say(screen->ui, ICON_WARNING, "%s", game ? why_not_stored(race) : link_why_none(screen));
    }
}

void link_draw_qr_code(const Screen *screen, DrawList *list, Rect room, const char *link) {
    const GamePlatform *platform = screen->ui->platform;
    AUTO(Blob) modules = link && platform->encode_qr_code ? platform->encode_qr_code(link) : NULL;
    if (!modules) {
        return;
    }
    size_t side = (size_t)sqrtf((float)modules->size);
    float step = floorf(fminf(room.w, room.h) / (float)side);
    room.x += floorf((room.w - step * (float)side) / 2);
    draw_fill(list, (Rect){room.x, room.y, step * (float)side, step * (float)side}, COLOR_WHITE);
    for (size_t y = 0; y < side; y++) {
        for (size_t x = 0; x < side; x++) {
            if (modules->data[y * side + x]) {
                Rect module = {room.x + step * (float)x, room.y + step * (float)y, step, step};
                draw_fill(list, module, COLOR_INK);
            }
        }
    }
}
