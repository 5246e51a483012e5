#include "core/rooms/room.h"

#include "base/macros.h"
#include "os/unicode.h"
#include "sim/names.h"

#include <inttypes.h>
#include <string.h>

enum {
    CODE_LENGTH = PROTO_ROOM_CODE_SIZE - PROTO_PREFIX_SIZE /* after the prefix */
};

struct Room {
    Rooms *rooms;
    char code[PROTO_ROOM_CODE_SIZE];
    Course *course;
    Match match;
    GQueue people;   /* racers and watchers */
    GQueue unseated; /* watchers who would race if there were a seat */
    GList listing;   /* its data is NULL unless the room is listed */

    Broadcast *broadcast; /* or NULL */
    uint32_t broadcast_round;
};

static int64_t now_ms(const Room *room) {
    return room->rooms->now->steady_ms;
}

/* NULL if the guest is not a racer. */
static Racer *find_racer(const RoomGuest *guest) {
    for (size_t i = 0; guest->room && i < guest->room->match.count; i++) {
        if (guest->room->match.racers[i].guest == guest) {
            return &guest->room->match.racers[i];
        }
    }
    return NULL;
}

static const Racer *host_of(const Room *room) {
    const Racer *racer = room->match.racers;
    while (!racer->guest) {
        racer++;
    }
    return racer;
}

/* In the order of coming, though one whose seat was kept may pass the others. True if any sat. */
static bool fill_seats(Room *room) {
    guint waiting = room->unseated.length;
    for (GList *link = room->unseated.head, *next; link; link = next) {
        next = link->next;
        RoomGuest *guest = link->data;
        Racer *racer = match_take_seat(&room->match, guest, &guest->peer->player, now_ms(room));
        if (racer) {
            MESSAGE_SET_TEXT(racer->name, guest->peer->name);
            g_queue_delete_link(&room->unseated, link);
        }
    }
    return room->unseated.length < waiting;
}

/* True if there is news. */
static bool update_match(Room *room) {
    bool has_new_racers = fill_seats(room);
    return match_update(&room->match, now_ms(room)) || has_new_racers;
}

/* Tells all how the match stands. `asker`, if any, gets that as the answer to `request`. */
static void announce(Room *room, const RoomGuest *asker, uint32_t request) {
    Match *match = &room->match;
    bool is_new_heat = room->broadcast_round != match->round;
    if (is_new_heat) {
        room->broadcast_round = match->round;
        RELEASE(room->broadcast, broadcast_unref);
        room->broadcast = broadcast_new(room->rooms->broadcasts, room->course);
    }
    for (Racer *racer = match->racers; racer < match->racers + match->count; racer++) {
        racer->look = racer->guest ? racer->guest->peer->look : racer->look;
    }
    Message message = {.type = MSG_ROOM};
    RoomMember members[PROTO_MAX_RACERS];
    match_describe(match, now_ms(room), &message.room, members);
    MESSAGE_SET_TEXT(message.room.code, room->code);
    MESSAGE_SET_TEXT(message.room.course, room->course->id);
    message.room.watchers = room->people.length - (uint32_t)match_present(match);
    message.room.listed = room->listing.data != NULL;
    for (GList *link = room->people.head; link; link = link->next) {
        RoomGuest *guest = link->data;
        if (is_new_heat) {
            watcher_follow(guest->watcher, room->broadcast);
        }
        for (size_t i = 0; i < match->count; i++) {
            const RoomGuest *racer = match->racers[i].guest;
            members[i].is_me = racer && racer == guest;
        }
        message.request = asker && guest == asker ? request : 0;
        peer_send(guest->peer, &message);
    }
}

static void set_listed(Room *room, bool listed) {
    if (listed && !room->listing.data) {
        room->listing.data = room;
        g_queue_push_tail_link(&room->rooms->listed, &room->listing);
    } else if (!listed && room->listing.data) {
        g_queue_unlink(&room->rooms->listed, &room->listing);
        room->listing.data = NULL;
    }
}

static void remove_guest(RoomGuest *guest) {
    Room *room = TAKE(guest->room);
    g_queue_remove(&room->people, guest);
    g_queue_remove(&room->unseated, guest);
    if (guest->watcher->broadcast == room->broadcast) {
        watcher_follow(guest->watcher, NULL);
    }
}

static void evict(RoomGuest *guest) {
    remove_guest(guest);
    peer_send(guest->peer, &(Message){.type = MSG_ROOM});
}

static void close_room(Room *room) {
    for (RoomGuest *other; (other = g_queue_peek_head(&room->people));) {
        evict(other);
    }
    set_listed(room, false);
    g_hash_table_remove(room->rooms->by_code, room->code);
    RELEASE(room->broadcast, broadcast_unref);
    course_unref(room->course);
    g_free(room);
}

void room_leave(RoomGuest *guest) {
    Room *room = guest->room;
    if (!room) {
        return;
    }
    Racer *racer = find_racer(guest);
    remove_guest(guest);
    if (racer) {
        match_leave_seat(&room->match, racer);
    }
    update_match(room);
    if (match_present(&room->match) == 0) {
        close_room(room);
    } else {
        announce(room, NULL, 0);
    }
}

static void enter(Room *room, RoomGuest *guest, bool to_race) {
    guest->room = room;
    g_queue_push_tail(&room->people, guest);
    if (to_race) {
        g_queue_push_tail(&room->unseated, guest);
    }
    if (room_is_in_match(guest)) {
        watcher_follow(guest->watcher, room->broadcast);
    }
}

static void draw_code(Rooms *rooms, char code[PROTO_ROOM_CODE_SIZE]) {
    char *drawn = g_stpcpy(code, rooms->route.prefix);
    do {
        rooms->codes_drawn++;
        uint64_t bits = keyed_hash(rooms->hash_key, &rooms->codes_drawn, sizeof rooms->codes_drawn);
        for (size_t i = 0; i < CODE_LENGTH; i++, bits /= strlen(ROOM_CODE_LETTERS)) {
            drawn[i] = ROOM_CODE_LETTERS[bits % strlen(ROOM_CODE_LETTERS)];
        }
    } while (g_hash_table_contains(rooms->by_code, code));
}

/* A daily stands for its tower. */
static Course *open_course(const Rooms *rooms, const char *text, Error **error) {
    CourseSpec spec;
    Daily daily;
    if (course_spec_parse(&spec, text, unicode_fold, NULL) && spec.kind == SPEC_DAILY &&
        daily_find(rooms->dailies, spec.day, *rooms->now, &daily)) {
        AUTO_FREE char *tower = g_strdup_printf("%s:%" PRIu64 "@%u", sim_mode_names[daily.mode],
                                                daily.seed, daily.rules_id);
        return catalog_open(rooms->catalog, tower, error);
    }
    return catalog_open(rooms->catalog, text, error);
}

static bool create(RoomGuest *guest, const char *text, Error **error) {
    Course *course = open_course(guest->rooms, text, error);
    if (!course) {
        return false;
    }
    room_leave(guest);
    Room *room = g_new0(Room, 1);
    room->rooms = guest->rooms;
    room->course = course;
    match_set_mode(&room->match, course->sim.mode);
    draw_code(room->rooms, room->code);
    g_hash_table_insert(room->rooms->by_code, room->code, room);
    enter(room, guest, true);
    return true;
}

/* Ignores case, spaces and dashes. */
static char *read_code(const char *text) {
    GString *code = g_string_new(NULL);
    for (; *text; text++) {
        if (!g_ascii_isspace(*text) && *text != '-') {
            g_string_append_c(code, g_ascii_toupper(*text));
        }
    }
    return g_string_free(code, FALSE);
}

static Room *find_room(const Rooms *rooms, const char *text) {
    AUTO_FREE char *code = read_code(text);
    return g_hash_table_lookup(rooms->by_code, code);
}

/* NULL unless the action is to enter a room that another server would have. */
static const ServerRoute *find_route(const Rooms *rooms, const RoomAction *action) {
    bool enters = action->verb == ROOM_JOIN || action->verb == ROOM_WATCH;
    if (!rooms->elsewhere || !enters || find_room(rooms, action->text)) {
        return NULL;
    }
    AUTO_FREE char *code = read_code(action->text);
    for (guint i = 0; i < rooms->elsewhere->len; i++) {
        const ServerRoute *route = &g_array_index(rooms->elsewhere, RoomListing, i).route;
        if (strlen(code) == strlen(route->prefix) + CODE_LENGTH &&
            g_str_has_prefix(code, route->prefix)) {
            return route;
        }
    }
    return NULL;
}

/* A player whose link broke is back before the old connection has timed out. */
static bool take_over_seat(Room *room, RoomGuest *guest) {
    for (size_t i = 0; guest->room != room && i < room->match.count; i++) {
        Racer *racer = &room->match.racers[i];
        if (racer->guest && player_key_equal(&racer->player, &guest->peer->player)) {
            room_leave(guest);
            evict(racer->guest);
            racer->guest = guest;
            enter(room, guest, false);
            return true;
        }
    }
    return false;
}

static bool join(RoomGuest *guest, const char *text, bool to_race, Error **error) {
    Room *room = find_room(guest->rooms, text);
    if (!room) {
        return error_set(error, ERROR_NOT_FOUND, "no room has that code; it may have closed");
    }
    if (to_race && take_over_seat(room, guest)) {
        return true;
    }
    size_t racers = match_present(&room->match);
    if (room == guest->room) {
        bool is_racer = find_racer(guest) != NULL;
        if (is_racer == to_race || (is_racer && racers == 1)) {
            return true; /* no change, or one that would close the room */
        }
    } else if (room->people.length - racers >= ROOM_MAX_WATCHERS &&
               !(to_race && match_has_seat(&room->match, &guest->peer->player, now_ms(room)))) {
        return error_set(error, ERROR_REFUSED, "that room is full");
    }
    room_leave(guest);
    enter(room, guest, to_race);
    return true;
}

static bool set_heat(Match *match, uint32_t seconds, Error **error) {
    if (seconds < PROTO_MIN_HEAT_S || seconds > PROTO_MAX_HEAT_S) {
        return error_set(error, ERROR_USAGE, "a heat lasts from %d to %d seconds", PROTO_MIN_HEAT_S,
                         PROTO_MAX_HEAT_S);
    }
    match->heat_s = seconds;
    return true;
}

static bool act_as_host(Room *room, const RoomAction *action, Error **error) {
    if (action->verb == ROOM_SET_LISTED) {
        set_listed(room, action->number != 0);
        return true;
    }
    if (room->match.phase != ROOM_LOBBY) {
        return error_set(error, ERROR_REFUSED, "a match is under way; wait for it to end");
    }
    if (action->verb == ROOM_START) {
        match_start(&room->match, now_ms(room));
        return true;
    }
    if (action->verb == ROOM_SET_HEAT) {
        return set_heat(&room->match, action->number, error);
    }
    Course *course = open_course(room->rooms, action->text, error);
    if (course) {
        course_unref(room->course);
        room->course = course;
        match_set_mode(&room->match, course->sim.mode);
    }
    return course != NULL;
}

static bool send_emote(RoomGuest *guest, uint32_t emote, Error **error) {
    const Rate rate = {EMOTE_BURST, EMOTE_PERIOD_MS};
    Room *room = guest->room;
    if (emote >= EMOTE_COUNT) {
        return error_set(error, ERROR_USAGE, "there is no such emote");
    }
    if (meter_wait_ms(&guest->emotes, rate, 1, now_ms(room)) > 0) {
        return error_set(error, ERROR_REFUSED, "wait a moment before the next emote");
    }
    meter_spend(&guest->emotes, rate, 1, now_ms(room));
    Message message = {.type = MSG_EMOTE, .emote.emote = (Emote)emote};
    MESSAGE_SET_TEXT(message.emote.name, guest->peer->name);
    for (GList *link = room->people.head; link; link = link->next) {
        peer_send(((RoomGuest *)link->data)->peer, &message);
    }
    return true;
}

static bool act(RoomGuest *guest, const RoomAction *action, Error **error) {
    if (action->verb == ROOM_CREATE) {
        return create(guest, action->text, error);
    }
    if (action->verb == ROOM_JOIN || action->verb == ROOM_WATCH) {
        return join(guest, action->text, action->verb == ROOM_JOIN, error);
    }
    if (action->verb == ROOM_LEAVE) {
        room_leave(guest);
        return true;
    }
    Racer *racer = find_racer(guest);
    if (!racer) {
        return error_set(error, ERROR_REFUSED, "you are not among a room's racers");
    }
    if (action->verb == ROOM_READY || action->verb == ROOM_UNREADY) {
        racer->ready = action->verb == ROOM_READY && !room_is_in_match(guest);
        return true;
    }
    if (action->verb == ROOM_GIVE_UP) {
        match_end_attempt(&guest->room->match, racer, &racer->so_far);
        racer->gave_up |= racer->racing;
        racer->racing = false;
        return true;
    }
    if (action->verb == ROOM_EMOTE) {
        return send_emote(guest, action->number, error);
    }
    return racer == host_of(guest->room)
               ? act_as_host(guest->room, action, error)
               : error_set(error, ERROR_REFUSED, "only the room's host can do that");
}

/* Everyone in the room is told, so a large room's news costs more. */
static void charge_for_news(RoomGuest *guest) {
    account_charge(&guest->peer->account, LIMIT_REQUESTS,
                   guest->room->people.length / PROTO_MAX_RACERS);
}

void room_act(RoomGuest *guest, const Message *message) {
    AUTO(Error) error = NULL;
    const ServerRoute *route = find_route(guest->rooms, &message->room_action);
    if (route) {
        peer_send(guest->peer, &(Message){MSG_ELSEWHERE, message->request, .route = *route});
    } else if (!act(guest, &message->room_action, &error)) {
        peer_fail(guest->peer, message->request, failure_from_error(error));
    } else if (!guest->room) {
        peer_send(guest->peer, &(Message){.type = MSG_ROOM, .request = message->request});
    } else if (message->room_action.verb != ROOM_EMOTE) {
        charge_for_news(guest);
        update_match(guest->room);
        announce(guest->room, guest, message->request);
    }
}

void room_rename(RoomGuest *guest) {
    Racer *racer = find_racer(guest);
    if (racer) {
        MESSAGE_SET_TEXT(racer->name, guest->peer->name);
        announce(guest->room, NULL, 0);
    }
}

void rooms_tick(Rooms *rooms) {
    GHashTableIter at;
    g_hash_table_iter_init(&at, rooms->by_code);
    for (void *room; g_hash_table_iter_next(&at, NULL, &room);) {
        if (update_match(room)) {
            announce(room, NULL, 0);
        }
    }
}

size_t rooms_list_own(const Rooms *rooms, uint32_t most_racers, OpenRoom open[PROTO_MAX_LISTED]) {
    size_t count = 0;
    for (GList *link = rooms->listed.head; link && count < PROTO_MAX_LISTED; link = link->next) {
        const Room *room = link->data;
        OpenRoom *entry = &open[count];
        *entry = (OpenRoom){.racers = (uint32_t)match_present(&room->match),
                            .in_match = room->match.phase != ROOM_LOBBY};
        MESSAGE_SET_TEXT(entry->code, room->code);
        MESSAGE_SET_TEXT(entry->course, room->course->id);
        MESSAGE_SET_TEXT(entry->host, host_of(room)->name);
        count += entry->racers <= most_racers;
    }
    return count;
}

size_t rooms_list(const Rooms *rooms, uint32_t most_racers, OpenRoom open[PROTO_MAX_LISTED]) {
    size_t count = rooms_list_own(rooms, most_racers, open);
    for (guint i = 0; rooms->elsewhere && i < rooms->elsewhere->len; i++) {
        const RoomListing *listing = &g_array_index(rooms->elsewhere, RoomListing, i);
        for (size_t j = 0; j < listing->count && count < PROTO_MAX_LISTED; j++) {
            open[count] = listing->rooms[j];
            count += open[count].racers <= most_racers;
        }
    }
    return count;
}

bool room_is_in_match(const RoomGuest *guest) {
    return guest->room && guest->room->match.phase != ROOM_LOBBY;
}

bool room_is_racing(const RoomGuest *guest) {
    return room_is_in_match(guest) && find_racer(guest);
}

static Racer *find_racing(const RoomGuest *guest, uint32_t round) {
    Racer *racer = find_racer(guest);
    return racer && racer->racing && round == guest->room->match.round ? racer : NULL;
}

Broadcast *room_start_run(RoomGuest *guest, const LiveStart *start, const Course *course,
                          int64_t *earliest_ms) {
    Room *room = guest->room;
    Racer *racer = find_racing(guest, start->round);
    if (!racer || !course_equal(course, room->course)) {
        return NULL;
    }
    match_begin_attempt(&room->match, racer, guest->peer->heard.steady_ms - start->age_ms);
    *earliest_ms = MAX(*earliest_ms, room->match.go_ms);
    return room->broadcast;
}

void room_note_inputs(RoomGuest *guest, uint32_t round, Inputs inputs, const SimState *state) {
    Racer *racer = find_racing(guest, round);
    if (!racer) {
        return;
    }
    RunResult result = result_of(state, &guest->room->course->sim);
    racer_note_progress(racer, &result);
    for (size_t i = 0; i < inputs.count; i++) {
        if (span_keys(inputs.spans[i]) != KEYS_NONE) {
            racer->pressed_ms = now_ms(guest->room);
        }
    }
}

void room_finish_run(RoomGuest *guest, uint32_t round, const RunResult *result) {
    Racer *racer = find_racing(guest, round);
    if (!racer) {
        return;
    }
    RunResult before = racer->best;
    match_end_attempt(&guest->room->match, racer, result);
    if (!result_equal(&before, &racer->best)) {
        charge_for_news(guest);
        update_match(guest->room);
        announce(guest->room, NULL, 0);
    }
}
