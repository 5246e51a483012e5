#include "bot/ascent_bot.h"

#include "base/macros.h"
#include "bot/leap.h"
#include "bot/skill.h"
#include "sim/ascent.h"
#include "sim/box.h"
#include "sim/integer.h"

typedef struct {
    int32_t pause_percent;  /* of landings at which it stops to look */
    int32_t pause_ticks;    /* for up to this long */
    int32_t reaction_ticks; /* from a surprise until it does something about it */
    int32_t wobble_ticks;   /* each timing is out by up to this */
    int32_t slip_percent;   /* that a leap is out by far more */
    int32_t ideas;          /* leaps that it tries out at a landing */
    int32_t tweaks;         /* that it tries on the best of them */
    int32_t follow_ups;     /* leaps that it tries out from where each of those ends */
    int32_t daring_px;      /* the highest ledge that it goes for */
    int32_t haste_px;       /* the height that it would give to save a tick */
    LeapHabits habits;
} AscentSkill;

static const AscentSkill SKILLS[BOT_MAX_SKILL] = {
    {100, 56, 28, 6, 20, 16, 0, 0, 125, 1, {0, 0, 0}},
    {100, 40, 26, 6, 17, 18, 0, 0, 125, 1, {0, 5, 0}},
    {100, 28, 24, 5, 14, 20, 0, 0, 200, 1, {0, 20, 0}},
    {85, 24, 22, 5, 11, 24, 0, 0, 220, 2, {5, 30, 10}},
    {65, 22, 20, 4, 9, 28, 0, 0, 260, 2, {10, 35, 25}},
    {45, 18, 18, 4, 7, 34, 5, 0, 320, 3, {20, 35, 40}},
    {30, 16, 16, 3, 5, 40, 10, 0, 400, 4, {30, 35, 50}},
    {15, 14, 14, 3, 4, 52, 20, 0, 480, 5, {35, 35, 60}},
    {6, 12, 13, 2, 3, 64, 25, 0, 560, 6, {40, 35, 65}},
    {0, 10, 12, 2, 2, 90, 50, 24, 640, 6, {45, 35, 65}},
};

/* What anyone tries when nothing usual works. */
static const LeapHabits RESOURCEFUL = {35, 40, 20};

enum {
    MAX_TARGETS = 48,
    SHORTLIST = 5,
    EXTRA_ROUNDS = 3, /* of ideas, while all of them look bad */
    /* Outcomes are priced in units of height. */
    STALL_COST = SIM_PX(150), /* or a quick hop on the spot would beat a slow climb */
    FALL_COST = SIM_PX(400),
    SPEED_WORTH_TICKS = 15, /* speed over the cruise is worth the way that it covers in these */
    WALK_SHARE = 4,         /* a way to the side costs one part in so many of its length */
    USUAL_LEAP_TICKS = 50,
    RISE_TICKS = 9, /* about the shortest rise of a leap */
    TWEAK_TICKS = 8,
    REMEMBERED = 16,
};

typedef struct {
    Leaper runner;
    const AscentSkill *skill;
    uint64_t random;
    uint32_t visited[REMEMBERED]; /* the last boxes that it came to, so as not to go in circles */
    uint32_t visit_count;
} AscentBot;

typedef struct {
    Leap leap;
    int64_t worth;
} Idea;

static int32_t roll(AscentBot *bot, int32_t least, int32_t most) {
    return random_between(&bot->random, least, most);
}

static int64_t top_of(const LevelBox *box) {
    return SIM_PX((int64_t)box->y_px + box->height_px);
}

static int64_t apex_of(const Leaper *leaper) {
    const Body *body = &leaper->state.body;
    int64_t rise = int_max(body->vy, 0);
    return body->y + rise * rise / (2 * sim_movement(leaper->course)->gravity);
}

/* The floors and orbs with tops between two heights. Returns how many. */
static uint32_t find_targets(const SimCourse *course, int64_t lowest, int64_t highest,
                             uint32_t targets[MAX_TARGETS]) {
    uint32_t count = 0;
    for (uint32_t number = ascent_piece_at(int_max(lowest, 0)); number <= ascent_piece_at(highest);
         number++) {
        Placement placement = ascent_placement(course, number);
        for (uint32_t i = 0; i < placement.piece->box_count && count < MAX_TARGETS; i++) {
            LevelBox box = placement_box(&placement, i);
            if (placement_has(&placement, i) && (box_is_floor(box.kind) || box.kind == BOX_ORB) &&
                top_of(&box) >= lowest && top_of(&box) <= highest) {
                targets[count++] = number * PIECE_MAX_BOXES + i;
            }
        }
    }
    return count;
}

static int64_t visits_to(const AscentBot *bot, uint32_t box) {
    int64_t visits = 0;
    for (uint32_t i = 0; i < MIN(bot->visit_count, REMEMBERED); i++) {
        visits += bot->visited[i] == box;
    }
    return visits;
}

/* How far the body is to the side of the next ledge of the safe line. */
static int64_t walk_ahead(const Leaper *leaper) {
    const Body *body = &leaper->state.body;
    int64_t y = apex_of(leaper);
    Placement placement = ascent_placement(leaper->course, ascent_piece_at(y));
    for (uint32_t i = 0; i < placement.piece->safe_count; i++) {
        LevelBox box = box_cover(placement_box(&placement, i));
        if (top_of(&box) > y) {
            return int_abs(body->x -
                           int_clamp(body->x, SIM_PX(box.x_px), SIM_PX(box.x_px + box.width_px)));
        }
    }
    return 0;
}

/* Tries out a leap, leaves its end in `after`, and returns what it gains. */
static int64_t rate(const AscentBot *bot, const Leaper *from, const Leap *leap, Leaper *after) {
    *after = *from;
    after->recorder = NULL;
    after->last_tick = SIM_MAX_TICKS;
    LeapOutcome outcome = leap_perform(after, leap);
    const Body *body = &after->state.body;
    int64_t worth = apex_of(after) - apex_of(from) -
                    SIM_PX(bot->skill->haste_px) * (int64_t)(after->state.tick - from->state.tick);
    if (outcome.end == LEAP_FAILED) {
        return worth - FALL_COST - (sim_is_over(&after->state) ? 4 * FALL_COST : 0);
    }
    if (from->state.body.on_ground && apex_of(after) <= from->state.body.y) {
        worth -= STALL_COST;
    }
    worth -= STALL_COST / 2 * int_max(visits_to(bot, outcome.box) - 1, 0);
    worth -= walk_ahead(after) / WALK_SHARE;
    int64_t speed = int_abs(body->vx) - sim_movement(from->course)->run_speed;
    return worth + int_max(speed, 0) * SPEED_WORTH_TICKS * (100 - bot->skill->pause_percent) / 100;
}

/* Moves each timing of a leap by its own number of ticks. */
static Leap shift(const AscentBot *bot, Leap leap, const int32_t ticks[SKILL_TIMINGS]) {
    leap.run_ticks = MAX(leap.run_ticks + ticks[0], 0);
    leap.aim_x += ticks[1] * sim_movement(bot->runner.course)->run_speed;
    leap.steer_tick = leap.steer_tick > 0 ? MAX(leap.steer_tick + ticks[2], 0) : 0;
    leap.hold_ticks = MAX(leap.hold_ticks + ticks[2], 3);
    leap.again_tick = leap.again_tick > 0 ? MAX(leap.again_tick + ticks[3], 4) : 0;
    leap.orb_ticks = leap.orb_ticks > 0 ? MAX(leap.orb_ticks + ticks[1], 4) : 0;
    for (int32_t kick = 0; kick < leap.kick_count; kick++) {
        leap.kick_ticks[kick] += ticks[3 - kick];
    }
    return leap;
}

/* What a leap gains, less most of what likely errors of timing would lose. It stops early once that
 * is no more than `to_beat`. */
static int64_t rate_warily(const AscentBot *bot, const Leaper *from, const Leap *leap,
                           int64_t to_beat) {
    int32_t out = from == &bot->runner ? (2 * bot->skill->wobble_ticks + 2) / 3 : 0;
    const int32_t errors[][SKILL_TIMINGS] = {{out, out, -out, -out},
                                             {-out, -out, out, out},
                                             {out, -out, out, -out},
                                             {-out, out, -out, out}};
    Leaper after;
    int64_t at_best = rate(bot, from, leap, &after);
    int64_t worth = at_best;
    for (size_t i = 0; i < COUNT_OF(errors) && out > 0 && worth > to_beat; i++) {
        Leap mistimed = shift(bot, *leap, errors[i]);
        worth -= int_max(at_best - rate(bot, from, &mistimed, &after), 0) /
                 (int64_t)(COUNT_OF(errors) + 2);
    }
    return worth;
}

/* Keeps the best, in order. */
static void shortlist_add(Idea list[SHORTLIST], Idea idea) {
    int last = SHORTLIST - 1;
    for (int at = last; at >= 0; at--) {
        if (list[at].worth < idea.worth) {
            if (at < last) {
                list[at + 1] = list[at];
            }
            list[at] = idea;
        }
    }
}

/* Adds the best of `count` new ideas to a shortlist. One that is stuck looks further afield. */
static void think_up(AscentBot *bot, const Leaper *from, int32_t count, bool stuck,
                     Idea list[SHORTLIST]) {
    const Body *body = &from->state.body;
    int64_t lowest = body->y + 1;
    int64_t reach = SIM_PX(stuck ? MAX(bot->skill->daring_px, 330) : bot->skill->daring_px);
    if (!body->on_ground) {
        lowest = apex_of(from) - SIM_PX(stuck ? 640 : 260);
        reach = int_min(reach, SIM_PX(stuck || body->vy > 0 ? 200 : 90));
    } else if (stuck) {
        lowest -= SIM_PX(visits_to(bot, body->floor) > 2 ? 260 : 1);
    }
    uint32_t targets[MAX_TARGETS];
    uint32_t target_count = find_targets(from->course, lowest, apex_of(from) + reach, targets);
    LeapHabits habits = stuck ? RESOURCEFUL : bot->skill->habits;
    habits.again_percent = body->on_ground ? habits.again_percent : MAX(habits.again_percent, 50);
    LeapInventor inventor = leap_inventor(from, habits, &bot->random);
    for (int32_t i = 0; i < count && target_count > 0; i++) {
        Leap leap = leap_invent(&inventor, targets[roll(bot, 0, (int32_t)target_count - 1)]);
        leap.miss_y = int_min(leap.miss_y, body->y); /* it may come down well on something else */
        shortlist_add(list, (Idea){leap, rate_warily(bot, from, &leap, list[SHORTLIST - 1].worth)});
    }
}

static void shortlist_clear(Idea list[SHORTLIST]) {
    for (int i = 0; i < SHORTLIST; i++) {
        list[i] = (Idea){.worth = INT32_MIN};
    }
}

static void tweak(AscentBot *bot, Idea *idea) {
    int32_t ticks[SKILL_TIMINGS];
    for (int i = 0; i < 4; i++) {
        ticks[i] = roll(bot, -TWEAK_TICKS, TWEAK_TICKS);
    }
    Leap leap = shift(bot, idea->leap, ticks);
    leap.brakes ^= random_chance(&bot->random, 20);
    int64_t worth = rate_warily(bot, &bot->runner, &leap, idea->worth);
    if (worth > idea->worth) {
        *idea = (Idea){leap, worth};
    }
}

/* What the best leap after this one adds to its worth. */
static int64_t rate_follow_up(AscentBot *bot, const Leap *leap) {
    Leaper after;
    rate(bot, &bot->runner, leap, &after);
    Idea next[SHORTLIST];
    shortlist_clear(next);
    think_up(bot, &after, bot->skill->follow_ups, false, next);
    return int_max(next[0].worth, -STALL_COST) * 3 / 4;
}

/* False if it sees nothing to go for. */
static bool choose_leap(AscentBot *bot, Leap *chosen) {
    Idea list[SHORTLIST];
    shortlist_clear(list);
    think_up(bot, &bot->runner, bot->skill->ideas, false, list);
    int64_t bad = -(bot->runner.state.body.on_ground ? STALL_COST : FALL_COST) -
                  SIM_PX(bot->skill->haste_px - 1) * USUAL_LEAP_TICKS / 2;
    for (int round = 0; round < EXTRA_ROUNDS && list[1].worth < bad; round++) {
        think_up(bot, &bot->runner, MAX(bot->skill->ideas, 40), round > 0, list);
    }
    int64_t best = INT64_MIN;
    for (int i = 0; i < SHORTLIST && list[i].worth > INT32_MIN; i++) {
        for (int32_t tweaks = 0; tweaks < bot->skill->tweaks / SHORTLIST; tweaks++) {
            tweak(bot, &list[i]);
        }
        int64_t worth =
            list[i].worth + (bot->skill->follow_ups > 0 ? rate_follow_up(bot, &list[i].leap) : 0);
        if (worth > best) {
            best = worth;
            *chosen = list[i].leap;
        }
    }
    return best > INT64_MIN;
}

static void wait(AscentBot *bot, int32_t ticks) {
    Leaper *runner = &bot->runner;
    uint32_t held = MIN((uint32_t)ticks, runner->last_tick - runner->state.tick);
    sim_advance(&runner->state, runner->course, KEYS_NONE, held, NULL);
    recorder_hold(runner->recorder, KEYS_NONE, held, NULL);
}

/* The pause before the next leap. It makes none where that would cost it its floor. */
static int32_t pause_ticks(AscentBot *bot, bool surprised) {
    const AscentSkill *skill = bot->skill;
    int32_t ticks = surprised ? skill->reaction_ticks : 0;
    if (!bot->runner.state.body.on_ground) {
        return ticks;
    }
    if (random_chance(&bot->random, skill->pause_percent)) {
        int32_t look = roll(bot, skill->pause_ticks / 3, skill->pause_ticks);
        ticks = MAX(ticks, look);
    }
    LevelBox floor = sim_box(bot->runner.course, bot->runner.state.body.floor);
    return floor.kind == BOX_CRUMBLING && !surprised ? MIN(ticks, skill->reaction_ticks / 2)
                                                     : ticks;
}

static Leap mistime(AscentBot *bot, Leap leap) {
    int32_t ticks[SKILL_TIMINGS];
    skill_roll_errors(&bot->random, bot->skill->wobble_ticks, bot->skill->slip_percent, ticks);
    leap.notice_ticks = bot->skill->reaction_ticks;
    return shift(bot, leap, ticks);
}

/* Makes a leap as well as it can, and returns whether it ended somewhere unforeseen. */
static bool attempt(AscentBot *bot, Leap leap) {
    Leaper meant;
    rate(bot, &bot->runner, &leap, &meant);
    leap.miss_y = meant.state.body.y;
    leap = mistime(bot, leap);
    /* A leap that is going to fall short looks wrong on the way up, so it reacts soon after the
     * top. */
    Leaper seen;
    rate(bot, &bot->runner, &leap, &seen);
    if (seen.state.body.y < leap.miss_y) {
        leap.miss_y = INT64_MAX;
        leap.notice_ticks = MAX(leap.notice_ticks - RISE_TICKS, 1);
    }
    LeapOutcome outcome = leap_perform(&bot->runner, &leap);
    bot->visited[bot->visit_count++ % REMEMBERED] = outcome.box;
    /* A miss has already taken its time to be noticed. */
    return outcome.box != SIM_NO_SUBJECT &&
           (outcome.end == LEAP_FAILED || bot->runner.state.body.y != meant.state.body.y);
}

Run *ascent_bot_play(Course *course, BotStyle style) {
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    AscentBot bot = {
        .runner = {&course->sim, *recorder_state(recorder), recorder, style.max_ticks},
        .skill = &SKILLS[style.skill - BOT_MIN_SKILL],
        .random = random_scramble(random_scramble(style.variant) + course->sim.seed) + style.skill,
    };
    const SimState *state = &bot.runner.state;
    wait(&bot, bot.skill->reaction_ticks);
    while (!sim_is_over(state) && state->tick < style.max_ticks) {
        Leap leap;
        bool has_leap = choose_leap(&bot, &leap);
        wait(&bot, has_leap ? pause_ticks(&bot, attempt(&bot, leap)) : bot.skill->reaction_ticks);
    }
    return recorder_run(recorder, NULL);
}
