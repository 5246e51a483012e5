#include "base/macros.h"
#include "core/peer.h"
#include "core/race.h"
#include "os/unicode.h"

#include <inttypes.h>
#include <string.h>

enum {
    CODE_LENGTH = 5
};

/* No vowels, so that a code spells nothing, and no letters or digits that look alike. */
static const char code_letters[] = "BCDFGHJKMNPQRSTVWXZ34679";

struct RaceRoom {
    Core *core;
    char code[PROTO_ROOM_CODE_SIZE];
    Course *course;
    Stage *stage; /* of the latest round, or NULL */
    Race race;
    GQueue people;  /* racers and watchers */
    GQueue reserve; /* watchers who would race if there were room */
};

static void send_view(RaceRoom *room, Peer *peer, uint32_t request) {
    const Race *race = &room->race;
    RoomMember members[PROTO_MAX_RACERS];
    for (size_t i = 0; i < race->count; i++) {
        const Racer *racer = &race->racers[i];
        members[i] = (RoomMember){.is_me = racer->peer == peer,
                                  .is_host = i == 0,
                                  .ready = racer->ready,
                                  .racing = racer->racing,
                                  .place = race_place(race, racer, room->course->sim.mode),
                                  .result = racer->result};
        MESSAGE_SET_TEXT(members[i].name, racer->peer->name);
    }
    int64_t starts_in_ms =
        race->phase == ROOM_COUNTDOWN ? race->go_ms - room->core->now.steady_ms : 0;
    RoomView view = {.phase = race->phase,
                     .round = race->round,
                     .starts_in_ms = (uint32_t)MAX(starts_in_ms, 0),
                     .watchers = room->people.length - (uint32_t)race->count,
                     .members = members,
                     .count = race->count};
    MESSAGE_SET_TEXT(view.code, room->code);
    MESSAGE_SET_TEXT(view.course, room->course->id);
    peer_send(peer, &(Message){.type = MSG_ROOM, .request = request, .room = view});
}

/* `asker`, who may be NULL, gets it as the answer to `request`. */
static void announce(RaceRoom *room, const Peer *asker, uint32_t request) {
    for (GList *link = room->people.head; link; link = link->next) {
        send_view(room, link->data, link->data == asker ? request : 0);
    }
}

static void count_down(RaceRoom *room) {
    race_count_down(&room->race, room->core->now.steady_ms);
    RELEASE(room->stage, stage_unref);
    room->stage = stage_new_private(room->course);
    for (GList *link = room->people.head; link; link = link->next) {
        stage_seat(link->data, room->stage);
    }
}

/* True if anything changed. */
static bool update(RaceRoom *room) {
    bool changed = race_update(&room->race, room->core->now.steady_ms);
    if (race_is_all_ready(&room->race)) {
        count_down(room);
        changed = true;
    }
    return changed;
}

static void see_out(Peer *peer) {
    RaceRoom *room = TAKE(peer->room);
    g_queue_remove(&room->people, peer);
    g_queue_remove(&room->reserve, peer);
    if (peer->seat.stage == room->stage) {
        stage_seat(peer, NULL);
    }
}

static void turn_out(Peer *peer) {
    see_out(peer);
    peer_send(peer, &(Message){.type = MSG_ROOM});
}

static void close_room(RaceRoom *room) {
    for (Peer *watcher; (watcher = g_queue_peek_head(&room->people));) {
        turn_out(watcher);
    }
    g_hash_table_remove(room->core->rooms, room->code);
    RELEASE(room->stage, stage_unref);
    course_unref(room->course);
    g_free(room);
}

void room_leave(Peer *peer) {
    RaceRoom *room = peer->room;
    if (!room) {
        return;
    }
    see_out(peer);
    Racer *racer = race_find(&room->race, peer);
    if (racer) {
        race_remove(&room->race, racer);
        if (room->reserve.length > 0) {
            race_add(&room->race, g_queue_pop_head(&room->reserve));
        }
    }
    if (room->race.count == 0) {
        close_room(room);
        return;
    }
    update(room);
    announce(room, NULL, 0);
}

static void enter(RaceRoom *room, Peer *peer, bool to_race) {
    peer->room = room;
    g_queue_push_tail(&room->people, peer);
    if (to_race && !race_add(&room->race, peer)) {
        g_queue_push_tail(&room->reserve, peer);
    }
    if (room_is_in_round(peer)) {
        stage_seat(peer, room->stage);
    }
}

static void draw_code(Core *core, char code[PROTO_ROOM_CODE_SIZE]) {
    do {
        core->room_codes_drawn++;
        uint64_t bits =
            salt_hash(&core->config.salt, &core->room_codes_drawn, sizeof core->room_codes_drawn);
        for (size_t i = 0; i < CODE_LENGTH; i++, bits /= strlen(code_letters)) {
            code[i] = code_letters[bits % strlen(code_letters)];
        }
    } while (g_hash_table_contains(core->rooms, code));
}

/* A daily stands for its tower. */
static Course *open_course(const Core *core, const char *text, Error **error) {
    CourseSpec spec;
    Daily daily;
    if (course_spec_parse(&spec, text, unicode_fold, NULL) && spec.kind == SPEC_DAILY &&
        daily_find(core->config.dailies, spec.day, core->now, &daily)) {
        AUTO_FREE char *tower = g_strdup_printf("rush:%" PRIu64 "@%u", daily.seed, daily.rules_id);
        return catalog_open(core->config.catalog, tower, error);
    }
    return catalog_open(core->config.catalog, text, error);
}

static bool create(Peer *peer, const char *text, Error **error) {
    Course *course = open_course(peer->core, text, error);
    if (!course) {
        return false;
    }
    room_leave(peer);
    RaceRoom *room = g_new0(RaceRoom, 1);
    room->core = peer->core;
    room->course = course;
    draw_code(room->core, room->code);
    g_hash_table_insert(room->core->rooms, room->code, room);
    enter(room, peer, true);
    return true;
}

/* Case, spaces and dashes are the typist's. */
static RaceRoom *find_room(const Core *core, const char *text) {
    g_autoptr(GString) code = g_string_new(NULL);
    for (; *text; text++) {
        if (!g_ascii_isspace(*text) && *text != '-') {
            g_string_append_c(code, g_ascii_toupper(*text));
        }
    }
    return g_hash_table_lookup(core->rooms, code->str);
}

/* A player whose link broke is back before the old connection has timed out. */
static bool take_over_seat(RaceRoom *room, Peer *peer) {
    for (size_t i = 0; peer->room != room && i < room->race.count; i++) {
        Racer *racer = &room->race.racers[i];
        Peer *old = racer->peer;
        if (memcmp(&old->key, &peer->key, sizeof peer->key) == 0) {
            room_leave(peer);
            turn_out(old);
            racer->peer = peer;
            enter(room, peer, false);
            return true;
        }
    }
    return false;
}

static bool join(Peer *peer, const char *text, bool to_race, Error **error) {
    RaceRoom *room = find_room(peer->core, text);
    if (!room) {
        return error_set(error, ERROR_NOT_FOUND, "no room has that code; check it with the host");
    }
    if (to_race && take_over_seat(room, peer)) {
        return true;
    }
    if (room == peer->room) {
        bool is_racer = race_find(&room->race, peer) != NULL;
        if (is_racer == to_race || (is_racer && room->race.count == 1)) {
            return true; /* no change, or one that would close the room */
        }
    } else if (room->people.length - room->race.count >= ROOM_MAX_WATCHERS &&
               !(to_race && room->race.count < PROTO_MAX_RACERS)) {
        return error_set(error, ERROR_REFUSED, "that room is full");
    }
    room_leave(peer);
    enter(room, peer, to_race);
    return true;
}

static bool act_as_host(RaceRoom *room, Racer *racer, const RoomAction *action, Error **error) {
    if (racer != &room->race.racers[0]) {
        return error_set(error, ERROR_REFUSED, "only the room's host can do that");
    }
    if (room->race.phase != ROOM_LOBBY) {
        return error_set(error, ERROR_REFUSED, "a race is under way; wait for it to end");
    }
    if (action->verb == ROOM_START) {
        racer->ready = true;
        count_down(room);
        return true;
    }
    Course *course = open_course(room->core, action->text, error);
    if (course) {
        course_unref(room->course);
        room->course = course;
        race_clear_standings(&room->race);
    }
    return course != NULL;
}

static bool act(Peer *peer, const RoomAction *action, Error **error) {
    if (action->verb == ROOM_CREATE) {
        return create(peer, action->text, error);
    }
    if (action->verb == ROOM_JOIN || action->verb == ROOM_WATCH) {
        return join(peer, action->text, action->verb == ROOM_JOIN, error);
    }
    if (action->verb == ROOM_LEAVE) {
        room_leave(peer);
        return true;
    }
    Racer *racer = peer->room ? race_find(&peer->room->race, peer) : NULL;
    if (!racer) {
        return error_set(error, ERROR_REFUSED, "you are not among a room's racers");
    }
    if (action->verb == ROOM_READY || action->verb == ROOM_UNREADY) {
        racer->ready = action->verb == ROOM_READY;
        return true;
    }
    return act_as_host(peer->room, racer, action, error);
}

void room_act(Peer *peer, const Message *message) {
    AUTO(Error) error = NULL;
    if (!act(peer, &message->room_action, &error)) {
        peer_fail(peer, message->request, failure_of(error));
    } else if (peer->room) {
        /* Everyone in the room is told, so a large room's news costs more. */
        account_charge(&peer->account, LIMIT_REQUESTS,
                       peer->room->people.length / PROTO_MAX_RACERS);
        update(peer->room);
        announce(peer->room, peer, message->request);
    } else {
        peer_send(peer, &(Message){.type = MSG_ROOM, .request = message->request});
    }
}

void room_announce(Peer *peer) {
    if (peer->room) {
        announce(peer->room, NULL, 0);
    }
}

void room_tick_all(Core *core) {
    GHashTableIter rooms;
    g_hash_table_iter_init(&rooms, core->rooms);
    for (void *room; g_hash_table_iter_next(&rooms, NULL, &room);) {
        if (update(room)) {
            announce(room, NULL, 0);
        }
    }
}

bool room_is_in_round(const Peer *peer) {
    return peer->room && peer->room->race.phase != ROOM_LOBBY;
}

static Racer *find_racing(const Peer *peer, uint32_t round) {
    RaceRoom *room = peer->room;
    Racer *racer = room && round == room->race.round ? race_find(&room->race, peer) : NULL;
    return racer && racer->racing ? racer : NULL;
}

bool room_is_racing(const Peer *peer) {
    return peer->room && find_racing(peer, peer->room->race.round);
}

Stage *room_enter_race(Peer *peer, uint32_t round, const Course *course, int64_t *go_ms) {
    Racer *racer = find_racing(peer, round);
    if (!racer || !course_equal(course, peer->room->course)) {
        return NULL;
    }
    if (racer->started) { /* its game has restarted, so the first run will not go on */
        RunResult so_far = racer->result;
        room_finish(peer, round, &so_far);
        return NULL;
    }
    *go_ms = peer->room->race.go_ms;
    racer->started = true;
    racer->deadline_ms = peer->core->now.steady_ms + RACE_IDLE_MS;
    return stage_ref(peer->room->stage);
}

static void note_result(Racer *racer, const RunResult *result, SimMode mode) {
    racer->result = result ? *result : (RunResult){0};
    racer->placed = result && result_is_ranked(result, mode);
}

void room_note_inputs(Peer *peer, uint32_t round, Inputs inputs, const SimState *state) {
    Racer *racer = find_racing(peer, round);
    if (!racer || !racer->started) {
        return;
    }
    /* Kept up to date so that one who is dropped for idling keeps the height that they reached. */
    const SimCourse *course = &peer->room->course->sim;
    RunResult result = result_of(state, course);
    note_result(racer, &result, course->mode);
    for (size_t i = 0; i < inputs.count; i++) {
        if (span_keys(inputs.spans[i]) != KEYS_NONE) {
            racer->deadline_ms = peer->core->now.steady_ms + RACE_IDLE_MS;
        }
    }
}

void room_finish(Peer *peer, uint32_t round, const RunResult *result) {
    Racer *racer = find_racing(peer, round);
    if (racer && (racer->started || !result)) {
        racer->racing = false;
        note_result(racer, result, peer->room->course->sim.mode);
        update(peer->room);
        announce(peer->room, NULL, 0);
    }
}
