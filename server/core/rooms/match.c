#include "core/rooms/match.h"

#include "base/macros.h"

#include <string.h>

enum {
    CLOCK_SLACK_MS = SECOND_MS /* for the time that an attempt's start took to arrive */
};

static int64_t end_ms(const Match *match) {
    return match->go_ms + (int64_t)match->heat_s * SECOND_MS;
}

/* The smaller is the better. Standing at the foot of a tower is no result. */
static uint64_t order_of(const Match *match, const RunResult *result) {
    bool counts = result_is_ranked(result, match->mode) &&
                  (match->mode == MODE_LEVEL || result->height_px > 0);
    return counts ? result_order(result, match->mode) : UINT64_MAX;
}

/* From 1, and shared by equal results; 0 without a result. */
static uint32_t heat_place(const Match *match, const Racer *racer) {
    uint64_t order = order_of(match, &racer->best);
    uint32_t place = 1;
    for (size_t i = 0; i < match->count; i++) {
        place += order_of(match, &match->racers[i].best) < order;
    }
    return order == UINT64_MAX ? 0 : place;
}

static uint32_t match_rank(const Match *match, const Racer *racer) {
    uint32_t rank = 1;
    for (const Racer *other = match->racers; other < match->racers + match->count; other++) {
        rank +=
            other->wins != racer->wins ? other->wins > racer->wins : other->beaten > racer->beaten;
    }
    return racer->entered ? rank : 0;
}

/* Seats. */

static void remove_seat(Match *match, Racer *racer) {
    match->count--;
    memmove(racer, racer + 1, (size_t)(match->racers + match->count - racer) * sizeof *racer);
}

static void clear_score(Match *match) {
    match->heat = match->void_heats = 0;
    for (size_t i = match->count; i-- > 0;) {
        Racer *racer = &match->racers[i];
        Racer fresh = {racer->guest, .player = racer->player};
        MESSAGE_SET_TEXT(fresh.name, racer->name);
        *racer = fresh;
        if (!racer->guest) {
            remove_seat(match, racer);
        }
    }
}

void match_set_mode(Match *match, SimMode mode) {
    match->mode = mode;
    match->heat_s = mode == MODE_LEVEL ? HEAT_LEVEL_S : HEAT_TOWER_S;
    clear_score(match);
}

size_t match_present(const Match *match) {
    size_t present = 0;
    for (size_t i = 0; i < match->count; i++) {
        present += match->racers[i].guest != NULL;
    }
    return present;
}

/* A winner who is away stays in the match, and for a break's length on its podium. */
static bool is_spare(const Match *match, const Racer *racer, int64_t now_ms) {
    bool is_over = match->phase == ROOM_LOBBY && now_ms >= match->break_ends_ms;
    return !racer->guest && (racer->wins == 0 || is_over);
}

/* The player's old seat, or else the spare one with the fewest wins, or else NULL. */
static const Racer *find_empty_seat(const Match *match, const PlayerKey *player, int64_t now_ms) {
    const Racer *spare = NULL;
    for (const Racer *racer = match->racers; racer < match->racers + match->count; racer++) {
        if (!racer->guest && player_key_equal(&racer->player, player)) {
            return racer;
        }
        if (is_spare(match, racer, now_ms) && (!spare || racer->wins < spare->wins)) {
            spare = racer;
        }
    }
    return spare;
}

bool match_has_seat(const Match *match, const PlayerKey *player, int64_t now_ms) {
    return match->count < PROTO_MAX_RACERS || find_empty_seat(match, player, now_ms);
}

static Racer *make_seat(Match *match, const PlayerKey *player, int64_t now_ms) {
    const Racer *empty = find_empty_seat(match, player, now_ms);
    Racer *seat = empty ? &match->racers[empty - match->racers] : NULL;
    if (seat && player_key_equal(&seat->player, player)) {
        return seat;
    }
    if (seat && match->count == PROTO_MAX_RACERS) {
        remove_seat(match, seat);
    }
    if (match->count == PROTO_MAX_RACERS) {
        return NULL;
    }
    match->racers[match->count] = (Racer){.player = *player};
    return &match->racers[match->count++];
}

Racer *match_take_seat(Match *match, RoomGuest *guest, const PlayerKey *player, int64_t now_ms) {
    Racer *racer = make_seat(match, player, now_ms);
    if (racer) {
        bool in_heat = match->phase == ROOM_COUNTDOWN || match->phase == ROOM_RACING;
        racer->guest = guest;
        racer->entered |= match->phase != ROOM_LOBBY;
        racer->racing = in_heat && !racer->gave_up && now_ms < end_ms(match) - HEAT_LAST_CALL_MS;
        racer->pressed_ms = MAX(now_ms, match->go_ms);
    }
    return racer;
}

void match_leave_seat(Match *match, Racer *racer) {
    match_end_attempt(match, racer, &racer->so_far);
    racer->guest = NULL;
    racer->ready = racer->racing = false;
    if (!racer->entered) {
        remove_seat(match, racer);
    }
}

/* Attempts. */

void match_begin_attempt(const Match *match, Racer *racer, int64_t began_ms) {
    /* One is still open if the racer's game was restarted. */
    match_end_attempt(match, racer, &racer->so_far);
    int64_t left_ms = end_ms(match) - MAX(began_ms - CLOCK_SLACK_MS, match->go_ms);
    racer->in_attempt = true;
    racer->so_far = (RunResult){0};
    /* A game plays a run's first tick as it starts. */
    racer->max_ticks = 1 + (uint32_t)(MAX(left_ms, 0) * SIM_TICKS_PER_SECOND / SECOND_MS);
}

void racer_note_progress(Racer *racer, const RunResult *so_far) {
    if (so_far->ticks <= racer->max_ticks) {
        racer->so_far = *so_far;
    }
}

void match_end_attempt(const Match *match, Racer *racer, const RunResult *result) {
    if (racer->in_attempt && result) {
        racer_note_progress(racer, result);
        if (order_of(match, &racer->so_far) < order_of(match, &racer->best)) {
            racer->best = racer->so_far;
        }
    }
    racer->in_attempt = false;
}

/* Heats. */

static void count_down(Match *match, int64_t now_ms) {
    match->phase = ROOM_COUNTDOWN;
    match->round++;
    match->heat++;
    match->go_ms = now_ms + HEAT_COUNTDOWN_MS;
    for (Racer *racer = match->racers; racer < match->racers + match->count; racer++) {
        racer->entered = true;
        racer->racing = racer->guest != NULL;
        racer->ready = racer->gave_up = false;
        racer->pressed_ms = match->go_ms;
        racer->best = (RunResult){0};
    }
}

void match_start(Match *match, int64_t now_ms) {
    clear_score(match);
    count_down(match, now_ms);
}

static bool is_heat_over(const Match *match, int64_t now_ms) {
    bool any_waits = false;
    bool any_plays = false;
    bool any_unheard = false;
    for (const Racer *racer = match->racers; racer < match->racers + match->count; racer++) {
        any_waits |= racer->guest && racer->gave_up;
        any_plays |= racer->racing && now_ms - racer->pressed_ms <= HEAT_IDLE_MS;
        any_unheard |= racer->in_attempt;
    }
    return (any_waits && !any_plays) ||
           now_ms >= end_ms(match) + (any_unheard ? PROTO_HOLD_UP_MS : 0);
}

static void score_heat(Match *match, int64_t now_ms) {
    Racer *const end = match->racers + match->count;
    for (Racer *racer = match->racers; racer < end; racer++) {
        match_end_attempt(match, racer, &racer->so_far);
        racer->racing = racer->ready = false;
    }
    bool is_won = false;
    match->void_heats++;
    for (Racer *racer = match->racers; racer < end; racer++) {
        for (const Racer *other = match->racers; other < end; other++) {
            racer->beaten += order_of(match, &racer->best) < order_of(match, &other->best);
        }
        if (heat_place(match, racer) == 1) {
            match->void_heats = 0;
            is_won |= ++racer->wins == PROTO_MATCH_WINS;
        }
    }
    match->phase = is_won || match->void_heats == MATCH_MAX_VOID_HEATS ? ROOM_LOBBY : ROOM_BREAK;
    match->break_ends_ms = now_ms + HEAT_BREAK_MS;
}

static bool are_all_ready(const Match *match) {
    size_t ready = 0;
    for (size_t i = 0; i < match->count; i++) {
        ready += match->racers[i].ready;
    }
    return ready >= 2 && ready == match_present(match);
}

bool match_update(Match *match, int64_t now_ms) {
    RoomPhase phase = match->phase;
    if (phase == ROOM_LOBBY && are_all_ready(match)) {
        match_start(match, now_ms);
    } else if (phase == ROOM_COUNTDOWN && now_ms >= match->go_ms) {
        match->phase = ROOM_RACING;
    } else if (phase == ROOM_RACING && is_heat_over(match, now_ms)) {
        score_heat(match, now_ms);
    } else if (phase == ROOM_BREAK && now_ms >= match->break_ends_ms) {
        count_down(match, now_ms);
    }
    return match->phase != phase;
}

void match_describe(const Match *match, int64_t now_ms, RoomView *view,
                    RoomMember members[PROTO_MAX_RACERS]) {
    bool has_host = false;
    for (size_t i = 0; i < match->count; i++) {
        const Racer *racer = &match->racers[i];
        members[i] = (RoomMember){.is_host = racer->guest && !has_host,
                                  .ready = racer->ready,
                                  .racing = racer->racing,
                                  .place = heat_place(match, racer),
                                  .result = racer->best,
                                  .away = !racer->guest,
                                  .look = racer->look,
                                  .wins = racer->wins,
                                  .rank = match_rank(match, racer)};
        MESSAGE_SET_TEXT(members[i].name, racer->name);
        has_host |= racer->guest != NULL;
    }
    bool in_heat = match->phase == ROOM_COUNTDOWN || match->phase == ROOM_RACING;
    *view = (RoomView){.phase = match->phase,
                       .round = match->round,
                       .ends_in_ms = in_heat ? (uint32_t)MAX(end_ms(match) - now_ms, 0) : 0,
                       .members = members,
                       .count = match->count,
                       .heat = match->heat,
                       .heat_s = match->heat_s};
}
