#include "core/rooms/room.h"

#include "base/macros.h"
#include "os/unicode.h"

#include <inttypes.h>
#include <string.h>

enum {
    CODE_LENGTH = 5,
    MAX_WATCHERS = 100
};

/* No vowels, so that a code spells nothing, and no letters or digits that look alike. */
static const char code_letters[] = "BCDFGHJKMNPQRSTVWXZ34679";

typedef struct {
    RoomGuest *guest;
    bool ready;
    bool racing; /* in this round, and not yet done */
    bool started;
    int64_t deadline_ms; /* to start, and then to press a key */
    bool placed;
    RunResult result;
} Racer;

struct Room {
    Rooms *rooms;
    char code[PROTO_ROOM_CODE_SIZE];
    Course *course;
    Racer racers[PROTO_MAX_RACERS]; /* in the order of joining */
    size_t racer_count;
    GQueue people;  /* racers and watchers */
    GQueue reserve; /* watchers who would race if there were room */

    RoomPhase phase;
    uint32_t round; /* the latest, as are the next */
    int64_t go_ms;
    Broadcast *broadcast; /* or NULL */
};

/* NULL if the guest is not a racer. */
static Racer *find_racer(Room *room, const RoomGuest *guest) {
    for (size_t i = 0; i < room->racer_count; i++) {
        if (room->racers[i].guest == guest) {
            return &room->racers[i];
        }
    }
    return NULL;
}

/* From 1, and shared by equal results; 0 without a result. */
static uint32_t place_of(const Room *room, const Racer *racer) {
    SimMode mode = room->course->sim.mode;
    uint32_t place = racer->placed;
    for (size_t i = 0; racer->placed && i < room->racer_count; i++) {
        const Racer *other = &room->racers[i];
        place += other->placed &&
                 result_order(&other->result, mode) < result_order(&racer->result, mode);
    }
    return place;
}

static void send_view(Room *room, RoomGuest *guest, uint32_t request) {
    RoomMember members[PROTO_MAX_RACERS];
    for (size_t i = 0; i < room->racer_count; i++) {
        const Racer *racer = &room->racers[i];
        members[i] = (RoomMember){.is_me = racer->guest == guest,
                                  .is_host = i == 0,
                                  .ready = racer->ready,
                                  .racing = racer->racing,
                                  .place = place_of(room, racer),
                                  .result = racer->result};
        MESSAGE_SET_TEXT(members[i].name, racer->guest->peer->name);
    }
    int64_t starts_in_ms =
        room->phase == ROOM_COUNTDOWN ? room->go_ms - room->rooms->now->steady_ms : 0;
    RoomView view = {.phase = room->phase,
                     .round = room->round,
                     .starts_in_ms = (uint32_t)MAX(starts_in_ms, 0),
                     .watchers = room->people.length - (uint32_t)room->racer_count,
                     .members = members,
                     .count = room->racer_count};
    MESSAGE_SET_TEXT(view.code, room->code);
    MESSAGE_SET_TEXT(view.course, room->course->id);
    peer_send(guest->peer, &(Message){.type = MSG_ROOM, .request = request, .room = view});
}

/* `asker`, who may be NULL, gets it as the answer to `request`. */
static void announce(Room *room, const RoomGuest *asker, uint32_t request) {
    for (GList *link = room->people.head; link; link = link->next) {
        send_view(room, link->data, asker && link->data == asker ? request : 0);
    }
}

/* Starts a round for those who are ready. */
static void count_down(Room *room) {
    room->phase = ROOM_COUNTDOWN;
    room->round++;
    room->go_ms = room->rooms->now->steady_ms + ROUND_COUNTDOWN_MS;
    for (size_t i = 0; i < room->racer_count; i++) {
        Racer *racer = &room->racers[i];
        *racer = (Racer){.guest = racer->guest,
                         .racing = racer->ready,
                         .deadline_ms = room->go_ms + ROUND_START_DEADLINE_MS};
    }
    RELEASE(room->broadcast, broadcast_unref);
    room->broadcast = broadcast_new(room->rooms->broadcasts, room->course);
    for (GList *link = room->people.head; link; link = link->next) {
        watcher_follow(((RoomGuest *)link->data)->watcher, room->broadcast);
    }
}

/* Ends the countdown, and drops those who have not started in time. Ends the round when all are
 * done, or when somebody is waiting and the rest are idle. Starts the next when two or more are all
 * ready. True if anything changed. */
static bool update(Room *room) {
    int64_t now_ms = room->rooms->now->steady_ms;
    RoomPhase before = room->phase;
    bool dropped = false;
    size_t ready = 0;
    size_t racing = 0;
    size_t active = 0;
    for (Racer *racer = room->racers; racer < room->racers + room->racer_count; racer++) {
        bool is_overdue = now_ms > racer->deadline_ms;
        if (racer->racing && is_overdue && !racer->started) {
            racer->racing = false;
            dropped = true;
        }
        ready += racer->ready;
        racing += racer->racing;
        active += racer->racing && !is_overdue;
    }
    if (active > 0 || racing == room->racer_count) {
        room->phase = now_ms >= room->go_ms ? ROOM_RACING : ROOM_COUNTDOWN;
    } else if (ready == room->racer_count && ready >= 2) {
        count_down(room);
        return true;
    } else {
        room->phase = ROOM_LOBBY;
        for (size_t i = 0; i < room->racer_count; i++) {
            room->racers[i].racing = false;
        }
    }
    return dropped || room->phase != before;
}

static void remove_guest(RoomGuest *guest) {
    Room *room = TAKE(guest->room);
    g_queue_remove(&room->people, guest);
    g_queue_remove(&room->reserve, guest);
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
    remove_guest(guest);
    Racer *racer = find_racer(room, guest);
    if (racer) {
        room->racer_count--;
        memmove(racer, racer + 1,
                (size_t)(room->racers + room->racer_count - racer) * sizeof *racer);
        if (room->reserve.length > 0) {
            room->racers[room->racer_count++] = (Racer){.guest = g_queue_pop_head(&room->reserve)};
        }
    }
    if (room->racer_count == 0) {
        close_room(room);
        return;
    }
    update(room);
    announce(room, NULL, 0);
}

static void enter(Room *room, RoomGuest *guest, bool to_race) {
    guest->room = room;
    g_queue_push_tail(&room->people, guest);
    if (to_race && room->racer_count < PROTO_MAX_RACERS) {
        room->racers[room->racer_count++] = (Racer){.guest = guest};
    } else if (to_race) {
        g_queue_push_tail(&room->reserve, guest);
    }
    if (room_is_in_round(guest)) {
        watcher_follow(guest->watcher, room->broadcast);
    }
}

static void draw_code(Rooms *rooms, char code[PROTO_ROOM_CODE_SIZE]) {
    do {
        rooms->codes_drawn++;
        uint64_t bits = keyed_hash(rooms->hash_key, &rooms->codes_drawn, sizeof rooms->codes_drawn);
        for (size_t i = 0; i < CODE_LENGTH; i++, bits /= strlen(code_letters)) {
            code[i] = code_letters[bits % strlen(code_letters)];
        }
    } while (g_hash_table_contains(rooms->by_code, code));
}

/* A daily stands for its tower. */
static Course *open_course(const Rooms *rooms, const char *text, Error **error) {
    CourseSpec spec;
    Daily daily;
    if (course_spec_parse(&spec, text, unicode_fold, NULL) && spec.kind == SPEC_DAILY &&
        daily_find(rooms->dailies, spec.day, *rooms->now, &daily)) {
        AUTO_FREE char *tower = g_strdup_printf("rush:%" PRIu64 "@%u", daily.seed, daily.rules_id);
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
    draw_code(room->rooms, room->code);
    g_hash_table_insert(room->rooms->by_code, room->code, room);
    enter(room, guest, true);
    return true;
}

/* Case, spaces and dashes are the typist's. */
static Room *find_room(const Rooms *rooms, const char *text) {
    g_autoptr(GString) code = g_string_new(NULL);
    for (; *text; text++) {
        if (!g_ascii_isspace(*text) && *text != '-') {
            g_string_append_c(code, g_ascii_toupper(*text));
        }
    }
    return g_hash_table_lookup(rooms->by_code, code->str);
}

/* A player whose link broke is back before the old connection has timed out. */
static bool take_over_seat(Room *room, RoomGuest *guest) {
    for (size_t i = 0; guest->room != room && i < room->racer_count; i++) {
        Racer *racer = &room->racers[i];
        RoomGuest *old = racer->guest;
        if (player_key_equal(&old->peer->player, &guest->peer->player)) {
            room_leave(guest);
            evict(old);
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
    if (room == guest->room) {
        bool is_racer = find_racer(room, guest) != NULL;
        if (is_racer == to_race || (is_racer && room->racer_count == 1)) {
            return true; /* no change, or one that would close the room */
        }
    } else if (room->people.length - room->racer_count >= MAX_WATCHERS &&
               !(to_race && room->racer_count < PROTO_MAX_RACERS)) {
        return error_set(error, ERROR_REFUSED, "that room is full");
    }
    room_leave(guest);
    enter(room, guest, to_race);
    return true;
}

static bool act_as_host(Room *room, Racer *racer, const RoomAction *action, Error **error) {
    if (racer != &room->racers[0]) {
        return error_set(error, ERROR_REFUSED, "only the room's host can do that");
    }
    if (room->phase != ROOM_LOBBY) {
        return error_set(error, ERROR_REFUSED, "a race is under way; wait for it to end");
    }
    if (action->verb == ROOM_START) {
        racer->ready = true;
        count_down(room);
        return true;
    }
    Course *course = open_course(room->rooms, action->text, error);
    if (course) {
        course_unref(room->course);
        room->course = course;
        for (size_t i = 0; i < room->racer_count; i++) {
            room->racers[i] = (Racer){.guest = room->racers[i].guest};
        }
    }
    return course != NULL;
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
    Racer *racer = guest->room ? find_racer(guest->room, guest) : NULL;
    if (!racer) {
        return error_set(error, ERROR_REFUSED, "you are not among a room's racers");
    }
    if (action->verb == ROOM_READY || action->verb == ROOM_UNREADY) {
        racer->ready = action->verb == ROOM_READY;
        return true;
    }
    return act_as_host(guest->room, racer, action, error);
}

void room_act(RoomGuest *guest, const Message *message) {
    AUTO(Error) error = NULL;
    if (!act(guest, &message->room_action, &error)) {
        peer_fail(guest->peer, message->request, failure_from_error(error));
    } else if (guest->room) {
        /* Everyone in the room is told, so a large room's news costs more. */
        account_charge(&guest->peer->account, LIMIT_REQUESTS,
                       guest->room->people.length / PROTO_MAX_RACERS);
        update(guest->room);
        announce(guest->room, guest, message->request);
    } else {
        peer_send(guest->peer, &(Message){.type = MSG_ROOM, .request = message->request});
    }
}

void room_announce(RoomGuest *guest) {
    if (guest->room) {
        announce(guest->room, NULL, 0);
    }
}

void rooms_tick(Rooms *rooms) {
    GHashTableIter at;
    g_hash_table_iter_init(&at, rooms->by_code);
    for (void *room; g_hash_table_iter_next(&at, NULL, &room);) {
        if (update(room)) {
            announce(room, NULL, 0);
        }
    }
}

bool room_is_in_round(const RoomGuest *guest) {
    return guest->room && guest->room->phase != ROOM_LOBBY;
}

static Racer *find_racing(const RoomGuest *guest, uint32_t round) {
    Room *room = guest->room;
    Racer *racer = room && round == room->round ? find_racer(room, guest) : NULL;
    return racer && racer->racing ? racer : NULL;
}

bool room_is_racing(const RoomGuest *guest) {
    return guest->room && find_racing(guest, guest->room->round);
}

Broadcast *room_start_run(RoomGuest *guest, uint32_t round, const Course *course, int64_t *go_ms) {
    Racer *racer = find_racing(guest, round);
    if (!racer || !course_equal(course, guest->room->course)) {
        return NULL;
    }
    if (racer->started) { /* its game has restarted, so the first run will not go on */
        RunResult so_far = racer->result;
        room_finish_run(guest, round, &so_far);
        return NULL;
    }
    *go_ms = guest->room->go_ms;
    racer->started = true;
    racer->deadline_ms = guest->rooms->now->steady_ms + ROUND_IDLE_MS;
    return guest->room->broadcast;
}

static void note_result(Racer *racer, const RunResult *result, SimMode mode) {
    racer->result = result ? *result : (RunResult){0};
    racer->placed = result && result_is_ranked(result, mode);
}

void room_note_inputs(RoomGuest *guest, uint32_t round, Inputs inputs, const SimState *state) {
    Racer *racer = find_racing(guest, round);
    if (!racer || !racer->started) {
        return;
    }
    /* Kept up to date so that one who is dropped for idling keeps the height that they reached. */
    const SimCourse *course = &guest->room->course->sim;
    RunResult result = result_of(state, course);
    note_result(racer, &result, course->mode);
    for (size_t i = 0; i < inputs.count; i++) {
        if (span_keys(inputs.spans[i]) != KEYS_NONE) {
            racer->deadline_ms = guest->rooms->now->steady_ms + ROUND_IDLE_MS;
        }
    }
}

void room_finish_run(RoomGuest *guest, uint32_t round, const RunResult *result) {
    Racer *racer = find_racing(guest, round);
    if (racer && (racer->started || !result)) {
        racer->racing = false;
        note_result(racer, result, guest->room->course->sim.mode);
        update(guest->room);
        announce(guest->room, NULL, 0);
    }
}
