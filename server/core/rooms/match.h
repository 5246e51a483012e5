/* The rules of a match, as a plain value: it knows no peer, and is told the time.
 *
 * All who have a seat race each heat on one clock, with as many attempts as fit. The best attempt
 * wins the heat, and the first to PROTO_MATCH_WINS wins the match. A seat may be taken at any time,
 * and whoever leaves one keeps their score until the next match. */
#pragma once

#include "core/monitor/clock.h"
#include "proto/message.h"

enum {
    HEAT_COUNTDOWN_MS = 3 * SECOND_MS,
    HEAT_BREAK_MS = 6 * SECOND_MS,
    /* With no key for this long, a racer does not keep those who have given up waiting. */
    HEAT_IDLE_MS = PROTO_HOLD_UP_MS + SECOND_MS,
    HEAT_LAST_CALL_MS = 5 * SECOND_MS, /* with less left, a newcomer waits for the next heat */
    HEAT_TOWER_S = 45,
    HEAT_LEVEL_S = 90,
    MATCH_MAX_VOID_HEATS = 2 /* in a row with no result end the match */
};

typedef struct RoomGuest RoomGuest;

typedef struct {
    RoomGuest *guest; /* NULL while they are away */
    PlayerKey player;
    char name[PROTO_NAME_SIZE];
    uint8_t look;
    bool ready;
    bool entered; /* has a part in the match that is under way, or else in the last */
    uint32_t wins;
    uint32_t beaten; /* rivals, over all heats: it breaks a tie in wins */

    /* Of the latest heat. A zeroed result is none. */
    bool racing, gave_up;
    int64_t pressed_ms; /* of their last key, or else of when they could first play */
    RunResult best;     /* of the attempts that are over */
    bool in_attempt;
    RunResult so_far;
    uint32_t max_ticks; /* that the attempt has time for */
} Racer;

typedef struct {
    SimMode mode;
    uint32_t heat_s;
    Racer racers[PROTO_MAX_RACERS]; /* in the order of joining */
    size_t count;

    RoomPhase phase;
    uint32_t round, heat; /* see RoomView */
    uint32_t void_heats;
    int64_t go_ms; /* of the latest heat */
    int64_t break_ends_ms;
} Match;

/* Forgets the score, who is ready, and the length of heats. */
void match_set_mode(Match *match, SimMode mode);
/* Of the seats, those whose racers are not away. */
size_t match_present(const Match *match);

/* Whether the player could have their old seat, a new one, or that of somebody who is away. Whoever
 * has won a heat keeps theirs until HEAT_BREAK_MS after the match. */
bool match_has_seat(const Match *match, const PlayerKey *player, int64_t now_ms);
/* NULL if there is none. Taking or leaving a seat may move the other racers. */
Racer *match_take_seat(Match *match, RoomGuest *guest, const PlayerKey *player, int64_t now_ms);
void match_leave_seat(Match *match, Racer *racer);

void match_start(Match *match, int64_t now_ms);
/* Moves on by the clock, and by what the racers have done. True if the phase changed. */
bool match_update(Match *match, int64_t now_ms);
/* Fills in all that the rules decide, and no name of the room's. */
void match_describe(const Match *match, int64_t now_ms, RoomView *view,
                    RoomMember members[PROTO_MAX_RACERS]);

void match_begin_attempt(const Match *match, Racer *racer, int64_t began_ms);
/* What comes after the heat's time is up is left out. */
void racer_note_progress(Racer *racer, const RunResult *so_far);
/* `result` is NULL for an attempt that does not count. */
void match_end_attempt(const Match *match, Racer *racer, const RunResult *result);
