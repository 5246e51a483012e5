/* One leap of an acrobat, as a player thinks of it: run up, jump, kick off so many walls, perhaps
 * jump again, and steer for a ledge. Bots and the prover make up many, and let the real simulation
 * tell which work. Any thread. */
#pragma once

#include "replay/recorder.h"

enum {
    LEAP_MAX_KICKS = 4
};

/* Sides are -1 for left, 1 for right and 0 for neither. Times are in ticks. */
typedef struct {
    uint32_t target; /* a box's id */

    /* On the ground it waits, walks to a place, and runs up from there. */
    int32_t wait_ticks, walk_ticks, run_ticks;
    int32_t walk_side, side;
    bool jumps;         /* or else it only runs off its floor, or goes on falling */
    int32_t hold_ticks; /* of its last press of jump; the others are held until the next */

    int32_t air_side; /* held from the take-off. Each kick turns it round */
    int32_t kick_count;
    int32_t kick_ticks[LEAP_MAX_KICKS]; /* from meeting each wall to the press */

    /* These count from the last kick, or else from the take-off. */
    int32_t again_tick; /* of a double jump, or 0 for none */
    int32_t steer_tick;
    int64_t aim_x; /* where it steers to: the body's offset from the target's left edge */
    bool brakes;   /* it lets go over the aim, rather than keep its speed */

    int32_t orb_ticks; /* from taking an orb on the way to the jump that it gives, or 0 */

    int64_t miss_y;       /* falling from under this height, with no press to come, it has missed */
    int32_t notice_ticks; /* and it gives up this long after */
} Leap;

typedef enum {
    LEAP_LANDED,
    LEAP_THROWN, /* it met a spring, or the orb that it went for: another leap goes on from there */
    LEAP_FAILED, /* it missed and is still falling, or was hurt, or the run is over */
} LeapEnd;

typedef struct {
    LeapEnd end;
    uint32_t box;    /* that it landed on or was thrown by */
    uint32_t events; /* a bit for each SimEvent on the way */
} LeapOutcome;

/* Where a leap is made: on a scratch state, or for real. */
typedef struct {
    const SimCourse *course;
    SimState state;
    Recorder *recorder; /* gets the same keys, unless it is NULL */
    uint32_t last_tick; /* nothing is pressed after it */
} Leaper;

LeapOutcome leap_perform(Leaper *leaper, const Leap *leap);

/* What a leap may use besides one jump, in percent of the leaps that are made up. */
typedef struct {
    int32_t kick_percent, again_percent;
    int32_t speed_percent; /* that it keeps its speed through the landing */
} LeapHabits;

/* Makes up leaps from one state. */
typedef struct {
    const Leaper *from;
    LeapHabits habits;
    uint64_t *random;
    int32_t room_ticks[2]; /* for which it can run left, and right, before its floor ends */
} LeapInventor;

LeapInventor leap_inventor(const Leaper *from, LeapHabits habits, uint64_t *random);
Leap leap_invent(const LeapInventor *inventor, uint32_t target);
